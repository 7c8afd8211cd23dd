//! What the macros emit for an op, an interface and a dialect, and the routines that their code calls.

#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod access;
#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod builder;
pub(crate) mod checks;
mod dialect;
pub(crate) mod draft;
mod dynamic;
#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod enums;
mod fields;
#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod gates;
mod inputs;
mod interface;
#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod missing_hooks;
mod op;
#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod parameter_rules;
#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod parameter_syntax;
#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod parametric;
#[allow(missing_docs, reason = "only generated code reaches it")]
pub(crate) mod segments;
mod slots;
pub mod traits;

pub use dialect::*;
pub(crate) use fields::Defaults;
pub use fields::*;
pub use inputs::*;
pub use interface::InterfaceModel;
pub use op::*;
pub use slots::*;
