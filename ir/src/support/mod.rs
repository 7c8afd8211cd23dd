//! Containers, numbers, limits and threads. Nothing here knows the IR.

mod debug;
pub(crate) mod interner;
pub mod limits;
mod list;
pub(crate) mod number;
pub(crate) mod threads;
mod type_map;

pub(crate) use debug::brief_debug;
pub use list::List;
pub use number::*;
pub(crate) use type_map::TypeMap;
