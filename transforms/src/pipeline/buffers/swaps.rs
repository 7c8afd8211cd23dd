//! Lets a loop pass its buffers round, instead of allocating and copying in each iteration.

use foldhash::{HashMap, HashSet};
use irdl_dialects::memref::{AllocOp, CopyOp};
use irdl_dialects::scf::ForOp;
use irdl_ir::prelude::*;

use super::plain_allocation;
use crate::buffer_flow::{is_buffer, stored_buffers};

/// It runs before deallocation.
pub(in crate::pipeline) fn swap_carried_buffers(rw: &mut Rewriter<'_>, function: AnyFunctionLike) {
    for loop_op in function.walk_post_order::<ForOp>(rw).collect::<Vec<_>>() {
        if let Some(owned) = owned_arguments(rw, loop_op) {
            yield_originals(rw, loop_op, &owned);
            recycle_arguments(rw, loop_op, &owned);
        }
    }
}

/// The arguments that do not go round unchanged, if each is sure to have a buffer that nothing else can reach.
fn owned_arguments(ir: &Ir, loop_op: ForOp) -> Option<Vec<Value>> {
    let (body, terminator) = (loop_op.body_block(ir), loop_op.terminator(ir));
    let carried =
        loop_op.init_args_uses(ir).zip(loop_op.iteration_arguments(ir)).zip(terminator.results_uses(ir));
    let changes =
        |&((_, argument), next): &((Use, Value), Use)| is_buffer(ir, argument) && next.value(ir) != argument;
    let is_private = |handed_on: Use, block: Option<Block>| {
        plain_allocation(ir, handed_on.value(ir)).is_some_and(|alloc| alloc.block(ir) == block)
            && is_done_with(ir, handed_on.value(ir), handed_on.op(), Some(handed_on))
    };
    let own = |((init, argument), next): ((Use, Value), Use)| {
        let is_owned = is_private(init, loop_op.block(ir))
            && is_private(next, Some(body))
            && is_done_with(ir, argument, *terminator, None);
        is_owned.then_some(argument)
    };
    carried.filter(changes).map(own).collect::<Option<Vec<_>>>().filter(|owned| !owned.is_empty())
}

/// Whether `buffer` and its views are only read and written, and only before `end`, apart from the use `except`.
fn is_done_with(ir: &Ir, buffer: Value, end: Op, except: Option<Use>) -> bool {
    let Some(region) = end.parent_region(ir) else { return false };
    let mut pending = vec![buffer];
    while let Some(value) = pending.pop() {
        for user in value.uses(ir).filter(|&operand| Some(operand) != except).map(Use::op) {
            let is_early = user
                .ancestor_in(ir, region)
                .is_some_and(|it| it.block(ir) == end.block(ir) && it.is_before(ir, end));
            let accesses = |effect: &Effect| matches!(effect.kind, EffectKind::Read | EffectKind::Write);
            let only_accesses = user
                .own_effects(ir)
                .is_some_and(|effects| !effects.is_empty() && effects.iter().all(accesses));
            if is_early && user.is::<AnyViewLike>(ir) {
                pending.extend(user.result_values(ir).filter(|&result| is_buffer(ir, result)));
            } else if !(is_early
                && (only_accesses || user.is::<AnyCallLike>(ir))
                && stored_buffers(ir, user).is_empty()
                && !user.result_values(ir).any(|result| is_buffer(ir, result)))
            {
                return false;
            }
        }
    }
    true
}

/// Yields an argument itself where the body ends by copying it to a new buffer, to yield that.
fn yield_originals(rw: &mut Rewriter<'_>, loop_op: ForOp, owned: &[Value]) {
    let terminator = loop_op.terminator(rw);
    let (mut unclaimed, mut copies): (HashSet<Value>, _) = (owned.iter().copied().collect(), Vec::new());
    for op in loop_op.body_block(rw).ops_reversed(rw).skip(1).filter(|op| !op.is::<AllocOp>(rw)) {
        let Some(copy) = op.cast::<CopyOp>(rw) else { break };
        let (source, target) = (copy.source(rw), copy.target(rw));
        let mut others = target.users(rw).filter(|&user| user != op);
        let is_only_yielded = others.next() == Some(*terminator) && others.next().is_none();
        let Some(alloc) =
            plain_allocation(rw, target).filter(|it| is_only_yielded && it.block(rw) == op.block(rw))
        else {
            break;
        };
        if source.ty(rw) == target.ty(rw) && unclaimed.remove(&source) {
            copies.push((copy, alloc));
        }
    }
    for (copy, alloc) in copies {
        let source = copy.source(rw);
        rw.erase_op(copy);
        rw.replace_op(alloc, &[source]);
    }
}

/// Where the body yields a new buffer and drops an argument of the same type, that argument is passed on as a
/// spare, which the next iteration writes instead of allocating.
fn recycle_arguments(rw: &mut Rewriter<'_>, loop_op: ForOp, owned: &[Value]) -> Matched {
    let (body, terminator) = (loop_op.body_block(rw), loop_op.terminator(rw));
    let yielded: HashSet<Value> = terminator.operands(rw).collect();
    let mut dropped: HashMap<Type, Vec<Value>> = HashMap::default();
    for &argument in owned.iter().filter(|argument| !yielded.contains(argument)) {
        dropped.entry(argument.ty(rw)).or_default().push(argument);
    }
    let (mut inits, mut spares) = (List::new(), List::new());
    for next in terminator.results(rw) {
        let Some(alloc) = plain_allocation(rw, next) else { continue };
        let Some(spare) = dropped.get_mut(&next.ty(rw)).and_then(Vec::pop) else { continue };
        let argument = rw.add_argument(body, next.ty(rw));
        rw.replace_all_uses(next, argument);
        rw.move_op(alloc, InsertionPoint::Before(*loop_op));
        inits.push(next);
        spares.push(spare);
    }
    (!inits.is_empty()).then_some(())?;

    rw.insert_operands_after(terminator.results_uses(rw).next_back()?, &spares);
    rw.insert_operands_after(loop_op.init_args_uses(rw).next_back()?, &inits);
    let mut state = OpState::like(rw, *loop_op);
    state.result_types.extend(inits.iter().map(|init| init.ty(rw)));
    rw.position_before(loop_op);
    let longer = rw.create(&state);
    rw.move_blocks(loop_op.region(rw), longer.regions(rw)[0]);
    let results: List<Value> = longer.result_values(rw).take(loop_op.result_count(rw)).collect();
    rw.replace_op(loop_op, &results);
    Some(())
}
