//! The ops that read or replace one element.

use irdl_ir::prelude::*;

use super::canonicalize;

/// Reads one element.
#[irdl_op(name = "tensor.extract", traits(NoEffects), implements(Speculatable),
    require(count(indices) == tensor.rank()), fold,
    canonicalize(canonicalize::extract_before_cast, canonicalize::extract_from_generate,
        canonicalize::extract_before_index_cast),
    format($tensor "[" $indices "]" attr-dict ":" type($tensor)))]
pub struct ExtractOp<T: AnyRankedTensor> {
    /// The tensor.
    tensor: Operand<T>,
    /// One index for each dimension.
    indices: Vec<Operand<Index>>,
    /// The element.
    #[irdl(printed = "extracted")]
    result: Res<ElementOf<T>>,
}

/// Gives a tensor with one element replaced.
#[irdl_op(name = "tensor.insert", traits(NoEffects), implements(Speculatable),
    require(count(indices) == dest.rank()), fold,
    canonicalize(canonicalize::insert_before_cast),
    format($scalar "into" $dest "[" $indices "]" attr-dict ":" type($dest)))]
pub struct InsertOp<T: AnyRankedTensor> {
    /// The new element.
    scalar: Operand<ElementOf<T>>,
    /// The tensor that has the other elements.
    #[irdl(destination)]
    dest: Operand<T>,
    /// One index for each dimension.
    indices: Vec<Operand<Index>>,
    /// The updated tensor.
    #[irdl(printed = "inserted")]
    result: Res<T>,
}
