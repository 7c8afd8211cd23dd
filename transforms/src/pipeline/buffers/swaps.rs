//! Lets a loop pass its buffers round, instead of allocating and copying in each iteration.

use foldhash::{HashMap, HashSet};
use irdl_dialects::memref::{AllocOp, CopyOp};
use irdl_dialects::scf::ForOp;
use irdl_ir::prelude::*;

use super::local::Accesses;
use super::plain_allocation;
use crate::buffer_flow::is_buffer;

/// The results of rewritten loops, which are as private as new buffers. Some have a spare, which is another result
/// that nothing uses.
type Released = HashMap<Value, Option<Value>>;

/// It runs before deallocation.
pub(in crate::pipeline) fn swap_carried_buffers(rw: &mut Rewriter<'_>, function: AnyFunctionLike) {
    let mut released = Released::default();
    for loop_op in function.walk_post_order::<ForOp>(rw).collect::<Vec<_>>() {
        if let Some(owned) = owned_arguments(rw, loop_op, &released) {
            yield_originals(rw, loop_op, &owned);
            let spares = recycle_arguments(rw, loop_op, &owned, &mut released);
            let rewritten = carry_also(rw, loop_op, &spares);
            let result_of = |argument: Value| rewritten.result_at(rw, argument.index(rw) - 1);
            released.extend(owned.iter().map(|&argument| (result_of(argument), None)));
            released
                .extend(spares.iter().map(|spare| (result_of(spare.next), Some(result_of(spare.argument)))));
        }
    }
}

/// The arguments that do not go round unchanged, if each is sure to have a buffer that nothing else can reach.
fn owned_arguments(ir: &Ir, loop_op: ForOp, released: &Released) -> Option<Vec<Value>> {
    let body = loop_op.body_block(ir);
    let terminator = loop_op.terminator(ir);
    let carried =
        loop_op.init_args_uses(ir).zip(loop_op.iteration_arguments(ir)).zip(terminator.results_uses(ir));
    let changes =
        |&((_, argument), next): &((Use, Value), Use)| is_buffer(ir, argument) && next.value(ir) != argument;
    let accesses = Accesses::default();
    let is_handed_over = |operand: Use| {
        let buffer = operand.value(ir);
        let op = operand.op();
        let last = op
            .block(ir)
            .filter(|&block| buffer.block(ir) == Some(block))
            .and_then(|block| accesses.last(ir, buffer, block, Some(operand)));
        (plain_allocation(ir, buffer).is_some() || released.contains_key(&buffer))
            && last.is_some_and(|last| last.is_none_or(|last| last.is_before(ir, op)))
    };
    let own = |((init, argument), next): ((Use, Value), Use)| {
        let is_owned =
            is_handed_over(init) && is_handed_over(next) && accesses.last(ir, argument, body, None).is_some();
        is_owned.then_some(argument)
    };
    carried.filter(changes).map(own).collect::<Option<Vec<_>>>().filter(|owned| !owned.is_empty())
}

/// Yields an argument itself where the body ends by copying it to a new buffer, to yield that.
fn yield_originals(rw: &mut Rewriter<'_>, loop_op: ForOp, owned: &[Value]) {
    let terminator = loop_op.terminator(rw);
    let mut unclaimed: HashSet<Value> = owned.iter().copied().collect();
    let mut copies = Vec::new();
    for op in loop_op.body_block(rw).ops_reversed(rw).skip(1).filter(|op| !op.is::<AllocOp>(rw)) {
        let Some(copy) = op.cast::<CopyOp>(rw) else { break };
        let source = copy.source(rw);
        let target = copy.target(rw);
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

/// A further buffer that a loop carries.
struct Spare {
    init: Value,
    argument: Value,
    next: Value,
}

/// Where the body yields a new buffer and drops an argument of the same type, that argument becomes a spare,
/// which the next iteration writes instead of allocating.
fn recycle_arguments(
    rw: &mut Rewriter<'_>,
    loop_op: ForOp,
    owned: &[Value],
    released: &mut Released,
) -> Vec<Spare> {
    let body = loop_op.body_block(rw);
    let results = loop_op.terminator(rw).results(rw);
    let inits = loop_op.init_args(rw);
    let yielded: HashSet<Value> = results.iter().copied().collect();
    let mut dropped: HashMap<Type, Vec<Value>> = HashMap::default();
    for &argument in owned.iter().filter(|argument| !yielded.contains(argument)) {
        dropped.entry(argument.ty(rw)).or_default().push(argument);
    }
    let recycle = |new: Value| {
        let alloc = plain_allocation(rw, new)?;
        let next = dropped.get_mut(&new.ty(rw))?.pop()?;
        let argument = rw.add_argument(body, new.ty(rw));
        rw.replace_all_uses(new, argument);
        // Loops in a row need only one spare between them.
        let inherited = released.get_mut(&inits[next.index(rw) - 1]).and_then(Option::take);
        match inherited {
            Some(_) => rw.erase_op(alloc),
            None => _ = rw.move_op(alloc, InsertionPoint::Before(*loop_op)),
        }
        Some(Spare { init: inherited.unwrap_or(new), argument, next })
    };
    results.into_iter().filter_map(recycle).collect()
}

/// Gives the loop an operand, a yielded value and a result for each spare, and returns it.
fn carry_also(rw: &mut Rewriter<'_>, loop_op: ForOp, spares: &[Spare]) -> Op {
    let lasts =
        loop_op.init_args_uses(rw).next_back().zip(loop_op.terminator(rw).results_uses(rw).next_back());
    let Some((last_init, last_yielded)) = lasts.filter(|_| !spares.is_empty()) else { return *loop_op };
    let (inits, nexts): (List<Value>, List<Value>) =
        spares.iter().map(|spare| (spare.init, spare.next)).unzip();
    rw.insert_operands_after(last_init, &inits);
    rw.insert_operands_after(last_yielded, &nexts);
    let types: List<Type> = inits.iter().map(|init| init.ty(rw)).collect();
    rw.append_results(loop_op, types)
}
