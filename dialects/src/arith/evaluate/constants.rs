//! Numbers as constants hold them: alone, or as the elements of a vector or tensor.

use irdl_ir::prelude::*;

use super::{Float, INDEX_WIDTH, Integer};
use crate::arith::splat_like;
use crate::ub::PoisonAttr;

/// Constants of wider integers are left alone, since one product or quotient of them can take seconds.
const WIDEST_INTEGER: u32 = 1 << 14;

/// An [`Integer`] or a [`Float`].
pub trait Number: Clone {
    /// What a type says about the number: its width, or its format.
    type Format: Copy;

    /// The format of a scalar type, if that is of this kind.
    fn format(cx: &Context, ty: Type) -> Option<Self::Format>;

    /// How many bytes a dense constant gives each element.
    fn byte_count(format: Self::Format) -> usize;

    /// Reads one element of a dense constant.
    fn decode(format: Self::Format, bytes: &[u8]) -> Self;

    /// Appends one element of a dense constant.
    fn encode(&self, bytes: &mut Vec<u8>);

    /// The number in a scalar attribute.
    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self>;

    /// The attribute of a scalar type that has the number's format.
    fn to_attribute(&self, cx: &Context, ty: Type) -> Attribute;

    /// The number that a scalar constant is, or that all elements of a constant are.
    fn uniform(ir: &Ir, value: Value) -> Option<Self> {
        let constant = value.constant(ir)?;
        if let Some(scalar) = Self::from_attribute(ir, constant) {
            return Some(scalar);
        }
        match Elements::of(ir, constant)? {
            Elements::Uniform(number) => Some(number),
            Elements::Varied(..) => None,
        }
    }

    /// The constant of type `ty` whose every element is this number.
    fn splat(&self, cx: &Context, ty: Type) -> Option<Attribute> {
        splat_like(cx, ty, self.to_attribute(cx, ty.element_type_or_self(cx)))
    }
}

impl Number for Integer {
    type Format = u32;

    fn format(cx: &Context, ty: Type) -> Option<u32> {
        let width = if ty.is_index() { INDEX_WIDTH } else { ty.cast::<IntegerType>(cx)?.width(cx) };
        (1..=WIDEST_INTEGER).contains(&width).then_some(width)
    }

    fn byte_count(width: u32) -> usize {
        width.div_ceil(8) as usize
    }

    fn decode(width: u32, bytes: &[u8]) -> Self {
        match width {
            ..=64 => Self::new(width, little_endian(bytes) as i64),
            _ => Self::from_big(width, BigInt::from_signed_bytes_le(bytes)),
        }
    }

    fn encode(&self, bytes: &mut Vec<u8>) {
        let end = bytes.len() + Self::byte_count(self.width());
        match self.as_u64() {
            Some(value) => bytes.extend(value.to_le_bytes()),
            None => bytes.extend(self.to_unsigned().magnitude().to_bytes_le()),
        }
        bytes.resize(end, 0);
    }

    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self> {
        if let Some((value, ty)) = attribute.as_i64_with_type(cx) {
            return Some(Self::new(Self::format(cx, ty)?, value));
        }
        let integer = attribute.cast::<IntegerAttr>(cx)?;
        Some(Self::from_big(Self::format(cx, integer.ty(cx))?, integer.value(cx)))
    }

    fn to_attribute(&self, cx: &Context, ty: Type) -> Attribute {
        let small = self.as_i64().map(|value| IntegerAttr::new(cx, ty, value));
        small.unwrap_or_else(|| IntegerAttr::from_big(cx, ty, self.to_signed())).into()
    }
}

impl Number for Float {
    type Format = FloatKind;

    fn format(cx: &Context, ty: Type) -> Option<FloatKind> {
        Some(ty.cast::<FloatType>(cx)?.kind(cx))
    }

    fn byte_count(kind: FloatKind) -> usize {
        Integer::byte_count(kind.width())
    }

    fn decode(kind: FloatKind, bytes: &[u8]) -> Self {
        Self { kind, bits: little_endian(bytes) & u128::MAX >> (u128::BITS - kind.width()) }
    }

    fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.bits.to_le_bytes()[..Self::byte_count(self.kind)]);
    }

    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self> {
        attribute.cast::<FloatAttr>(cx).map(|float| Self { kind: float.kind(cx), bits: float.bits(cx) })
    }

    fn to_attribute(&self, cx: &Context, ty: Type) -> Attribute {
        FloatAttr::from_bits(cx, ty, self.bits).into()
    }
}

fn little_endian(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
}

/// The numbers of a scalar or dense constant.
enum Elements<'a, N: Number> {
    Uniform(N),
    Varied(N::Format, &'a [u8]),
}

impl<'a, N: Number> Elements<'a, N> {
    fn of(cx: &'a Context, constant: Attribute) -> Option<Self> {
        let Some(dense) = constant.cast::<DenseElementsAttr>(cx) else {
            return N::from_attribute(cx, constant).map(Self::Uniform);
        };
        let format = N::format(cx, dense.ty(cx).element_type(cx))?;
        let bytes = dense.bytes(cx)?;
        Some(if dense.is_splat(cx) {
            Self::Uniform(N::decode(format, bytes))
        } else {
            Self::Varied(format, bytes)
        })
    }

    fn varied_count(&self) -> Option<usize> {
        match self {
            Self::Uniform(_) => None,
            Self::Varied(format, bytes) => Some(bytes.len() / N::byte_count(*format)),
        }
    }

    fn get(&self, index: usize) -> N {
        match self {
            Self::Uniform(number) => number.clone(),
            Self::Varied(format, bytes) => {
                let size = N::byte_count(*format);
                N::decode(*format, &bytes[index * size..][..size])
            }
        }
    }
}

/// The constant that `result` comes to if `operands`, which have its shape, are constants, and `function`
/// has an answer for each element. It also takes the result's format. Poison gives poison.
pub fn map_constants<In: Number, Out: Number, const N: usize>(
    ir: &Ir,
    operands: [Value; N],
    result: Value,
    function: impl Fn([In; N], Out::Format) -> Option<Out>,
) -> Option<Folded> {
    let constants = operands.map(|operand| operand.constant(ir));
    if let Some(poison) = constants.into_iter().flatten().find(|constant| constant.is::<PoisonAttr>(ir)) {
        return Some(poison.into());
    }
    if constants.contains(&None) {
        return None;
    }
    let ty = result.ty(ir);
    let inputs: List<Elements<In>> =
        constants.into_iter().map(|constant| Elements::of(ir, constant?)).collect::<Option<_>>()?;
    let format = Out::format(ir, ty.element_type_or_self(ir))?;
    let element = |index| function(std::array::from_fn(|operand| inputs[operand].get(index)), format);
    let Some(count) = inputs.iter().filter_map(Elements::varied_count).min() else {
        return element(0)?.splat(ir, ty).map(Folded::Constant);
    };
    let ty = ty.cast::<ShapedType>(ir).filter(|ty| ty.has_static_shape(ir))?;
    let mut bytes = Vec::new();
    for index in 0..count {
        element(index)?.encode(&mut bytes);
    }
    Some(Folded::Constant(DenseElementsAttr::from_bytes(ir, ty, bytes).into()))
}
