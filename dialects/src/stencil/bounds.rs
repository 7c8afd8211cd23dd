//! Points and boxes of a grid.

use std::fmt;
use std::ops::Range;

use irdl_ir::prelude::*;

const MAX_RANK: usize = 3;
/// Keeps sums and differences of coordinates far from overflow.
const MAX_COORDINATE: i64 = 1 << 48;

/// A point, or the step from one point to another: `#stencil.index<[-1, 0]>`.
#[irdl_attr(name = "stencil.index",
    require(
        count(coordinates) >= 1,
        count(coordinates) <= MAX_RANK,
        each(coordinates) >= -MAX_COORDINATE,
        each(coordinates) <= MAX_COORDINATE,
    ),
    format("<" "[" $coordinates "]" ">"))]
pub struct IndexAttr {
    /// One number for each dimension.
    coordinates: Vec<i64>,
}

/// [`Bounds`] as an attribute: `#stencil.bounds<[0, 0], [64, 64]>`.
#[irdl_attr(name = "stencil.bounds",
    require(
        count(lower) as dimensions >= 1,
        count(lower) as dimensions <= MAX_RANK,
        count(upper) as upper_bounds == count(lower),
        each(lower) >= -MAX_COORDINATE,
        each(upper) <= MAX_COORDINATE,
        each(upper) > matching(lower),
    ),
    format("<" "[" $lower "]" "," "[" $upper "]" ">"))]
pub struct BoundsAttr {
    /// Where each dimension starts.
    lower: Vec<i64>,
    /// What each dimension stays below.
    upper: Vec<i64>,
}

impl BoundsAttr {
    /// The box that the attribute describes.
    pub fn get(self, cx: &Context) -> Bounds {
        Bounds::from_ranges(self.lower(cx).into_iter().zip(self.upper(cx)).map(|(lower, upper)| lower..upper))
    }
}

/// A box of grid points: a half-open range of coordinates in each dimension.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Bounds {
    rank: usize,
    lower: [i64; MAX_RANK],
    upper: [i64; MAX_RANK],
}

impl Bounds {
    /// The box with these ranges, of which a grid has at most three.
    pub fn from_ranges(ranges: impl IntoIterator<Item = Range<i64>>) -> Self {
        let mut bounds = Self { rank: 0, lower: [0; MAX_RANK], upper: [0; MAX_RANK] };
        for (dimension, range) in ranges.into_iter().take(MAX_RANK).enumerate() {
            bounds.lower[dimension] = range.start;
            bounds.upper[dimension] = range.end;
            bounds.rank += 1;
        }
        bounds
    }

    /// The number of dimensions.
    pub fn rank(self) -> usize {
        self.rank
    }

    /// Where each dimension starts.
    pub fn lower(&self) -> &[i64] {
        &self.lower[..self.rank]
    }

    /// What each dimension stays below.
    pub fn upper(&self) -> &[i64] {
        &self.upper[..self.rank]
    }

    /// The coordinates of each dimension.
    pub fn ranges(self) -> impl Iterator<Item = Range<i64>> {
        (0..self.rank).map(move |dimension| self.lower[dimension]..self.upper[dimension])
    }

    /// The number of points along each dimension.
    pub fn sizes(self) -> List<i64> {
        self.ranges().map(|range| range.end.saturating_sub(range.start)).collect()
    }

    /// Whether every point of `other` is in this box.
    pub fn contains(self, other: Self) -> bool {
        self.rank == other.rank && self.hull(other) == self
    }

    /// The smallest box that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::from_ranges(
            self.ranges().zip(other.ranges()).map(|(a, b)| a.start.min(b.start)..a.end.max(b.end)),
        )
    }

    /// The part whose coordinate along `dimension` is in `range`, unless that is empty.
    pub fn restrict(mut self, dimension: usize, range: Range<i64>) -> Option<Self> {
        let lower = self.lower[..self.rank].get_mut(dimension)?;
        let upper = &mut self.upper[dimension];
        *lower = range.start.max(*lower);
        *upper = range.end.min(*upper);
        (lower < upper).then_some(self)
    }

    /// The box with its lower corner moved by one step, and its upper corner by another.
    pub fn moved(self, lower_step: &[i64], upper_step: &[i64]) -> Self {
        Self::from_ranges(self.ranges().zip(lower_step).zip(upper_step).map(|((range, &lower), &upper)| {
            range.start.saturating_add(lower)..range.end.saturating_add(upper)
        }))
    }

    /// The same box as an attribute.
    pub fn to_attribute(self, cx: &Context) -> BoundsAttr {
        BoundsAttr::new(cx, self.lower(), self.upper())
    }
}

/// As in a type: `[-1,65]x[0,64]`.
impl fmt::Display for Bounds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ranges().enumerate().try_for_each(|(dimension, range)| {
            write!(formatter, "{}[{},{}]", if dimension > 0 { "x" } else { "" }, range.start, range.end)
        })
    }
}
