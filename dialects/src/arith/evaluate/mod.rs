//! What the ops compute, on numbers rather than on IR. Folds and execution share it.
//!
//! Every function is exact for every width and format, and returns `None` where the result is undefined or
//! poison.

mod constants;
mod conversion;
mod float;
mod integer;
mod range;

pub use constants::*;
pub use conversion::*;
pub use float::*;
pub use integer::*;
pub use range::*;
