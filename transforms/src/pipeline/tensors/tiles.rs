//! Boxes of elements whose bounds are known.

use std::ops::Range;

use irdl_dialects::mixed::Mixed;
use irdl_dialects::slice::Slice;
use irdl_ir::List;

/// A range of indices in each dimension.
pub(super) type Tile = List<Range<i64>>;

pub(super) fn whole(shape: &[i64]) -> Tile {
    shape.iter().map(|&size| 0..size).collect()
}

/// All of `shape`, but only `range` of one dimension.
pub(super) fn band(shape: &[i64], dimension: usize, range: Range<i64>) -> Tile {
    let mut tile = whole(shape);
    tile[dimension] = range;
    tile
}

pub(super) fn as_slice(tile: &Tile) -> Slice {
    let (offsets, sizes) =
        tile.iter().map(|it| (Mixed::Static(it.start), Mixed::Static(it.end - it.start))).unzip();
    Slice::with_unit_strides(offsets, sizes)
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

/// The tile that `slice` is, if it is static and has no gaps.
pub(super) fn as_tile(slice: &Slice) -> Option<Tile> {
    let range = |it: usize| match (slice.offsets[it], slice.sizes[it], slice.strides[it]) {
        (Mixed::Static(offset), Mixed::Static(size), Mixed::Static(1)) => {
            Some(offset..offset.checked_add(size)?)
        }
        _ => None,
    };
    (0..slice.sizes.len()).map(range).collect()
}

pub(super) fn intersection(left: &Tile, right: &Tile) -> Option<Tile> {
    let shared = left
        .iter()
        .zip(right.iter())
        .map(|(left, right)| left.start.max(right.start)..left.end.min(right.end));
    shared.map(|range| Some(range).filter(|range| !range.is_empty())).collect()
}
