//! The core of irdl.

mod affine;
mod attributes;
mod context;
mod diagnostic;
mod interner;
pub mod limits;
mod list;
mod location;
mod number;
mod parameters;
mod registry;
mod source;
mod syntax;
mod types;
mod view;

pub use affine::*;
pub use attributes::*;
pub use context::*;
pub use diagnostic::*;
pub use list::List;
pub use location::*;
pub use number::*;
pub use source::*;
pub use syntax::*;
pub use types::*;
