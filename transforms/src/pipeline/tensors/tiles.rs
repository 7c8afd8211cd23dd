//! Boxes of elements whose bounds are known, except that a box may span all of a dynamic dimension.

use std::ops::Range;

use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

use crate::pipeline::sizes::size_of;

/// A range of indices in each dimension.
pub(super) type Tile = List<Range<i64>>;

/// All of a dynamic dimension.
pub(super) const ALL: Range<i64> = 0..i64::MAX;

pub(super) fn whole(shape: &[i64]) -> Tile {
    shape.iter().map(|&size| if size == DYNAMIC { ALL } else { 0..size }).collect()
}

/// The slice of `tensor` that `tile` is.
pub(super) fn as_slice(rw: &mut Rewriter<'_>, tile: &Tile, tensor: Value) -> Slice {
    let size = |(dimension, range): (usize, &Range<i64>)| {
        if *range == ALL { size_of(rw, tensor, dimension) } else { Mixed::Static(range.end - range.start) }
    };
    let sizes = tile.iter().enumerate().map(size).collect();
    Slice::with_unit_strides(tile.iter().map(|range| Mixed::Static(range.start)).collect(), sizes)
}

/// All of a tensor of these sizes, but only `length` from `start` on along `axis`.
pub(super) fn band(sizes: &[Mixed], axis: usize, start: Mixed, length: Mixed) -> Slice {
    let mut slice = Slice::with_unit_strides(sizes.iter().map(|_| Mixed::Static(0)).collect(), sizes.into());
    slice.offsets[axis] = start;
    slice.sizes[axis] = length;
    slice
}

/// The tiles that make up what `outer` has beyond `inner`.
pub(super) fn around(outer: &Tile, inner: &Tile) -> Vec<Tile> {
    let mut sides = Vec::new();
    let mut rest = outer.clone();
    for (dimension, (all, kept)) in outer.iter().zip(inner.iter()).enumerate() {
        for side in [all.start..kept.start, kept.end..all.end].into_iter().filter(|side| !side.is_empty()) {
            rest[dimension] = side;
            sides.push(rest.clone());
        }
        rest[dimension] = kept.clone();
    }
    sides
}

pub(super) fn intersection(left: &Tile, right: &Tile) -> Option<Tile> {
    let shared = left
        .iter()
        .zip(right.iter())
        .map(|(left, right)| left.start.max(right.start)..left.end.min(right.end));
    shared.map(|range| Some(range).filter(|range| !range.is_empty())).collect()
}
