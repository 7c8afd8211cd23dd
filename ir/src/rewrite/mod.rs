//! Changing the IR.

mod blocks;
#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod builder;
mod casts;
mod clone;
mod constants;
mod conversion;
mod dead_values;
pub(crate) mod draft;
mod dynamic;
mod evaluate;
mod fold;
mod greedy;
mod inline;
mod isolated;
mod late_reads;
mod merge_blocks;
mod mixed;
mod motion;
mod operands;
mod pattern;
mod point;
mod promote;
mod propagate;
mod rebuild;
mod rewriter;
mod schedule;
mod simplify;
mod state;
mod unreported;

pub use clone::Mapping;
pub use conversion::{ConversionPattern, ConversionTarget, Converter, DialectConversion, TypeConverter};
pub use greedy::{Greedy, Rewritten};
pub use inline::{Inlined, Inliner};
pub use merge_blocks::{AnyExtendableBranch, ExtendableBranch};
pub use mixed::Mixed;
pub use pattern::{Pattern, PatternSet};
pub use point::InsertionPoint;
pub use rewriter::{Change, Rewriter};
pub use simplify::RegionSimplification;
pub use state::OpState;
