//! The ops that give the same elements or bits another type.

use irdl_ir::prelude::*;
use irdl_ir::row_major_strides;

use super::canonicalize::{broadcasts, masks, reshapes};
use super::shape::{Dim, dims, row_bits, scalar_type};

/// Repeats a scalar, or a vector along new leading dimensions and along its dimensions of size 1.
#[irdl_op(name = "vector.broadcast",
    fold = broadcasts::fold_broadcast, canonicalize(broadcasts::skip_inner_broadcast),
    traits(Pure), verify,
    require(count(dims(source)) as source_dimensions <= vector.rank()),
    format(
    $source attr-dict ":" type($source) "to" type($vector)))]
pub struct BroadcastOp<T: AnyVector> {
    /// What is repeated.
    source: Operand<Or<ElementOf<T>, VectorOf<ElementOf<T>>>>,
    /// The repetitions.
    vector: Res<T>,
}

impl BroadcastOp {
    fn verify(self, ir: &Ir) -> Verified {
        let from = dims(ir, self.source_type(ir));
        let to = dims(ir, self.vector_type(ir));
        for (&from, &to) in from.iter().rev().zip(to.iter().rev()) {
            ensure!(from == to || from == Dim::fixed(1), "cannot stretch a dimension of size {from} to {to}");
        }
        Ok(())
    }
}

/// Gives the same elements, in row-major order, another shape.
#[irdl_op(name = "vector.shape_cast",
    fold = reshapes::fold_shape_cast,
    canonicalize(reshapes::skip_inner_reshape, reshapes::broadcast_to_new_shape, masks::drop_trailing_mask_dimensions),
    traits(Pure),
    require(
        has(source.element_count()),
        result.element_count() == source.element_count(),
        result.scalable_dim_count() == source.scalable_dim_count(),
    ), format(
    $source attr-dict ":" type($source) "to" type($result)))]
pub struct ShapeCastOp<Element: AnyType> {
    /// The vector.
    source: Operand<VectorOf<Element>>,
    /// Its elements in the new shape.
    result: Res<VectorOf<Element>>,
}

/// Reads the bits along a vector's last dimension as elements of another type.
#[irdl_op(name = "vector.bitcast",
    fold = reshapes::fold_bitcast, canonicalize(reshapes::skip_inner_bitcast),
    traits(Pure),
    require(leading_shape(result) == leading_shape(source),
        last_dimension_bit_count(result)? == last_dimension_bit_count(source)?), format(
    $source attr-dict ":" type($source) "to" type($result)))]
pub struct BitCastOp<N: AnyCount> {
    /// The vector.
    source: Operand<And<AnyVector, Rank<N>>>,
    /// The same bits.
    result: Res<And<AnyVector, Rank<N>>>,
}

/// The sizes of all dimensions but the last.
fn leading_shape(cx: &Context, vector: VectorType) -> Option<&[i64]> {
    vector.shape(cx).split_last().map(|(_, leading)| leading)
}

fn last_dimension_bit_count(cx: &Context, vector: VectorType) -> Option<u128> {
    row_bits(cx, vector.into())
}

/// Views the trailing dimensions of a memref as those of its vector elements.
#[irdl_op(name = "vector.type_cast", traits(Pure),
    require(
        result.memory_space() == memref.memory_space(),
        scalar_type(result.element_type()) == scalar_type(memref.element_type()),
        has_identity_layout(memref),
        has_identity_layout(result),
        combined_shape(result) == combined_shape(memref),
    ), format(
    $memref attr-dict ":" type($memref) "to" type($result)))]
pub struct TypeCastOp {
    /// The buffer, which is contiguous.
    #[irdl(viewed)]
    memref: Operand<And<AnyRankedMemRef, StaticShape>>,
    /// The view.
    result: Res<AnyRankedMemRef>,
}

/// The identity may also be spelled out as strides.
fn has_identity_layout(cx: &Context, ty: MemRefType) -> bool {
    ty.has_identity_layout(cx) || ty.strides_and_offset(cx) == Some((row_major_strides(ty.shape(cx)), 0))
}

/// The sizes of a memref, and then those of its elements if they are vectors.
fn combined_shape(cx: &Context, ty: MemRefType) -> List<i64> {
    let element_sizes = dims(cx, ty.element_type(cx)).into_iter().map(|dim| dim.size);
    ty.shape(cx).iter().copied().chain(element_sizes).collect()
}
