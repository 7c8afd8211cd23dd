//! The interfaces through which general analyses and passes understand any dialect's ops.

mod calls;
mod captures;
mod control_flow;
mod destination;
mod effects;
mod functions;
mod inlining;
mod integer_range;
mod loops;
mod parallel;
mod ranges;
mod slots;
mod speculation;
mod spelling;
mod symbols;

pub use calls::*;
pub use captures::*;
pub use control_flow::*;
pub use destination::*;
pub use effects::*;
pub use functions::*;
pub use inlining::*;
pub use integer_range::*;
pub use loops::*;
pub use parallel::*;
pub use ranges::*;
pub use slots::*;
pub use speculation::*;
pub use spelling::*;
pub use symbols::Symbols;
