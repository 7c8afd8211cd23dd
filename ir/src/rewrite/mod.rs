//! Changing the IR.

mod blocks;
mod casts;
mod clone;
mod constants;
mod conversion;
mod fold;
mod greedy;
mod isolated;
mod late_reads;
mod operands;
mod pattern;
mod point;
mod rebuild;
mod rewriter;
mod schedule;
mod simplify;
mod state;

pub use clone::Mapping;
pub use conversion::{ConversionPattern, ConversionTarget, Converter, DialectConversion, TypeConverter};
pub use fold::Folded;
pub use greedy::{Greedy, Rewritten};
pub use pattern::{Pattern, PatternSet};
pub use point::InsertionPoint;
pub use rewriter::{Change, Rewriter};
pub use simplify::RegionSimplification;
pub use state::OpState;

/// What a rewrite returns: `Some(())` if it changed the IR, and `None` if it does not apply and changed
/// nothing. A match is therefore written with `?`.
pub type Matched = Option<()>;
