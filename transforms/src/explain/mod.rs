//! Why each copy is there, and where the memory goes.

mod marks;

pub(crate) use marks::Cause;
pub use marks::{mark_origins, unmark_origins};
