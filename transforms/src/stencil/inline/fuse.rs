//! Copying one stencil's body into another's.

use foldhash::HashMap;
use irdl_dialects::stencil::*;
use irdl_ir::prelude::*;

use crate::cleanup::CsePass;
use crate::stencil::edit::unwrap_results;

/// A body with more ops is searched for repeats, or a chain of stencils would grow exponentially.
const LARGE_BODY: usize = 100;

/// Makes `consumer` compute what it reads of `producer`, and also return the producer's results in `kept`.
pub fn inline(rewriter: &mut Rewriter<'_>, producer: ApplyOp, consumer: ApplyOp, kept: &[Value]) {
    copy_into(rewriter, producer, consumer, kept);
    if is_large(rewriter, consumer) {
        remove_repeats(consumer, rewriter);
    }
    rewriter.position_before(consumer);
}

/// Inlines and erases one producer after another, for as long as `next` finds one.
///
/// The body is searched for repeats whenever it has doubled, so the searches cost no more than the copies.
pub fn inline_all(rewriter: &mut Rewriter<'_>, consumer: ApplyOp, next: fn(&Ir, ApplyOp) -> Option<ApplyOp>) {
    let size_of = |ir: &Ir, apply: ApplyOp| apply.walk::<Op>(ir).count();
    let mut searched_size = size_of(rewriter, consumer);
    let mut added_size = 0;
    while let Some(producer) = next(rewriter, consumer) {
        merge_repeated_arguments(consumer, rewriter);
        merge_repeated_accesses(rewriter, producer, consumer);
        added_size += copy_into(rewriter, producer, consumer, &[]) * size_of(rewriter, producer);
        rewriter.erase_op(producer);
        if added_size > searched_size {
            remove_repeats(consumer, rewriter);
            searched_size = size_of(rewriter, consumer);
            added_size = 0;
        }
    }
    remove_repeats(consumer, rewriter);
    rewriter.position_before(consumer);
}

pub fn is_large(ir: &Ir, apply: ApplyOp) -> bool {
    apply.walk::<Op>(ir).nth(LARGE_BODY).is_some()
}

/// Keeps only the first read of each point of `producer`, among those that stand directly in the body of `consumer`.
fn merge_repeated_accesses(rewriter: &mut Rewriter<'_>, producer: ApplyOp, consumer: ApplyOp) {
    let body = consumer.body(rewriter);
    for argument in super::arguments_from(rewriter, producer, consumer).collect::<List<_>>() {
        let mut accesses: Vec<AccessOp> =
            argument.users(rewriter).filter_map(|user| user.cast(rewriter)).collect();
        accesses.retain(|access| access.block(rewriter) == Some(body));
        accesses.sort_by(|first, second| first.cmp_position(rewriter, **second));
        let mut firsts = HashMap::default();
        for access in accesses {
            let first = *firsts.entry(access.offset(rewriter)).or_insert(*access);
            if first != *access {
                rewriter.replace_with(access, first);
            }
        }
    }
}

/// Does the work of [`inline`], and returns the number of reads that it has replaced.
fn copy_into(rewriter: &mut Rewriter<'_>, producer: ApplyOp, consumer: ApplyOp, kept: &[Value]) -> usize {
    unwrap_results(rewriter, *producer);
    let own = consumer.inputs(rewriter);
    let borrowed = producer.inputs(rewriter);
    let inputs: List<Value> = own.iter().chain(&borrowed).map(|&(input, _)| input).collect();
    consumer.set_args(rewriter, &inputs);
    let body = consumer.body(rewriter);
    let arguments: Mapping = borrowed
        .into_iter()
        .map(|(input, old)| (old, rewriter.add_argument(body, input.ty(rewriter))))
        .collect();

    let mut replaced_count = 0;
    for (input, argument) in own {
        if input.defining_op(rewriter) != Some(*producer) {
            continue;
        }
        for access in
            argument.users(rewriter).filter_map(|user| user.cast(rewriter)).collect::<Vec<AccessOp>>()
        {
            rewriter.position_before(access);
            let offset = access.offset(rewriter).coordinates(rewriter);
            let values = copy_body(rewriter, producer, arguments.clone(), &offset);
            rewriter.replace_op(access, &[values[input.index(rewriter)]]);
            replaced_count += 1;
        }
    }
    if !kept.is_empty() {
        let end = consumer.terminator(rewriter);
        rewriter.position_before(end);
        let values = copy_body(rewriter, producer, arguments, &vec![0; producer.rank(rewriter)]);
        let mut returned = end.arg(rewriter);
        returned.extend(kept.iter().map(|result| values[result.index(rewriter)]));
        end.set_arg(rewriter, &returned);
    }

    drop_unused_arguments(consumer, rewriter);
    replaced_count
}

/// Reads each input through one argument, and then each point of it once.
pub fn share_inputs(apply: ApplyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    merge_repeated_arguments(apply, rewriter)?;
    remove_repeats(apply, rewriter);
    Some(())
}

fn remove_repeats(apply: ApplyOp, rewriter: &mut Rewriter<'_>) {
    CsePass.run(*apply, rewriter, &mut PassState::new()).expect("CSE accepts any IR");
}

/// Builds the values that `apply` has at `step` from the present point.
fn copy_body(rewriter: &mut Rewriter<'_>, apply: ApplyOp, mut mapping: Mapping, step: &[i64]) -> List<Value> {
    let end = apply.terminator(rewriter);
    for op in apply.body(rewriter).ops(rewriter).filter(|&op| op != *end).collect::<Vec<_>>() {
        let copy = rewriter.clone_op(op, &mut mapping);
        copy.walk(rewriter).collect::<List<Op>>().into_iter().for_each(|op| shift(rewriter, op, step));
    }
    end.arg(rewriter).into_iter().map(|value| mapping.value(value)).collect()
}

/// Moves the point that `op` takes for the present one.
fn shift(rewriter: &mut Rewriter<'_>, op: Op, step: &[i64]) {
    if let Some(access) = op.cast::<AccessOp>(rewriter) {
        let step = access.project(rewriter, step.iter().copied());
        access.set_offset(rewriter, sum(rewriter, access.offset(rewriter), &step));
    } else if let Some(index) = op.cast::<IndexOp>(rewriter) {
        index.set_offset(rewriter, sum(rewriter, index.offset(rewriter), step));
    } else if let Some(access) = op.cast::<DynAccessOp>(rewriter) {
        access.set_lb(rewriter, sum(rewriter, access.lb(rewriter), step));
        access.set_ub(rewriter, sum(rewriter, access.ub(rewriter), step));
    }
}

fn sum(cx: &Context, offset: IndexAttr, step: &[i64]) -> IndexAttr {
    let sums =
        offset.coordinates(cx).into_iter().zip(step).map(|(offset, &step)| offset.saturating_add(step));
    IndexAttr::new(cx, sums.collect::<List<_>>())
}
