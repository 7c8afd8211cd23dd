//! Changing the IR.

mod blocks;
mod clone;
mod fold;
mod rewriter;
mod state;

pub use clone::Mapping;
pub use fold::Folded;
pub use rewriter::{Change, InsertionPoint, Rewriter};
pub use state::OpState;

/// What a rewrite returns: `Some(())` if it changed the IR, and `None` if it does not apply and changed
/// nothing. A match is therefore written with `?`.
pub type Matched = Option<()>;
