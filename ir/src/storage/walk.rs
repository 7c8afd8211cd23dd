//! Visiting nested ops, without recursion.

use smallvec::SmallVec;

use super::{Ir, Op, Region};
use crate::OpView;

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
    upcoming: Option<Op>,
    /// The ops that were entered and not left, each with the number of its regions that were begun.
    open: SmallVec<[(Op, usize); 8]>,
}

impl Walk<'_> {
    /// Leaves out what is inside the op that was just entered.
    pub fn skip_regions(&mut self) {
        if let Some((_, begun)) = self.open.last_mut() {
            *begun = usize::MAX;
        }
    }

    fn following_in_region(&self, op: Op) -> Option<Op> {
        let ir = self.ir;
        op.next_op(ir).or_else(|| {
            std::iter::successors(op.block(ir)?.next_block(ir), |block| block.next_block(ir))
                .find_map(|block| block.first_op(ir))
        })
    }
}

impl Iterator for Walk<'_> {
    type Item = Visit;

    #[inline]
    fn next(&mut self) -> Option<Visit> {
        loop {
            if let Some(op) = self.upcoming.take() {
                self.open.push((op, 0));
                return Some(Visit::Enter(op));
            }
            let (op, begun) = self.open.last_mut()?;
            let op = *op;
            if let Some(region) = op.regions(self.ir).get(*begun) {
                *begun += 1;
                self.upcoming = region.blocks(self.ir).find_map(|block| block.first_op(self.ir));
                continue;
            }
            self.open.pop();
            if !self.open.is_empty() {
                self.upcoming = self.following_in_region(op);
            }
            return Some(Visit::Leave(op));
        }
    }
}

impl Op {
    /// Enters and leaves this op and every op inside it.
    pub fn visits(self, ir: &Ir) -> Walk<'_> {
        Walk { ir, upcoming: Some(self), open: SmallVec::new() }
    }

    /// This op and the ops inside it that are a `V`, each before what it holds.
    ///
    /// To rewrite while walking, collect first: `for add in op.walk::<AddOp>(rw).collect::<Vec<_>>()`.
    pub fn walk<V: OpView>(self, ir: &Ir) -> impl Iterator<Item = V> {
        self.visits(ir).filter_map(|visit| match visit {
            Visit::Enter(op) => op.cast(ir),
            Visit::Leave(_) => None,
        })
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
