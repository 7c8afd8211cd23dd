//! Offsets, sizes and strides that pick a box out of a tensor or a memref.

use irdl_ir::prelude::*;

use crate::shape;

/// In each dimension, `size` elements from `offset` on, `stride` apart.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Slice {
    /// Where it starts.
    pub offsets: List<Mixed>,
    /// How many elements it has.
    pub sizes: List<Mixed>,
    /// How far apart they are.
    pub strides: List<Mixed>,
}

impl Slice {
    /// The slice whose strides are all 1.
    pub fn with_unit_strides(offsets: List<Mixed>, sizes: List<Mixed>) -> Self {
        let strides = sizes.iter().map(|_| Mixed::Static(1)).collect();
        Self { offsets, sizes, strides }
    }

    /// Whether both are sure to pick the same elements.
    pub fn is_same(&self, ir: &Ir, other: &Self) -> bool {
        self.lists().into_iter().zip(other.lists()).all(|(own, other)| {
            own.len() == other.len() && own.iter().zip(other).all(|(own, &other)| own.is_same(ir, other))
        })
    }

    /// Whether the slice is sure to pick no element twice, as it would with a stride of 0.
    pub fn has_distinct_elements(&self, ir: &Ir) -> bool {
        self.sizes.iter().zip(&self.strides).all(|(size, stride)| {
            stride.constant(ir).is_some_and(|stride| stride != 0) || matches!(size.constant(ir), Some(0 | 1))
        })
    }

    /// The sizes as a type states them.
    pub fn shape(&self) -> List<i64> {
        self.sizes.iter().map(|size| size.to_static()).collect()
    }

    /// The offsets, sizes and strides that are not static, in that order.
    pub fn dynamic_values(&self) -> impl Iterator<Item = Value> {
        [&self.offsets, &self.sizes, &self.strides].into_iter().flat_map(|items| Mixed::split(items).1)
    }

    /// For each dimension, whether `reduced_shape` leaves it out. Of several sizes of 1 the last ones go.
    ///
    /// It is `None` unless `reduced_shape` is [`Slice::shape`] without some sizes of 1.
    pub fn dropped_dims(&self, reduced_shape: &[i64]) -> Option<List<bool>> {
        dropped_where(self.shape().into_iter(), reduced_shape.iter().copied(), |&size| size == 1)
    }

    /// Whether the slice is sure to be all of something of shape `whole`.
    pub fn is_whole(&self, ir: &Ir, whole: &[i64]) -> bool {
        self.is_prefix(ir)
            && self.sizes.iter().map(|size| size.constant(ir)).eq(whole.iter().map(|&size| Some(size)))
    }

    /// Whether all offsets are sure to be 0, and all strides 1.
    pub fn is_prefix(&self, ir: &Ir) -> bool {
        let all_are = |list: &[Mixed], number| list.iter().all(|item| item.constant(ir) == Some(number));
        all_are(&self.offsets, 0) && all_are(&self.strides, 1)
    }

    /// The slice with each constant operand made static, where an op may state that number.
    pub fn with_constants(&self, ir: &Ir) -> Self {
        Self {
            offsets: Mixed::with_constants(ir, &self.offsets, shape::is_size),
            sizes: Mixed::with_constants(ir, &self.sizes, shape::is_size),
            strides: Mixed::with_constants(ir, &self.strides, |stride| stride != 0),
        }
    }

    fn lists(&self) -> [&[Mixed]; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }

    /// Checks the lengths of the lists, and the signs of the static numbers.
    fn verify_lists(&self, rank: usize) -> Verified {
        for (list, noun) in self.lists().into_iter().zip(["offsets", "sizes", "strides"]) {
            ensure!(list.len() == rank, "needs {rank} {noun}, but has {}", list.len());
        }
        for (list, noun) in [(&self.offsets, "offset"), (&self.sizes, "size")] {
            if let Some(Mixed::Static(number)) = list.iter().find(|item| matches!(item, Mixed::Static(..0))) {
                bail!("cannot have the negative {noun} {number}");
            }
        }
        Ok(())
    }

    /// Checks that the slice lies within `whole`, as far as static numbers tell.
    pub(crate) fn verify_within(&self, whole: &[i64]) -> Verified {
        self.verify_lists(whole.len())?;
        for (dimension, &limit) in whole.iter().enumerate().filter(|&(_, &limit)| limit != DYNAMIC) {
            let [offset, size, stride] = self.lists().map(|list| list[dimension].to_static());
            if offset == DYNAMIC {
                continue;
            }
            let steps = if size == DYNAMIC || stride == DYNAMIC { 0 } else { (size - 1).max(0) };
            let furthest = i128::from(offset) + (i128::from(steps) * i128::from(stride)).max(0);
            ensure!(
                furthest < limit.into(),
                "reaches index {furthest} of dimension {dimension}, whose size is {limit}"
            );
        }
        Ok(())
    }

    /// Checks that the slice lies within `whole`, and that `part` is its shape without some sizes of 1.
    pub(crate) fn verify_part(&self, cx: &Context, whole: &[i64], part: &[i64]) -> Verified {
        self.verify_within(whole)?;
        ensure!(
            self.dropped_dims(part).is_some(),
            "has a slice of shape {}, which is not {} even without sizes of 1",
            shape::display(cx, &self.shape()),
            shape::display(cx, part)
        );
        Ok(())
    }
}

/// Which items of `all` to leave out to get `kept`, if only those that `may_drop` accepts can go.
pub(crate) fn dropped_where<T: PartialEq>(
    all: impl Iterator<Item = T>,
    kept: impl Iterator<Item = T>,
    may_drop: impl Fn(&T) -> bool,
) -> Option<List<bool>> {
    let mut kept = kept.peekable();
    let mut dropped = List::new();
    for item in all {
        let is_kept = kept.next_if_eq(&item).is_some();
        if !is_kept && !may_drop(&item) {
            return None;
        }
        dropped.push(!is_kept);
    }
    kept.next().is_none().then_some(dropped)
}

/// The items that are not `dropped`.
pub(crate) fn without_dropped<T: Copy>(items: &[T], dropped: &[bool]) -> List<T> {
    crate::support::retained(items.iter().copied(), dropped)
}

/// The fields that hold a [`Slice`].
#[irdl_fields(format("[" $mixed_offsets "]" "[" $mixed_sizes "]" "[" $mixed_strides "]"))]
pub(crate) struct SliceFields {
    /// Where the slice starts.
    #[irdl(values = offsets, numbers = static_offsets)]
    mixed_offsets: Vec<Mixed>,
    /// How many elements it has in each dimension.
    #[irdl(values = sizes, numbers = static_sizes)]
    mixed_sizes: Vec<Mixed>,
    /// How far apart they are.
    #[irdl(values = strides, numbers = static_strides)]
    mixed_strides: Vec<Mixed>,
}

/// Gives ops that have the [`SliceFields`] the method that sees them as one.
macro_rules! slice_methods {
    ($($op:ty),*) => {$(
        impl $op {
            /// The offsets, sizes and strides.
            pub fn slice(self, ir: &Ir) -> $crate::slice::Slice {
                $crate::slice::Slice {
                    offsets: self.mixed_offsets(ir),
                    sizes: self.mixed_sizes(ir),
                    strides: self.mixed_strides(ir),
                }
            }
        }
    )*};
}

pub(crate) use slice_methods;
