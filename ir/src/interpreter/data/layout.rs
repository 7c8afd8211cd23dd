//! Where the elements of a shape lie, and loops over its indices.

use std::ops::Range;

use crate::context::{DYNAMIC, Diagnostic, RunFault, ensure};
use crate::interpreter::Executed;
use crate::support::List;

/// The position of each element: `offset`, plus each index times its stride. All count in elements.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Layout {
    /// The position of the first element.
    pub offset: i64,
    /// The size of each dimension.
    pub sizes: List<i64>,
    /// The step of each dimension.
    pub strides: List<i64>,
}

impl Layout {
    /// The elements one after another, the last dimension innermost.
    pub fn row_major(sizes: &[i64]) -> Self {
        let mut strides = List::from(sizes);
        let mut running = 1i64;
        for stride in strides.iter_mut().rev() {
            let size = *stride;
            *stride = running;
            running = running.saturating_mul(size);
        }
        Self { offset: 0, sizes: sizes.into(), strides }
    }

    /// Chooses the offset and the strides that are [`DYNAMIC`].
    pub(in crate::interpreter) fn completed(offset: i64, sizes: &[i64], strides: &[i64]) -> Self {
        let with_strides_from = |mut running: i64| {
            let mut layout = Self::row_major(sizes);
            for ((stride, &stated), &size) in layout.strides.iter_mut().zip(strides).zip(sizes).rev() {
                *stride = if stated == DYNAMIC { running } else { stated };
                running = running.max(stride.saturating_abs().saturating_mul(size));
            }
            layout
        };
        let mut layout = with_strides_from(1);
        if !layout.is_injective() {
            // As in a column-major layout, the dynamic strides must step over all that the static ones reach.
            let statics = (0..strides.len().min(sizes.len())).filter(|&at| strides[at] != DYNAMIC);
            let reach = layout.select(statics).span();
            layout = with_strides_from(reach.end.saturating_sub(reach.start).max(1));
        }
        layout.offset = if offset == DYNAMIC { layout.span().start.saturating_neg() } else { offset };
        layout
    }

    /// The number of elements, or `u64::MAX` if there are more.
    pub fn element_count(&self) -> u64 {
        element_count(&self.sizes)
    }

    /// The position of one element, or an error if it is out of bounds.
    #[inline]
    pub fn position(&self, indices: &[i64]) -> Executed<i64> {
        check_indices(indices, &self.sizes)?;
        Ok(self.unchecked_position(indices))
    }

    #[inline]
    pub(in crate::interpreter) fn unchecked_position(&self, indices: &[i64]) -> i64 {
        let terms = indices.iter().zip(&self.strides);
        terms.fold(self.offset, |sum, (index, &stride)| sum.saturating_add(index.saturating_mul(stride)))
    }

    /// In each dimension, `size` elements from `offset` on, `stride` apart. They must be in bounds.
    pub fn slice(&self, offsets: &[i64], sizes: &[i64], strides: &[i64]) -> Executed<Self> {
        check_sizes(sizes)?;
        let rank = self.sizes.len();
        let is_inside = |at: usize| {
            let last = offsets[at].saturating_add((sizes[at] - 1).saturating_mul(strides[at]));
            let whole = 0..self.sizes[at];
            whole.contains(&offsets[at]) && whole.contains(&last)
        };
        let has_rank = [offsets, sizes, strides].iter().all(|list| list.len() == rank);
        let fits = has_rank && (sizes.contains(&0) || (0..rank).all(is_inside));
        if !fits {
            let message = format!(
                "is out of bounds: the slice {offsets:?} {sizes:?} {strides:?} leaves the shape {:?}",
                self.sizes
            );
            return Err(Diagnostic::error(message).with_kind(RunFault::OutOfBounds));
        }
        Ok(Self {
            offset: self.unchecked_position(offsets),
            sizes: sizes.into(),
            strides: self.strides.iter().zip(strides).map(|(own, &step)| own.saturating_mul(step)).collect(),
        })
    }

    /// Only these dimensions, in this order. The others stay at index 0. Panics if one does not exist.
    #[must_use]
    pub fn select(&self, dimensions: impl IntoIterator<Item = usize>) -> Self {
        let (sizes, strides) = dimensions.into_iter().map(|at| (self.sizes[at], self.strides[at])).unzip();
        Self { offset: self.offset, sizes, strides }
    }

    /// Whether the elements lie one after another in row-major order.
    pub fn is_contiguous(&self) -> bool {
        self.contiguous_suffix() == 0 || self.sizes.contains(&0)
    }

    /// The first dimension from which on the elements are contiguous.
    pub(super) fn contiguous_suffix(&self) -> usize {
        let mut row_major_stride = 1i64;
        for (dimension, (&size, &stride)) in self.sizes.iter().zip(&self.strides).enumerate().rev() {
            if size != 1 && stride != row_major_stride {
                return dimension + 1;
            }
            row_major_stride = row_major_stride.saturating_mul(size);
        }
        0
    }

    /// The positions from the lowest element to the highest.
    pub fn span(&self) -> Range<i64> {
        if self.sizes.contains(&0) {
            return 0..0;
        }
        let mut low = self.offset;
        let mut high = self.offset;
        for (&size, &stride) in self.sizes.iter().zip(&self.strides) {
            let end = if stride < 0 { &mut low } else { &mut high };
            *end = end.saturating_add(size.saturating_sub(1).saturating_mul(stride));
        }
        low..high.saturating_add(1)
    }

    /// Whether it is certain that no two elements share a position: taken from the shortest to the longest, each
    /// stride steps over all that the shorter ones reach.
    pub(in crate::interpreter) fn is_injective(&self) -> bool {
        let dimensions = self.strides.iter().map(|stride| stride.unsigned_abs()).zip(&self.sizes);
        let mut dimensions: List<_> = dimensions.filter(|&(_, &size)| size > 1).collect();
        dimensions.sort_unstable();
        let mut reach = 0u64;
        for (stride, &size) in dimensions {
            if stride <= reach {
                return false;
            }
            reach = reach.saturating_add(stride.saturating_mul(size as u64 - 1));
        }
        true
    }
}

pub fn element_count(sizes: &[i64]) -> u64 {
    sizes.iter().fold(1, |count: u64, &size| count.saturating_mul(size.max(0) as u64))
}

pub fn check_sizes(sizes: &[i64]) -> Executed {
    ensure!(sizes.iter().all(|&size| size >= 0), "has a negative size in {sizes:?}");
    Ok(())
}

#[inline]
pub fn check_indices(indices: &[i64], sizes: &[i64]) -> Executed {
    #[cold]
    fn outside(indices: &[i64], sizes: &[i64]) -> Diagnostic {
        Diagnostic::error(format!("is out of bounds: the index {indices:?} is outside the shape {sizes:?}"))
            .with_kind(RunFault::OutOfBounds)
    }
    let is_inside = |(index, &size): (&i64, &i64)| (0..size).contains(index);
    if indices.len() == sizes.len() && indices.iter().zip(sizes).all(is_inside) {
        return Ok(());
    }
    Err(outside(indices, sizes))
}

/// Steps to the next index in row-major order. After the last it returns `false`, and starts over.
#[inline]
pub fn next_index(index: &mut [i64], sizes: &[i64]) -> bool {
    for (index, &size) in index.iter_mut().zip(sizes).rev() {
        *index += 1;
        if *index < size {
            return true;
        }
        *index = 0;
    }
    false
}

/// Calls `visit` with each index of a shape, in row-major order.
pub fn for_each_index(sizes: &[i64], visit: &mut dyn FnMut(&[i64]) -> Executed) -> Executed {
    let mut index: List<i64> = sizes.iter().map(|_| 0).collect();
    let mut goes_on = element_count(sizes) > 0;
    while goes_on {
        visit(&index)?;
        goes_on = next_index(&mut index, sizes);
    }
    Ok(())
}
