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
    let operands = op.into().operand_uses(rewriter);
    operands.fold(None, |matched, operand| absorb_cast(operand, rewriter).or(matched))
}

fn absorb_cast(operand: Use, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = ranked_source(rewriter, operand.value(rewriter))?;
    rewriter.set_operand(operand, source);
    Some(())
}

/// The ranked memref that `memref` is a cast of.
pub fn ranked_source(ir: &Ir, memref: Value) -> Option<Value> {
    Some(memref.defined_by::<CastOp>(ir)?.source(ir)).filter(|&source| ranked_type(ir, source).is_some())
}

/// The stored value keeps its cast, since it must have the element type.
pub fn absorb_cast_into_store(op: StoreOp, rewriter: &mut Rewriter<'_>) -> Matched {
    absorb_cast(op.memref_use(rewriter), rewriter)
}

pub fn absorb_casts_into_copy(op: CopyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = [op.source(rewriter), op.target(rewriter)];
    let new = old.map(|memref| CastOp::most_static(rewriter, memref));
    let [source, target] = new.map(|memref| ranked_type(rewriter, memref).map(|ty| ty.shape(rewriter)));
    if new == old || source.zip(target).is_some_and(|(source, target)| !shapes_compatible(source, target)) {
        return None;
    }
    op.set_source(rewriter, new[0]);
    op.set_target(rewriter, new[1]);
    Some(())
}

pub fn skip_inner_cast(op: CastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = ranked_source(rewriter, op.source(rewriter))?;
    let ty: BaseMemRefType = source.ty(rewriter).cast(rewriter)?;
    ty.can_cast_to(rewriter, op.dest_type(rewriter)).then(|| op.set_source(rewriter, source))
}

pub fn skip_inner_space_cast(op: MemorySpaceCastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rewriter).defined_by::<MemorySpaceCastOp>(rewriter)?.source(rewriter);
    op.set_source(rewriter, source);
    Some(())
}

/// Asks the op that made the buffer for the size, or else looks through a cast.
pub fn resolve_dim(op: DimOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rewriter);
    let index = op.index(rewriter);
    sizes::resolve_dim(rewriter, *op, source, index).or_else(|| {
        let source = ranked_source(rewriter, source)?;
        (ranked_type(rewriter, source)?.rank(rewriter) > 0).then(|| op.set_source(rewriter, source))
    })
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
