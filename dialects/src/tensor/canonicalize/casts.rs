//! Rewrites of casts, and of the ops that can look through one.

use irdl_ir::prelude::*;

use super::{more_static, ranked_type, replace_by_cast};
use crate::arith::IndexCastOp;
use crate::mixed::{Mixed, ToValue};
use crate::slice::Slice;
use crate::tensor::shape::is_at_most_as_static;
use crate::tensor::*;
use crate::{shape, sizes};

/// Skips the first of two casts, unless it promises something that neither end's type does.
pub fn skip_inner_cast(op: CastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let inner: CastOp = op.source(rewriter).defined_by(rewriter)?;
    let ends = match (inner.source_type(ir).shape(ir), op.dest_type(ir).shape(ir)) {
        (Some(first), Some(last)) => Some(shape::join(first, last)?),
        (first, last) => first.or(last).map(List::from),
    };
    let middle = inner.dest_type(ir).shape(ir);
    let is_implied = middle.is_none_or(|middle| ends.is_some_and(|ends| shape::is_implied_by(middle, &ends)));
    if !is_implied {
        return None;
    }
    let source = inner.source(ir);
    op.set_source(rewriter, source);
    Some(())
}

/// Skips the first of two bitcasts, since neither changes a bit.
pub fn skip_inner_bitcast(op: BitcastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let inner: BitcastOp = op.source(rewriter).defined_by(rewriter)?;
    if !shape::are_compatible(rewriter, inner.source_type(rewriter), op.dest_type(rewriter)) {
        return None;
    }
    let source = inner.source(rewriter);
    op.set_source(rewriter, source);
    Some(())
}

/// Lets an `empty` or an `extract_slice` give the more static type that it is cast to.
pub fn cast_into_producer(op: CastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rewriter);
    let ty = ranked_type(rewriter, op.dest(rewriter))?;
    if op.source_type(rewriter) == ty.into()
        || !is_at_most_as_static(rewriter, op.source_type(rewriter), ty.into())
    {
        return None;
    }
    let shape = List::from(ty.shape(rewriter));
    let refined = if let Some(empty) = source.defined_by::<EmptyOp>(rewriter) {
        let sizes =
            empty.sizes(rewriter).into_iter().zip(shape).map(|(size, known)| refined_size(size, known));
        EmptyOp::builder(&Mixed::split(&sizes.collect::<List<_>>()).1).build_as(rewriter, ty).result(rewriter)
    } else {
        let extract: ExtractSliceOp = source.defined_by(rewriter)?;
        let whole = extract.source(rewriter);
        let mut slice = extract.slice(rewriter);
        let dropped = slice.dropped_dims(extract.result_type(rewriter).shape(rewriter))?;
        refine_sizes(&mut slice, &dropped, &shape);
        slice.verify_part(rewriter, extract.source_type(rewriter).shape(rewriter), &shape).ok()?;
        ExtractSliceOp::create(rewriter, whole, &slice, Some(ty)).result(rewriter)
    };
    rewriter.replace_op(op, &[refined]);
    Some(())
}

fn refined_size(size: Mixed, known: i64) -> Mixed {
    if known == DYNAMIC { size } else { Mixed::Static(known) }
}

/// Puts the static sizes of `shape`, which lacks the `dropped` dimensions, into `slice`.
pub fn refine_sizes(slice: &mut Slice, dropped: &[bool], shape: &[i64]) {
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|(_, dropped)| !**dropped);
    kept.zip(shape).for_each(|((size, _), &known)| *size = refined_size(*size, known));
}

/// Reads from the ranked source of a cast, which has the same elements.
pub fn extract_before_cast(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.tensor(rewriter).defined_by::<CastOp>(rewriter)?.source(rewriter);
    ranked_type(rewriter, source)?;
    op.set_tensor(rewriter, source);
    Some(())
}

/// Converts the one element that is read, and not the whole tensor.
pub fn extract_before_index_cast(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let cast: IndexCastOp = op.tensor(rewriter).defined_by(rewriter)?;
    let source = cast.r#in(rewriter);
    if !rewriter.can_delay_read(source, cast.into(), *op) {
        return None;
    }
    let ty = op.result(rewriter).ty(rewriter);
    let element = ExtractOp::builder(source, &op.indices(rewriter)).build(rewriter).result(rewriter);
    let converted = IndexCastOp::builder(element).build_as(rewriter, ty);
    rewriter.replace_with(op, converted);
    Some(())
}

/// A size of a `reshape` is an entry of its list of sizes. In another block, the entry might not be an affine symbol.
pub fn read_size_of_reshape(op: DimOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let reshape: ReshapeOp = op.source(rewriter).defined_by(rewriter)?;
    let list = reshape.shape(rewriter);
    if op.block(rewriter) != reshape.block(rewriter) || !rewriter.can_delay_read(list, *reshape, *op) {
        return None;
    }
    let entry = ExtractOp::builder(list, &[op.index(rewriter)]).build(rewriter).result(rewriter);
    let size = sizes::as_index(rewriter, entry).to_value(rewriter);
    rewriter.replace_op(op, &[size]);
    Some(())
}

/// Inserts into the source of a cast that only forgets sizes, and casts the result instead.
pub fn insert_before_cast(op: InsertOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let dest = more_static(rewriter, op.dest(rewriter))?;
    let inserted =
        InsertOp::builder(op.scalar(rewriter), dest, &op.indices(rewriter)).build(rewriter).result(rewriter);
    replace_by_cast(rewriter, *op, inserted)
}
