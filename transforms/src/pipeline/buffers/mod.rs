//! Gives the buffers of a bufferized function short lives, and lets them share memory.

mod arena;
mod copies;
mod flags;
mod lifetimes;
mod local;
mod owners;
pub(super) mod packing;
mod swaps;
mod waypoints;

pub(super) use arena::plan_arenas;
pub(super) use copies::take_over_dead_sources;
pub(super) use flags::clear_unset_flags;
pub(super) use lifetimes::{allocate_late, lend_results, reuse_dead_buffers};
pub(super) use local::Local;
pub(super) use owners::Owners;
pub(super) use swaps::swap_carried_buffers;
