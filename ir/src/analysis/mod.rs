//! Facts computed from the IR that the verifier and many passes need.

mod dominance;
mod loops;
pub(crate) mod repeats;
mod sub_elements;

pub use dominance::Dominance;
pub use sub_elements::SubElement;
