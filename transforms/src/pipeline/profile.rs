//! How many bytes are live at each op of a block, as rewrites change it.

use std::ops::Range;

use irdl_ir::prelude::*;

use super::sizes::{Sizes, USUAL_SIZE};

/// Estimates are cut off here, so that their sums cannot overflow.
const MOST_BYTES: u64 = 1 << 36;

/// The bytes that an element takes on a 64-bit target, with its padding, if they are known.
pub(super) fn element_bytes(cx: &Context, ty: Type) -> Option<u64> {
    let packed = if let Some(complex) = ty.cast::<ComplexType>(cx) {
        element_bytes(cx, complex.element_type(cx))?.checked_mul(2)?
    } else if let Some(vector) = ty.cast::<VectorType>(cx) {
        if vector.is_scalable(cx) {
            return None;
        }
        // Each row of a vector is padded to a power of two.
        let (&row, outer) = vector.shape(cx).split_last().unwrap_or((&1, &[]));
        let row = element_bytes(cx, vector.element_type(cx))?.checked_mul(row.try_into().ok()?)?;
        let row = row.checked_next_power_of_two()?;
        return outer.iter().try_fold(row, |bytes, &size| bytes.checked_mul(size.try_into().ok()?));
    } else if ty.is_index() {
        8
    } else {
        ty.bit_width(cx)?.div_ceil(8).into()
    };
    packed.checked_next_power_of_two()
}

/// The bytes that all elements of a tensor or a memref take, if its type tells.
pub(crate) fn static_bytes(cx: &Context, ty: ShapedType) -> Option<u64> {
    ty.element_count(cx)?.checked_mul(element_bytes(cx, ty.element_type(cx))?)
}

impl Sizes {
    /// About how many bytes the buffer of a tensor or a memref takes.
    pub(super) fn estimated_bytes(&mut self, ir: &Ir, value: Value) -> i64 {
        let Some(ty) = value.ty(ir).cast::<ShapedType>(ir) else { return 0 };
        if !ty.has_static_shape(ir)
            && let Some(bytes) = self.bytes(ir, value)
        {
            return self.estimate(&bytes).min(MOST_BYTES) as i64;
        }
        let sizes =
            ty.shape(ir).unwrap_or(&[DYNAMIC]).iter().map(|&size| size.try_into().unwrap_or(USUAL_SIZE));
        sizes.fold(element_bytes(ir, ty.element_type(ir)).unwrap_or(8), u64::saturating_mul).min(MOST_BYTES)
            as i64
    }
}

/// A number for each position. Adding to a range, and finding the greatest in one, take logarithmic time.
pub(super) struct Profile {
    /// The greatest below each node of a binary tree, leaving out what was added to the nodes above it.
    greatest: Vec<i64>,
    added: Vec<i64>,
}

impl Profile {
    pub fn new(live: &[i64]) -> Self {
        let leaves = live.len().next_power_of_two();
        let mut greatest = vec![0; 2 * leaves];
        greatest[leaves..][..live.len()].copy_from_slice(live);
        for node in (1..leaves).rev() {
            greatest[node] = greatest[2 * node].max(greatest[2 * node + 1]);
        }
        Self { greatest, added: vec![0; 2 * leaves] }
    }

    pub fn peak(&self) -> i64 {
        self.greatest[1]
    }

    /// The greatest number in `range`, or 0 if that is empty.
    pub fn peak_in(&self, range: Range<usize>) -> i64 {
        self.peak_below(1, 0..self.added.len() / 2, &range).unwrap_or(0)
    }

    pub fn add(&mut self, range: Range<usize>, bytes: i64) {
        self.add_below(1, 0..self.added.len() / 2, &range, bytes);
    }

    fn peak_below(&self, node: usize, span: Range<usize>, range: &Range<usize>) -> Option<i64> {
        match Overlap::of(&span, range) {
            Overlap::None => None,
            Overlap::Whole => Some(self.greatest[node]),
            Overlap::Part { middle } => {
                let left = self.peak_below(2 * node, span.start..middle, range);
                Some(left.max(self.peak_below(2 * node + 1, middle..span.end, range))? + self.added[node])
            }
        }
    }

    fn add_below(&mut self, node: usize, span: Range<usize>, range: &Range<usize>, bytes: i64) {
        match Overlap::of(&span, range) {
            Overlap::None => {}
            Overlap::Whole => {
                self.greatest[node] += bytes;
                self.added[node] += bytes;
            }
            Overlap::Part { middle } => {
                self.add_below(2 * node, span.start..middle, range, bytes);
                self.add_below(2 * node + 1, middle..span.end, range, bytes);
                self.greatest[node] =
                    self.greatest[2 * node].max(self.greatest[2 * node + 1]) + self.added[node];
            }
        }
    }
}

/// How much of a node's span lies in a range.
enum Overlap {
    None,
    Whole,
    Part { middle: usize },
}

impl Overlap {
    fn of(span: &Range<usize>, range: &Range<usize>) -> Self {
        if span.start.max(range.start) >= span.end.min(range.end) {
            Self::None
        } else if range.start <= span.start && span.end <= range.end {
            Self::Whole
        } else {
            Self::Part { middle: span.start.midpoint(span.end) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Profile;

    #[test]
    fn agrees_with_a_plain_list() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut plain: Vec<i64> = (0..37).map(|_| random.i64(0..100)).collect();
        let mut profile = Profile::new(&plain);
        for _ in 0..500 {
            let [changed, asked] = [(); 2].map(|()| {
                let start = random.usize(..plain.len());
                start..random.usize(start..=plain.len())
            });
            let bytes = random.i64(-20..30);
            plain[changed.clone()].iter_mut().for_each(|live| *live += bytes);
            profile.add(changed, bytes);
            assert_eq!(profile.peak_in(asked.clone()), plain[asked].iter().copied().max().unwrap_or(0));
        }
    }
}
