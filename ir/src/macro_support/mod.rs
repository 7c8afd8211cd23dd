//! What only generated code calls. It reaches these through `irdl_ir::__private`.

pub(crate) mod access;
pub(crate) mod checks;
pub(crate) mod directives;
pub(crate) mod enums;
pub(crate) mod foreign_traits;
pub(crate) mod functions;
pub(crate) mod gates;
pub(crate) mod inputs;
pub(crate) mod listing;
pub(crate) mod missing_hooks;
pub(crate) mod parameter_rules;
pub(crate) mod parameter_syntax;
pub(crate) mod parametric;
pub(crate) mod refusals;
pub(crate) mod requirements;
pub(crate) mod signatures;
pub(crate) mod tables;
pub(crate) mod unlisted;

pub use inputs::{IntoList, IntoNumber, IntoOptional, IntoValue};
