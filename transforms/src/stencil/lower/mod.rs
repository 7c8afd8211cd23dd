//! `convert-stencil-to-ll-mlir`: grids become memrefs, and stencils become parallel loops.
//!
//! Values keep their stencil types while ops are lowered, since those say where a grid starts. Casts stand at
//! the seams until all types change at the end.

mod apply;
mod escaping;
mod lifetime;
mod memory;

use irdl_dialects::func::FuncOp;
use irdl_dialects::memref;
use irdl_dialects::stencil::*;
use irdl_ir::builtin::UnrealizedConversionCastOp;
use irdl_ir::prelude::*;
use memory::{Memory, as_memref, replace_with_memrefs};

use super::aliasing::Aliasing;
use super::bufferize;
use super::edit::retype;

/// Bufferizes stencils, and lowers them to `scf.parallel` over memrefs. It needs `shape-inference` first.
#[irdl_pass(name = "convert-stencil-to-ll-mlir")]
#[non_exhaustive]
pub struct ConvertStencilToLlMlirPass;

type Lowered = Result<(), Diagnostic>;

impl Pass for ConvertStencilToLlMlirPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Lowered {
        let aliasing = Aliasing::new(rewriter, root);
        bufferize::patterns(&aliasing).add_fn(drop_unused_arguments).apply(root, rewriter)?;
        check_types(rewriter, root)?;
        lifetime::free_after_last_use(rewriter, root);
        let escaping = escaping::EscapingGrids::before_lowering(rewriter, root);
        // This depends on a buffer's users, which are gone by the time that it is lowered.
        for buffer in root.walk::<BufferOp>(rewriter).collect::<Vec<_>>() {
            if lifetime::shares_memory(rewriter, buffer) {
                rewriter.position_before(buffer);
                lower_to_view(rewriter, *buffer, buffer.temp(rewriter), buffer.res(rewriter))?;
            }
        }
        // Users go first, so that an op still sees what its operands come from.
        for op in root.walk::<Op>(rewriter).collect::<Vec<_>>().into_iter().rev() {
            rewriter.position_before(op);
            lower(rewriter, op)?;
        }
        retype(rewriter, root, convert_type);
        for cast in root.walk::<UnrealizedConversionCastOp>(rewriter).collect::<Vec<_>>() {
            if cast.operand_types(rewriter).eq(cast.result_types(rewriter)) {
                rewriter.replace_op(cast, &cast.inputs(rewriter));
            }
        }
        escaping.free(rewriter, root)
    }
}

fn lower(rewriter: &mut Rewriter<'_>, op: Op) -> Lowered {
    if let Some(apply) = op.cast(rewriter) {
        apply::lower(rewriter, apply)
    } else if let Some(alloc) = op.cast::<AllocOp>(rewriter) {
        let memory = Memory::allocate(rewriter, op, alloc.field(rewriter))?;
        replace_with_memrefs(rewriter, op, [memory.memref]);
        Ok(())
    } else if let Some(load) = op.cast::<LoadOp>(rewriter) {
        lower_to_copy(rewriter, op, load.field(rewriter), load.res(rewriter))
    } else if let Some(buffer) = op.cast::<BufferOp>(rewriter) {
        lower_to_copy(rewriter, op, buffer.temp(rewriter), buffer.res(rewriter))
    } else if let Some(cast) = op.cast::<CastOp>(rewriter) {
        lower_to_view(rewriter, op, cast.field(rewriter), cast.result(rewriter))
    } else if let Some(load) = op.cast::<ExternalLoadOp>(rewriter) {
        lower_to_view(rewriter, op, load.field(rewriter), load.result(rewriter))
    } else if let Some(store) = op.cast(rewriter) {
        lower_store(rewriter, store)
    } else if let Some(store) = op.cast(rewriter) {
        lower_external_store(rewriter, store)
    } else if let Some(combine) = op.cast(rewriter) {
        lower_combine(rewriter, combine)
    } else if let Some(function) = op.cast::<FuncOp>(rewriter) {
        function.set_function_type(rewriter, convert_signature(rewriter, function.function_type(rewriter)));
        Ok(())
    } else if op.is::<ReduceOp>(rewriter) {
        Err(op.error(rewriter, "cannot be lowered, as nothing receives its result"))
    } else {
        Ok(())
    }
}

/// Replaces `op` with the memory of `source`.
fn lower_to_view(rewriter: &mut Rewriter<'_>, op: Op, source: Value, result: Value) -> Lowered {
    let source = as_memref(rewriter, source);
    let ty = result.ty(rewriter);
    let ty = convert_type(rewriter, ty).unwrap_or(ty);
    require_castable(rewriter, op, source.ty(rewriter), ty)?;
    let view = memref::CastOp::if_needed(rewriter, source, ty);
    replace_with_memrefs(rewriter, op, [view]);
    Ok(())
}

/// Replaces `op` with a new copy of the points of `source` that `result` has.
fn lower_to_copy(rewriter: &mut Rewriter<'_>, op: Op, source: Value, result: Value) -> Lowered {
    let copy = Memory::allocate(rewriter, op, result)?;
    Memory::of(rewriter, op, source)?.copy_to(rewriter, op, copy, copy.bounds)?;
    replace_with_memrefs(rewriter, op, [copy.memref]);
    Ok(())
}

fn lower_store(rewriter: &mut Rewriter<'_>, store: StoreOp) -> Lowered {
    if let Some(apply) = store.temp(rewriter).defined_by::<ApplyOp>(rewriter)
        && apply.may_skip_points(rewriter)
    {
        let error =
            store.error(rewriter, "needs a copy, which would overwrite the points that its stencil skips");
        return Err(error
            .help("store every result whole, directly after the stencil, to a field that it does not read"));
    }
    let temp = Memory::of(rewriter, *store, store.temp(rewriter))?;
    let field = Memory::of(rewriter, *store, store.field(rewriter))?;
    temp.copy_to(rewriter, *store, field, store.points(rewriter))?;
    rewriter.erase_op(store);
    Ok(())
}

fn lower_external_store(rewriter: &mut Rewriter<'_>, store: ExternalStoreOp) -> Lowered {
    let field = store.temp(rewriter);
    let array = store.field(rewriter);
    let is_view =
        field.defined_by::<ExternalLoadOp>(rewriter).is_some_and(|load| load.field(rewriter) == array);
    if !is_view {
        let field = as_memref(rewriter, field);
        let array = as_memref(rewriter, array);
        require_castable(rewriter, *store, array.ty(rewriter), field.ty(rewriter))?;
        let array = memref::CastOp::if_needed(rewriter, array, field.ty(rewriter));
        memref::CopyOp::builder(field, array).build(rewriter);
    }
    rewriter.erase_op(store);
    Ok(())
}

fn lower_combine(rewriter: &mut Rewriter<'_>, combine: CombineOp) -> Lowered {
    let mut memrefs = List::new();
    for result in combine.results(rewriter) {
        let whole = Memory::allocate(rewriter, *combine, result)?;
        for (side, part) in combine.parts(rewriter, result, whole.bounds) {
            Memory::of(rewriter, *combine, side.value(rewriter))?.copy_to(rewriter, *combine, whole, part)?;
        }
        memrefs.push(whole.memref);
    }
    replace_with_memrefs(rewriter, *combine, memrefs);
    Ok(())
}

fn require_castable(ir: &Ir, op: Op, from: Type, to: Type) -> Lowered {
    let memrefs = from.cast::<BaseMemRefType>(ir).zip(to.cast::<BaseMemRefType>(ir));
    if from == to || memrefs.is_some_and(|(from, to)| from.can_cast_to(ir, to)) {
        return Ok(());
    }
    Err(op.error(ir, format!("cannot show {} as {}", from.display(ir), to.display(ir))))
}

/// Fails at the first op that has a grid whose elements no memref can hold.
fn check_types(ir: &Ir, root: Op) -> Lowered {
    for op in root.walk::<Op>(ir) {
        let signature = op.cast::<FuncOp>(ir).map(|function| function.function_type(ir));
        let stated = signature.into_iter().flat_map(|it| it.inputs(ir).iter().chain(it.results(ir)).copied());
        let mut grids = op.result_types(ir).chain(stated).filter_map(|ty| Grid::of_type(ir, ty));
        if let Some(grid) = grids.find(|grid| grid.element.is::<TensorType>(ir)) {
            return Err(op.error(
                ir,
                format!("has a grid of {}, which a memref cannot hold", grid.element.display(ir)),
            ));
        }
    }
    Ok(())
}

fn convert_type(cx: &Context, ty: Type) -> Option<Type> {
    Some(Grid::of_type(cx, ty)?.memref(cx).into())
}

fn convert_signature(cx: &Context, signature: FunctionType) -> FunctionType {
    let convert =
        |types: &[Type]| types.iter().map(|&ty| convert_type(cx, ty).unwrap_or(ty)).collect::<List<_>>();
    FunctionType::new(cx, &convert(signature.inputs(cx)), &convert(signature.results(cx)))
}
