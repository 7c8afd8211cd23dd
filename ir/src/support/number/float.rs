//! The float formats, and rounding into them.
//!
//! `rustc_apfloat` reads decimals, but lacks half of MLIR's formats, so bit layouts are described here.

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round, Status};

/// Which bit patterns are not numbers.
#[derive(Clone, Copy, PartialEq)]
enum NonFinite {
    /// The top exponent holds the infinities and NaNs.
    Ieee,
    /// No infinity; NaN has all bits set.
    AllOnesNan,
    /// No infinity; NaN stands in place of negative zero.
    NegativeZeroNan,
    /// Every pattern is a number.
    Finite,
}

#[derive(Clone, Copy)]
struct Layout {
    name: &'static str,
    width: u32,
    exponent_bits: u32,
    /// The significand's bits after its leading one.
    fraction_bits: u32,
    bias: i32,
    non_finite: NonFinite,
}

macro_rules! float_kinds {
    ($($kind:ident $name:literal $width:literal $exponent:literal $fraction:literal $bias:literal $non_finite:ident,)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl FloatKind {
            /// Every format, in the order of declaration.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The format that a type keyword names.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }

            fn layout(self) -> &'static Layout {
                &[$(Layout {
                    name: $name,
                    width: $width,
                    exponent_bits: $exponent,
                    fraction_bits: $fraction,
                    bias: $bias,
                    non_finite: NonFinite::$non_finite,
                }),*][self as usize]
            }
        }
    };
}

// The columns are: name, width, exponent bits, fraction bits, bias, and how infinities and NaNs are stored.
float_kinds! {
    F16 "f16" 16 5 10 15 Ieee,
    BF16 "bf16" 16 8 7 127 Ieee,
    TF32 "tf32" 19 8 10 127 Ieee,
    F32 "f32" 32 8 23 127 Ieee,
    F64 "f64" 64 11 52 1023 Ieee,
    F80 "f80" 80 15 63 16383 Ieee,
    F128 "f128" 128 15 112 16383 Ieee,
    F8E5M2 "f8E5M2" 8 5 2 15 Ieee,
    F8E4M3 "f8E4M3" 8 4 3 7 Ieee,
    F8E3M4 "f8E3M4" 8 3 4 3 Ieee,
    F8E4M3FN "f8E4M3FN" 8 4 3 7 AllOnesNan,
    F8E5M2FNUZ "f8E5M2FNUZ" 8 5 2 16 NegativeZeroNan,
    F8E4M3FNUZ "f8E4M3FNUZ" 8 4 3 8 NegativeZeroNan,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 4 3 11 NegativeZeroNan,
    F8E8M0FNU "f8E8M0FNU" 8 8 0 127 AllOnesNan,
    F6E2M3FN "f6E2M3FN" 6 2 3 1 Finite,
    F6E3M2FN "f6E3M2FN" 6 3 2 3 Finite,
    F4E2M1FN "f4E2M1FN" 4 2 1 1 Finite,
}

/// The absolute value of a float, apart from its format.
#[derive(Clone, Copy)]
pub(super) enum Magnitude {
    /// `significand * 2^exponent`.
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    Nan,
}

fn low_bits(count: u32) -> u128 {
    (1 << count) - 1
}

impl Layout {
    /// The sign's bit; none in a format that is all exponent.
    fn sign(&self) -> u128 {
        if self.width == self.exponent_bits { 0 } else { 1 << (self.width - 1) }
    }

    /// Whether the significand's leading bit is stored, as in x87's format.
    fn stores_leading_bit(&self) -> bool {
        self.width == self.exponent_bits + self.fraction_bits + 2
    }

    /// The lowest biased exponent of a normal number. Without a fraction there is no zero or subnormal.
    fn first_normal(&self) -> i32 {
        i32::from(self.fraction_bits > 0)
    }

    /// The exponent and fraction of the largest number, side by side.
    fn largest(&self) -> u128 {
        let all = low_bits(self.exponent_bits + self.fraction_bits);
        match self.non_finite {
            NonFinite::Ieee => all - (1 << self.fraction_bits),
            NonFinite::AllOnesNan => all - 1,
            NonFinite::NegativeZeroNan | NonFinite::Finite => all,
        }
    }

    /// Rounds to nearest, ties to even. The result may exceed [`Self::largest`].
    fn round(&self, significand: u128, exponent: i32) -> u128 {
        if significand == 0 {
            return 0;
        }
        let biased = (exponent + significand.ilog2() as i32 + self.bias).max(self.first_normal());
        if biased >= 1 << self.exponent_bits {
            return u128::MAX;
        }
        let dropped = biased - self.bias - self.fraction_bits as i32 - exponent;
        let rounded = match dropped {
            ..=0 => significand << -dropped,
            128.. => 0,
            _ => {
                let kept = significand >> dropped;
                let rest = significand & low_bits(dropped as u32);
                let half = 1 << (dropped - 1);
                kept + u128::from(rest > half || (rest == half && kept & 1 == 1))
            }
        };
        // Adding lets a carry out of the significand raise the exponent.
        (((biased as u128) << self.fraction_bits) + rounded).saturating_sub(1 << self.fraction_bits)
    }
}

impl FloatKind {
    /// The type's keyword.
    pub fn name(self) -> &'static str {
        self.layout().name
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of significant bits, with the leading one.
    pub fn precision(self) -> u32 {
        self.layout().fraction_bits + 1
    }

    /// Whether the format has negative numbers.
    pub fn is_signed(self) -> bool {
        self.layout().sign() != 0
    }

    /// The bit pattern nearest to `value`.
    pub fn round_f64(self, value: f64) -> u128 {
        Self::F64.convert(value.to_bits().into(), self)
    }

    /// The `f64` nearest to a bit pattern.
    pub fn to_f64(self, bits: u128) -> f64 {
        f64::from_bits(self.convert(bits, Self::F64) as u64)
    }

    /// Rounds a bit pattern to another format. A NaN that changes format loses its payload.
    pub fn convert(self, bits: u128, target: Self) -> u128 {
        if self == target {
            return bits;
        }
        let (is_negative, magnitude) = self.decode(bits);
        target.encode(is_negative, magnitude)
    }

    /// Rounds an unsigned decimal literal, once, and gives it a sign.
    pub(crate) fn parse_decimal(self, is_negative: bool, text: &str) -> Option<u128> {
        let sign = if is_negative { self.layout().sign() } else { 0 };
        match self {
            Self::F32 => return Some(sign | u128::from(text.parse::<f32>().ok()?.to_bits())),
            Self::F64 => return Some(sign | u128::from(text.parse::<f64>().ok()?.to_bits())),
            Self::F128 => return Some(sign | text.parse::<Quad>().ok()?.to_bits()),
            Self::F80 => {}
            _ => {
                // Going through `f64` misleads only when it lands on a tie, whose low bits are zero.
                let bits = text.parse::<f64>().ok()?.to_bits();
                if bits as u32 != 0 {
                    return Some(self.encode(is_negative, Self::F64.decode(bits.into()).1));
                }
            }
        }
        // Rounding to odd in a wider format keeps what the final rounding needs to know.
        let wide = Quad::from_str_r(text, Round::TowardZero).ok()?;
        let odd = wide.value.to_bits() | u128::from(wide.status.contains(Status::INEXACT));
        Some(self.encode(is_negative, Self::F128.decode(odd).1))
    }

    pub(super) fn decode(self, bits: u128) -> (bool, Magnitude) {
        let layout = self.layout();
        let is_negative = bits & layout.sign() != 0;
        let fraction = bits & low_bits(layout.fraction_bits);
        let stored_bits = layout.fraction_bits + u32::from(layout.stores_leading_bit());
        let biased = bits >> stored_bits & low_bits(layout.exponent_bits);
        let is_normal = biased as i32 >= layout.first_normal();
        let is_malformed =
            layout.stores_leading_bit() && (bits >> layout.fraction_bits & 1 == 1) != is_normal;
        let magnitude =
            if is_malformed || (layout.non_finite == NonFinite::NegativeZeroNan && bits == layout.sign()) {
                Magnitude::Nan
            } else if biased << layout.fraction_bits | fraction <= layout.largest() {
                Magnitude::Finite {
                    significand: u128::from(is_normal) << layout.fraction_bits | fraction,
                    exponent: (biased as i32).max(layout.first_normal())
                        - layout.bias
                        - layout.fraction_bits as i32,
                }
            } else if layout.non_finite == NonFinite::Ieee && fraction == 0 {
                Magnitude::Infinite
            } else {
                Magnitude::Nan
            };
        (is_negative, magnitude)
    }

    fn encode(self, is_negative: bool, magnitude: Magnitude) -> u128 {
        let layout = self.layout();
        let rounded = match magnitude {
            Magnitude::Finite { significand, exponent } => layout.round(significand, exponent),
            Magnitude::Infinite | Magnitude::Nan => u128::MAX,
        };
        let largest = layout.largest();
        let mut bits = match (layout.non_finite, magnitude) {
            (NonFinite::NegativeZeroNan, _) if rounded == 0 => return 0,
            _ if rounded <= largest => rounded,
            (NonFinite::Ieee, Magnitude::Nan) => largest + 1 + (1 << (layout.fraction_bits - 1)),
            (NonFinite::Ieee | NonFinite::AllOnesNan, _) => largest + 1,
            (NonFinite::NegativeZeroNan, _) => layout.sign(),
            (NonFinite::Finite, _) => largest,
        };
        if layout.stores_leading_bit() {
            let biased = bits >> layout.fraction_bits;
            let above_fraction = biased << 1 | u128::from(biased != 0);
            bits = above_fraction << layout.fraction_bits | bits & low_bits(layout.fraction_bits);
        }
        if is_negative { bits | layout.sign() } else { bits }
    }
}
