//! Bounds on an integer.
//!
//! An integer type has no sign, and each op chooses how to read the bits. So a range has bounds for both readings, and
//! holds the bit patterns that are within both:
//!
//! ```text
//! 100..=200 in an i8    unsigned 100..=200, signed -128..=127
//! -3..=3 in an i8       unsigned 0..=255, signed -3..=3
//! ```
//!
//! Bounds are `i128`, in which sums and signed products of 64-bit integers are exact.

use crate::context::{
    Attribute, Context, DenseElementsAttr, IntegerAttr, IntegerType, ShapedType, TensorType, Type, VectorType,
};

/// The values that an integer of 1 to 64 bits may have, unless it is poison. For a vector or a tensor, it covers
/// every element. An `index` has 64 bits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct IntegerRange {
    width: u32,
    signed: (i128, i128),
    unsigned: (i128, i128),
}

impl IntegerRange {
    /// Every integer of this width.
    pub fn full(width: u32) -> Self {
        assert!((1..=64).contains(&width), "a range is for integers of 1 to 64 bits");
        let half = 1 << (width - 1);
        Self { width, signed: (-half, half - 1), unsigned: (0, 2 * half - 1) }
    }

    /// The integers that the numbers from `least` to `most` wrap around to.
    pub fn wrapping(width: u32, least: i128, most: i128) -> Self {
        assert!(least <= most, "a range is never empty");
        let full = Self::full(width);
        let count = 1 << width;
        let span = most.saturating_sub(least).min(count);
        let wrapped = |(lowest, highest): (i128, i128)| {
            let start = (least.rem_euclid(count) - lowest) % count + lowest;
            if start + span <= highest { (start, start + span) } else { (lowest, highest) }
        };
        Self { width, signed: wrapped(full.signed), unsigned: wrapped(full.unsigned) }
    }

    /// The one integer that `number` wraps around to.
    pub fn exactly(width: u32, number: i128) -> Self {
        Self::wrapping(width, number, number)
    }

    /// Every value of an integer type or `index`, or of a vector or tensor of one.
    pub fn of_type(cx: &Context, ty: Type) -> Option<Self> {
        let has_elements = ty.is::<VectorType>(cx) || ty.is::<TensorType>(cx);
        let scalar = if has_elements { ty.element_type_or_self(cx) } else { ty };
        let width = if scalar.is_index() { 64 } else { scalar.cast::<IntegerType>(cx)?.width(cx) };
        if (1..=64).contains(&width) { Some(Self::full(width)) } else { None }
    }

    /// The smallest range that holds an integer constant, or all elements of a dense one.
    pub fn of_constant(cx: &Context, constant: Attribute) -> Option<Self> {
        let of_integer = |integer: IntegerAttr| {
            let width = Self::of_type(cx, integer.ty(cx))?.width;
            Some(Self::exactly(width, integer.as_i64(cx)?.into()))
        };
        let Some(dense) = constant.cast::<DenseElementsAttr>(cx) else {
            return of_integer(constant.cast(cx)?);
        };
        let width = Self::of_type(cx, dense.ty(cx).into())?.width;
        if let Some(element) = dense.splat_value(cx) {
            return of_integer(element.cast(cx)?);
        }
        dense.integers(cx)?.into_iter().map(|number| Self::exactly(width, number.into())).reduce(Self::union)
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The least and the greatest value, read as signed.
    pub fn signed(self) -> (i128, i128) {
        self.signed
    }

    /// The least and the greatest value, read as unsigned.
    pub fn unsigned(self) -> (i128, i128) {
        self.unsigned
    }

    /// The only value, read as signed, if there is just one.
    pub fn sole_value(self) -> Option<i64> {
        if self.signed.0 == self.signed.1 { Some(self.signed.0 as i64) } else { None }
    }

    /// The constant of type `ty` that has the only value in each element.
    pub fn to_constant(self, cx: &Context, ty: Type) -> Option<Attribute> {
        let number = self.sole_value()?;
        let scalar = IntegerAttr::new(cx, ty.element_type_or_self(cx), number);
        match ty.cast::<ShapedType>(cx) {
            Some(shaped) if shaped.has_static_shape(cx) => {
                Some(DenseElementsAttr::splat(cx, shaped, scalar).into())
            }
            Some(_) => None,
            None => Some(scalar.into()),
        }
    }

    /// Whether the bounds of `other` are within these.
    pub fn includes(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The smallest range that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let hull = |own: (i128, i128), other: (i128, i128)| (own.0.min(other.0), own.1.max(other.1));
        Self {
            signed: hull(self.signed, other.signed),
            unsigned: hull(self.unsigned, other.unsigned),
            ..self
        }
    }

    /// A range that holds the values which are in both. If there are none, any range does, and it is one of the two.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        self.overlap(other).map_or(self, Self::tightened)
    }

    /// Whether some value may be in both.
    pub fn overlaps(self, other: Self) -> bool {
        self.overlap(other).is_some()
    }

    fn overlap(self, other: Self) -> Option<Self> {
        let common = |own: (i128, i128), other: (i128, i128)| {
            let least = own.0.max(other.0);
            let most = own.1.min(other.1);
            if least <= most { Some((least, most)) } else { None }
        };
        let signed = common(self.signed, other.signed)?;
        let unsigned = common(self.unsigned, other.unsigned)?;
        Some(Self { signed, unsigned, ..self })
    }

    /// With what each reading tells of the other.
    fn tightened(self) -> Self {
        let by_signed = Self::wrapping(self.width, self.signed.0, self.signed.1);
        let by_unsigned = Self::wrapping(self.width, self.unsigned.0, self.unsigned.1);
        by_signed.overlap(by_unsigned).unwrap_or(self)
    }

    /// `grown`, with each bound that has moved away from this range's moved as far as it can go.
    pub(crate) fn widened(self, grown: Self) -> Self {
        let full = Self::full(self.width);
        let widen = |old: (i128, i128), new: (i128, i128), limits: (i128, i128)| {
            (if new.0 < old.0 { limits.0 } else { old.0 }, if new.1 > old.1 { limits.1 } else { old.1 })
        };
        let signed = widen(self.signed, grown.signed, full.signed);
        let unsigned = widen(self.unsigned, grown.unsigned, full.unsigned);
        Self { signed, unsigned, ..self }.tightened()
    }
}
