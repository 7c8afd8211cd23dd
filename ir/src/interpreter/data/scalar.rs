//! One number.

use std::num::NonZeroU32;
use std::ops::Deref;
use std::rc::Rc;

use smallvec::SmallVec;

/// Which op made a number undefined. The machine knows the op.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Origin(pub NonZeroU32);

/// The bits of a number of any type, as a dense constant stores them, and whether they are defined.
///
/// Bits beyond the type's width are zero. A complex number is its real part and then its imaginary part.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Scalar {
    word: u64,
    /// The bytes after the first eight, unless all are zero.
    rest: Option<Rc<Vec<u8>>>,
    pub(in crate::interpreter) origin: Option<Origin>,
}

impl Scalar {
    /// The number with these bits.
    #[inline]
    pub fn from_word(word: u64) -> Self {
        Self { word, rest: None, origin: None }
    }

    /// The integer of `width` bits that has the low bits of `value`.
    #[inline]
    pub fn from_integer(width: u32, value: i64) -> Self {
        if width <= 64 {
            return Self::from_word(value as u64 & u64::MAX.unbounded_shr(64 - width));
        }
        let mut bytes = value.to_le_bytes().to_vec();
        bytes.resize(width.div_ceil(8) as usize, if value < 0 { 0xFF } else { 0 });
        let unused_bits = width.next_multiple_of(8) - width;
        if let Some(last) = bytes.last_mut() {
            *last &= 0xFF >> unused_bits;
        }
        Self::from_bytes(&bytes)
    }

    /// The number with these little-endian bytes.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Self {
        match *bytes {
            [a, b, c, d] => Self::from_word(u32::from_le_bytes([a, b, c, d]).into()),
            [a, b, c, d, e, f, g, h, ref rest @ ..] => Self {
                rest: rest.iter().any(|&byte| byte != 0).then(|| Rc::new(rest.to_vec())),
                ..Self::from_word(u64::from_le_bytes([a, b, c, d, e, f, g, h]))
            },
            _ => Self::from_word(bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))),
        }
    }

    pub(in crate::interpreter) fn undefined(origin: Origin) -> Self {
        Self::default().with_origin(Some(origin))
    }

    #[inline]
    pub(in crate::interpreter) fn with_origin(self, origin: Option<Origin>) -> Self {
        Self { origin, ..self }
    }

    /// The low 64 bits.
    #[inline]
    pub fn word(&self) -> u64 {
        self.word
    }

    /// The signed reading of an integer of `width` bits, or of its low 64.
    #[inline]
    pub fn signed(&self, width: u32) -> i64 {
        let unused = 64u32.saturating_sub(width);
        (self.word.unbounded_shl(unused) as i64).unbounded_shr(unused)
    }

    /// The first `count` little-endian bytes.
    pub fn bytes(&self, count: usize) -> impl Deref<Target = [u8]> + use<> {
        let mut bytes = SmallVec::<[u8; 32]>::from_elem(0, count);
        self.write_to(&mut bytes);
        bytes
    }

    #[inline]
    pub(super) fn write_to(&self, bytes: &mut [u8]) {
        // The two common sizes are copied without a loop.
        match bytes.len() {
            4 => bytes.copy_from_slice(&(self.word as u32).to_le_bytes()),
            8 => bytes.copy_from_slice(&self.word.to_le_bytes()),
            _ => {
                let rest = self.rest.iter().flat_map(|rest| rest.iter().copied());
                let mut own = self.word.to_le_bytes().into_iter().chain(rest);
                bytes.fill_with(|| own.next().unwrap_or(0));
            }
        }
    }

    /// Whether it is neither uninitialised nor poison.
    #[inline]
    pub fn is_defined(&self) -> bool {
        self.origin.is_none()
    }
}
