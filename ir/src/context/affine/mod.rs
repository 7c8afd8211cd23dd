//! Affine expressions, maps and integer sets.
//!
//! An expression such as `d0 * 4 + s0` computes an integer from *dimensions*, which are usually loop indices, and from
//! *symbols*, which stay the same throughout the loops. A map is a list of expressions, and a set a list of conditions.

mod arithmetic;
mod expr;
mod map;
mod set;

pub use expr::*;
pub use map::*;
pub use set::*;
