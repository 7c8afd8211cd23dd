//! How `tensor.dim` and `memref.dim` learn a size from the op that made their operand.

use irdl_ir::prelude::*;

use crate::arith::IndexCastOp;
use crate::mixed::{Mixed, ToValue};

/// An op that can tell the dynamic sizes of its tensor or memref results.
#[irdl_interface]
pub trait ResultSizes {
    /// The size of a dimension of `result`, in terms of the op's operands. It creates no op unless it succeeds.
    fn result_size(self, rewriter: &mut Rewriter<'_>, result: Value, dimension: usize) -> Option<Mixed>;
}

/// The dimension of `source` that `index` names, if it is a constant and there is one.
fn named_dimension(ir: &Ir, source: Value, index: Value) -> Option<usize> {
    let rank = source.ty(ir).cast::<ShapedType>(ir)?.rank(ir)?;
    usize::try_from(index.constant_integer(ir)?).ok().filter(|&dimension| dimension < rank)
}

/// What a `dim` folds to, if the type states the size.
pub(crate) fn fold_dim(ir: &Ir, source: Value, index: Value) -> Option<Folded> {
    let size = crate::shape::static_size(ir, source, named_dimension(ir, source, index)?)?;
    Some(crate::shape::folded_index(ir, size))
}

/// Replaces a `dim` with what the op that defines its source knows.
pub(crate) fn resolve_dim(rewriter: &mut Rewriter<'_>, dim: Op, source: Value, index: Value) -> Matched {
    let dimension = named_dimension(rewriter, source, index)?;
    let size = source
        .defined_by::<AnyResultSizes>(rewriter)?
        .result_size(rewriter, source, dimension)?
        .to_value(rewriter);
    rewriter.replace_op(dim, &[size]);
    Some(())
}

/// An entry of a list of sizes, as an `index`.
pub(crate) fn as_index(rewriter: &mut Rewriter<'_>, size: Value) -> Mixed {
    if size.ty(rewriter).is_index() {
        return size.into();
    }
    IndexCastOp::builder(size).build_as(rewriter, Type::INDEX).out(rewriter).into()
}
