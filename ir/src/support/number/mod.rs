//! Integers of any width and floats of every format, apart from the attributes that hold them.

mod decimal;
mod float;
mod integer;

pub use float::FloatKind;
pub(crate) use integer::{Integer, IntegerFormat};
pub use num_bigint::BigInt;
