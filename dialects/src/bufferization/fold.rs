//! What ops come to without any new op, and the sizes that they know.

use irdl_ir::prelude::*;

use super::{AllocTensorOp, ToBufferOp, ToTensorOp};
use crate::mixed::Mixed;
use crate::sizes::ResultSizes;
use crate::{memref, tensor};

impl ToTensorOp {
    /// The buffer still holds the tensor if no op came between, which might have written it.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let inverse: ToBufferOp = self.memref(ir).defined_by(ir)?;
        if inverse.next_op(ir) != Some(*self) || inverse.tensor_type(ir) != self.tensor_type(ir) {
            return None;
        }
        Some(inverse.tensor(ir).into())
    }
}

impl ResultSizes for AllocTensorOp {
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        if let Some(copy) = self.copy(rewriter) {
            return Some(tensor::DimOp::size(rewriter, copy, dimension));
        }
        Mixed::join(self.tensor_type(rewriter).shape(rewriter)?, &self.dynamic_sizes(rewriter))
            .get(dimension)
            .copied()
    }
}

impl ResultSizes for ToTensorOp {
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        Some(memref::DimOp::size(rewriter, self.memref(rewriter), dimension))
    }
}

impl ResultSizes for ToBufferOp {
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        Some(tensor::DimOp::size(rewriter, self.tensor(rewriter), dimension))
    }
}
