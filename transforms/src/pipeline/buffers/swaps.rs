//! Lets a loop pass its buffers round, instead of allocating and copying in each iteration.
//!
//! ```text
//! scf.for iter_args(%old = %a) { %new = memref.alloc()  step(%old, %new)  yield %new }    // before
//! scf.for iter_args(%old = %a, %new = %spare) { step(%old, %new)  yield %new, %old }      // after
//! ```
//!
//! The buffer that one iteration is done with serves as the next one's allocation. That is sound if nothing else can
//! reach it. The invariant is that each carried buffer which changes is *exclusive*: it starts as an allocation whose
//! last use is the loop, the body only reads and writes it, and what the body yields for it is exclusive again. A reshape
//! of an allocation will do as well. The buffers take each other's places, so all get the greatest of their alignments.

use foldhash::{HashMap, HashSet};
use irdl_dialects::memref::{AllocOp, CollapseShapeOp, CopyOp, ExpandShapeOp};
use irdl_dialects::scf::ForOp;
use irdl_ir::prelude::*;

use super::local::{Accesses, LastUse};
use crate::buffer_flow::{Escapes, is_buffer};
use crate::pipeline::sizes::{Sizes, dynamic_sizes_of};
use crate::pipeline::temporaries::plain_allocation;

/// The results of rewritten loops, which are as exclusive as new buffers. Some have a spare, which is another result
/// that nothing uses.
type ExclusiveResults = HashMap<Value, Option<Value>>;

/// How many reshapes in a row are looked through.
const MOST_RESHAPES: usize = 8;

/// It runs before deallocation.
pub(in crate::pipeline) fn swap_carried_buffers(
    rw: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    escapes: &Escapes,
) {
    let mut results = ExclusiveResults::default();
    let mut allocations: Vec<AllocOp> = Vec::new();
    let mut alignment = None;
    for loop_op in function.walk_post_order::<ForOp>(rw).collect::<Vec<_>>() {
        let exclusive = exclusive_arguments(rw, loop_op, &results, escapes);
        if exclusive.is_empty() {
            continue;
        }
        for allocation in carried_allocations(rw, loop_op) {
            alignment = alignment.max(allocation.alignment(rw));
            allocations.push(allocation);
        }
        yield_originals(rw, loop_op, &exclusive);
        let spares = recycle_arguments(rw, loop_op, &exclusive, &mut results);
        let rewritten = carry_also(rw, loop_op, &spares);
        // The induction variable has no result.
        let result_of = |argument: Value| rewritten.result_at(rw, argument.index(rw) - 1);
        for argument in exclusive {
            results.insert(result_of(argument), None);
        }
        for spare in spares {
            results.insert(result_of(spare.next), Some(result_of(spare.argument)));
        }
    }
    for allocation in allocations {
        if allocation.is_alive(rw) && allocation.alignment(rw) != alignment {
            allocation.set_alignment(rw, alignment);
        }
    }
}

/// The allocations that enter the loop, or that its body yields.
fn carried_allocations(ir: &Ir, loop_op: ForOp) -> Vec<AllocOp> {
    let carried = loop_op.init_args(ir).into_iter().chain(loop_op.terminator(ir).results(ir));
    carried.filter_map(|buffer| plain_allocation(ir, before_reshapes(ir, buffer))).collect()
}

/// The buffer of which `view` shows all elements in another shape, or else `view` itself.
fn before_reshapes(ir: &Ir, view: Value) -> Value {
    let source = |view: &Value| match view.defined_by::<ExpandShapeOp>(ir) {
        Some(expand) => Some(expand.src(ir)),
        None => Some(view.defined_by::<CollapseShapeOp>(ir)?.src(ir)),
    };
    std::iter::successors(Some(view), source).take(MOST_RESHAPES).last().unwrap_or(view)
}

/// The buffer arguments that do not go round unchanged, or none unless all of those are exclusive.
fn exclusive_arguments(ir: &Ir, loop_op: ForOp, results: &ExclusiveResults, escapes: &Escapes) -> Vec<Value> {
    let mut accesses = Accesses::new(escapes);
    let mut exclusive = Vec::new();
    let operands = loop_op.init_args_uses(ir).zip(loop_op.terminator(ir).results_uses(ir));
    for (argument, (init, next)) in loop_op.iteration_arguments(ir).into_iter().zip(operands) {
        if !is_buffer(ir, argument) || next.value(ir) == argument {
            continue;
        }
        let is_exclusive = is_handed_over(ir, init, results, &mut accesses)
            && is_handed_over(ir, next, results, &mut accesses)
            && accesses.last_use(ir, argument, loop_op.body_block(ir), None) != LastUse::Unknown;
        if !is_exclusive {
            return Vec::new();
        }
        exclusive.push(argument);
    }
    exclusive
}

/// Whether `operand` is the last use of an exclusive buffer of its own block.
fn is_handed_over(ir: &Ir, operand: Use, results: &ExclusiveResults, accesses: &mut Accesses<'_>) -> bool {
    let buffer = before_reshapes(ir, operand.value(ir));
    let Some(block) = operand.op().block(ir) else { return false };
    let is_exclusive = plain_allocation(ir, buffer).is_some() || results.contains_key(&buffer);
    if !is_exclusive || buffer.block(ir) != Some(block) {
        return false;
    }
    match accesses.last_use(ir, buffer, block, Some(operand)) {
        LastUse::Unused => true,
        LastUse::At(last) => last.is_before(ir, operand.op()),
        LastUse::Unknown => false,
    }
}

/// Yields an argument itself where the body ends by copying it to a new buffer, to yield that.
fn yield_originals(rw: &mut Rewriter<'_>, loop_op: ForOp, exclusive: &[Value]) {
    let terminator = loop_op.terminator(rw);
    let mut unclaimed: HashSet<Value> = exclusive.iter().copied().collect();
    let mut copies = Vec::new();
    for op in loop_op.body_block(rw).ops_reversed(rw).skip(1).filter(|op| !op.is::<AllocOp>(rw)) {
        let Some(copy) = op.cast::<CopyOp>(rw) else { break };
        let source = copy.source(rw);
        let target = copy.target(rw);
        let mut others = target.users(rw).filter(|&user| user != op);
        let is_only_yielded = others.next() == Some(*terminator) && others.next().is_none();
        let Some(alloc) = plain_allocation(rw, target) else { break };
        if !is_only_yielded || alloc.block(rw) != op.block(rw) {
            break;
        }
        // The two ends of a copy have the same sizes.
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
    /// What the first iteration gets.
    init: Value,
    /// What the body writes in place of a new buffer.
    argument: Value,
    /// The argument that an iteration is done with, and so the spare of the next.
    next: Value,
}

/// Where the body yields a new buffer and drops an argument of the same type and sizes, that argument becomes a spare,
/// which the next iteration writes instead of allocating.
fn recycle_arguments(
    rw: &mut Rewriter<'_>,
    loop_op: ForOp,
    exclusive: &[Value],
    earlier_results: &mut ExclusiveResults,
) -> Vec<Spare> {
    let body = loop_op.body_block(rw);
    let results = loop_op.terminator(rw).results(rw);
    let inits = loop_op.init_args(rw);
    let yielded: HashSet<Value> = results.iter().copied().collect();
    let mut sizes = Sizes::default();
    let mut kind_of = |buffer: Value| (buffer.ty(rw), sizes.dynamic_shape(rw, buffer));
    let mut dropped: HashMap<_, Vec<Value>> = HashMap::default();
    for &argument in exclusive.iter().filter(|argument| !yielded.contains(argument)) {
        // A spare must fit in every iteration.
        let kind = kind_of(argument);
        if kind == kind_of(inits[argument.index(rw) - 1]) {
            dropped.entry(kind).or_default().push(argument);
        }
    }
    let results: Vec<_> = results.into_iter().map(|new| (new, kind_of(new))).collect();
    let recycle = |(new, kind): (Value, _)| {
        let alloc = plain_allocation(rw, new)?;
        let next = dropped.get_mut(&kind)?.pop()?;
        let init = inits[next.index(rw) - 1];
        let argument = rw.add_argument(body, new.ty(rw));
        rw.replace_all_uses(new, argument);
        // Loops in a row need only one spare between them.
        let inherited = earlier_results.get_mut(&init).and_then(Option::take);
        if inherited.is_some() {
            rw.erase_op(alloc);
        } else {
            rw.position_before(loop_op);
            let sizes = dynamic_sizes_of(rw, init);
            rw.set_operands(alloc, &sizes);
            rw.move_op(alloc, InsertionPoint::Before(*loop_op));
        }
        Some(Spare { init: inherited.unwrap_or(new), argument, next })
    };
    results.into_iter().filter_map(recycle).collect()
}

/// Gives the loop an operand, a yielded value and a result for each spare, and returns it.
fn carry_also(rw: &mut Rewriter<'_>, loop_op: ForOp, spares: &[Spare]) -> Op {
    if spares.is_empty() {
        return *loop_op;
    }
    let last_init = loop_op.init_args_uses(rw).next_back().expect("a spare comes from a carried buffer");
    let last_yielded = loop_op.terminator(rw).results_uses(rw).next_back().expect("that buffer is yielded");
    let inits: List<Value> = spares.iter().map(|spare| spare.init).collect();
    let nexts: List<Value> = spares.iter().map(|spare| spare.next).collect();
    rw.insert_operands_after(last_init, &inits);
    rw.insert_operands_after(last_yielded, &nexts);
    let types: List<Type> = inits.iter().map(|init| init.ty(rw)).collect();
    rw.append_results(loop_op, types)
}
