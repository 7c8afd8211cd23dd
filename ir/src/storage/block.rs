//! Reading blocks and regions.

use std::iter::successors;

use super::unit::{BlockData, RegionData, Unit};
use super::{Block, Ir, Op, Region, Value};
use crate::context::Type;
use crate::support::List;

impl Block {
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(super) fn data(self, ir: &Ir) -> (&Unit, &BlockData) {
        let unit = ir.unit(self.0.unit());
        (unit, unit.blocks.get(self.0))
    }

    /// Whether the block has not been erased.
    pub fn is_alive(self, ir: &Ir) -> bool {
        ir.live_unit(self.0.unit()).is_some_and(|unit| unit.blocks.holds(self.0))
    }

    /// The number of arguments.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn argument_count(self, ir: &Ir) -> usize {
        self.data(ir).1.arguments.len()
    }

    /// The argument at `index`.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn argument(self, ir: &Ir, index: usize) -> Value {
        let (unit, block) = self.data(ir);
        unit.value(block.arguments[index].0)
    }

    /// All arguments.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn arguments(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone {
        let (unit, block) = self.data(ir);
        block.arguments.iter().map(|&(slot, _)| unit.value(slot))
    }

    /// The types of all arguments.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn argument_types(self, ir: &Ir) -> List<Type> {
        self.arguments(ir).map(|argument| argument.ty(ir)).collect()
    }

    /// The first op.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn first_op(self, ir: &Ir) -> Option<Op> {
        let (unit, block) = self.data(ir);
        block.ops.first.get().map(|slot| unit.op(slot))
    }

    /// The last op.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn last_op(self, ir: &Ir) -> Option<Op> {
        let (unit, block) = self.data(ir);
        block.ops.last.get().map(|slot| unit.op(slot))
    }

    /// The ops, in order.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        let (unit, block) = self.data(ir);
        successors(block.ops.first.get(), |&slot| unit.ops[slot].place.next.get()).map(|slot| unit.op(slot))
    }

    /// The ops, from the last to the first.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn ops_reversed(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        successors(self.last_op(ir), |op| op.previous_op(ir))
    }

    /// The region that holds the block.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        let (unit, block) = self.data(ir);
        block.place.parent.get().map(|slot| unit.region(slot))
    }

    /// The op that holds the block's region.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        let (unit, block) = self.data(ir);
        unit.regions[block.place.parent.get()?].owner
    }

    /// Whether the block is the first of its region.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn is_entry(self, ir: &Ir) -> bool {
        self.data(ir).1.place.previous.get().is_none()
    }

    /// The block after this one in its region.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn next_block(self, ir: &Ir) -> Option<Block> {
        let (unit, block) = self.data(ir);
        block.place.next.get().map(|slot| unit.block(slot))
    }

    /// The edges into this block: each branching op, and the block's position among its successors.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn incoming(self, ir: &Ir) -> impl Iterator<Item = (Op, usize)> {
        let (unit, block) = self.data(ir);
        unit.use_list(block.first_use).map(|slot| {
            let user = unit.uses[slot].user;
            (unit.op(user), (slot - unit.ops[user].successors.start) as usize)
        })
    }

    /// The block at the start of each edge into this one.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn predecessors(self, ir: &Ir) -> impl Iterator<Item = Block> {
        self.incoming(ir).filter_map(|(branch, _)| branch.block(ir))
    }

    /// The blocks that the last op may branch to.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn successors(self, ir: &Ir) -> impl DoubleEndedIterator<Item = Block> {
        self.last_op(ir).into_iter().flat_map(|op| op.successors(ir))
    }
}

impl Region {
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn data(self, ir: &Ir) -> (&Unit, &RegionData) {
        let unit = ir.unit(self.0.unit());
        (unit, unit.regions.get(self.0))
    }

    /// Whether the region's op has not been erased.
    pub fn is_alive(self, ir: &Ir) -> bool {
        ir.live_unit(self.0.unit()).is_some_and(|unit| unit.regions.holds(self.0))
    }

    /// The op that has the region. There is none while that op is still being parsed.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.data(ir).1.owner
    }

    /// The region around this one.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent(ir)?.parent_region(ir)
    }

    /// Whether `other` is this region or lies inside it.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn contains(self, ir: &Ir, other: Region) -> bool {
        successors(Some(other), |region| region.parent_region(ir)).any(|region| region == self)
    }

    /// The first block.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        let (unit, region) = self.data(ir);
        region.blocks.first.get().map(|slot| unit.block(slot))
    }

    /// The region's block, if it has exactly one.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn single_block(self, ir: &Ir) -> Option<Block> {
        self.entry(ir).filter(|entry| entry.next_block(ir).is_none())
    }

    /// Whether the region has no block.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.entry(ir).is_none()
    }

    /// The blocks, in order.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn blocks(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        successors(self.entry(ir), |block| block.next_block(ir))
    }

    /// The ops of all blocks, without those nested in them.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.blocks(ir).flat_map(|block| block.ops(ir))
    }

    /// The first block's arguments.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn arguments(self, ir: &Ir) -> List<Value> {
        self.entry(ir).into_iter().flat_map(|entry| entry.arguments(ir)).collect()
    }

    /// The types of the first block's arguments.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn argument_types(self, ir: &Ir) -> List<Type> {
        self.entry(ir).map(|entry| entry.argument_types(ir)).unwrap_or_default()
    }
}
