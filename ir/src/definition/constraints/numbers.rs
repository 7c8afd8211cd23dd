//! Rust's numbers as constraints on properties. The accessor returns the number.
//!
//! | constraint | attribute |
//! |---|---|
//! | `i64` to `i8` | `3 : i64` |
//! | `u64` to `u8` | `3 : ui64` |
//! | [`IndexValue`] | `3 : index` |
//! | `f64`, `f32` | `1.5 : f64` |

use super::{Subject, Term};
use crate::context::{Attribute, Context, FloatAttr, IntegerAttr, IntegerType, Signedness, Type};
use crate::text::{ParseResult, Parser, Printer, Token};

/// An integer attribute of type `index`, as an `i64`.
pub struct IndexValue;

/// Each line has the subject, its Rust value, its name, its type, and the conversions from and to an attribute.
macro_rules! number_subjects {
    ($starts:path; $($subject:ty => $value:ty, $name:literal, $ty:expr, $load:expr, $store:expr;)*) => {$(
        impl Subject for $subject {
            type Value = $value;
            type Root = Attribute;

            fn name() -> String {
                $name.into()
            }

            #[inline]
            fn view(term: Term, cx: &Context) -> Option<$value> {
                $load(term, $ty(cx), cx)
            }

            fn to_term(value: $value, cx: &Context) -> Term {
                Term::Attribute($store(value, $ty(cx), cx))
            }

            fn starts(parser: &Parser<'_>) -> bool {
                $starts(parser)
            }

            fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
                parser.attribute_of_type($ty(parser.context())).map(Term::Attribute)
            }

            fn print(term: Term, printer: &mut Printer<'_>) {
                printer.attribute_without_type(term.to_attribute(printer.context()));
            }
        }
    )*};
}

number_subjects! {
    Parser::at_integer;
    i64 => i64, "an i64 integer", |_| Type::I64, load_signed, store_signed;
    i32 => i32, "an i32 integer", |_| Type::I32, load_signed, store_signed;
    i16 => i16, "an i16 integer", |_| Type::I16, load_signed, store_signed;
    i8 => i8, "an i8 integer", |_| Type::I8, load_signed, store_signed;
    IndexValue => i64, "an index integer", |_| Type::INDEX, load_signed, store_signed;
    u64 => u64, "a ui64 integer", unsigned_type::<64>, load_unsigned, store_unsigned;
    u32 => u32, "a ui32 integer", unsigned_type::<32>, load_unsigned, store_unsigned;
    u16 => u16, "a ui16 integer", unsigned_type::<16>, load_unsigned, store_unsigned;
    u8 => u8, "a ui8 integer", unsigned_type::<8>, load_unsigned, store_unsigned;
}

number_subjects! {
    starts_float;
    f64 => f64, "an f64 number", |_| Type::F64, load_f64, store_f64;
    f32 => f32, "an f32 number", |_| Type::F32, load_f32, store_f32;
}

fn unsigned_type<const WIDTH: u32>(cx: &Context) -> Type {
    IntegerType::with_signedness(cx, WIDTH, Signedness::Unsigned).into()
}

#[inline]
fn integer_of_type(term: Term, ty: Type, cx: &Context) -> Option<IntegerAttr> {
    term.as_attribute::<IntegerAttr>(cx).filter(|integer| integer.ty(cx) == ty)
}

#[inline]
fn load_signed<N: TryFrom<i64>>(term: Term, ty: Type, cx: &Context) -> Option<N> {
    integer_of_type(term, ty, cx)?.as_i64(cx)?.try_into().ok()
}

fn store_signed(value: impl Into<i64>, ty: Type, cx: &Context) -> Attribute {
    IntegerAttr::new(cx, ty, value.into()).into()
}

fn load_unsigned<N: TryFrom<u64>>(term: Term, ty: Type, cx: &Context) -> Option<N> {
    let value = u64::try_from(integer_of_type(term, ty, cx)?.value(cx)).ok()?;
    value.try_into().ok()
}

fn store_unsigned(value: impl Into<u64>, ty: Type, cx: &Context) -> Attribute {
    let value: u64 = value.into();
    IntegerAttr::from_big(cx, ty, value.into()).into()
}

fn starts_float(parser: &Parser<'_>) -> bool {
    matches!(parser.peek(), Token::Float | Token::Integer | Token::Minus)
}

fn float_of_type(term: Term, ty: Type, cx: &Context) -> Option<FloatAttr> {
    term.as_attribute::<FloatAttr>(cx).filter(|float| float.ty(cx) == ty)
}

fn load_f64(term: Term, ty: Type, cx: &Context) -> Option<f64> {
    Some(float_of_type(term, ty, cx)?.as_f64(cx))
}

fn store_f64(value: f64, ty: Type, cx: &Context) -> Attribute {
    FloatAttr::new(cx, ty, value).into()
}

fn load_f32(term: Term, ty: Type, cx: &Context) -> Option<f32> {
    Some(f32::from_bits(float_of_type(term, ty, cx)?.bits(cx).try_into().ok()?))
}

fn store_f32(value: f32, ty: Type, cx: &Context) -> Attribute {
    FloatAttr::from_bits(cx, ty, value.to_bits().into()).into()
}
