//! Lets a loop pass its buffers round, instead of allocating and copying in each iteration.

use foldhash::{HashMap, HashSet};
use irdl_dialects::memref::{AllocOp, CopyOp};
use irdl_dialects::scf::ForOp;
use irdl_ir::prelude::*;

use super::local::last_access;
use super::plain_allocation;
use crate::buffer_flow::is_buffer;

/// It runs before deallocation.
pub(in crate::pipeline) fn swap_carried_buffers(rw: &mut Rewriter<'_>, function: AnyFunctionLike) {
    // The results of rewritten loops, which are as private as new buffers.
    let mut released = HashSet::default();
    for loop_op in function.walk_post_order::<ForOp>(rw).collect::<Vec<_>>() {
        if let Some(owned) = owned_arguments(rw, loop_op, &released) {
            let positions: List<usize> = owned.iter().map(|argument| argument.index(rw) - 1).collect();
            yield_originals(rw, loop_op, &owned);
            let rewritten = recycle_arguments(rw, loop_op, &owned).unwrap_or(*loop_op);
            released.extend(positions.into_iter().map(|position| rewritten.result_at(rw, position)));
        }
    }
}

/// The arguments that do not go round unchanged, if each is sure to have a buffer that nothing else can reach.
fn owned_arguments(ir: &Ir, loop_op: ForOp, released: &HashSet<Value>) -> Option<Vec<Value>> {
    let (body, terminator) = (loop_op.body_block(ir), loop_op.terminator(ir));
    let carried =
        loop_op.init_args_uses(ir).zip(loop_op.iteration_arguments(ir)).zip(terminator.results_uses(ir));
    let changes =
        |&((_, argument), next): &((Use, Value), Use)| is_buffer(ir, argument) && next.value(ir) != argument;
    let is_handed_over = |operand: Use| {
        let (buffer, op) = (operand.value(ir), operand.op());
        let last = op
            .block(ir)
            .filter(|&block| buffer.block(ir) == Some(block))
            .and_then(|block| last_access(ir, buffer, block, Some(operand)));
        (plain_allocation(ir, buffer).is_some() || released.contains(&buffer))
            && last.is_some_and(|last| last.is_none_or(|last| last.is_before(ir, op)))
    };
    let own = |((init, argument), next): ((Use, Value), Use)| {
        let is_owned =
            is_handed_over(init) && is_handed_over(next) && last_access(ir, argument, body, None).is_some();
        is_owned.then_some(argument)
    };
    carried.filter(changes).map(own).collect::<Option<Vec<_>>>().filter(|owned| !owned.is_empty())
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
/// spare, which the next iteration writes instead of allocating. Returns the new loop.
fn recycle_arguments(rw: &mut Rewriter<'_>, loop_op: ForOp, owned: &[Value]) -> Option<Op> {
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
    Some(longer)
}
