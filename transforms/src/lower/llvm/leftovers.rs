//! Says why an op is left after the lowering, and what to do about it.

use irdl_dialects::llvm::LlvmDialect;
use irdl_ir::builtin::{ModuleOp, UnrealizedConversionCastOp};
use irdl_ir::prelude::*;

use super::LlvmOptions;
use super::convert::at_op;

/// Fails at the first op inside `root` that is not of `llvm`. A cast, or an op with no location, is blamed only if no other op is left.
pub(super) fn refuse_leftovers(ir: &Ir, root: Op) -> Verified {
    let llvm = LlvmDialect.definition().name;
    let is_left = |op: &Op| !op.is_of_dialect(ir, llvm) && !op.is::<ModuleOp>(ir);
    let has_leftovers = |part: Op| part.walk::<Op>(ir).any(|op| is_left(&op));
    let members: Vec<Op> = root.regions(ir).iter().flat_map(|region| region.ops(ir)).collect();
    if !is_left(&root) && !ir.map_ops(&members, has_leftovers).contains(&true) {
        return Ok(());
    }
    let left = root.walk::<Op>(ir).filter(is_left);
    let Some(op) =
        left.min_by_key(|op| (op.is::<UnrealizedConversionCastOp>(ir), op.location(ir) == Location::UNKNOWN))
    else {
        return Ok(());
    };
    refuse_types(ir, op)?;
    let remedy = if op.is::<UnrealizedConversionCastOp>(ir) {
        "replace it with an op that says how the value is converted"
    } else if op.is_registered(ir) {
        "lower it to other dialects first, or implement the interface `LowerToLlvm` for it"
    } else {
        "add its dialect to the tool, and implement the interface `LowerToLlvm` for it"
    };
    Err(op.error(ir, "cannot be lowered to LLVM").with_kind(DiagnosticKind::IllegalOp).help(remedy))
}

/// Fails if `op` has a value whose type cannot be lowered.
pub(super) fn refuse_types(ir: &Ir, op: Op) -> Verified {
    let options = LlvmOptions::default();
    for ty in types_of(ir, op) {
        options.convert_type(ir, ty).map_err(|error| at_op(error, op.name(ir), op.location(ir)))?;
    }
    Ok(())
}

/// The types of the operands and results of `op`, or those of its signature if it is a function.
fn types_of(ir: &Ir, op: Op) -> impl Iterator<Item = Type> {
    let signature = op.cast::<AnyFunctionLike>(ir).map(|function| function.signature(ir));
    let stated = signature.into_iter().flat_map(|ty| ty.inputs(ir).iter().chain(ty.results(ir)).copied());
    op.operand_types(ir).chain(op.result_types(ir)).chain(stated)
}

/// Whether `op` takes or gives a tensor, or is a function that does.
pub(crate) fn has_tensors(ir: &Ir, op: Op) -> bool {
    types_of(ir, op).any(|ty| ty.is::<TensorType>(ir))
}
