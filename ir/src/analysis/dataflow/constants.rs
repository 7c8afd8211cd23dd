//! Constant propagation, whose transfer function is each op's `fold`.

use super::forward::Transfer;
use super::graph::{FlowGraph, ValueFacts};
use super::lattice::Lattice;
use crate::context::{Attribute, Context, Type};
use crate::definition::Folded;
use crate::storage::{Ir, Op};

/// Whether a value is the same in every run.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ConstantFact {
    /// It is always this constant, for which this dialect can make an op.
    Always(Attribute, &'static str),
    /// It may vary.
    Unknown,
}

impl Lattice for ConstantFact {
    fn unknown() -> Self {
        Self::Unknown
    }

    fn join(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Always(own, _), Self::Always(other, _)) if own == other => *self,
            _ => Self::Unknown,
        }
    }

    fn to_constant(&self, _: &Context, _: Type) -> Option<Attribute> {
        if let Self::Always(constant, _) = *self { Some(constant) } else { None }
    }
}

impl FlowGraph {
    /// Finds the values that are the same in every run.
    pub fn constants(&self, ir: &Ir) -> ValueFacts<'_, ConstantFact> {
        self.sparse_forward(ir, |op, facts| fold(op, ir, facts))
    }

    /// Leaves out the code that constant propagation shows never to run, so that other analyses skip it.
    #[must_use]
    pub fn without_dead_code(mut self, ir: &Ir) -> Self {
        self.prune(ir, |op, facts| fold(op, ir, facts));
        self
    }
}

fn fold(op: Op, ir: &Ir, facts: &mut Transfer<'_, ConstantFact>) {
    // What such an op gives would mean something else where the value arrives.
    if op.enclosing_dependency(ir).is_some() {
        return;
    }
    let folded = op.folded(ir);
    for (result, &folded) in op.result_values(ir).zip(folded.as_deref().unwrap_or_default()) {
        let fact = match folded {
            Folded::Constant(constant) => ConstantFact::Always(constant, op.definition(ir).dialect()),
            Folded::Value(value) => facts.get(value),
        };
        facts.set(result, fact);
    }
}
