//! The box of lanes that an op takes out of a vector or puts into it.

use irdl_ir::prelude::*;

use super::{delinearize, linearize};
use crate::vector::{ExtractStridedSliceOp, InsertStridedSliceOp};

/// A box with an offset and a size in every dimension of the whole vector. It takes a scalable dimension whole, or one
/// index of it.
#[derive(PartialEq)]
pub(super) struct Window {
    pub offsets: List<i64>,
    pub sizes: List<i64>,
}

impl Window {
    /// All that is at `position` in the leading dimensions of `shape`.
    pub fn at(shape: &[i64], position: &[i64]) -> Self {
        let mut window = Self { offsets: shape.iter().map(|_| 0).collect(), sizes: shape.into() };
        window.offsets[..position.len()].copy_from_slice(position);
        window.sizes[..position.len()].fill(1);
        window
    }

    pub fn extracted_by(ir: &Ir, op: ExtractStridedSliceOp) -> Self {
        let shape = op.result_type(ir).shape(ir);
        Self { offsets: Self::at(shape, &op.offsets(ir)).offsets, sizes: shape.into() }
    }

    pub fn inserted_by(ir: &Ir, op: InsertStridedSliceOp) -> Self {
        let offsets = op.offsets(ir);
        let block = op.value_to_store_type(ir).shape(ir);
        let leading = std::iter::repeat_n(1, offsets.len() - block.len());
        Self { offsets, sizes: leading.chain(block.iter().copied()).collect() }
    }

    fn ranges(&self) -> impl Iterator<Item = std::ops::Range<i64>> {
        self.offsets.iter().zip(&self.sizes).map(|(&offset, &size)| offset..offset + size)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.ranges().zip(other.ranges()).all(|(own, other)| own.start < other.end && other.start < own.end)
    }

    /// Where this box starts in `outer`, if it lies inside that.
    pub fn offsets_in(&self, outer: &Self) -> Option<List<i64>> {
        let pairs = self.ranges().zip(outer.ranges());
        pairs
            .map(|(own, outer)| {
                (outer.start <= own.start && own.end <= outer.end).then_some(own.start - outer.start)
            })
            .collect()
    }

    /// The row-major number in `shape` of each lane of the box.
    pub fn lanes(&self, shape: &[i64]) -> Option<Vec<usize>> {
        let count = self.sizes.iter().product::<i64>() as usize;
        let lane = |number| {
            let mut position = delinearize(&self.sizes, number);
            position.iter_mut().zip(&self.offsets).for_each(|(index, offset)| *index += offset);
            linearize(shape, &position)
        };
        (0..count).map(lane).collect()
    }
}
