//! Programs of any size, for the benchmarks and for the tests of threads.
#![allow(dead_code, unused_imports, reason = "each benchmark uses some")]

mod extremes;
mod loops;
mod models;
mod stencils;
mod to_analyze;
mod to_optimize;
mod to_run;
mod to_tile;

pub use extremes::*;
pub use loops::*;
pub use models::*;
pub use stencils::*;
pub use to_analyze::*;
pub use to_optimize::*;
pub use to_run::*;
pub use to_tile::*;

/// Makes a program that has about this many of whatever it is about.
pub type Generator = fn(usize) -> String;

/// The flag that bufferizes all of these, as mlir-opt spells it too.
pub const ONE_SHOT: &str =
    "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops";

fn lines(count: usize, line: impl FnMut(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn list(count: usize, item: impl FnMut(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}
