//! The ops that are calls of functions which LLVM knows. `llvm.intr.name` calls `llvm.name`.

mod control;
mod float;
mod integer;
mod memory;
mod reduce;

pub use control::*;
pub use float::*;
pub use integer::*;
pub use memory::*;
pub use reduce::*;
