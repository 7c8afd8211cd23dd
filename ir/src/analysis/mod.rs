//! Facts computed from the IR that the verifier and many passes need.

mod dominance;
pub(crate) mod repeats;
pub(crate) mod symbols;

pub use dominance::Dominance;
pub use symbols::{Symbols, Visibility};
