//! `stencil-inlining`: which stencils are fused.
//!
//! ```text
//! %s = stencil.apply(%t) { %t[-1] + %t[1] }   %r = stencil.apply(%s) { %s[1] }   // before
//! %r = stencil.apply(%t) { %t[0] + %t[2] }                                       // after
//! ```
//!
//! A temp never changes, so a stencil without effects gives the same value at a point wherever and however often it is
//! computed. Each read of its result can therefore become a copy of its body, shifted by the offset of the read.
//!
//! Going down a chain from its start would copy all that has been fused so far at each step. So a body stops moving on
//! once it is large, and the last stencil of the chain then takes in the large ones, from the last to the first.

mod fuse;

use std::cell::RefCell;

use irdl_dialects::stencil::*;
use irdl_ir::prelude::*;

use super::edit::resize;
use super::shapes::{Shapes, hull, reads};

/// Fuses stencils, so that a temp is computed where it is read and needs no memory.
#[irdl_pass(name = "stencil-inlining")]
#[non_exhaustive]
pub struct StencilInliningPass;

impl Pass for StencilInliningPass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let mut patterns = PatternSet::new();
        patterns.add_fn(fuse::share_inputs).add_fn(drop_unused_arguments).add_fn(drop_unused_results);
        patterns.add_fn(inline_producer).apply(op, rewriter)?;
        // Merging can widen a stencil, so it waits for all that can be had without.
        let shapes = RefCell::new(Shapes::infer(rewriter, op));
        patterns.add(MergeEarlier { shapes }).apply(op, rewriter).map(drop)
    }
}

/// Inlines a stencil that only `consumer` reads.
fn inline_producer(consumer: ApplyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let producer = private_producer(rewriter, consumer)?;
    if !fuse::is_large(rewriter, producer) {
        fuse::inline(rewriter, producer, consumer, &[]);
        rewriter.erase_op(producer);
        return Some(());
    }
    let reader = consumer.result_uses(rewriter).next().and_then(|operand| operand.op().cast(rewriter));
    if reader.is_some_and(|reader| is_private_to(rewriter, consumer, reader)) {
        return None;
    }
    fuse::inline_all(rewriter, consumer, private_producer);
    Some(())
}

fn private_producer(ir: &Ir, consumer: ApplyOp) -> Option<ApplyOp> {
    let mut producers = consumer.args(ir).into_iter().filter_map(|input| input.defined_by(ir));
    producers.find(|&producer| is_private_to(ir, producer, consumer))
}

/// Whether only `consumer` reads `producer`, and can take it in.
fn is_private_to(ir: &Ir, producer: ApplyOp, consumer: ApplyOp) -> bool {
    other_uses(ir, producer, consumer).next().is_none() && can_inline(ir, producer, consumer)
}

/// Lets a stencil also compute the results of an earlier one that feeds it or shares an input with it.
struct MergeEarlier {
    shapes: RefCell<Shapes>,
}

impl Pattern for MergeEarlier {
    type Root = ApplyOp;

    fn rewrite(&self, consumer: ApplyOp, rewriter: &mut Rewriter<'_>) -> Matched {
        let ir: &Ir = rewriter;
        let shapes = &mut *self.shapes.borrow_mut();
        let temps = consumer.args(ir).into_iter().filter(|input| input.ty(ir).is::<TempType>(ir));
        let (producer, domain) = temps
            .flat_map(|temp| temp.defining_op(ir).into_iter().chain(temp.users(ir)))
            .filter_map(|neighbour| neighbour.cast(ir))
            .filter(|&producer| can_merge(ir, producer, consumer))
            .find_map(|producer| Some((producer, merged_domain(ir, shapes, producer, consumer)?)))?;

        let has_bounds = producer.domain(ir).or(consumer.domain(ir)).is_some();
        let mut kept = producer.res(ir);
        kept.retain(|result| result.users(ir).any(|user| user != *consumer));
        let old: List<Value> = consumer.res(ir).into_iter().chain(kept.iter().copied()).collect();
        let types: List<Type> = old.iter().map(|result| result.ty(ir)).collect();

        fuse::inline(rewriter, producer, consumer, &kept);
        let merged = consumer.rebuild(rewriter, &types, &[]);
        merged.set_bounds(rewriter, None);
        for (old, new) in old.into_iter().zip(merged.res(rewriter)) {
            rewriter.replace_all_uses(old, new);
            shapes.set(new, domain);
            if has_bounds {
                resize(rewriter, new, domain);
            }
        }
        rewriter.erase_op(consumer);
        rewriter.erase_op(producer);
        Some(())
    }
}

/// Whether each read of `producer` in `consumer` can become a shifted copy of its body.
fn can_inline(ir: &Ir, producer: ApplyOp, consumer: ApplyOp) -> bool {
    let is_plain_access =
        |user: Op| user.cast::<AccessOp>(ir).is_some_and(|it| it.offset_mapping(ir).is_none());
    producer.block(ir) == consumer.block(ir)
        && producer.is_before(ir, *consumer)
        && producer.rank(ir) == consumer.rank(ir)
        && arguments_from(ir, producer, consumer).all(|argument| argument.users(ir).all(is_plain_access))
        && is_pointwise_function(ir, producer)
}

/// Whether, beyond that, the other users of both can take results that come later and may be wider.
fn can_merge(ir: &Ir, producer: ApplyOp, consumer: ApplyOp) -> bool {
    let can_follow = |operand: Use| {
        let user = operand.op();
        let beside = consumer.parent_region(ir).and_then(|region| user.ancestor_in(ir, region));
        (user.is::<StoreOp>(ir) || user.is::<ApplyOp>(ir) || user.is::<CombineOp>(ir))
            && beside.is_some_and(|op| op.block(ir) == consumer.block(ir) && consumer.is_before(ir, op))
    };
    other_uses(ir, producer, consumer).chain(consumer.result_uses(ir)).all(can_follow)
        && can_inline(ir, producer, consumer)
        && is_pointwise_function(ir, consumer)
}

/// The points that both stencils would be computed at, unless that reads more of an input than was needed
/// before, which a field might not have, or runs at new points an op that could fail there.
fn merged_domain(ir: &Ir, shapes: &Shapes, producer: ApplyOp, consumer: ApplyOp) -> Option<Bounds> {
    let demands: List<Bounds> = other_uses(ir, producer, consumer)
        .map(|operand| shapes.demand(ir, operand))
        .collect::<Option<_>>()?;
    let domain = demands.into_iter().fold(shapes.domain(ir, consumer)?, Bounds::hull);
    let inlined_at =
        arguments_from(ir, producer, consumer).filter_map(|argument| reads(ir, argument, domain));

    let can_run_at = |apply: ApplyOp, points: Bounds| {
        let is_present = |(input, argument): (Value, Value)| {
            input.defining_op(ir) == Some(*producer)
                || reads(ir, argument, points)
                    .is_none_or(|read| shapes.of(ir, input).is_some_and(|it| it.contains(read)))
        };
        let cannot_fail = |op: Op| op.is_speculatable(ir) || op.is::<AccessOp>(ir);
        shapes.domain(ir, apply).is_some_and(|own| own.contains(points))
            || (apply.inputs(ir).into_iter().all(is_present) && apply.region(ir).walk(ir).all(cannot_fail))
    };
    (can_run_at(consumer, domain) && can_run_at(producer, hull(inlined_at.chain([domain]))?))
        .then_some(domain)
}

/// Whether the body gives one value for each result at each point, and does nothing else.
fn is_pointwise_function(ir: &Ir, apply: ApplyOp) -> bool {
    apply.terminator(ir).unroll(ir).is_none() && apply.has_no_effects(ir) && !apply.may_skip_points(ir)
}

fn other_uses(ir: &Ir, producer: ApplyOp, consumer: ApplyOp) -> impl Iterator<Item = Use> {
    (*producer).result_uses(ir).filter(move |operand| operand.op() != *consumer)
}

/// The arguments of the body of `consumer` that stand for results of `producer`.
fn arguments_from(ir: &Ir, producer: ApplyOp, consumer: ApplyOp) -> impl Iterator<Item = Value> {
    let inputs = consumer.inputs(ir).into_iter();
    inputs.filter_map(move |(input, argument)| (input.defining_op(ir) == Some(*producer)).then_some(argument))
}
