//! Copying ops and regions.

use foldhash::HashMap;

use crate::rewrite::{InsertionPoint, OpState, Rewriter};
use crate::storage::{Block, Op, Region, Value};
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
        let mut state = OpState::like(self, op);
        state.operands.iter_mut().for_each(|value| *value = mapping.value(*value));
        state.successors.iter_mut().for_each(|block| *block = mapping.block(*block));
        // Regions are read after the copy exists, so it must not stand inside them yet.
        let point = self.insertion_point();
        assert!(
            point
                .block(self)
                .and_then(|block| block.parent(self))
                .is_none_or(|parent| !op.contains(self, parent)),
            "an op cannot be cloned into itself"
        );
        let copy = self.copy_shell(op, &state, point, mapping);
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
        for op in block.ops(self).collect::<Vec<_>>() {
            let state = OpState { operands: List::new(), successors: List::new(), ..OpState::like(self, op) };
            let copy = self.copy_shell(op, &state, point, mapping);
            copies.regions.extend(op.regions(self).iter().copied().zip(copy.regions(self).iter().copied()));
            copies.ops.push((op, copy));
        }
    }

    fn copy_shell(&mut self, op: Op, state: &OpState, point: InsertionPoint, mapping: &mut Mapping) -> Op {
        let copy = self.at(point, |rewriter| {
            rewriter.set_location(op.location(rewriter));
            rewriter.create(state)
        });
        mapping.extend(op.result_values(self).zip(copy.result_values(self)));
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
            let successors: List<Block> = op.successors(self).map(|block| mapping.block(block)).collect();
            self.ir.write_operands(copy, &operands);
            self.ir.write_successors(copy, &successors);
        }
    }
}
