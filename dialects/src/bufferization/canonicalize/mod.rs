//! The rewrites of `--canonicalize`.

mod clone;
mod dealloc;
mod tensor;

pub(super) use clone::*;
pub use dealloc::add_dealloc_canonicalizations;
pub(super) use dealloc::*;
pub(super) use tensor::*;
