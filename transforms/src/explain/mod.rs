//! Why each copy is there, and where the memory goes: `--explain-copies` and `--memory-report`.
//!
//! Call [`mark_origins`] before the passes, and `explain_copies` or `MemoryReport::new` after them. Both look at
//! the program as it is then, so a copy that a pass has removed is not mentioned.

pub use crate::marks::{mark_origins, unmark_origins};

#[cfg(feature = "explain")]
mod chart;
#[cfg(feature = "explain")]
mod copies;
#[cfg(feature = "explain")]
mod flags;
#[cfg(feature = "explain")]
mod formulas;
#[cfg(feature = "explain")]
mod lifetimes;
#[cfg(feature = "explain")]
mod moves;
#[cfg(feature = "explain")]
mod page;
#[cfg(feature = "explain")]
mod report;
#[cfg(feature = "explain")]
mod size;
#[cfg(feature = "explain")]
mod wording;

#[cfg(feature = "explain")]
pub use {copies::*, flags::FLAGS, formulas::SizeSymbol, moves::Need, report::*, size::Size};
