//! Small edits that several stencil passes make.

use irdl_dialects::stencil::{ApplyOp, Bounds, FieldType, Grid, ResultType, StoreResultOp};
use irdl_ir::prelude::*;

/// Makes `operand` use `value`, which may have another type.
pub fn redirect(rewriter: &mut Rewriter<'_>, operand: Use, value: Value) {
    rewriter.set_operand(operand, value);
    let apply = operand.op().cast::<ApplyOp>(rewriter);
    if let Some(argument) = apply.and_then(|apply| apply.argument_for(rewriter, operand)) {
        rewriter.set_type(argument, value.ty(rewriter));
    }
}

/// Makes every use of `old` a use of `new`, which may have another type.
pub fn redirect_all(rewriter: &mut Rewriter<'_>, old: Value, new: Value) {
    for operand in old.uses(rewriter).collect::<List<_>>() {
        redirect(rewriter, operand, new);
    }
}

/// Gives a temp or a field other bounds.
pub fn resize(rewriter: &mut Rewriter<'_>, value: Value, bounds: Bounds) {
    let Some(grid) = Grid::of(rewriter, value).filter(|grid| grid.bounds != Some(bounds)) else { return };
    if value.ty(rewriter).is::<FieldType>(rewriter) {
        rewriter.set_type(value, grid.with_bounds(bounds).field(rewriter));
    } else {
        rewriter.set_type(value, grid.with_bounds(bounds).temp(rewriter));
    }
    // This gives the new type to the arguments that stand for the value in stencils.
    redirect_all(rewriter, value, value);
}

/// Copies the domain from the types of the results to the stencil itself.
pub fn state_domain(apply: ApplyOp, rewriter: &mut Rewriter<'_>) {
    apply.set_bounds(rewriter, apply.domain(rewriter).map(|domain| domain.to_attribute(rewriter)));
}

/// Replaces each `!stencil.result` inside `root` with the value in it. None may be empty.
pub fn unwrap_results(rewriter: &mut Rewriter<'_>, root: Op) {
    for result in root.walk::<StoreResultOp>(rewriter).collect::<Vec<_>>() {
        if let Some(value) = result.arg(rewriter) {
            rewriter.replace_op(result, &[value]);
        }
    }
    retype(rewriter, root, |cx, ty| Some(ty.cast::<ResultType>(cx)?.element(cx)));
}

/// Changes the type of each value inside `root` for which `convert` gives one.
pub fn retype(rewriter: &mut Rewriter<'_>, root: Op, convert: impl Fn(&Context, Type) -> Option<Type>) {
    let ir: &Ir = rewriter;
    let values = root.walk::<Op>(ir).flat_map(|op| {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        op.result_values(ir).chain(blocks.flat_map(|block| block.arguments(ir)))
    });
    let changes: Vec<_> = values.filter_map(|value| Some((value, convert(ir, value.ty(ir))?))).collect();
    changes.into_iter().for_each(|(value, ty)| rewriter.set_type(value, ty));
}
