//! Dense constants of shaped types, and how their elements are stored.

use std::sync::Arc;

use super::{AttributeData, Blob};
use crate::context::view::{attribute_view, project};
use crate::context::{
    ArrayAttr, Attribute, ComplexType, Context, FloatAttr, IntegerAttr, ShapedType, StringAttr, Type,
};
use crate::support::FloatKind;
use crate::support::number::IntegerFormat;

/// The elements in row-major order; a splat has only one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum DenseValues {
    /// Little-endian numbers, each in whole bytes.
    Numbers(Blob),
    Strings(Arc<[StringAttr]>),
}

/// The format of one real number.
#[derive(Clone, Copy)]
pub(crate) enum ScalarFormat {
    Integer(IntegerFormat),
    Float(FloatKind),
}

impl ScalarFormat {
    pub(crate) fn of(cx: &Context, ty: Type) -> Option<Self> {
        ty.integer_format(cx).map(Self::Integer).or_else(|| ty.float_kind(cx).map(Self::Float))
    }

    pub(crate) fn width(self) -> u32 {
        match self {
            Self::Integer(format) => format.width,
            Self::Float(kind) => kind.width(),
        }
    }

    pub(crate) fn byte_count(self) -> usize {
        self.width().div_ceil(8).max(1) as usize
    }

    /// Clears the bits of each number that lie beyond its width.
    #[cfg(feature = "interpreter")]
    pub(crate) fn clear_padding(self, numbers: &mut [u8]) {
        let size = self.byte_count();
        let mask = u8::MAX.unbounded_shr(size as u32 * 8 - self.width());
        if mask != u8::MAX {
            numbers.chunks_exact_mut(size).for_each(|number| number[size - 1] &= mask);
        }
    }
}

pub(crate) fn encode_float(kind: FloatKind, bits: u128, bytes: &mut Vec<u8>) {
    bytes.extend_from_slice(&bits.to_le_bytes()[..ScalarFormat::Float(kind).byte_count()]);
}

pub(crate) fn decode_float(kind: FloatKind, bytes: &[u8]) -> u128 {
    let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
    bits & u128::MAX >> (u128::BITS - kind.width())
}

/// The format of one element: a real number, or a pair of them.
#[derive(Clone, Copy)]
pub(crate) struct ElementFormat {
    pub(crate) scalar_type: Type,
    pub(crate) scalar: ScalarFormat,
    pub(crate) is_complex: bool,
}

impl ElementFormat {
    /// The format of an element type. Elements of the types that have none are strings.
    pub(crate) fn of(cx: &Context, element: Type) -> Option<Self> {
        let part = element.cast::<ComplexType>(cx).map(|complex| complex.element_type(cx));
        let scalar_type = part.unwrap_or(element);
        Some(Self { scalar_type, scalar: ScalarFormat::of(cx, scalar_type)?, is_complex: part.is_some() })
    }

    pub(crate) fn byte_count(self) -> usize {
        let part_count = if self.is_complex { 2 } else { 1 };
        part_count * self.scalar.byte_count()
    }

    /// Whether the hexadecimal spelling holds eight elements in a byte.
    pub(crate) fn is_packed_in_text(self) -> bool {
        self.scalar.width() == 1 && !self.is_complex
    }

    pub(crate) fn encode(self, cx: &Context, value: Attribute, bytes: &mut Vec<u8>) {
        let parts = match value.cast::<ArrayAttr>(cx) {
            Some(pair) if self.is_complex => pair.elements(cx),
            _ => std::slice::from_ref(&value),
        };
        assert_eq!(
            parts.len(),
            1 + usize::from(self.is_complex),
            "a complex element is an array of two parts"
        );
        for part in parts {
            match (self.scalar, part.data(cx)) {
                (ScalarFormat::Integer(format), AttributeData::Integer { value, .. }) => {
                    format.encode(value, bytes)
                }
                (ScalarFormat::Float(kind), AttributeData::Float { bits, .. }) => {
                    encode_float(kind, FloatAttr(*part).kind(cx).convert(bits.0, kind), bytes);
                }
                _ => panic!("{} is no element of type {}", part.display(cx), self.scalar_type.display(cx)),
            }
        }
    }

    fn decode(self, cx: &Context, bytes: &[u8]) -> Attribute {
        let scalar = |bytes| match self.scalar {
            ScalarFormat::Integer(format) => {
                IntegerAttr::from_integer(cx, self.scalar_type, format.decode(bytes)).0
            }
            ScalarFormat::Float(kind) => {
                FloatAttr::from_bits(cx, self.scalar_type, decode_float(kind, bytes)).0
            }
        };
        if !self.is_complex {
            return scalar(bytes);
        }
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        ArrayAttr::new(cx, &[scalar(real), scalar(imaginary)]).0
    }
}

attribute_view! {
    /// `dense<[1, 2]> : tensor<2xi32>`.
    ///
    /// An element is an integer or float attribute, an array of two for a complex number, or a string
    /// for any other element type.
    DenseElementsAttr, "a dense elements attribute", AttributeData::DenseElements { .. }
}

impl DenseElementsAttr {
    /// The constant whose elements all equal `value`. Panics if that does not suit the element type.
    pub fn splat(cx: &Context, ty: impl Into<ShapedType>, value: impl Into<Attribute>) -> Self {
        Self::from_elements(cx, ty, &[value.into()])
    }

    /// The constant of these elements, in row-major order. Panics if one does not suit the element type.
    pub fn from_elements(cx: &Context, ty: impl Into<ShapedType>, elements: &[Attribute]) -> Self {
        let ty = ty.into();
        let Some(format) = ElementFormat::of(cx, ty.element_type(cx)) else {
            let string =
                |element: &Attribute| element.cast(cx).expect("elements that are not numbers are strings");
            return Self::from_strings(cx, ty, elements.iter().map(string).collect());
        };
        let mut bytes = Vec::with_capacity(elements.len() * format.byte_count());
        for &element in elements {
            format.encode(cx, element, &mut bytes);
        }
        Self::from_bytes(cx, ty, bytes)
    }

    /// The constant of these integers, each wrapped to the element type, which must be an integer or index.
    pub fn from_integers(cx: &Context, ty: impl Into<ShapedType>, values: &[i64]) -> Self {
        let ty = ty.into();
        let format = ty.element_type(cx).integer_format(cx).expect("the elements are integers");
        let mut bytes = Vec::new();
        for &value in values {
            format.encode(&crate::support::number::Integer::Small(value), &mut bytes);
        }
        Self::from_bytes(cx, ty, bytes)
    }

    /// The constant of one or all elements, laid out as [`Self::bytes`] describes.
    pub fn from_bytes(cx: &Context, ty: impl Into<ShapedType>, bytes: Vec<u8>) -> Self {
        Self::from_blob(cx, ty.into(), Blob::new(bytes))
    }

    pub(crate) fn from_blob(cx: &Context, ty: ShapedType, blob: Blob) -> Self {
        let size = ElementFormat::of(cx, ty.element_type(cx)).expect("the elements are numbers").byte_count();
        let is_splat = blob.repeats(size);
        let values =
            DenseValues::Numbers(if is_splat && blob.len() > size { blob.start(size) } else { blob });
        Self(AttributeData::DenseElements { ty, is_splat, values }.intern(cx))
    }

    pub(crate) fn from_strings(cx: &Context, ty: ShapedType, mut strings: Vec<StringAttr>) -> Self {
        let is_splat = strings.first().is_some_and(|first| strings.iter().all(|string| string == first));
        if is_splat {
            strings.truncate(1);
        }
        Self(
            AttributeData::DenseElements { ty, is_splat, values: DenseValues::Strings(strings.into()) }
                .intern(cx),
        )
    }

    pub(crate) fn values(self, cx: &Context) -> &DenseValues {
        project!(self, cx, AttributeData::DenseElements { values, .. } => values)
    }

    pub(crate) fn format(self, cx: &Context) -> Option<ElementFormat> {
        ElementFormat::of(cx, self.ty(cx).element_type(cx))
    }

    /// The number of elements in storage: one for a splat.
    pub(crate) fn stored_count(self, cx: &Context) -> usize {
        match self.values(cx) {
            DenseValues::Numbers(blob) => blob.len() / self.format(cx).map_or(1, ElementFormat::byte_count),
            DenseValues::Strings(strings) => strings.len(),
        }
    }

    /// The statically shaped type.
    pub fn ty(self, cx: &Context) -> ShapedType {
        project!(self, cx, AttributeData::DenseElements { ty, .. } => *ty)
    }

    /// Whether all elements are equal.
    pub fn is_splat(self, cx: &Context) -> bool {
        project!(self, cx, AttributeData::DenseElements { is_splat, .. } => *is_splat)
    }

    /// The value of all elements, if they are equal.
    pub fn splat_value(self, cx: &Context) -> Option<Attribute> {
        self.is_splat(cx).then(|| self.element(cx, 0))
    }

    /// The numbers, little-endian and each in whole bytes (`i1` too). A splat has only one.
    pub fn bytes(self, cx: &Context) -> Option<&[u8]> {
        match self.values(cx) {
            DenseValues::Numbers(blob) => Some(blob.bytes()),
            DenseValues::Strings(_) => None,
        }
    }

    /// The element at a row-major position. Panics if there is none.
    pub fn element(self, cx: &Context, index: usize) -> Attribute {
        let index = if self.is_splat(cx) { 0 } else { index };
        match self.values(cx) {
            DenseValues::Strings(strings) => strings[index].0,
            DenseValues::Numbers(blob) => {
                let format = self.format(cx).expect("only numbers are stored as bytes");
                format.decode(cx, &blob.bytes()[index * format.byte_count()..][..format.byte_count()])
            }
        }
    }

    /// All elements, if they are integers that fit; see [`IntegerAttr::as_i64`].
    ///
    /// A splat is written out, so check the type's size first if it comes from the input.
    pub fn integers(self, cx: &Context) -> Option<Vec<i64>> {
        let format = self.ty(cx).element_type(cx).integer_format(cx)?;
        let stored = self.bytes(cx)?.chunks_exact(format.byte_count());
        let mut values: Vec<i64> =
            stored.map(|bytes| format.decode(bytes).as_i64()).collect::<Option<_>>()?;
        if self.is_splat(cx) {
            let count = usize::try_from(self.ty(cx).element_count(cx)?).ok()?;
            values.try_reserve(count).ok()?;
            values.resize(count, values[0]);
        }
        Some(values)
    }

    /// The same data under another type, of the same element type and, unless this is a splat, count.
    pub fn reshape(self, cx: &Context, ty: impl Into<ShapedType>) -> Self {
        let is_splat = self.is_splat(cx);
        let values = self.values(cx).clone();
        Self(AttributeData::DenseElements { ty: ty.into(), is_splat, values }.intern(cx))
    }
}

/// The stored form of data from bytecode or a hexadecimal string, if it holds one element or all `count`.
pub(crate) fn elements_of_raw_data(blob: Blob, format: ElementFormat, count: Option<u64>) -> Option<Blob> {
    let length = blob.len() as u64;
    let size = format.byte_count() as u64;
    if !format.is_packed_in_text() {
        let is_splat = length == size;
        let fits = is_splat || Some(length) == count?.checked_mul(size);
        return if fits { Some(blob) } else { None };
    }
    let bytes = blob.bytes();
    // An `i1` takes a bit there. One byte of equal bits stands for a splat of any size.
    if let [byte @ (0x00 | 0xFF)] = bytes {
        return Some(Blob::new(vec![byte & 1]));
    }
    let count = count.filter(|count| count.div_ceil(8) == length)? as usize;
    Some(Blob::new((0..count).map(|index| bytes[index / 8] >> (index % 8) & 1).collect()))
}
