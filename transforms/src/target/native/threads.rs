//! Moves each large parallel loop into a function of its own, so that threads can each call that for a piece of it.
//!
//! ```text
//! scf.parallel (%i) = (%a) to (%b) step (%s) { body }    =>    call @irdl.loop.0(%a, %b, %s, what the body uses)
//! ```
//!
//! The iterations of such a loop may run in any order, so every result stays the same. That leaves out loops which reduce, and
//! those which call functions or update atomically, since their order would show.

use foldhash::{HashMap, HashSet};
use irdl_dialects::mixed::ToValue;
use irdl_dialects::{func, memref, scf};
use irdl_ir::prelude::*;

use super::hooks::LEAST_SHARED_WORK;
use crate::kernels::THREADS;

/// How often a loop is taken to run whose bounds are not constant.
const ASSUMED_TRIPS: i64 = 64;
/// A dimension with this many iterations is enough to share.
const ENOUGH_TRIPS: i64 = 16;
/// Outlines the loops in `module`. For each new function, it gives about how many ops one iteration takes.
pub fn outline_parallel_loops(rw: &mut Rewriter<'_>, module: Op) -> HashMap<StringAttr, i64> {
    for forall in module.walk::<scf::ForallOp>(rw).collect::<Vec<_>>() {
        forall_to_parallel(rw, forall);
    }
    let mut outlined = HashMap::default();
    // An outer loop comes first, and those inside it are gone once it has been outlined.
    for op in module.walk::<scf::ParallelOp>(rw).collect::<Vec<_>>() {
        if !op.is_alive(rw) || op.result_count(rw) > 0 {
            continue;
        }
        let Some(function) = op.enclosing::<AnyFunctionLike>(rw) else { continue };
        let trips = trip_counts(op, rw);
        let dimension = trips.iter().position(|&count| count.is_none_or(|count| count >= ENOUGH_TRIPS));
        let dimension = dimension.or((0..trips.len()).max_by_key(|&at| trips[at])).unwrap_or(0);
        let others = trips.iter().enumerate().filter(|&(at, _)| at != dimension);
        let mut work = others.fold(work_inside(*op, rw), |work, (_, count)| {
            work.saturating_mul(count.unwrap_or(ASSUMED_TRIPS))
        });
        if op.attribute(rw, THREADS).is_some() {
            work = work.max(LEAST_SHARED_WORK);
        }
        let is_large =
            trips[dimension].is_none_or(|count| count > 1 && count.saturating_mul(work) >= LEAST_SHARED_WORK);
        if is_large && only_reads_and_writes(op, rw) {
            let name = StringAttr::new(rw, &format!("irdl.loop.{}", outlined.len()));
            outline(rw, op, dimension, name, function);
            outlined.insert(name, work);
        }
    }
    outlined
}

fn forall_to_parallel(rw: &mut Rewriter<'_>, op: scf::ForallOp) {
    if op.result_count(rw) > 0 || op.rank(rw) == 0 {
        return;
    }
    rw.position_before(op);
    let [lower, upper, steps] = [op.lower_bounds(rw), op.upper_bounds(rw), op.steps(rw)]
        .map(|list| list.iter().map(|number| number.to_value(rw)).collect::<List<Value>>());
    let body = op.region(rw).entry(rw).expect("a loop has a body");
    rw.erase_op(body.last_op(rw).expect("a body has a terminator"));
    scf::ParallelOp::create(rw, &lower, &upper, &steps, |rw, variables| {
        rw.inline_block(body, rw.insertion_point(), variables);
    });
    rw.erase_op(op);
}

fn trip_counts(op: scf::ParallelOp, ir: &Ir) -> List<Option<i64>> {
    let [lower, upper, steps] = [op.lower_bound(ir), op.upper_bound(ir), op.step(ir)];
    let count = |at: usize| {
        let distance = upper[at].constant_integer(ir)?.checked_sub(lower[at].constant_integer(ir)?)?;
        Some(distance.max(0).unsigned_abs().div_ceil(steps[at].constant_integer(ir)?.max(1) as u64) as i64)
    };
    (0..steps.len()).map(count).collect()
}

/// About how many ops run when the regions of `op` run once.
fn work_inside(op: Op, ir: &Ir) -> i64 {
    let work_of = |inner: Op| {
        let trips = inner.cast::<AnyLoopLike>(ir).map_or(1, |inner| {
            inner
                .trip_count(ir)
                .constant()
                .map_or(ASSUMED_TRIPS, |count| count.try_into().unwrap_or(i64::MAX))
        });
        work_inside(inner, ir).saturating_mul(trips).saturating_add(1)
    };
    op.regions(ir).iter().flat_map(|region| region.ops(ir)).map(work_of).fold(0, i64::saturating_add)
}

fn only_reads_and_writes(op: scf::ParallelOp, ir: &Ir) -> bool {
    op.all_effects(ir, |inner, effect| {
        let is_atomic = inner.is::<memref::AtomicRMWOp>(ir) || inner.is::<memref::GenericAtomicRMWOp>(ir);
        effect.on.is_some() && !is_atomic
    })
}

/// The values that `op` uses, in its regions too, and that are defined outside it.
fn used_values(op: Op, ir: &Ir) -> Vec<Value> {
    let mut seen: HashSet<Value> = HashSet::default();
    for inner in op.walk::<Op>(ir) {
        seen.extend(inner.result_values(ir));
        seen.extend(
            inner
                .regions(ir)
                .iter()
                .flat_map(|region| region.blocks(ir))
                .flat_map(|block| block.arguments(ir)),
        );
    }
    op.walk::<Op>(ir).flat_map(|inner| inner.operands(ir)).filter(|&value| seen.insert(value)).collect()
}

fn outline(
    rw: &mut Rewriter<'_>,
    op: scf::ParallelOp,
    dimension: usize,
    name: StringAttr,
    caller: AnyFunctionLike,
) {
    let (constants, captured): (Vec<Value>, Vec<Value>) =
        used_values(*op, rw).into_iter().partition(|value| value.constant(rw).is_some());
    let mut bounds = [op.lower_bound(rw), op.upper_bound(rw), op.step(rw)];
    let operands: List<Value> =
        bounds.iter().map(|list| list[dimension]).chain(captured.iter().copied()).collect();
    let types: List<Type> = operands.iter().map(|operand| operand.ty(rw)).collect();

    rw.set_insertion_point(InsertionPoint::after(rw, *caller));
    rw.set_location(op.location(rw));
    let function =
        func::FuncOp::builder(name, FunctionType::new(rw, &types, &[])).sym_visibility("private").build(rw);
    let body = function.body(rw);
    rw.build_block(body, &types, |rw, arguments| {
        let (piece, given) = arguments.split_at(bounds.len());
        let mut mapping: Mapping = captured.iter().copied().zip(given.iter().copied()).collect();
        for constant in constants {
            rw.clone_op(constant.defining_op(rw).expect("a constant is a result"), &mut mapping);
        }
        let copy: scf::ParallelOp =
            rw.clone_op(op, &mut mapping).cast(rw).expect("a copy is of the same kind");
        for (list, &own) in bounds.iter_mut().zip(piece) {
            list.iter_mut().for_each(|value| *value = mapping.value(*value));
            list[dimension] = own;
        }
        copy.set_lower_bound(rw, &bounds[0]);
        copy.set_upper_bound(rw, &bounds[1]);
        copy.set_step(rw, &bounds[2]);
        func::ReturnOp::builder(&[]).build(rw);
    });
    rw.position_before(op);
    func::CallOp::builder(name, &operands).build_as(rw, &[]);
    rw.erase_op(op);
}
