//! Rewrites that let an op use the source of a cast, or what a type states.

use irdl_ir::prelude::*;

use super::ranked_type;
use crate::arith::ConstantOp;
use crate::memref::*;
use crate::sizes;

/// Makes each operand that is a cast of a ranked memref use that memref.
///
/// It suits any op whose results, and whose validity, do not depend on how static those types are.
pub fn absorb_casts(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut changed = false;
    for operand in op.into().operand_uses(rewriter) {
        changed |= absorb_cast(operand, rewriter).is_some();
    }
    changed.then_some(())
}

fn absorb_cast(operand: Use, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = ranked_source(rewriter, operand.value(rewriter))?;
    rewriter.set_operand(operand, source);
    Some(())
}

/// The ranked memref that `memref` is a cast of.
pub fn ranked_source(ir: &Ir, memref: Value) -> Option<Value> {
    let source = memref.defined_by::<CastOp>(ir)?.source(ir);
    ranked_type(ir, source).is_some().then_some(source)
}

/// The stored value keeps its cast, since it must have the element type.
pub fn absorb_cast_into_store(op: StoreOp, rewriter: &mut Rewriter<'_>) -> Matched {
    absorb_cast(op.memref_use(rewriter), rewriter)
}

/// Copies between the sources of casts that only forget, unless their shapes then disagree.
pub fn absorb_casts_into_copy(op: CopyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = CastOp::most_static(rewriter, op.source(rewriter));
    let target = CastOp::most_static(rewriter, op.target(rewriter));
    if source == op.source(rewriter) && target == op.target(rewriter) {
        return None;
    }
    if let Some(from) = ranked_type(rewriter, source)
        && let Some(to) = ranked_type(rewriter, target)
        && !shapes_compatible(from.shape(rewriter), to.shape(rewriter))
    {
        return None;
    }
    op.set_source(rewriter, source);
    op.set_target(rewriter, target);
    Some(())
}

/// Skips the first of two casts, if one cast can go the whole way. Neither changes the buffer.
pub fn skip_inner_cast(op: CastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = ranked_source(rewriter, op.source(rewriter))?;
    let ty: BaseMemRefType = source.ty(rewriter).cast(rewriter)?;
    if !ty.can_cast_to(rewriter, op.dest_type(rewriter)) {
        return None;
    }
    op.set_source(rewriter, source);
    Some(())
}

/// Skips the first of two casts, since only the last memory space matters.
pub fn skip_inner_space_cast(op: MemorySpaceCastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rewriter).defined_by::<MemorySpaceCastOp>(rewriter)?.source(rewriter);
    op.set_source(rewriter, source);
    Some(())
}

/// Asks the op that made the buffer for the size, or else looks through a cast.
pub fn resolve_dim(op: DimOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rewriter);
    let index = op.index(rewriter);
    if sizes::resolve_dim(rewriter, *op, source, index).is_some() {
        return Some(());
    }
    let uncast = ranked_source(rewriter, source)?;
    // A `dim` of a buffer without dimensions would not verify.
    if ranked_type(rewriter, uncast)?.rank(rewriter) == 0 {
        return None;
    }
    op.set_source(rewriter, uncast);
    Some(())
}

/// Gives constants to the users of the numbers that the source's type states.
pub fn resolve_static_metadata(op: ExtractStridedMetadataOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ty = op.source_type(rewriter);
    let (strides, offset) = ty.strides_and_offset(rewriter)?;
    let numbers = [&[offset], ty.shape(rewriter), &strides].concat();
    let results = [op.offset(rewriter)].into_iter().chain(op.sizes(rewriter)).chain(op.strides(rewriter));
    let mut matched = None;
    for (result, number) in results.zip(numbers) {
        if number != DYNAMIC && result.is_used(rewriter) {
            let constant = ConstantOp::index(rewriter, number);
            rewriter.replace_all_uses(result, constant);
            matched = Some(());
        }
    }
    matched
}
