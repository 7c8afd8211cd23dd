//! The ops that take a block of elements out of a vector, or put one in.

use irdl_ir::prelude::*;

use super::canonicalize::{masks, slices};
use super::shape::{Dim, dims, vector_of, verify_type};
use super::{NonZeroRankVector, RowVector, ScalableRowVector};

/// Gives a block of a vector. Trailing dimensions that the lists leave out are taken whole.
#[irdl_op(name = "vector.extract_strided_slice",
    fold = slices::fold_extract_slice,
    canonicalize(slices::slice_inserted_slice, masks::slice_mask, slices::slice_before_broadcast,
        slices::slice_as_extraction),
    traits(Pure), verify,
    require(count(offsets) <= source.rank(), each(strides) == 1), format(
    $source attr-dict ":" type($source) "to" type($result)))]
pub struct ExtractStridedSliceOp {
    /// The vector.
    source: Operand<NonZeroRankVector>,
    /// Where the block starts.
    offsets: Prop<Vec<i64>>,
    /// Its sizes.
    #[irdl(per = offsets)]
    sizes: Prop<Vec<i64>>,
    /// The steps, which are all 1.
    #[irdl(per = offsets)]
    strides: Prop<Vec<i64>>,
    /// The block.
    result: Res<NonZeroRankVector>,
}

impl ExtractStridedSliceOp {
    fn verify(self, ir: &Ir) -> Verified {
        let source = self.source_type(ir);
        let offsets = self.offsets(ir);
        let sizes = self.sizes(ir);
        let mut dims = dims(ir, source);
        for ((dim, offset), size) in dims.iter_mut().zip(offsets).zip(sizes) {
            let part = Dim { size, ..*dim };
            verify_part(part, offset, *dim)?;
            *dim = part;
        }
        verify_type(ir, "a result", self.result_type(ir), vector_of(ir, &dims, source.element_type(ir)))
    }
}

/// Replaces a block in the trailing dimensions of a vector.
#[irdl_op(name = "vector.insert_strided_slice",
    fold = slices::fold_insert_slice,
    traits(Pure), verify,
    require(
        count(offsets) == dest.rank(),
        value_to_store.rank() <= dest.rank(),
        count(strides) == value_to_store.rank(),
        each(strides) == 1,
    ), format(
    $value_to_store "," $dest attr-dict ":" type($value_to_store) "into" type($dest)))]
pub struct InsertStridedSliceOp<T: NonZeroRankVector> {
    /// The block.
    value_to_store: Operand<ShapedOf<ElementOf<T>, NonZeroRankVector>>,
    /// The vector that gives all other elements.
    dest: Operand<T>,
    /// Where the block starts, in each dimension of `dest`.
    offsets: Prop<Vec<i64>>,
    /// The steps in each dimension of the block, which are all 1.
    strides: Prop<Vec<i64>>,
    /// The updated vector.
    result: Res<T>,
}

impl InsertStridedSliceOp {
    fn verify(self, ir: &Ir) -> Verified {
        let block = dims(ir, self.value_to_store_type(ir));
        let dest = dims(ir, self.dest_type(ir));
        let offsets = self.offsets(ir);
        let mut parts = block.iter().rev();
        dest.iter().zip(&offsets).rev().try_for_each(|(&whole, &offset)| match parts.next() {
            Some(&part) => verify_part(part, offset, whole),
            None => verify_part(Dim::fixed(1), offset, Dim::fixed(whole.size)),
        })
    }
}

fn verify_part(part: Dim, offset: i64, whole: Dim) -> Verified {
    ensure!(
        offset >= 0 && (1..=whole.size - offset).contains(&part.size),
        "cannot fit {part} elements at offset {offset} in a dimension of size {whole}"
    );
    ensure!(
        part == whole || !(part.is_scalable || whole.is_scalable),
        "must take a scalable dimension whole, but takes {part} of {whole}"
    );
    Ok(())
}

/// Gives a run of elements of a scalable vector.
#[irdl_op(name = "vector.scalable.extract", traits(Pure),
    require(multiple_of(pos, result.element_count())),
    format(
    $source "[" $pos "]" attr-dict ":" type($result) "from" type($source)))]
pub struct ScalableExtractOp<Element: AnyType> {
    /// The vector.
    source: Operand<ShapedOf<Element, ScalableRowVector>>,
    /// Where the run starts: a multiple of its length, which scales if the run does.
    pos: Prop<NonNegative<i64>>,
    /// The run.
    result: Res<ShapedOf<Element, RowVector>>,
}

/// Replaces a run of elements of a scalable vector.
#[irdl_op(name = "vector.scalable.insert", traits(Pure),
    require(multiple_of(pos, value_to_store.element_count())),
    format(
    $value_to_store "," $dest "[" $pos "]" attr-dict ":" type($value_to_store) "into" type($dest)))]
pub struct ScalableInsertOp<T: ScalableRowVector> {
    /// The run.
    value_to_store: Operand<ShapedOf<ElementOf<T>, RowVector>>,
    /// The vector that gives all other elements.
    dest: Operand<T>,
    /// Where the run starts: a multiple of its length, which scales if the run does.
    pos: Prop<NonNegative<i64>>,
    /// The updated vector.
    result: Res<T>,
}
