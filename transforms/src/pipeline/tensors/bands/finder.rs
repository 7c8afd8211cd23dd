//! Finds the ops that can be computed band by band together.

use irdl_dialects::linalg::AnyStructured;
use irdl_dialects::tensor::PadOp;
use irdl_ir::prelude::*;

use super::chain::{Chain, Member};
use super::cuts::Cuts;
use super::division::Division;
use crate::pipeline::sizes::Sizes;
use crate::pipeline::tensors::graph::Graph;
use crate::pipeline::tensors::is_tensor;
use crate::pipeline::tensors::structured::{is_destination, is_empty};

/// How many ops a chain may have, and how many steps it may span. They keep the cost linear.
const MOST_MEMBERS: usize = 16;
pub(super) const MOST_STEPS: usize = 48;

/// How the members so far read a result.
struct Reads {
    /// The dimension that all of them cut.
    dimension: Option<usize>,
    count: usize,
}

/// How an op joins a chain in which its result is cut along some dimension.
struct Joint {
    cuts: Cuts,
    /// How often its result is used.
    use_count: usize,
    inputs: List<Input>,
}

/// An operand that is a tensor with contents.
struct Input {
    /// The dimension that is cut.
    cut: Option<usize>,
    /// The step that makes it.
    producer: Option<usize>,
    /// Whether a slice of it would have to be copied.
    needs_copy: bool,
}

/// Finds chains in one graph. An op is in many of them, so how it joins is worked out once.
pub(super) struct ChainFinder<'a> {
    ir: &'a Ir,
    graph: &'a Graph,
    sizes: Sizes,
    /// For each step, how it joins in each way that has been tried.
    joints: Vec<Vec<(Way, Option<Joint>)>>,
}

/// A dimension, and how it is divided.
pub(super) type Way = (usize, Division);

impl<'a> ChainFinder<'a> {
    pub fn new(ir: &'a Ir, graph: &'a Graph, sizes: Sizes) -> Self {
        Self { ir, graph, sizes, joints: graph.steps.iter().map(|_| Vec::new()).collect() }
    }

    /// The longest chain that computes the result of the step `last` in bands along `dimension`.
    pub fn ending_at(&mut self, last: usize, dimension: usize, division: Division) -> Option<Chain> {
        let graph = self.graph;
        if !graph.steps[last].op.is::<AnyStructured>(self.ir) {
            return None;
        }
        let mut members = Vec::with_capacity(MOST_MEMBERS);
        // Sorted by step. The latest op is taken first, so that all members that use its result are known by then.
        let mut pending = vec![(last, Reads { dimension: Some(dimension), count: 0 })];
        // The makers of the values of which a slice would have to be copied.
        let mut needed: List<Option<usize>> = List::new();
        while let Some((step, reads)) = pending.pop()
            && members.len() < MOST_MEMBERS
            && last - step <= MOST_STEPS
        {
            let Some(dimension) = reads.dimension else { continue };
            let Some(joint) = self.joint(step, dimension, division) else { continue };
            if step != last && joint.use_count > reads.count {
                continue;
            }
            needed.retain(|&producer| producer != Some(step));
            for &Input { cut, producer, needs_copy } in &joint.inputs {
                if needs_copy {
                    needed.push(producer);
                }
                let Some(producer) = producer else { continue };
                let place = pending.partition_point(|&(step, _)| step < producer);
                if pending.get(place).is_none_or(|&(step, _)| step != producer) {
                    pending.insert(place, (producer, Reads { dimension: cut, count: 0 }));
                }
                let reads = &mut pending[place].1;
                reads.dimension = reads.dimension.filter(|&it| Some(it) == cut);
                reads.count += 1;
            }
            let op = graph.steps[step].op;
            members.push(Member { op, step, cuts: joint.cuts.clone(), is_start: needed.is_empty() });
        }
        (!members.is_empty()).then_some(Chain { members, division })
    }

    /// Gives back the memory for the steps that no chain which ends at `last` or later can reach.
    pub fn forget_before(&mut self, last: usize) {
        if let Some(passed) = last.checked_sub(MOST_STEPS + 1) {
            self.joints[passed] = Vec::new();
        }
    }

    fn joint(&mut self, step: usize, dimension: usize, division: Division) -> Option<&Joint> {
        let known = &mut self.joints[step];
        let position = known.iter().position(|(key, _)| *key == (dimension, division)).unwrap_or_else(|| {
            let joint = Joint::of(self.ir, self.graph, &mut self.sizes, step, (dimension, division));
            known.push(((dimension, division), joint));
            known.len() - 1
        });
        known[position].1.as_ref()
    }
}

impl Joint {
    fn of(
        ir: &Ir,
        graph: &Graph,
        sizes: &mut Sizes,
        step: usize,
        (dimension, division): Way,
    ) -> Option<Self> {
        let op = graph.steps[step].op;
        if op.result_count(ir) != 1
            || graph.steps[step].touches_exposed_tensor
            || op.operands(ir).any(|operand| pads_an_input(ir, operand))
        {
            return None;
        }
        let cuts = Cuts::of(ir, sizes, op, dimension, division)?;
        let mut inputs = List::new();
        for (operand, &cut) in op.operand_uses(ir).zip(&cuts.operands) {
            let value = operand.value(ir);
            if is_tensor(ir, value) && !is_empty(ir, value) {
                let producer = value.defining_op(ir).and_then(|op| graph.positions.get(&op).copied());
                let needs_copy = is_destination(ir, operand) || !op.is::<AnyStructured>(ir);
                inputs.push(Input { cut: cut.map(|cut| cut.dimension), producer, needs_copy });
            }
        }
        Some(Self { cuts, use_count: op.result_uses(ir).count(), inputs })
    }
}

/// An op that is left whole can read such an input [where it is](crate::pipeline::tensors::borders).
fn pads_an_input(ir: &Ir, value: Value) -> bool {
    value.defined_by::<PadOp>(ir).is_some_and(|pad| pad.source(ir).defining_op(ir).is_none())
}
