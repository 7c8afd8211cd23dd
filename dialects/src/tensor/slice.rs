//! The ops that read or replace a box of elements.

use irdl_ir::prelude::*;

use super::canonicalize;
use crate::sizes::ResultSizes;
use crate::slice::{Slice, SliceFields, slice_methods};

slice_methods!(ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp);

/// Gives a slice of a tensor.
#[irdl_op(name = "tensor.extract_slice", traits(NoEffects, ContextFree), verify, implements(ResultSizes, Speculatable), fold,
    canonicalize(canonicalize::refine_extraction),
    format($source $slice attr-dict ":" type($source) "to" type($result)))]
pub struct ExtractSliceOp<Element: AnyType> {
    /// The whole.
    source: Operand<RankedTensorOf<Element>>,
    slice: Fields<SliceFields>,
    /// The slice. Its type may leave out sizes of 1.
    #[irdl(printed = "extracted_slice")]
    result: Res<RankedTensorOf<Element>>,
}

impl ExtractSliceOp {
    /// Makes the op. Without a type, the result keeps every dimension. Panics unless `source` is a ranked
    /// tensor.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        source: Value,
        slice: &Slice,
        ty: Option<RankedTensorType>,
    ) -> Self {
        let ty = ty.unwrap_or_else(|| {
            let whole: RankedTensorType =
                source.ty(rewriter).cast(rewriter).expect("a slice is of a ranked tensor");
            whole.with_shape(rewriter, &slice.shape())
        });
        Self::mixed_builder(source, &slice.offsets, &slice.sizes, &slice.strides).build_as(rewriter, ty)
    }

    fn verify(self, ir: &Ir) -> Verified {
        self.slice(ir).verify_part(ir, self.source_type(ir).shape(ir), self.result_type(ir).shape(ir))
    }
}

/// Gives a tensor with one slice replaced.
#[irdl_op(name = "tensor.insert_slice", traits(NoEffects, ContextFree), implements(Speculatable), verify, fold,
    canonicalize(canonicalize::skip_overwritten_insertion, canonicalize::refine_insertion),
    format($source "into" $dest $slice attr-dict ":" type($source) "into" type($dest)))]
pub struct InsertSliceOp<Element: AnyType, T: RankedTensorOf<Element>> {
    /// The new slice. Its type may leave out sizes of 1.
    source: Operand<RankedTensorOf<Element>>,
    /// The tensor that has the other elements.
    #[irdl(destination)]
    dest: Operand<T>,
    slice: Fields<SliceFields>,
    /// The updated tensor.
    #[irdl(printed = "inserted_slice")]
    result: Res<T>,
}

impl InsertSliceOp {
    /// Makes the op.
    pub fn create(rewriter: &mut Rewriter<'_>, source: Value, dest: Value, slice: &Slice) -> Self {
        Self::mixed_builder(source, dest, &slice.offsets, &slice.sizes, &slice.strides).build(rewriter)
    }

    fn verify(self, ir: &Ir) -> Verified {
        self.slice(ir).verify_part(ir, self.dest_type(ir).shape(ir), self.source_type(ir).shape(ir))
    }
}

/// Puts one iteration's slice into a tensor that all iterations of a parallel loop share.
#[irdl_op(name = "tensor.parallel_insert_slice", implements(ParallelCombining, Inlinable), verify,
    canonicalize(canonicalize::refine_parallel_insertion),
    format($source "into" $dest $slice attr-dict ":" type($source) "into" type($dest)))]
pub struct ParallelInsertSliceOp<Element: AnyType> {
    /// The new slice. Its type may leave out sizes of 1.
    source: Operand<RankedTensorOf<Element>>,
    /// The shared tensor.
    dest: Operand<RankedTensorOf<Element>>,
    slice: Fields<SliceFields>,
}

impl ParallelInsertSliceOp {
    /// Makes the op.
    pub fn create(rewriter: &mut Rewriter<'_>, source: Value, dest: Value, slice: &Slice) -> Self {
        Self::mixed_builder(source, dest, &slice.offsets, &slice.sizes, &slice.strides).build(rewriter)
    }

    fn verify(self, ir: &Ir) -> Verified {
        ensure!(
            self.parent(ir).is_some_and(|parent| parent.has_trait::<CombinesInParallel>(ir)),
            "must stand directly in an op that combines parallel results, such as 'scf.forall.in_parallel'"
        );
        self.slice(ir).verify_part(ir, self.dest_type(ir).shape(ir), self.source_type(ir).shape(ir))
    }
}

impl ParallelCombining for ParallelInsertSliceOp {
    fn updated_destination(self, ir: &Ir) -> Use {
        self.dest_use(ir)
    }

    fn update_alone(self, rewriter: &mut Rewriter<'_>, destination: Value) -> Value {
        InsertSliceOp::create(rewriter, self.source(rewriter), destination, &self.slice(rewriter))
            .result(rewriter)
    }
}
