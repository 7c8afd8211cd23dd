//! Two's complement integers of any width.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use irdl_ir::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::Reading;
use crate::arith::CmpIPredicate;

/// The width with which `index` is evaluated.
pub const INDEX_WIDTH: u32 = 64;

/// The bits of an integer, with their number. Up to 64 of them stay off the heap.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Integer {
    width: u32,
    signed: Storage,
}

/// The width alone decides the variant.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
enum Storage {
    Narrow(i64),
    Wide(Box<BigInt>),
}

impl Integer {
    /// The integer that has the low bits of `value`.
    #[inline]
    pub fn new(width: u32, value: i64) -> Self {
        let signed = match width {
            0 => Storage::Narrow(0),
            1..=64 => Storage::Narrow(value << (64 - width) >> (64 - width)),
            _ => Storage::Wide(Box::new(value.into())),
        };
        Self { width, signed }
    }

    /// As [`Integer::new`], for a value of any size.
    pub fn from_big(width: u32, value: BigInt) -> Self {
        let low = unsigned(width, value);
        if width <= 64 {
            return Self::new(width, low.to_u64().unwrap_or_default() as i64);
        }
        let signed = if low.bit(u64::from(width) - 1) { low - (BigInt::from(1) << width) } else { low };
        Self { width, signed: Storage::Wide(Box::new(signed)) }
    }

    /// `true` or `false`, of width one.
    pub fn from_bool(value: bool) -> Self {
        Self::new(1, value.into())
    }

    /// The least signed integer of a width.
    pub fn signed_min(width: u32) -> Self {
        match width {
            0..=64 => Self::new(width, -1 << width.saturating_sub(1)),
            _ => Self::from_big(width, BigInt::from(1) << (width - 1)),
        }
    }

    /// The number of bits.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The signed reading, if it fits.
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        match &self.signed {
            Storage::Narrow(value) => Some(*value),
            Storage::Wide(value) => value.to_i64(),
        }
    }

    /// The unsigned reading, if it fits.
    #[inline]
    pub fn as_u64(&self) -> Option<u64> {
        match self.signed {
            Storage::Narrow(value) => Some(unsigned(self.width, i128::from(value)) as u64),
            Storage::Wide(ref value) => value.to_u64(),
        }
    }

    /// The signed reading.
    pub fn to_signed(&self) -> BigInt {
        match &self.signed {
            Storage::Narrow(value) => (*value).into(),
            Storage::Wide(value) => (**value).clone(),
        }
    }

    /// The unsigned reading.
    pub fn to_unsigned(&self) -> BigInt {
        unsigned(self.width, self.to_signed())
    }

    /// Whether it has the same bits as `value` has at this width.
    #[inline]
    pub fn is(&self, value: i64) -> bool {
        *self == Self::new(self.width, value)
    }

    /// Whether the most significant bit is set.
    pub fn is_negative(&self) -> bool {
        match &self.signed {
            Storage::Narrow(value) => *value < 0,
            Storage::Wide(value) => value.is_negative(),
        }
    }

    /// Every bit flipped.
    pub fn complement(&self) -> Self {
        match self.signed {
            Storage::Narrow(value) => Self::new(self.width, !value),
            Storage::Wide(_) => Self::from_big(self.width, !self.to_signed()),
        }
    }

    /// Truncated, or extended with the sign.
    pub fn resize_signed(&self, width: u32) -> Self {
        self.as_i64().map_or_else(|| Self::from_big(width, self.to_signed()), |value| Self::new(width, value))
    }

    /// Truncated, or extended with zeros.
    pub fn resize_unsigned(&self, width: u32) -> Self {
        match self.as_u64() {
            Some(value) if width <= 64 => Self::new(width, value as i64),
            _ => Self::from_big(width, self.to_unsigned()),
        }
    }

    /// The wrapped sum, and whether the unsigned one does not fit.
    pub fn add_with_carry(&self, other: &Self) -> Option<(Self, bool)> {
        let sum = IntegerOperation::Add.apply(self, other)?;
        let carry = CmpIPredicate::Ult.holds(&sum, self);
        Some((sum, carry))
    }
}

/// A host integer that holds every intermediate result: `i128` up to 64 bits, and `BigInt` beyond.
trait Host:
    num_integer::Integer
    + Signed
    + ToPrimitive
    + Clone
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Host for i128 {}
impl Host for BigInt {}

#[inline]
fn unsigned<N: Host>(width: u32, value: N) -> N {
    value & ((N::one() << width) - N::one())
}

/// An operation on two integers of one width. `S` reads them as signed, and `U` as unsigned.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[allow(missing_docs, reason = "each is what the op of a like name computes")]
pub enum IntegerOperation {
    Add,
    Sub,
    Mul,
    /// The more significant half of the signed product.
    MulHighS,
    /// The more significant half of the unsigned product.
    MulHighU,
    DivS,
    DivU,
    CeilDivS,
    CeilDivU,
    FloorDivS,
    RemS,
    RemU,
    And,
    Or,
    XOr,
    Shl,
    ShrS,
    ShrU,
    MaxS,
    MaxU,
    MinS,
    MinU,
}

impl IntegerOperation {
    /// The wrapped result. There is none for a division by zero or that overflows, or too long a shift.
    #[inline]
    pub fn apply(self, lhs: &Integer, rhs: &Integer) -> Option<Integer> {
        let width = lhs.width;
        Some(match (&lhs.signed, &rhs.signed) {
            (&Storage::Narrow(lhs), &Storage::Narrow(rhs)) => {
                Integer::new(width, self.unwrapped::<i128>(width, lhs.into(), rhs.into())? as i64)
            }
            _ => Integer::from_big(width, self.unwrapped(width, lhs.to_signed(), rhs.to_signed())?),
        })
    }

    /// Whether a sum, difference, product or left shift does not wrap: it stays the same with twice the bits.
    pub fn fits(self, reading: Reading, lhs: &Integer, rhs: &Integer) -> bool {
        let widen = |integer: &Integer| reading.resize(integer, 2 * integer.width());
        self.apply(lhs, rhs).as_ref().map(widen) == self.apply(&widen(lhs), &widen(rhs))
    }

    /// Whether it is a division or a remainder.
    pub fn divides(self) -> bool {
        use IntegerOperation::*;
        matches!(self, DivS | DivU | CeilDivS | CeilDivU | FloorDivS | RemS | RemU)
    }

    /// A number whose low bits are the result.
    #[inline]
    fn unwrapped<N: Host>(self, width: u32, lhs: N, rhs: N) -> Option<N> {
        let unsigned = |value: &N| unsigned(width, value.clone());
        let divisor = || (!rhs.is_zero()).then(|| rhs.clone());
        // The least integer over -1 is the one quotient that does not fit.
        let overflows = || rhs == -N::one() && lhs == -N::one() << (width - 1);
        let signed_divisor = || if overflows() { None } else { divisor() };
        let distance = || unsigned(&rhs).to_u32().filter(|&distance| distance < width);
        Some(match self {
            Self::Add => lhs + rhs,
            Self::Sub => lhs - rhs,
            Self::Mul => lhs * rhs,
            Self::MulHighS => (lhs * rhs) >> width,
            Self::MulHighU => {
                // The unsigned product would not fit the host. Read as unsigned, a negative factor is 2^width more,
                // which adds the other factor to the high half.
                let excess = |sign: &N, other: &N| if sign.is_negative() { other.clone() } else { N::zero() };
                excess(&lhs, &rhs) + excess(&rhs, &lhs) + ((lhs * rhs) >> width)
            }
            Self::DivS => lhs.clone() / signed_divisor()?,
            Self::DivU => unsigned(&lhs) / unsigned(&divisor()?),
            Self::CeilDivS => num_integer::Integer::div_ceil(&lhs, &signed_divisor()?),
            Self::CeilDivU => num_integer::Integer::div_ceil(&unsigned(&lhs), &unsigned(&divisor()?)),
            Self::FloorDivS => num_integer::Integer::div_floor(&lhs, &signed_divisor()?),
            Self::RemS => lhs % divisor()?,
            Self::RemU => unsigned(&lhs) % unsigned(&divisor()?),
            Self::And => lhs & rhs,
            Self::Or => lhs | rhs,
            Self::XOr => lhs ^ rhs,
            Self::Shl => lhs << distance()?,
            Self::ShrS => lhs >> distance()?,
            Self::ShrU => unsigned(&lhs) >> distance()?,
            Self::MaxS => lhs.max(rhs),
            Self::MaxU => unsigned(&lhs).max(unsigned(&rhs)),
            Self::MinS => lhs.min(rhs),
            Self::MinU => unsigned(&lhs).min(unsigned(&rhs)),
        })
    }
}

impl CmpIPredicate {
    /// Compares two integers of one width.
    #[inline]
    pub fn holds(self, lhs: &Integer, rhs: &Integer) -> bool {
        let order = lhs.signed.cmp(&rhs.signed);
        let is_unsigned = matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge);
        self.accepts(if is_unsigned && lhs.is_negative() != rhs.is_negative() {
            order.reverse()
        } else {
            order
        })
    }

    /// Whether it holds of operands that stand in this order.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// The predicate that gives the same answer for exchanged operands.
    pub fn swapped(self) -> Self {
        use CmpIPredicate::*;
        match self {
            Eq | Ne => self,
            Slt => Sgt,
            Sle => Sge,
            Sgt => Slt,
            Sge => Sle,
            Ult => Ugt,
            Ule => Uge,
            Ugt => Ult,
            Uge => Ule,
        }
    }

    /// The predicate that gives the opposite answer.
    pub fn negated(self) -> Self {
        use CmpIPredicate::*;
        match self {
            Eq => Ne,
            Ne => Eq,
            Slt => Sge,
            Sle => Sgt,
            Sgt => Sle,
            Sge => Slt,
            Ult => Uge,
            Ule => Ugt,
            Ugt => Ule,
            Uge => Ult,
        }
    }
}
