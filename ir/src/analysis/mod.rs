//! Facts computed from the IR that the verifier and many passes need.

mod call_graph;
mod components;
mod dataflow;
mod dominance;
pub(crate) mod frontiers;
mod loops;
pub(crate) mod repeats;
mod sub_elements;

pub use call_graph::{CallComponent, CallGraph};
pub use dataflow::{ConstantFact, Demands, FlowGraph, Lattice, PointFacts, Transfer, ValueFacts};
pub(crate) use dataflow::{DeadValues, Mentions, may_not_end};
pub use dominance::Dominance;
pub use sub_elements::SubElement;
