//! Containers, numbers, limits and threads. Nothing here knows the IR.

mod debug;
pub(crate) mod interner;
pub mod limits;
mod list;
pub(crate) mod number;
mod scoped_table;
pub(crate) mod threads;
mod type_map;

pub(crate) use debug::brief_debug;
pub use list::List;
pub use number::*;
pub use scoped_table::{Hashed, ScopedTable};
pub(crate) use type_map::TypeMap;
