//! The folds and patterns of `vector.extract_strided_slice` and `vector.insert_strided_slice`.

use irdl_ir::prelude::*;

use super::insertion::{are_one_splat, overwrite_constant};
use super::window::Window;
use super::{CHAIN_LIMIT, constants, dims_of, replace_by_broadcast, replace_by_shape_cast};
use crate::vector::shape::{Dim, vector_of};
use crate::vector::{BroadcastOp, ExtractOp, ExtractStridedSliceOp, InsertStridedSliceOp};

/// A slice of everything is the source, and a slice of a constant is a constant.
pub fn fold_extract_slice(op: ExtractStridedSliceOp, ir: &Ir) -> Option<Folded> {
    let source = op.source(ir);
    let ty = op.result_type(ir);
    if op.source_type(ir) == ty {
        return Some(source.into());
    }
    let dense = constants::dense(ir, source)?;
    if dense.is_splat(ir) {
        return constants::uniform(ir, source, ty.into());
    }
    let lanes = Window::extracted_by(ir, op).lanes(op.source_type(ir).shape(ir))?;
    let elements: Vec<_> = lanes.into_iter().map(|lane| dense.element(ir, lane)).collect();
    Some(constants::from_elements(ir, ty, &elements))
}

/// Looks past the inserted slices that miss this one, for one that holds all of it.
pub fn slice_inserted_slice(op: ExtractStridedSliceOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let last: InsertStridedSliceOp = op.source(ir).defined_by(ir)?;
    let part = Window::extracted_by(ir, op);
    let chain = std::iter::successors(Some(last), |insert| insert.dest(ir).defined_by(ir));
    let has_full_rank =
        |insert: &InsertStridedSliceOp| insert.value_to_store_type(ir).rank(ir) == part.sizes.len();
    let mut chain = chain.take(CHAIN_LIMIT).take_while(has_full_rank);
    let insert = chain.find(|&insert| Window::inserted_by(ir, insert).overlaps(&part))?;
    let offsets = part.offsets_in(&Window::inserted_by(ir, insert))?;
    let offsets = List::from(&offsets[..op.offsets(ir).len()]);
    op.set_source(rewriter, insert.value_to_store(rewriter));
    op.set_offsets(rewriter, offsets);
    Some(())
}

/// A slice of a broadcast is a broadcast of a slice, which takes the one index of each stretched dimension.
pub fn slice_before_broadcast(op: ExtractStridedSliceOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut source = op.source(rewriter).defined_by::<BroadcastOp>(rewriter)?.source(rewriter);
    let whole = dims_of(rewriter, source);
    let result = dims_of(rewriter, op.result(rewriter));
    let added = result.len() - whole.len();
    let mut part = List::from(&result[added..]);
    let mut offsets = List::from(&Window::extracted_by(rewriter, op).offsets[added..]);
    for (dimension, &dim) in whole.iter().enumerate() {
        if dim == Dim::fixed(1) {
            part[dimension] = dim;
            offsets[dimension] = 0;
        }
    }
    if part != whole {
        let ty = vector_of(rewriter, &part, op.result_type(rewriter).element_type(rewriter));
        let sizes = List::from(ty.shape(rewriter));
        let strides: List<i64> = sizes.iter().map(|_| 1).collect();
        source = ExtractStridedSliceOp::builder(source, offsets, sizes, strides)
            .build_as(rewriter, ty)
            .result(rewriter);
    }
    replace_by_broadcast(rewriter, *op, source)
}

/// A slice that takes one index of each leading dimension, and all of the others, is an extraction in another shape.
pub fn slice_as_extraction(op: ExtractStridedSliceOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source_type = op.source_type(rewriter);
    let whole = source_type.shape(rewriter);
    let sizes = op.sizes(rewriter);
    let mut indexed = 1 + sizes.iter().zip(whole).rposition(|(size, whole)| size != whole)?;
    if source_type.is_scalable(rewriter)
        || indexed == whole.len()
        || sizes[..indexed].iter().any(|&size| size != 1)
    {
        return None;
    }
    while indexed + 1 < sizes.len() && sizes[indexed] == 1 {
        indexed += 1;
    }
    let ty = VectorType::new(rewriter, &whole[indexed..], source_type.element_type(rewriter));
    let position = List::from(&op.offsets(rewriter)[..indexed]);
    let part = ExtractOp::builder(op.source(rewriter), &[], position).build_as(rewriter, ty).result(rewriter);
    replace_by_shape_cast(rewriter, *op, part)
}

/// Overwriting everything gives the value. Inserting what is there already gives the destination. Constants give one.
pub fn fold_insert_slice(op: InsertStridedSliceOp, ir: &Ir) -> Option<Folded> {
    let stored = op.value_to_store(ir);
    let dest = op.dest(ir);
    if stored.ty(ir) == dest.ty(ir) {
        return Some(stored.into());
    }
    let window = Window::inserted_by(ir, op);
    let is_in_place =
        |slice: ExtractStridedSliceOp| slice.source(ir) == dest && Window::extracted_by(ir, slice) == window;
    if are_one_splat(ir, stored, dest) || stored.defined_by(ir).is_some_and(is_in_place) {
        return Some(dest.into());
    }
    overwrite_constant(ir, stored, dest, || window.lanes(op.dest_type(ir).shape(ir)))
}
