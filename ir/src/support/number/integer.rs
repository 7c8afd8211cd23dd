//! Integers of any width, off the heap while they fit 64 bits.

use num_bigint::{BigInt, Sign};

/// A mathematical integer. `Big` holds only what `Small` cannot, so equal values are equal.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Integer {
    Small(i64),
    Big(Box<BigInt>),
}

impl From<BigInt> for Integer {
    fn from(value: BigInt) -> Self {
        i64::try_from(&value).map_or_else(|_| Self::Big(Box::new(value)), Self::Small)
    }
}

impl Integer {
    pub(crate) fn to_big(&self) -> BigInt {
        match self {
            Self::Small(value) => BigInt::from(*value),
            Self::Big(value) => (**value).clone(),
        }
    }

    pub(crate) fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Small(value) => Some(*value),
            Self::Big(_) => None,
        }
    }

    pub(crate) fn is_negative(&self) -> bool {
        match self {
            Self::Small(value) => *value < 0,
            Self::Big(value) => value.sign() == Sign::Minus,
        }
    }

    pub(crate) fn negated(self) -> Self {
        self.as_i64().and_then(i64::checked_neg).map_or_else(|| Self::from(-self.to_big()), Self::Small)
    }

    /// The number of bits in the absolute value.
    pub(crate) fn magnitude_bits(&self) -> u64 {
        match self {
            Self::Small(value) => u64::from(u64::BITS - value.unsigned_abs().leading_zeros()),
            Self::Big(value) => value.bits(),
        }
    }
}

/// How a type reads a bit pattern. Signless integers read as signed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IntegerFormat {
    pub(crate) width: u32,
    pub(crate) is_unsigned: bool,
}

impl IntegerFormat {
    /// Keeps the low bits of `value`. An unsigned result of 64 bits or more may come out negative.
    pub(crate) fn wrap_i64(self, value: i64) -> i64 {
        let unused = 64u32.saturating_sub(self.width);
        match self.width {
            0 => 0,
            _ if self.is_unsigned => ((value as u64) << unused >> unused) as i64,
            _ => value << unused >> unused,
        }
    }

    /// The value of this format that has the same low bits as `value`.
    pub(crate) fn wrap(self, value: Integer) -> Integer {
        let width = u64::from(self.width);
        let changes_sign = self.is_unsigned && value.is_negative();
        match value {
            Integer::Small(small) if width < 64 || !changes_sign => Integer::Small(self.wrap_i64(small)),
            _ if value.magnitude_bits() < width && !changes_sign => value,
            _ => {
                let modulus = BigInt::from(1) << width;
                let low: BigInt = value.to_big() & (&modulus - 1);
                let is_negative = !self.is_unsigned && width > 0 && low.bit(width - 1);
                Integer::from(if is_negative { low - modulus } else { low })
            }
        }
    }

    pub(crate) fn byte_count(self) -> usize {
        self.width.div_ceil(8).max(1) as usize
    }

    /// Appends the little-endian bit pattern, with the last byte's unused bits clear.
    pub(crate) fn encode(self, value: &Integer, bytes: &mut Vec<u8>) {
        let end = bytes.len() + self.byte_count();
        match value {
            Integer::Small(value) => bytes.extend_from_slice(&value.to_le_bytes()),
            Integer::Big(value) => bytes.extend(value.to_signed_bytes_le()),
        }
        bytes.resize(end, if value.is_negative() { 0xFF } else { 0 });
        bytes[end - 1] &= (0xFF_u32 >> (self.byte_count() as u32 * 8 - self.width)) as u8;
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> Integer {
        if bytes.len() > 8 {
            return self.wrap(BigInt::from_bytes_le(Sign::Plus, bytes).into());
        }
        self.wrap(Integer::Small(bytes.iter().rev().fold(0, |value, &byte| value << 8 | i64::from(byte))))
    }
}
