//! The folds and canonicalization patterns of `vector`.
//!
//! Most of its ops only move elements between lanes. A rewrite of those is right if each lane of the result still comes
//! from the same lane of the same value, or was poison before.

pub(super) mod bases;
pub(super) mod broadcasts;
mod constants;
pub(super) mod elements;
pub(super) mod extraction;
pub(super) mod insertion;
pub(super) mod masks;
pub(super) mod memory;
pub(super) mod reductions;
pub(super) mod reshapes;
pub(super) mod shuffles;
pub(super) mod slices;
pub(super) mod steps;
pub(super) mod transfers;
mod window;

use irdl_ir::prelude::*;

use super::shape::{Dim, dims};
use super::{BroadcastOp, ExtractOp, MaskOp, ShapeCastOp};

/// How many ops of a chain of insertions or writes one rewrite looks at, which keeps the cost linear.
const CHAIN_LIMIT: usize = 256;

/// No rewrite spells out more elements than this, since a few bytes of text can ask for any number.
const ELEMENT_LIMIT: usize = 256;

/// Whether `op` stands in a `vector.mask`, which changes what it does and has no room for a second op.
fn is_masked(ir: &Ir, op: Op) -> bool {
    op.parent(ir).is_some_and(|parent| parent.is::<MaskOp>(ir))
}

fn dims_of(ir: &Ir, value: Value) -> List<Dim> {
    dims(ir, value.ty(ir))
}

/// The number of elements in `dims`, as a factor and a power of `vscale`.
fn volume(dims: &[Dim]) -> Option<(i64, usize)> {
    let factor = dims.iter().try_fold(1, |product: i64, dim| product.checked_mul(dim.size))?;
    Some((factor, dims.iter().filter(|dim| dim.is_scalable).count()))
}

/// The number of elements of `ty`, if it is fixed and within [`ELEMENT_LIMIT`].
fn small_count(cx: &Context, ty: VectorType) -> Option<usize> {
    let count = usize::try_from(ty.element_count(cx)?).ok()?;
    (!ty.is_scalable(cx) && count <= ELEMENT_LIMIT).then_some(count)
}

/// The row-major number of the first element at `position`, which indexes the leading dimensions.
fn linearize(shape: &[i64], position: &[i64]) -> Option<usize> {
    let mut number = 0_i64;
    for (&size, &index) in shape.iter().zip(position.iter().chain(std::iter::repeat(&0))) {
        if !(0..size).contains(&index) {
            return None;
        }
        number = number.checked_mul(size)?.checked_add(index)?;
    }
    number.try_into().ok()
}

/// The position of the element that has this row-major number.
fn delinearize(shape: &[i64], number: usize) -> List<i64> {
    let mut position = List::from(shape);
    let mut rest = number as i64;
    for (index, &size) in position.iter_mut().zip(shape).rev() {
        *index = rest % size;
        rest /= size;
    }
    position
}

/// The scalar that `vector` is a broadcast of.
fn splat_source(ir: &Ir, vector: Value) -> Option<Value> {
    let source = vector.defined_by::<BroadcastOp>(ir)?.source(ir);
    (!source.ty(ir).is::<VectorType>(ir)).then_some(source)
}

/// Builds the `vector.extract` of one element.
fn extract_element(rewriter: &mut Rewriter<'_>, vector: Value, position: List<i64>) -> Value {
    let element = vector.ty(rewriter).element_type_or_self(rewriter);
    ExtractOp::builder(vector, &[], position).build_as(rewriter, element).result(rewriter)
}

fn vector_result_type(ir: &Ir, op: Op) -> Option<VectorType> {
    op.result_types(ir).next()?.cast(ir)
}

/// Replaces the one result of `op` with a broadcast of `source`.
fn replace_by_broadcast(rewriter: &mut Rewriter<'_>, op: Op, source: Value) -> Matched {
    let ty = vector_result_type(rewriter, op)?;
    let broadcast = BroadcastOp::builder(source).build_as(rewriter, ty);
    rewriter.replace_with(op, broadcast);
    Some(())
}

/// Replaces the one result of `op` with a shape cast of `source`.
fn replace_by_shape_cast(rewriter: &mut Rewriter<'_>, op: Op, source: Value) -> Matched {
    let ty = vector_result_type(rewriter, op)?;
    let cast = ShapeCastOp::builder(source).build_as(rewriter, ty);
    rewriter.replace_with(op, cast);
    Some(())
}
