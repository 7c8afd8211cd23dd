//! Copying ops and regions.

use foldhash::HashMap;

use super::draft::{Properties, fill_defaults};
use crate::context::Type;
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Block, Op, OpParts, Region, Value};
use crate::support::{List, brief_debug};

/// Which values and blocks stand for which in a copy. Cloning reads it and adds to it.
#[derive(Clone, Default)]
pub struct Mapping {
    values: HashMap<Value, Value>,
    blocks: HashMap<Block, Block>,
}

brief_debug!(Mapping);

impl Mapping {
    /// A mapping in which everything stands for itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `new` stand for `old`.
    pub fn insert(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// What stands for `value`.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for `block`.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

impl Extend<(Value, Value)> for Mapping {
    fn extend<I: IntoIterator<Item = (Value, Value)>>(&mut self, pairs: I) {
        self.values.extend(pairs);
    }
}

impl FromIterator<(Value, Value)> for Mapping {
    fn from_iter<I: IntoIterator<Item = (Value, Value)>>(pairs: I) -> Self {
        Self { values: pairs.into_iter().collect(), blocks: HashMap::default() }
    }
}

/// Originals with their copies, which still lack their contents or their operands.
#[derive(Default)]
struct Copies {
    regions: Vec<(Region, Region)>,
    ops: Vec<(Op, Op)>,
}

impl Rewriter<'_> {
    /// Puts a copy of `op`, with all that it holds, at the insertion point.
    pub fn clone_op(&mut self, op: impl Into<Op>, mapping: &mut Mapping) -> Op {
        let op = op.into();
        let operands: List<Value> = op.operands(self).map(|value| mapping.value(value)).collect();
        let successors: List<Block> = op.successors(self).map(|block| mapping.block(block)).collect();
        // Regions are read after the copy exists, so it must not stand inside them yet.
        let point = self.insertion_point();
        assert!(
            point
                .block(self)
                .and_then(|block| block.parent(self))
                .is_none_or(|parent| !op.contains(self, parent)),
            "an op cannot be cloned into itself"
        );
        let copy = self.copy_shell(op, &operands, &successors, point, mapping);
        let regions = op.regions(self).iter().copied().zip(copy.regions(self).iter().copied()).collect();
        self.finish_copies(Copies { regions, ops: Vec::new() }, mapping);
        copy
    }

    /// Adds copies of the blocks of `from` to the end of `to`.
    pub fn clone_blocks(&mut self, from: Region, to: Region, mapping: &mut Mapping) {
        self.finish_copies(Copies { regions: vec![(from, to)], ops: Vec::new() }, mapping);
    }

    /// Puts copies of the ops of `block` at `point`, and returns the last.
    pub(super) fn clone_ops(
        &mut self,
        block: Block,
        point: InsertionPoint,
        mapping: &mut Mapping,
    ) -> Option<Op> {
        let mut copies = Copies::default();
        self.begin_copies(block, point, &mut copies, mapping);
        let last = copies.ops.last().map(|&(_, copy)| copy);
        self.finish_copies(copies, mapping);
        last
    }

    fn begin_copies(
        &mut self,
        block: Block,
        point: InsertionPoint,
        copies: &mut Copies,
        mapping: &mut Mapping,
    ) {
        let first = copies.ops.len();
        // The copies may go into `block` itself, so the originals are listed before any is made.
        copies.ops.extend(block.ops(self).map(|op| (op, op)));
        for (op, copy) in &mut copies.ops[first..] {
            *copy = self.copy_shell(*op, &[], &[], point, mapping);
            for (&from, &to) in op.regions(self).iter().zip(copy.regions(self)) {
                copies.regions.push((from, to));
            }
        }
    }

    /// Puts an op like `op` at `point`, whose regions are empty.
    fn copy_shell(
        &mut self,
        op: Op,
        operands: &[Value],
        successors: &[Block],
        point: InsertionPoint,
        mapping: &mut Mapping,
    ) -> Op {
        let definition = op.definition(self);
        let mut properties = Properties::from_slice(op.properties(self));
        fill_defaults(self, definition, &mut properties);
        let parts = OpParts {
            definition,
            location: op.location(self),
            operands,
            properties: &properties,
            attributes: op.attributes(self),
            regions: &[],
            successors,
        };
        let types: List<Type> = op.result_types(self).collect();
        let copy = self.at(point, |rewriter| {
            let copy = rewriter.create_without_results(parts, op.regions(rewriter).len());
            rewriter.finish_creating(copy, &types)
        });
        for (old, new) in op.result_values(self).zip(copy.result_values(self)) {
            mapping.insert(old, new);
        }
        copy
    }

    /// Operands are filled in last, since a use can come before its definition.
    fn finish_copies(&mut self, mut copies: Copies, mapping: &mut Mapping) {
        while let Some((from, to)) = copies.regions.pop() {
            for block in from.blocks(self).collect::<List<_>>() {
                let new_block = self.create_block(to, &[]);
                mapping.blocks.insert(block, new_block);
                for argument in block.arguments(self).collect::<List<_>>() {
                    let ty = argument.ty(self);
                    let location = argument.location(self);
                    mapping.insert(argument, self.ir.push_argument(new_block, ty, location));
                }
                self.begin_copies(block, InsertionPoint::End(new_block), &mut copies, mapping);
            }
        }
        for (op, copy) in copies.ops {
            let operands: List<Value> = op.operands(self).map(|value| mapping.value(value)).collect();
            self.ir.write_operands(copy, &operands);
            if op.successors(self).len() > 0 {
                let successors: List<Block> = op.successors(self).map(|block| mapping.block(block)).collect();
                self.ir.write_successors(copy, &successors);
            }
        }
    }
}
