//! Visiting nested ops, without recursion.

use super::pool::Link;
use super::unit::{Place, Unit};
use super::{Ir, Op, Region};
use crate::storage::OpView;
use crate::support::brief_debug;

/// A step of a [`Walk`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Visit {
    /// The op is reached. What it holds comes next.
    Enter(Op),
    /// All that the op holds has been visited.
    Leave(Op),
}

/// Visits an op and every op inside it, in the order of the text.
pub struct Walk<'a> {
    ir: &'a Ir,
    /// The unit and the slot of the op to enter next.
    upcoming: Option<(&'a Unit, u32)>,
    /// The op that was just entered, if it has no region. Most have none, and stay off the stack.
    leaf: Option<Op>,
    /// The ops that were entered and not left, each with the regions that were not begun.
    open: Vec<(&'a Unit, u32, &'a [Region])>,
}

brief_debug!(Walk<'_>);

/// Where a walk goes when a region has no more ops.
enum Resumed {
    InNextRegion,
    Left(Op),
}

impl Unit {
    /// The first op in `block` or in one that follows it.
    #[inline]
    fn first_op_from(&self, mut block: Link) -> Option<u32> {
        loop {
            let data = &self.blocks[block.get()?];
            match data.ops.first.get() {
                Some(op) => return Some(op),
                None => block = data.place.next,
            }
        }
    }

    #[inline(always)]
    fn next_in_region(&self, place: Place) -> Option<u32> {
        place.next.get().or_else(|| self.first_op_after(place.parent))
    }

    /// The first op in a block that follows `block`.
    #[inline(never)]
    fn first_op_after(&self, block: Link) -> Option<u32> {
        self.first_op_from(self.blocks[block.get()?].place.next)
    }
}

impl<'a> Walk<'a> {
    /// Leaves out what is inside the op that was just entered.
    pub fn skip_regions(&mut self) {
        // After a leaf, the innermost open op is its parent, whose regions must go on.
        if self.leaf.is_none()
            && let Some((_, _, regions)) = self.open.last_mut()
        {
            *regions = &[];
        }
    }

    /// Moves on to the op after this one, unless this is the root.
    #[inline(always)]
    fn advance_past(&mut self, unit: &'a Unit, slot: u32) {
        if self.open.is_empty() {
            self.upcoming = None;
        } else {
            self.upcoming = unit.next_in_region(unit.ops[slot].place).map(|next| (unit, next));
        }
    }

    #[inline(always)]
    fn enter(&mut self, unit: &'a Unit, slot: u32) -> Op {
        let op = unit.op(slot);
        if unit.ops[slot].regions.len == 0 {
            self.leaf = Some(op);
            self.advance_past(unit, slot);
        } else {
            self.open_regions(unit, slot);
        }
        op
    }

    /// It is kept out of line, so that the step from one leaf to the next is short enough to be inlined.
    #[inline(never)]
    fn open_regions(&mut self, unit: &'a Unit, slot: u32) {
        self.upcoming = None;
        self.open.push((unit, slot, unit.region_lists.run(unit.ops[slot].regions)));
    }

    /// Goes on to the next region of the innermost open op, or else leaves that op. `None` ends the walk.
    #[inline(never)]
    fn resume(&mut self) -> Option<Resumed> {
        let (unit, slot, regions) = self.open.last_mut()?;
        while let Some(region) = regions.split_off_first() {
            let inner = self.ir.unit(region.0.unit());
            if let Some(first) = inner.first_op_from(inner.regions[region.0.slot()].blocks.first) {
                self.upcoming = Some((inner, first));
                return Some(Resumed::InNextRegion);
            }
        }
        let unit = *unit;
        let slot = *slot;
        self.open.pop();
        self.advance_past(unit, slot);
        Some(Resumed::Left(unit.op(slot)))
    }

    #[inline(always)]
    fn next_entered(&mut self) -> Option<Op> {
        loop {
            match self.upcoming {
                Some((unit, slot)) => return Some(self.enter(unit, slot)),
                None => self.resume()?,
            };
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = Visit;

    #[inline(always)]
    fn next(&mut self) -> Option<Visit> {
        if let Some(leaf) = self.leaf.take() {
            return Some(Visit::Leave(leaf));
        }
        if self.upcoming.is_none()
            && let Resumed::Left(left) = self.resume()?
        {
            return Some(Visit::Leave(left));
        }
        self.upcoming.map(|(unit, slot)| Visit::Enter(self.enter(unit, slot)))
    }
}

impl Op {
    /// Enters and leaves this op and every op inside it.
    #[inline]
    pub fn visits(self, ir: &Ir) -> Walk<'_> {
        Walk { ir, upcoming: Some((self.data(ir).0, self.0.slot())), leaf: None, open: Vec::new() }
    }

    /// This op and the ops inside it that are a `V`, each before what it holds.
    ///
    /// To rewrite while walking, collect first: `for add in op.walk::<AddOp>(rw).collect::<Vec<_>>()`.
    pub fn walk<V: OpView>(self, ir: &Ir) -> impl Iterator<Item = V> {
        let mut walk = self.visits(ir);
        std::iter::from_fn(move || walk.next_entered()).filter_map(|op| op.cast(ir))
    }

    /// As [`Op::walk`], but each op comes after what it holds.
    pub fn walk_post_order<V: OpView>(self, ir: &Ir) -> impl Iterator<Item = V> {
        self.visits(ir).filter_map(|visit| match visit {
            Visit::Enter(_) => None,
            Visit::Leave(op) => op.cast(ir),
        })
    }
}

impl Region {
    /// The ops in the region, at any depth, that are a `V`, each before what it holds.
    pub fn walk<V: OpView>(self, ir: &Ir) -> impl Iterator<Item = V> {
        self.ops(ir).flat_map(|op| op.walk(ir))
    }
}
