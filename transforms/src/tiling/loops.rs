//! The loops that go through the tiles of an op.

use irdl_dialects::mixed::ToValue;
use irdl_dialects::scf::{ForOp, ForallOp};
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::{InsertSliceOp, ParallelInsertSliceOp};
use irdl_ir::prelude::*;

use super::indices::{ceil_quotient, difference, least, product};
use super::{LoopStyle, Span};

/// One loop of an op, and how it is cut.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub position: usize,
    /// How many iterations the loop has.
    pub whole: Mixed,
    /// The size of a tile, or for [`LoopStyle::Threads`] their number.
    pub amount: Mixed,
}

/// New loops around a body that is still to be filled.
pub(super) struct TileLoops {
    /// From the outermost.
    pub loops: List<Op>,
    /// The tensors that the tiles update, as the body gets them.
    pub carried: List<Value>,
    /// What the body computes.
    pub tile: List<Span>,
}

impl TileLoops {
    /// Creates a loop for each of `cuts`, of which there must be one, and makes new ops go into the body.
    pub fn open(
        rewriter: &mut Rewriter<'_>,
        style: LoopStyle,
        sizes: &[Mixed],
        cuts: &[Cut],
        inits: &[Value],
    ) -> Self {
        let tile = sizes.iter().copied().map(Span::whole).collect();
        let mut nest = Self { loops: List::new(), carried: inits.into(), tile };
        let counters = match style {
            LoopStyle::For => nest.open_sequential(rewriter, cuts),
            _ => nest.open_parallel(rewriter, style, cuts),
        };
        for (&cut, counter) in cuts.iter().zip(counters) {
            nest.tile[cut.position] = match style {
                LoopStyle::For | LoopStyle::SteppedForall => {
                    span_at(rewriter, counter.into(), cut.amount, cut.whole)
                }
                LoopStyle::Forall => {
                    let offset = product(rewriter, counter.into(), cut.amount);
                    span_at(rewriter, offset, cut.amount, cut.whole)
                }
                LoopStyle::Threads => share_of(rewriter, counter, cut),
            };
        }
        nest
    }

    fn open_sequential(&mut self, rewriter: &mut Rewriter<'_>, cuts: &[Cut]) -> List<Value> {
        let zero = Mixed::Static(0).to_value(rewriter);
        let bounds: List<_> =
            cuts.iter().map(|cut| [cut.whole, cut.amount].map(|it| it.to_value(rewriter))).collect();
        let mut counters = List::new();
        for [end, step] in bounds {
            let inner = ForOp::create(rewriter, zero, end, step, &self.carried, |_, _, same| same.into());
            if let Some(outer) = self.loops.last().and_then(|outer| outer.cast::<ForOp>(rewriter)) {
                rewriter.set_operands(outer.terminator(rewriter), &inner.results(rewriter));
            }
            rewriter.set_insertion_point(InsertionPoint::Before(*inner.terminator(rewriter)));
            counters.push(inner.induction_variable(rewriter));
            self.carried = inner.iteration_arguments(rewriter);
            self.loops.push(*inner);
        }
        counters
    }

    fn open_parallel(&mut self, rewriter: &mut Rewriter<'_>, style: LoopStyle, cuts: &[Cut]) -> List<Value> {
        let end_and_step = |cut: &Cut| match style {
            LoopStyle::Threads => (cut.amount, Mixed::Static(1)),
            LoopStyle::Forall => (ceil_quotient(rewriter, cut.whole, cut.amount), Mixed::Static(1)),
            _ => (cut.whole, cut.amount),
        };
        let (ends, steps): (List<Mixed>, List<Mixed>) = cuts.iter().map(end_and_step).unzip();
        let zeros = vec![Mixed::Static(0); cuts.len()];
        let forall = ForallOp::create(rewriter, &zeros, &ends, &steps, &self.carried, |_, _, _, _| {});
        rewriter.set_insertion_point(InsertionPoint::Before(*forall.terminator(rewriter)));
        self.carried = forall.shared_arguments(rewriter);
        self.loops.push(*forall);
        forall.induction_variables(rewriter)
    }

    /// The operands through which the outermost loop takes the first value of each carried tensor.
    pub fn inits(&self, ir: &Ir) -> Uses {
        let outermost = self.loops[0];
        match outermost.cast::<ForOp>(ir) {
            Some(sequential) => sequential.init_args_uses(ir),
            None => outermost.cast::<AnyDestinationStyle>(ir).expect("it is a forall").destinations(ir),
        }
    }

    /// Ends the body by putting each of `parts` into its slice of a carried tensor.
    pub fn close(&self, rewriter: &mut Rewriter<'_>, parts: &[Value], slices: &[Slice]) {
        let innermost = self.loops[self.loops.len() - 1];
        let updates = parts.iter().zip(&self.carried).zip(slices);
        if let Some(sequential) = innermost.cast::<ForOp>(rewriter) {
            let insert = |((&part, &whole), slice)| {
                InsertSliceOp::create(rewriter, part, whole, slice).result(rewriter)
            };
            let updated: List<Value> = updates.map(insert).collect();
            rewriter.set_operands(sequential.terminator(rewriter), &updated);
        } else if let Some(forall) = innermost.cast::<ForallOp>(rewriter) {
            let block = forall.terminator(rewriter).region(rewriter).entry(rewriter);
            rewriter.set_insertion_point(InsertionPoint::End(block.expect("it was created with one")));
            for ((&part, &whole), slice) in updates {
                ParallelInsertSliceOp::create(rewriter, part, whole, slice);
            }
        }
    }
}

/// Whether a loop of `whole` iterations is sure to end with a full tile.
fn divides(ir: &Ir, size: Mixed, whole: Mixed) -> bool {
    let remainder = || whole.constant(ir)?.checked_rem(size.constant(ir)?);
    size.constant(ir) == Some(1) || remainder() == Some(0)
}

/// The tile of at most `size` iterations from `offset` on.
fn span_at(rewriter: &mut Rewriter<'_>, offset: Mixed, mut size: Mixed, whole: Mixed) -> Span {
    if !divides(rewriter, size, whole) {
        let rest = difference(rewriter, whole, offset);
        size = least(rewriter, rest, size);
    }
    Span { offset, size, is_cut: true, may_be_empty: false }
}

/// The tile of one thread. The last threads may have nothing left, as when 7 share 10 iterations in tiles of 2.
fn share_of(rewriter: &mut Rewriter<'_>, thread: Value, cut: Cut) -> Span {
    let size = ceil_quotient(rewriter, cut.whole, cut.amount);
    let offset = product(rewriter, thread.into(), size);
    let last_offset = || size.constant(rewriter)?.checked_mul(cut.amount.constant(rewriter)? - 1);
    if last_offset().zip(cut.whole.constant(rewriter)).is_some_and(|(last, whole)| last < whole) {
        return span_at(rewriter, offset, size, cut.whole);
    }
    let offset = least(rewriter, offset, cut.whole);
    let rest = difference(rewriter, cut.whole, offset);
    Span { offset, size: least(rewriter, rest, size), is_cut: true, may_be_empty: true }
}
