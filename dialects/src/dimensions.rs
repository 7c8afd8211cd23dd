//! The shapes that ops make by dropping or reordering dimensions, for their `require(...)` rules.

use irdl_ir::prelude::*;

/// Something with a list of dimensions. The positions that its methods take must be distinct and exist.
pub trait Dimensions {
    /// The same kind of thing, with other dimensions.
    type Changed;

    /// The dimensions at `positions`, in that order.
    fn permuted_by(self, cx: &Context, positions: List<i64>) -> Self::Changed;

    /// The dimensions that are not at `positions`.
    fn without(self, cx: &Context, positions: List<i64>) -> Self::Changed;
}

impl Dimensions for &[i64] {
    type Changed = List<i64>;

    fn permuted_by(self, _: &Context, positions: List<i64>) -> List<i64> {
        positions.iter().map(|&position| self[position as usize]).collect()
    }

    fn without(self, cx: &Context, positions: List<i64>) -> List<i64> {
        self.permuted_by(cx, others(self.len(), &positions))
    }
}

impl Dimensions for VectorType {
    type Changed = Self;

    fn permuted_by(self, cx: &Context, positions: List<i64>) -> Self {
        let scalable: List<bool> =
            positions.iter().map(|&position| self.scalable_dims(cx)[position as usize]).collect();
        let shape = self.shape(cx).permuted_by(cx, positions);
        Self::with_scalable(cx, &shape, &scalable, self.element_type(cx))
    }

    fn without(self, cx: &Context, positions: List<i64>) -> Self {
        self.permuted_by(cx, others(self.rank(cx), &positions))
    }
}

/// The positions below `rank` that are not listed.
fn others(rank: usize, listed: &[i64]) -> List<i64> {
    let mut is_listed = vec![false; rank];
    for &position in listed {
        is_listed[position as usize] = true;
    }
    crate::support::retained(0.., &is_listed)
}
