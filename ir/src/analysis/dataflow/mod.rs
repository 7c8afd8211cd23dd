//! Dataflow analyses: facts that hold in every run, found by following control and values until nothing changes.
//!
//! [`FlowGraph`] says once how control and values move: between blocks, through regions, and into and out of calls.
//! An analysis then only has to give a [`Lattice`] of facts, and a *transfer function* for the other ops.
//!
//! | | forward | backward |
//! |---|---|---|
//! | sparse: a fact for each value | [`forward`] | [`backward`] |
//! | dense: a fact before and after each op | [`dense`] | [`dense`] |
//!
//! Facts start as "nothing has arrived", and only ever grow. When no transfer and no edge can add to them, they cover
//! every run, by induction on its steps. Each fact changes, and each op is visited, a bounded number of times, so the
//! cost is linear in the graph but for the logarithm of the worklist.

mod backward;
mod build;
mod constants;
mod dense;
mod forward;
mod graph;
mod groups;
mod lattice;
mod liveness;
mod numbering;
mod ranges;
mod worklist;

pub use backward::Demands;
pub(crate) use build::Mentions;
pub use constants::ConstantFact;
pub use dense::PointFacts;
pub use forward::Transfer;
pub use graph::{FlowGraph, ValueFacts};
pub use lattice::Lattice;
pub(crate) use liveness::{DeadValues, may_not_end};
