//! Runs the other lowerings in the order that leaves only ops with a counterpart in `llvm`.

use irdl_dialects::memref::{AllocaScopeOp, GenericAtomicRMWOp, ReallocOp};
use irdl_dialects::{bufferization, linalg, llvm, memref_stream, stencil};
use irdl_ir::prelude::*;

use super::leftovers::{has_tensors, refuse_types};
use super::{AnyLowerToLlvm, convert, memref};
use crate::dealloc::{ConvertBufferizationToMemRefPass, expand_realloc};
use crate::lower::softmax::softmax_to_loops;
use crate::lower::streams::lower_streams;
use crate::lower::{
    LoopKind, convert_linalg_to_loops, convert_scf_to_cf, expand_strided_metadata, lower_affine,
};
use crate::memref_stream::ConvertMemRefStreamToLoopsPass;
use crate::stencil::{ConvertStencilToLlMlirPass, ShapeInferencePass};

/// The first half of [`lower_to_llvm`](super::lower_to_llvm). It leaves the loops of `scf`, around ops on single
/// elements and on vectors.
pub fn lower_to_loops(rewriter: &mut Rewriter<'_>, module: Op) -> Verified {
    lower_across_functions(rewriter, module)?;
    for_each_part(rewriter, module, lower_part_to_loops)
}

/// Replaces the views and the regions that [`lower_to_loops`] has left with arithmetic and branches.
pub(super) fn lower_loops_to_branches(rewriter: &mut Rewriter<'_>, module: Op) -> Verified {
    for_each_part(rewriter, module, lower_part_to_branches)
}

/// Does both, and takes each function through them while it is in the cache.
pub(super) fn lower_to_branches(rewriter: &mut Rewriter<'_>, module: Op) -> Verified {
    lower_across_functions(rewriter, module)?;
    for_each_part(rewriter, module, |rewriter, part| {
        lower_part_to_loops(rewriter, part)?;
        lower_part_to_branches(rewriter, part)
    })
}

/// Runs the lowerings that need the whole module.
fn lower_across_functions(rewriter: &mut Rewriter<'_>, module: Op) -> Verified {
    if module.walk::<AnyLowerToLlvm>(rewriter).next().is_some() {
        convert::convert_some(rewriter, module, convert::add_own)?;
    }
    let mut dialects = foldhash::HashSet::default();
    for op in module.walk::<Op>(rewriter) {
        dialects.insert(op.definition(rewriter).dialect());
        if has_tensors(rewriter, op) {
            refuse_types(rewriter, op)?;
        }
    }
    let state = &mut PassState::new();
    if dialects.contains(stencil::StencilDialect.definition().name) {
        ShapeInferencePass::default().run(module, rewriter, state)?;
        ConvertStencilToLlMlirPass::default().run(module, rewriter, state)?;
    }
    if dialects.contains(memref_stream::MemRefStreamDialect.definition().name) {
        ConvertMemRefStreamToLoopsPass::default().run(module, rewriter, state)?;
        lower_streams(rewriter, module)?;
    }
    let has_bufferization = dialects.contains(bufferization::BufferizationDialect.definition().name);
    if has_bufferization || dialects.contains(stencil::StencilDialect.definition().name) {
        ConvertBufferizationToMemRefPass::default().run(module, rewriter, state)?;
    }
    Ok(())
}

fn lower_part_to_loops(rewriter: &mut Rewriter<'_>, part: Op) -> Verified {
    for softmax in part.walk::<linalg::SoftmaxOp>(rewriter).collect::<Vec<_>>() {
        softmax_to_loops(rewriter, softmax);
    }
    convert_linalg_to_loops(rewriter, part, LoopKind::Sequential);
    lower_affine(rewriter, part)?;
    for realloc in part.walk::<ReallocOp>(rewriter).collect::<Vec<_>>() {
        rewriter.position_before(realloc);
        expand_realloc(rewriter, realloc, true);
    }
    Ok(())
}

fn lower_part_to_branches(rewriter: &mut Rewriter<'_>, part: Op) -> Verified {
    memref::expand_strided_copies(rewriter, part);
    expand_strided_metadata(rewriter, part);
    lower_affine(rewriter, part)?;
    convert_scf_to_cf(rewriter, part)?;
    // A scope has one block, so the branches inside it could not be made a part of the function's.
    let scopes: Vec<AllocaScopeOp> = part.walk(rewriter).collect();
    let has_atomic_regions = part.walk::<GenericAtomicRMWOp>(rewriter).next().is_some();
    if scopes.is_empty() && !has_atomic_regions {
        return Ok(());
    }
    scopes.into_iter().for_each(|scope| open_scope(rewriter, scope));
    memref::expand_atomic_regions(rewriter, part)?;
    convert_scf_to_cf(rewriter, part)
}

/// Puts the ops of `scope` in its place, between the intrinsics that note and restore the height of the stack.
pub(super) fn open_scope(rewriter: &mut Rewriter<'_>, scope: AllocaScopeOp) {
    rewriter.position_before(scope);
    let pointer = llvm::PointerType::new(rewriter, 0);
    let height = llvm::StackSaveOp::builder().build_as(rewriter, pointer).res(rewriter);
    let body = scope.body_region(rewriter).entry(rewriter).expect("a scope has one block");
    let exit = scope.terminator(rewriter).expect("a scope ends with its terminator");
    let results = exit.results(rewriter);
    rewriter.erase_op(exit);
    rewriter.inline_block(body, InsertionPoint::Before(*scope), &[]);
    llvm::StackRestoreOp::builder(height).build(rewriter);
    rewriter.replace_op(scope, &results);
}

fn for_each_part(
    rewriter: &mut Rewriter<'_>,
    module: Op,
    lower: impl Fn(&mut Rewriter<'_>, Op) -> Verified + Sync,
) -> Verified {
    let parts = module.independent_parts(rewriter);
    rewriter.for_each_isolated(&parts, |part, rewriter| lower(rewriter, part)).into_iter().collect()
}
