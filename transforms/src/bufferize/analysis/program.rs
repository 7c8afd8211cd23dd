//! The facts about a program that no decision changes: its tensors, their uses, and their places.
//!
//! Every op has two positions, where it is entered and where it is left, and what it holds lies between.
//! Blocks are numbered in reverse post-order, so a definition always comes before its uses.

use std::ops::{Index, IndexMut, Range};
use std::sync::OnceLock;

use irdl_ir::prelude::*;

use super::slices::keeps_order;
use super::windows::Windows;
use crate::bufferize::interface::{AnyBufferizable, Origin, Placement, Reads, Relation, Schedule, Subset};

/// A position in the program.
pub(super) type Point = u32;

macro_rules! tables {
    ($($id:ident -> $table:ident: $facts:ident),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub(super) struct $id(pub u32);

        impl Index<$id> for Program {
            type Output = $facts;

            fn index(&self, id: $id) -> &$facts {
                &self.$table[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Program {
            fn index_mut(&mut self, id: $id) -> &mut $facts {
                &mut self.$table[id.0 as usize]
            }
        }
    )*};
}

tables!(OpId -> ops: OpFacts, BlockId -> blocks: BlockFacts, TensorId -> tensors: Tensor, OperandId -> operands: Operand);

/// Only ops that touch a tensor or hold a region are in it.
#[derive(Default)]
pub(super) struct Program {
    pub ops: Vec<OpFacts>,
    pub blocks: Vec<BlockFacts>,
    pub tensors: Vec<Tensor>,
    pub operands: Vec<Operand>,
    pub cycles: Vec<Cycle>,
    /// Where the ops stand that may change a borrowed buffer, in order.
    pub disturbances: Vec<Point>,
    pub has_borrowed_tensors: bool,
    pub op_ids: SideTable<Op, OpId>,
    pub block_ids: SideTable<Block, BlockId>,
    pub tensor_ids: SideTable<Value, TensorId>,
    pub next_position: Point,
    /// For the op that is being analysed.
    pub windows: Windows,
}

pub(super) struct OpFacts {
    pub op: Op,
    pub model: Option<AnyBufferizable>,
    pub enter: Point,
    pub leave: Point,
    pub block: Option<BlockId>,
    pub schedule: Schedule,
    pub operands: Range<u32>,
    pub write_count: u32,
    pub is_terminator: bool,
    /// Asked for at the first need.
    pub subset: OnceLock<Option<Box<Subset>>>,
}

impl OpFacts {
    /// Whether the op's regions may run more than once.
    pub fn repeats(&self) -> bool {
        matches!(self.schedule, Schedule::Repeated | Schedule::Parallel)
    }
}

pub(super) struct BlockFacts {
    pub block: Block,
    pub parent: OpId,
    /// Where the block's arguments are defined, and where its region starts.
    pub start: Point,
    pub end: Point,
    pub region_start: Point,
    /// The innermost [`Cycle`] whose stretch holds the block.
    pub cycle: Option<usize>,
    pub successors: List<BlockId>,
    /// The end of its last predecessor, or of the outermost cycle around that. No block from there to this one leads here,
    /// since it would have to branch back over that point.
    pub last_way_in: Option<Point>,
}

/// A stretch of positions that holds a loop made of branches.
pub(super) struct Cycle {
    pub start: Point,
    pub end: Point,
    pub outer: Option<usize>,
}

/// What defines a tensor: the op whose result it is, or the block whose argument it is.
#[derive(Clone, Copy)]
pub(super) enum Maker {
    Op(OpId),
    Block(BlockId),
}

pub(super) struct Tensor {
    pub value: Value,
    pub maker: Maker,
    /// Where the value comes to exist.
    pub position: Point,
    pub origin: Origin,
    /// The operands that it may alias.
    pub sources: List<OperandId>,
    /// Whether its contents are read, perhaps through views.
    pub is_read: bool,
    /// The earliest writes whose contents it shows, the earliest first. If there is none, it holds nothing.
    pub definitions: List<TensorId>,
    /// Where the latest of all such writes is.
    pub last_defined: Point,
    /// Where the earliest of those writes, or of the allocations behind it, is.
    pub first_allocated: Point,
    /// Whether it may show only a part of a buffer.
    pub may_be_slice: bool,
    /// Whether it may show a buffer's elements in another order than they have there, or one of them twice.
    pub may_be_reordered: bool,
    /// Whether an op with regions may write its buffer.
    pub may_be_written_by_holder: bool,
}

pub(super) struct Operand {
    pub place: Use,
    pub op: OpId,
    pub tensor: TensorId,
    pub stated_reads: Reads,
    /// Whether the op reads it.
    pub reads: bool,
    pub writes: bool,
    pub aliases: List<(TensorId, Relation)>,
    pub placement: Placement,
}

/// The part of each table that belongs to one analysed op.
#[derive(Clone)]
pub(super) struct Extent {
    pub ops: Range<u32>,
    pub tensors: Range<u32>,
    pub operands: Range<u32>,
}

impl Program {
    pub fn operands_of(&self, op: OpId) -> impl DoubleEndedIterator<Item = OperandId> + use<> {
        self[op].operands.clone().map(OperandId)
    }

    pub fn operand_id(&self, place: Use) -> Option<OperandId> {
        let range = &self[*self.op_ids.get(place.op())?].operands;
        let operands = &self.operands[range.start as usize..range.end as usize];
        let index = operands.binary_search_by_key(&place.index(), |operand| operand.place.index()).ok()?;
        Some(OperandId(range.start + index as u32))
    }

    /// The part of a tensor that the op takes out or puts in.
    pub fn subset(&self, ir: &Ir, op: OpId) -> Option<&Subset> {
        self[op].subset.get_or_init(|| self[op].model?.subset(ir).map(Box::new)).as_deref()
    }

    /// Whether `inner` is `outer` or stands inside it.
    pub fn holds(&self, outer: OpId, inner: OpId) -> bool {
        (self[outer].enter..=self[outer].leave).contains(&self[inner].enter)
    }

    /// The blocks around an op, from the inside out.
    pub fn blocks_around(&self, op: OpId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(self[op].block, |&block| self[self[block].parent].block)
    }

    /// The loops made of branches that hold a block, from the inside out.
    pub fn cycles_around(&self, block: BlockId) -> impl Iterator<Item = &Cycle> {
        let indices = std::iter::successors(self[block].cycle, |&cycle| self.cycles[cycle].outer);
        indices.map(|cycle| &self.cycles[cycle])
    }

    /// Whether a branch leaves the block, or it is not the first of its region.
    pub fn has_sibling_blocks(&self, block: BlockId) -> bool {
        !self[block].successors.is_empty() || self[block].start > self[block].region_start
    }

    /// Whether `block` lies in a loop that starts after `defined`.
    pub fn repeats_after(&self, block: BlockId, defined: Point) -> bool {
        std::iter::once(block).chain(self.blocks_around(self[block].parent)).any(|block| {
            let parent = &self[self[block].parent];
            let innermost = self.cycles_around(block).next();
            innermost.is_some_and(|cycle| cycle.start > defined)
                || (parent.repeats() && parent.enter > defined)
        })
    }

    /// Whether `tensor` shows the elements that it has from its sources in their order, and each at most once.
    pub fn keeps_order_of_sources(&self, ir: &Ir, tensor: TensorId) -> bool {
        let is_in_order =
            |value: Value| self.tensor_ids.get(value).is_none_or(|&id| !self[id].may_be_reordered);
        self[tensor].sources.iter().all(|&source| match self.relation(source, tensor) {
            Some(Relation::Equivalent) => true,
            // A loop's result is what its body yields, which may be any view of what the body was given.
            Some(Relation::EquivalentIf(pairs)) => pairs.iter().all(|&(_, yielded)| is_in_order(yielded)),
            _ => match self.subset(ir, self[source].op) {
                Some(Subset::Extraction { slice, .. }) => keeps_order(ir, slice),
                _ => false,
            },
        })
    }

    /// Whether the contents of the operand matter: the op reads them, or hands them on to something that does.
    pub fn needs_contents(&self, operand: OperandId) -> bool {
        let Operand { reads, writes, aliases, .. } = &self[operand];
        *reads || (!writes && aliases.iter().any(|&(alias, _)| self[alias].is_read))
    }

    /// Whether `operand` says that `tensor` is the same memory, whatever the decisions are.
    pub fn is_stated_equivalent(&self, operand: OperandId, tensor: TensorId) -> bool {
        self.relation(operand, tensor).is_some_and(|relation| match relation {
            Relation::Equivalent => true,
            Relation::EquivalentIf(pairs) => pairs.iter().all(|(left, right)| left == right),
            Relation::Unknown => false,
        })
    }

    pub fn relation(&self, operand: OperandId, tensor: TensorId) -> Option<&Relation> {
        self[operand].aliases.iter().find(|alias| alias.0 == tensor).map(|alias| &alias.1)
    }

    /// Whether the operand is written in a parallel region, into a buffer from outside that region.
    pub fn races(&self, write: OperandId) -> bool {
        let parallel = self
            .blocks_around(self[write].op)
            .find(|&block| self[self[block].parent].schedule == Schedule::Parallel);
        parallel.is_some_and(|block| self[self[write].tensor].first_allocated < self[block].region_start)
    }
}
