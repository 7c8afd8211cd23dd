//! A stencil as a parallel loop.

use irdl_dialects::arith::ConstantOp;
use irdl_dialects::scf::IfOp;
use irdl_dialects::stencil::*;
use irdl_ir::prelude::*;
use irdl_ir::row_major_strides;

use super::Lowered;
use super::memory::{Memory, add, loop_over, replace_with_memrefs};
use crate::stencil::edit::unwrap_results;
use crate::stencil::shapes::{require_within, tile_origins, unknown_bounds};

pub fn lower(rewriter: &mut Rewriter<'_>, apply: ApplyOp) -> Lowered {
    let domain = apply.domain(rewriter).ok_or_else(|| unknown_bounds(rewriter, *apply))?;
    let tile = tile(rewriter, apply, domain)?;
    let origins = tile_origins(rewriter, apply, domain);
    let has_results = apply.result_count(rewriter) > 0;
    let may_skip = apply.may_skip_points(rewriter);
    let mut outputs = List::new();
    for output in apply.outputs(rewriter) {
        let memory = if has_results {
            Memory::allocate(rewriter, *apply, output)?
        } else {
            Memory::of(rewriter, *apply, output)?
        };
        require_within(rewriter, *apply, domain, memory.bounds)?;
        outputs.push(memory);
    }

    let nest = loop_over(rewriter, domain, &tile);
    let point = nest.induction_variables(rewriter);
    let inside = InsertionPoint::Before(*nest.terminator(rewriter));
    let end = rewriter.inline_block(apply.body(rewriter), inside, &apply.args(rewriter));
    let end: ReturnOp = end.and_then(|op| op.cast(rewriter)).expect("a stencil ends with a return");

    let places = outputs.iter().flat_map(|&output| steps_within(&tile).map(move |step| (output, step)));
    for (value, (output, step)) in end.arg(rewriter).into_iter().zip(places) {
        let writes = if may_skip { conditional_writes(rewriter, value, *end)? } else { vec![(value, *end)] };
        for (value, before) in writes {
            rewriter.position_before(before);
            output.store(rewriter, value, &point, &step);
        }
    }
    rewriter.erase_op(end);
    for op in nest.walk::<Op>(rewriter).collect::<Vec<_>>() {
        rewriter.position_before(op);
        if let Some(value) = lower_in_body(rewriter, op, &point, origins)? {
            rewriter.replace_op(op, &[value]);
        }
    }
    unwrap_results(rewriter, *nest);

    rewriter.position_before(apply);
    replace_with_memrefs(rewriter, *apply, outputs.iter().map(|output| output.memref));
    Ok(())
}

/// The value of `op` at `point`, which is one of `points`, if it is an op that needs lowering.
fn lower_in_body(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    point: &[Value],
    points: Bounds,
) -> Result<Option<Value>, Diagnostic> {
    Ok(Some(if let Some(access) = op.cast::<AccessOp>(rewriter) {
        let memory = Memory::of(rewriter, op, access.temp(rewriter))?;
        require_within(rewriter, op, access.footprint(rewriter, points), memory.bounds)?;
        let point = access.project(rewriter, point.iter().copied());
        memory.load(rewriter, &point, &access.offset(rewriter).coordinates(rewriter))
    } else if let Some(access) = op.cast::<DynAccessOp>(rewriter) {
        let memory = Memory::of(rewriter, op, access.temp(rewriter))?;
        memory.load(rewriter, &access.offset(rewriter), &vec![0; point.len()])
    } else if let Some(index) = op.cast::<IndexOp>(rewriter) {
        let dimension = index.dim(rewriter) as usize;
        add(rewriter, point[dimension], index.offset(rewriter).coordinates(rewriter)[dimension])
    } else if let Some(empty) = op.cast::<StoreResultOp>(rewriter).filter(|it| it.arg(rewriter).is_none()) {
        // It is never written, but a branch still has to yield something.
        let element = empty.res_type(rewriter).element(rewriter);
        ConstantOp::zero(rewriter, element).ok_or_else(|| op.error(rewriter, "can only skip a number"))?
    } else {
        return Ok(None);
    }))
}

/// The values that `result` may hold, each with the terminator that is reached just when it does.
fn conditional_writes(ir: &Ir, result: Value, end: Op) -> Result<Vec<(Value, Op)>, Diagnostic> {
    let mut pending = vec![(result, end)];
    let mut writes = Vec::new();
    while let Some((result, end)) = pending.pop() {
        if !result.ty(ir).is::<ResultType>(ir) {
            writes.push((result, end));
        } else if let Some(result) = result.defined_by::<StoreResultOp>(ir) {
            writes.extend(result.arg(ir).map(|value| (value, end)));
        } else if let Some(branch) = result.defined_by::<IfOp>(ir).filter(|it| it.block(ir) == end.block(ir))
        {
            let yields = [branch.then_yield(ir)].into_iter().chain(branch.else_yield(ir));
            pending.extend(yields.map(|end| (end.results(ir)[result.index(ir)], *end)));
        } else {
            let message =
                "passes on a result that may be empty, and comes from no 'scf.if' in the same block";
            return Err(end.error(ir, message));
        }
    }
    Ok(writes)
}

/// How many points one run of the body computes along each dimension.
fn tile(ir: &Ir, apply: ApplyOp, domain: Bounds) -> Result<List<i64>, Diagnostic> {
    let end = apply.terminator(ir);
    let tile = end.unroll(ir).map_or_else(|| vec![1; domain.rank()].into(), |unroll| unroll.coordinates(ir));
    if domain.sizes().iter().zip(&tile).any(|(size, tile)| size % tile != 0) {
        return Err(end.error(ir, format!("is unrolled by {tile:?}, which does not divide {domain}")));
    }
    Ok(tile)
}

/// The steps from the first point of a tile to each of its points, in row-major order.
fn steps_within(tile: &[i64]) -> impl Iterator<Item = List<i64>> {
    let strides = row_major_strides(tile);
    (0..tile.iter().product()).map(move |position: i64| {
        strides.iter().zip(tile).map(|(stride, size)| position / stride % size).collect()
    })
}
