//! What a declaration becomes: the descriptions of dialects, ops, fields, traits and constraints.

#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod access;
mod agreement;
pub(crate) mod arguments;
mod builtin_implementors;
pub(crate) mod constants;
pub mod constraints;
mod dialect;
mod fields;
#[allow(missing_docs, reason = "only generated code reaches most of it")]
pub(crate) mod interface;
mod op;
#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod parametric;
mod position;
pub(crate) mod segments;
mod slots;
mod symbol;
pub mod traits;

pub use arguments::{ArgumentField, ArgumentSlot};
pub use dialect::*;
pub use fields::*;
pub use interface::InterfaceModel;
pub use op::*;
pub use slots::*;
pub use symbol::Visibility;
