//! Affine expressions, maps and integer sets.

mod arithmetic;
mod expr;
mod map;
mod set;

pub use expr::*;
pub use map::*;
pub use set::*;
