//! Numbers and arrays as text, spelled as mlir-runner spells them.

use super::data::{Array, Datum, Scalar};
use super::{Executed, Machine};
use crate::context::attributes::{ScalarFormat, decode_float};
use crate::context::{Context, ElementFormat, Type, VectorType};
use crate::storage::{Ir, Op};
use crate::support::FloatKind;
use crate::support::number::IntegerFormat;

/// The significant digits of C's `%g`.
const DIGITS: i32 = 6;

/// As C's `%g`.
pub fn general_float(value: f64) -> String {
    if !value.is_finite() {
        let sign = if value.is_sign_negative() { "-" } else { "" };
        return format!("{sign}{}", if value.is_nan() { "nan" } else { "inf" });
    }
    let trimmed = |digits: &str| {
        if digits.contains('.') {
            digits.trim_end_matches('0').trim_end_matches('.').to_owned()
        } else {
            digits.to_owned()
        }
    };
    let scientific = format!("{value:.*e}", DIGITS as usize - 1);
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse().unwrap_or(0) {
        exponent @ -4..DIGITS => trimmed(&format!("{value:.*}", (DIGITS - 1 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trimmed(digits)),
    }
}

/// As [`general_float`], for an `f80` or an `f128` that is too large or too small for an `f64`.
fn extreme_float(kind: FloatKind, bits: u128) -> Option<String> {
    const FRACTION_BITS: i32 = 112;
    const BIAS: i32 = 16383;
    const NOT_FINITE: i32 = 0x7FFF;
    if kind.width() <= 64 || kind.to_f64(bits).is_normal() {
        return None;
    }
    let bits = kind.convert(bits, FloatKind::F128);
    let exponent = (bits >> FRACTION_BITS) as i32 & NOT_FINITE;
    let fraction = bits & ((1 << FRACTION_BITS) - 1);
    let significand = fraction | u128::from(exponent > 0) << FRACTION_BITS;
    if exponent == NOT_FINITE || significand == 0 {
        return None;
    }
    // The logarithm keeps some twelve digits of the number, and only six are shown.
    let power_of_two = f64::from(exponent.max(1) - BIAS - FRACTION_BITS);
    let logarithm = (significand as f64).log10() + power_of_two * std::f64::consts::LOG10_2;
    let mut power = logarithm.floor();
    let mut digits = general_float(10f64.powf(logarithm - power));
    if digits == "10" {
        digits = "1".into();
        power += 1.0;
    }
    let sign = if bits >> 127 == 1 { "-" } else { "" };
    Some(format!("{sign}{digits}e{power:+}"))
}

/// A number of type `ty`. An `index` and an `i1` are unsigned. `float` spells a float.
pub fn number(cx: &Context, ty: Type, scalar: &Scalar, float: fn(FloatKind, f64) -> String) -> String {
    if let Some(vector) = ty.cast::<VectorType>(cx) {
        let element = vector.element_type(cx);
        let size = super::data::Element::new(cx, ty);
        let lane = |bytes| number(cx, element, &Scalar::from_bytes(bytes), float);
        let bytes = scalar.bytes(size.size());
        return format!("({})", bytes.chunks(size.granule()).map(lane).collect::<Vec<_>>().join(", "));
    }
    let Some(format) = ElementFormat::of(cx, ty) else { return format!("<{}>", ty.display(cx)) };
    let part = |bytes| match format.scalar {
        ScalarFormat::Float(kind) => {
            let bits = decode_float(kind, bytes);
            extreme_float(kind, bits).unwrap_or_else(|| float(kind, kind.to_f64(bits)))
        }
        ScalarFormat::Integer(IntegerFormat { width, is_unsigned }) => {
            let is_unsigned = is_unsigned || width == 1 || ty.is_index();
            IntegerFormat { width, is_unsigned }.decode(bytes).to_big().to_string()
        }
    };
    let bytes = scalar.bytes(format.byte_count());
    let parts = bytes.chunks(format.scalar.byte_count()).map(part).collect::<Vec<_>>().join(",");
    if format.is_complex { format!("({parts})") } else { parts }
}

/// The brackets of a dimension, and what stands between two items of the dimension at some depth.
pub struct Punctuation<'a> {
    pub brackets: [&'a str; 2],
    pub separator: &'a dyn Fn(usize) -> String,
}

/// The elements in nested brackets. An array of rank 0 has one pair.
pub fn nested(array: &Array, punctuation: &Punctuation<'_>, element: &dyn Fn(&Scalar) -> String) -> String {
    let Punctuation { brackets: [open, close], separator } = punctuation;
    let rank = array.shape().len().max(1);
    let mut text = open.repeat(rank);
    for (position, scalar) in array.elements().enumerate() {
        if position > 0 {
            // Each trailing index that is back at 0 has ended one dimension.
            let ended = array.indices(position).iter().rev().take_while(|&&index| index == 0).count();
            text += &[close.repeat(ended), separator(rank - 1 - ended), open.repeat(ended)].concat();
        }
        text += &element(&scalar);
    }
    text + &close.repeat(rank)
}

impl Machine<'_> {
    /// What a value of type `ty` holds, as `vector.print` spells it. It must be defined.
    pub fn text(&mut self, datum: &Datum, ty: Type) -> Executed<String> {
        self.check_defined(datum, "prints")?;
        let ir = self.ir;
        let spell = |ty, scalar: &Scalar| number(ir, ty, scalar, |_, value| general_float(value));
        Ok(match datum {
            Datum::Scalar(scalar) => spell(ir.representation(ty), scalar),
            Datum::Array(array) => {
                let punctuation = Punctuation { brackets: ["( ", " )"], separator: &|_| ", ".into() };
                nested(array, &punctuation, &|scalar| spell(array.element_type(), scalar))
            }
            Datum::View(view) | Datum::SharedTensor(view) => {
                let array = self.snapshot(view)?;
                self.text(&array.into(), ty)?
            }
            Datum::Function(function) => format!("@{}", name_of(ir, *function)),
            Datum::Unset | Datum::Other(_) => format!("<{}>", ty.display(ir)),
        })
    }
}

pub fn name_of(ir: &Ir, symbol: Op) -> String {
    symbol.symbol_name(ir).map(|name| name.as_str(ir).into_owned()).unwrap_or_default()
}
