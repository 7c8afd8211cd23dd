//! Facts computed from the IR that the verifier and many passes need.

mod dominance;
mod loops;
pub(crate) mod repeats;
mod sub_elements;
pub(crate) mod symbols;

pub use dominance::Dominance;
pub use sub_elements::SubElement;
pub use symbols::{Symbols, Visibility};
