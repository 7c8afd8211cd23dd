//! Attributes that hold one thing: a number, a string, a type or a name.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{AttributeData, FloatBits};
use crate::context::view::{attribute_view, project};
use crate::context::{Attribute, Context, Type};
use crate::support::number::Integer;
use crate::support::{BigInt, FloatKind};

attribute_view! {
    /// `unit`, whose presence is all that it says. See [`Attribute::UNIT`].
    UnitAttr, "a unit attribute", AttributeData::Unit
}

attribute_view! {
    /// `42 : i32`, `0 : index`, `true`.
    IntegerAttr, "an integer attribute", AttributeData::Integer { .. }
}

impl IntegerAttr {
    /// A constant of an integer or index type, wrapped to its width.
    pub fn new(cx: &Context, ty: impl Into<Type>, value: i64) -> Self {
        Self::from_integer(cx, ty.into(), Integer::Small(value))
    }

    /// A constant of any size, wrapped to the type's width.
    pub fn from_big(cx: &Context, ty: impl Into<Type>, value: BigInt) -> Self {
        Self::from_integer(cx, ty.into(), value.into())
    }

    pub(crate) fn from_integer(cx: &Context, ty: Type, value: Integer) -> Self {
        let value = match ty.integer_format(cx) {
            Some(format) => format.wrap(value),
            None => value,
        };
        Self(AttributeData::Integer { ty, value }.intern(cx))
    }

    /// The integer or index type.
    pub fn ty(self, cx: &Context) -> Type {
        project!(self, cx, AttributeData::Integer { ty, .. } => *ty)
    }

    /// The value, if it fits. It is signed unless the type is unsigned, so `true` is -1.
    pub fn as_i64(self, cx: &Context) -> Option<i64> {
        project!(self, cx, AttributeData::Integer { value, .. } => value.as_i64())
    }

    /// The value, signed unless the type is unsigned.
    pub fn value(self, cx: &Context) -> BigInt {
        project!(self, cx, AttributeData::Integer { value, .. } => value.to_big())
    }
}

impl Attribute {
    /// The [value](IntegerAttr::as_i64) and the type, if this is an integer that fits. It takes one lookup, not three.
    #[inline]
    pub fn as_i64_with_type(self, cx: &Context) -> Option<(i64, Type)> {
        let AttributeData::Integer { ty, value } = self.data(cx) else { return None };
        Some((value.as_i64()?, *ty))
    }
}

attribute_view! {
    /// `1.5 : f32`.
    FloatAttr, "a float attribute", AttributeData::Float { .. }
}

impl FloatAttr {
    /// The constant of a float type that is nearest to `value`.
    pub fn new(cx: &Context, ty: impl Into<Type>, value: f64) -> Self {
        let ty = ty.into();
        Self::from_bits(cx, ty, ty.float_kind(cx).unwrap_or(FloatKind::F64).round_f64(value))
    }

    /// The constant with a bit pattern.
    pub fn from_bits(cx: &Context, ty: impl Into<Type>, bits: u128) -> Self {
        let ty = ty.into();
        let unused = ty.float_kind(cx).map_or(0, |kind| u128::BITS - kind.width());
        Self(AttributeData::Float { ty, bits: FloatBits(bits << unused >> unused) }.intern(cx))
    }

    /// The float type.
    pub fn ty(self, cx: &Context) -> Type {
        project!(self, cx, AttributeData::Float { ty, .. } => *ty)
    }

    /// The type's format.
    pub fn kind(self, cx: &Context) -> FloatKind {
        self.ty(cx).float_kind(cx).unwrap_or(FloatKind::F64)
    }

    /// The bit pattern.
    pub fn bits(self, cx: &Context) -> u128 {
        project!(self, cx, AttributeData::Float { bits, .. } => bits.0)
    }

    /// The nearest `f64`.
    pub fn as_f64(self, cx: &Context) -> f64 {
        self.kind(cx).to_f64(self.bits(cx))
    }
}

attribute_view! {
    /// `"text"`, which may hold any bytes.
    StringAttr, "a string attribute", AttributeData::String { .. }
}

impl StringAttr {
    /// A string without a type.
    pub fn new(cx: &Context, text: &str) -> Self {
        Self::from_bytes(cx, text.as_bytes())
    }

    /// A string of any bytes, without a type.
    pub fn from_bytes(cx: &Context, bytes: &[u8]) -> Self {
        Self::with_type(cx, bytes, Type::NONE)
    }

    /// `"text" : type`.
    pub fn with_type(cx: &Context, bytes: &[u8], ty: impl Into<Type>) -> Self {
        Self(AttributeData::String { ty: ty.into(), bytes: SmallVec::from_slice(bytes) }.intern(cx))
    }

    /// The contents.
    pub fn as_bytes(self, cx: &Context) -> &[u8] {
        project!(self, cx, AttributeData::String { bytes, .. } => bytes)
    }

    /// The contents, with U+FFFD for whatever is not UTF-8.
    pub fn as_str(self, cx: &Context) -> Cow<'_, str> {
        String::from_utf8_lossy(self.as_bytes(cx))
    }

    /// The type, if one is stated.
    pub fn ty(self, cx: &Context) -> Option<Type> {
        self.value_type(cx).filter(|&ty| ty != Type::NONE)
    }
}

attribute_view! {
    /// A type in the place of an attribute.
    TypeAttr, "a type attribute", AttributeData::Type(_)
}

impl TypeAttr {
    /// Wraps a type.
    pub fn new(cx: &Context, ty: impl Into<Type>) -> Self {
        Self(AttributeData::Type(ty.into()).intern(cx))
    }

    /// The wrapped type.
    pub fn value(self, cx: &Context) -> Type {
        project!(self, cx, AttributeData::Type(ty) => *ty)
    }
}

attribute_view! {
    /// `@root::@nested`.
    SymbolRefAttr, "a symbol reference", AttributeData::SymbolRef { .. }
}

impl SymbolRefAttr {
    /// A reference through nested symbol tables.
    pub fn new(cx: &Context, root: StringAttr, nested: &[StringAttr]) -> Self {
        Self(AttributeData::SymbolRef { root, nested: nested.into() }.intern(cx))
    }

    /// The first name.
    pub fn root(self, cx: &Context) -> StringAttr {
        project!(self, cx, AttributeData::SymbolRef { root, .. } => *root)
    }

    /// The names after the first.
    pub fn nested(self, cx: &Context) -> &[StringAttr] {
        project!(self, cx, AttributeData::SymbolRef { nested, .. } => nested)
    }

    /// The last name.
    pub fn leaf(self, cx: &Context) -> StringAttr {
        self.nested(cx).last().copied().unwrap_or_else(|| self.root(cx))
    }
}

attribute_view! {
    /// `distinct[0]<...>`, which equals no other attribute.
    DistinctAttr, "a distinct attribute", AttributeData::Distinct { .. }
}

impl DistinctAttr {
    /// A new identity for `referenced`.
    pub fn new(cx: &Context, referenced: impl Into<Attribute>) -> Self {
        Self(AttributeData::Distinct { id: cx.next_distinct_id(), referenced: referenced.into() }.intern(cx))
    }

    /// The attribute between the angle brackets.
    pub fn referenced(self, cx: &Context) -> Attribute {
        project!(self, cx, AttributeData::Distinct { referenced, .. } => *referenced)
    }
}
