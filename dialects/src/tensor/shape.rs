//! The ops that ask for a tensor's shape, or change what its type says.

use irdl_ir::prelude::*;

use super::canonicalize;
use crate::arith::ConstantOp;
use crate::mixed::Mixed;
use crate::shape;

/// Gives the size of one dimension.
#[irdl_op(name = "tensor.dim", traits(NoEffects), implements(Speculatable, InferRanges),
    require(source.rank()? >= 1), fold,
    canonicalize(canonicalize::resolve_dim, canonicalize::read_size_of_reshape),
    format(attr-dict $source "," $index ":" type($source)))]
pub struct DimOp {
    /// The tensor.
    source: Operand<AnyTensor>,
    /// Which dimension. The result is undefined if there is no such one.
    index: Operand<Index>,
    /// Its size.
    #[irdl(printed = "dim")]
    result: Res<Index>,
}

impl DimOp {
    /// The size of a tensor's dimension: static if the type states it, and else a new op's result.
    pub fn size(rewriter: &mut Rewriter<'_>, tensor: Value, dimension: usize) -> Mixed {
        shape::static_size(rewriter, tensor, dimension).map(Mixed::Static).unwrap_or_else(|| {
            let index = ConstantOp::index(rewriter, dimension as i64);
            Self::builder(tensor, index).build(rewriter).result(rewriter).into()
        })
    }
}

/// Gives the number of dimensions.
#[irdl_op(name = "tensor.rank", traits(Pure), fold,
    format($tensor attr-dict ":" type($tensor)))]
pub struct RankOp {
    /// The tensor.
    tensor: Operand<AnyTensor>,
    /// Its rank.
    #[irdl(printed = "rank")]
    result: Res<Index>,
}

/// Gives the same tensor under a type that says more, or less, about its shape.
#[irdl_op(name = "tensor.cast", traits(NoEffects), implements(Speculatable),
    require(compatible(dest.shape()?, source.shape()?)), fold,
    canonicalize(canonicalize::skip_inner_cast, canonicalize::cast_into_producer),
    format($source attr-dict ":" type($source) "to" type($dest)))]
pub struct CastOp<Element: AnyType> {
    /// The tensor.
    source: Operand<TensorOf<Element>>,
    /// The same tensor.
    #[irdl(printed = "cast")]
    dest: Res<TensorOf<Element>>,
}

impl CastOp {
    /// `tensor` as a value of type `ty`, through a new cast if its own type differs.
    pub fn if_needed(rewriter: &mut Rewriter<'_>, tensor: Value, ty: impl Into<Type>) -> Value {
        let ty = ty.into();
        if tensor.ty(rewriter) == ty {
            tensor
        } else {
            Self::builder(tensor).build_as(rewriter, ty).dest(rewriter)
        }
    }

    /// The source of the cast that defines `tensor`, if its type says all that the cast's does; else
    /// `tensor`.
    pub fn most_static(ir: &Ir, tensor: Value) -> Value {
        let forgets = |cast: &Self| is_at_most_as_static(ir, cast.dest_type(ir), cast.source_type(ir));
        tensor.defined_by(ir).filter(forgets).map_or(tensor, |cast| cast.source(ir))
    }
}

/// Whether both types are ranked, and `vague` is `precise` with none or more of its sizes made dynamic.
pub(super) fn is_at_most_as_static(cx: &Context, vague: TensorType, precise: TensorType) -> bool {
    let both = vague.cast::<RankedTensorType>(cx).zip(precise.cast::<RankedTensorType>(cx));
    both.is_some_and(|(vague, precise)| {
        vague.encoding(cx) == precise.encoding(cx) && shape::is_implied_by(vague.shape(cx), precise.shape(cx))
    })
}

/// Reads the bits of each element as another type of the same width.
#[irdl_op(name = "tensor.bitcast", traits(Pure),
    require(compatible(dest.shape()?, source.shape()?)), fold, canonicalize(canonicalize::skip_inner_bitcast),
    format($source attr-dict ":" type($source) "to" type($dest)))]
pub struct BitcastOp<Bits: AnyCount> {
    /// The tensor.
    source: Operand<TensorOf<Width<Bits>>>,
    /// The same bits.
    dest: Res<TensorOf<Width<Bits>>>,
}
