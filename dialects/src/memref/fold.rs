//! What ops come to without any new op, and the sizes that they know.

use irdl_ir::prelude::*;

use super::*;
use crate::arith::ConstantOp;
use crate::mixed::Mixed;
use crate::shape;
use crate::shape::if_same_type;
use crate::sizes::{self, ResultSizes};
use crate::slice::without_dropped;

impl CastOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        if_same_type(ir, self.source(ir), self.dest(ir))
    }
}

impl MemorySpaceCastOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        if_same_type(ir, self.source(ir), self.dest(ir))
    }
}

impl AssumeAlignmentOp {
    /// The same promise need not be made twice.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let earlier: Self = self.memref(ir).defined_by(ir)?;
        (earlier.alignment(ir) == self.alignment(ir)).then_some(self.memref(ir).into())
    }
}

impl DimOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        sizes::fold_dim(ir, self.source(ir), self.index(ir))
    }
}

impl RankOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(shape::folded_index(ir, self.memref_type(ir).rank(ir)? as i64))
    }
}

impl SubViewOp {
    /// All of a subview is that subview.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let inner = self.source(ir).defined_by::<Self>(ir)?;
        let slice = self.slice(ir);
        if !slice.is_prefix(ir) || slice.sizes != inner.slice(ir).sizes {
            return None;
        }
        if_same_type(ir, self.source(ir), self.result(ir))
    }
}

impl TransposeOp {
    /// Equal types are not enough, since dynamic sizes and strides may swap unseen.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        if !self.permutation(ir).is_identity(ir) {
            return None;
        }
        if_same_type(ir, self.r#in(ir), self.result(ir))
    }
}

impl ViewOp {
    /// A view of all the bytes as bytes is its source. With a dynamic size, the same type may be a shorter buffer.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let is_whole =
            self.result_type(ir).has_static_shape(ir) && self.byte_shift(ir).constant_integer(ir) == Some(0);
        if !is_whole {
            return None;
        }
        if_same_type(ir, self.source(ir), self.result(ir))
    }
}

impl ResultSizes for AllocLikeOp {
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        self.sizes(rewriter).get(dimension).copied()
    }
}

impl ResultSizes for ViewOp {
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        Mixed::join(self.result_type(rewriter).shape(rewriter), &self.sizes(rewriter)).get(dimension).copied()
    }
}

impl ResultSizes for SubViewOp {
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        without_dropped(&self.slice(rewriter).sizes, &self.dropped_dims(rewriter)?).get(dimension).copied()
    }
}

impl ResultSizes for ReshapeOp {
    /// The list of sizes is read where the op stands, since it may be written later.
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        rewriter.at(InsertionPoint::after(rewriter, *self), |rewriter| {
            let index = ConstantOp::index(rewriter, dimension as i64);
            let size = LoadOp::builder(self.shape(rewriter), &[index]).build(rewriter).result(rewriter);
            Some(sizes::as_index(rewriter, size))
        })
    }
}
