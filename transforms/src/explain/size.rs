//! Amounts of memory, and how they are written.

use std::fmt;

use irdl_ir::prelude::*;

use crate::pipeline::static_bytes;

/// The bytes of some buffers on a 64-bit target, as far as their types tell.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[non_exhaustive]
pub struct Size {
    /// The bytes of those whose size is static.
    pub bytes: u64,
    /// How many others there are.
    pub dynamic_count: usize,
}

impl Size {
    /// The size of one buffer.
    pub fn of(cx: &Context, ty: Type) -> Self {
        ty.cast(cx)
            .and_then(|ty| static_bytes(cx, ty))
            .map_or(Self { bytes: 0, dynamic_count: 1 }, Self::from)
    }

    /// Whether [`Self::bytes`] is all of it.
    pub fn is_static(self) -> bool {
        self.dynamic_count == 0
    }
}

impl From<u64> for Size {
    fn from(bytes: u64) -> Self {
        Self { bytes, dynamic_count: 0 }
    }
}

impl std::iter::Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), |sum, size| Self {
            bytes: sum.bytes.saturating_add(size.bytes),
            dynamic_count: sum.dynamic_count + size.dynamic_count,
        })
    }
}

/// `256 bytes`, `1.5 MiB`, `dynamic` or `4 KiB + 2 dynamic`.
impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.bytes, self.dynamic_count) {
            (0, 1) => return write!(formatter, "dynamic"),
            (0, count @ 2..) => return write!(formatter, "{count} dynamic"),
            (1, _) => write!(formatter, "1 byte")?,
            (bytes @ ..1024, _) => write!(formatter, "{bytes} bytes")?,
            (bytes, _) => {
                let power = bytes.ilog(1024);
                let amount = bytes as f64 / 1024u64.pow(power) as f64;
                let scale = 10f64.powi(2 - (amount as u64).ilog10().min(2) as i32);
                let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize - 1];
                write!(formatter, "{} {unit}", (amount * scale).round() / scale)?;
            }
        }
        if self.is_static() { Ok(()) } else { write!(formatter, " + {} dynamic", self.dynamic_count) }
    }
}
