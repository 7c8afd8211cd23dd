//! Finds the ops that can be computed band by band together.

use irdl_dialects::linalg::{AnyStructured, IteratorType};
use irdl_dialects::tensor::{CollapseShapeOp, ExpandShapeOp, PadOp};
use irdl_ir::prelude::*;

use super::chain::{Chain, Member};
use crate::pipeline::sizes::{Sizes, shape_of};
use crate::pipeline::tensors::graph::Graph;
use crate::pipeline::tensors::pads::UniformPad;
use crate::pipeline::tensors::structured::{is_destination, is_empty, is_repeatable};
use crate::pipeline::tensors::views::TransposedOp;
use crate::pipeline::tensors::{is_tensor, plain_type};

/// How many ops a chain may have, and how many steps it may span. They keep the cost linear.
const MOST_MEMBERS: usize = 16;
pub(super) const MOST_STEPS: usize = 48;
/// Thinner bands would make slow kernels.
const LEAST_WIDTH: i64 = 4;

/// How the members so far read a result.
struct Reads {
    /// The dimension that all of them cut.
    dimension: Option<usize>,
    count: usize,
}

/// How an op joins a chain in which its result is cut along some dimension.
struct Joint {
    cuts: List<Option<usize>>,
    /// How often its result is used.
    use_count: usize,
    inputs: List<Input>,
}

/// An operand that is a tensor with contents.
struct Input {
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
    /// For each step, how it joins each cut that has been tried.
    joints: Vec<Vec<(Cut, Option<Joint>)>>,
}

/// A dimension, and the number of bands along it.
type Cut = (usize, i64);

impl<'a> ChainFinder<'a> {
    pub fn new(ir: &'a Ir, graph: &'a Graph) -> Self {
        Self { ir, graph, joints: graph.steps.iter().map(|_| Vec::new()).collect() }
    }

    /// The longest chain that computes the result of the step `last` in `count` bands along `dimension`.
    pub fn ending_at(&mut self, last: usize, dimension: usize, count: i64) -> Option<Chain> {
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
            let Some(joint) = self.joint(step, dimension, count) else { continue };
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
            members.push(Member {
                op,
                step,
                dimension,
                cuts: joint.cuts.clone(),
                is_start: needed.is_empty(),
            });
        }
        (!members.is_empty()).then_some(Chain { members, count })
    }

    /// Gives back the memory for the steps that no chain which ends at `last` or later can reach.
    pub fn forget_before(&mut self, last: usize) {
        if let Some(passed) = last.checked_sub(MOST_STEPS + 1) {
            self.joints[passed] = Vec::new();
        }
    }

    fn joint(&mut self, step: usize, dimension: usize, count: i64) -> Option<&Joint> {
        let known = &mut self.joints[step];
        let position = known.iter().position(|(key, _)| *key == (dimension, count)).unwrap_or_else(|| {
            known.push(((dimension, count), Joint::of(self.ir, self.graph, step, dimension, count)));
            known.len() - 1
        });
        known[position].1.as_ref()
    }
}

impl Joint {
    fn of(ir: &Ir, graph: &Graph, step: usize, dimension: usize, count: i64) -> Option<Self> {
        let op = graph.steps[step].op;
        if op.result_count(ir) != 1
            || graph.steps[step].touches_exposed_tensor
            || op.operands(ir).any(|operand| pads_an_input(ir, operand))
        {
            return None;
        }
        let cuts = cuts_of(ir, op, dimension, count)?;
        let mut inputs = List::new();
        for (operand, &cut) in op.operand_uses(ir).zip(&cuts) {
            let value = operand.value(ir);
            if is_tensor(ir, value) && !is_empty(ir, value) {
                let producer = value.defining_op(ir).and_then(|op| graph.positions.get(&op).copied());
                let needs_copy = is_destination(ir, operand) || !op.is::<AnyStructured>(ir);
                inputs.push(Input { cut, producer, needs_copy });
            }
        }
        Some(Self { cuts, use_count: op.result_uses(ir).count(), inputs })
    }
}

/// An op that is left whole can read such an input [where it is](crate::pipeline::tensors::borders).
fn pads_an_input(ir: &Ir, value: Value) -> bool {
    value.defined_by::<PadOp>(ir).is_some_and(|pad| pad.source(ir).defining_op(ir).is_none())
}

/// For each operand of `op`, the dimension whose bands give the bands of its result along `dimension`.
fn cuts_of(ir: &Ir, op: Op, dimension: usize, count: i64) -> Option<List<Option<usize>>> {
    let can_be_cut = |tensor: Value, dimension: usize| {
        let Some(ty) = plain_type(ir, tensor) else { return false };
        match ty.shape(ir)[dimension] {
            // Such as the rows of all sequences of a batch.
            DYNAMIC => Sizes::default().shape(ir, tensor)[dimension].divided_by(count.into()).is_some(),
            size => size >= count * LEAST_WIDTH && size % count == 0,
        }
    };
    let result = op.result_at(ir, 0);
    if !can_be_cut(result, dimension) {
        return None;
    }
    let cuts: List<Option<usize>> = match op.cast::<AnyStructured>(ir) {
        Some(structured) => cuts_of_structured(ir, structured, dimension)?,
        None => {
            let (source, cut) = cut_of_source(ir, op, dimension)?;
            op.operands(ir).map(|operand| (operand == source).then_some(cut)).collect()
        }
    };
    op.operands(ir)
        .zip(&cuts)
        .all(|(operand, cut)| cut.is_none_or(|cut| can_be_cut(operand, cut)))
        .then_some(cuts)
}

fn cuts_of_structured(ir: &Ir, op: AnyStructured, dimension: usize) -> Option<List<Option<usize>>> {
    let maps = op.indexing_maps(ir);
    let position = maps.last()?.results(ir)[dimension].as_dim(ir)?;
    if op.iterator_types(ir)[position] != IteratorType::Parallel || !is_repeatable(ir, op) {
        return None;
    }
    let cut = |map: &AffineMap| {
        let mut users = map.results(ir).iter().enumerate().filter(|(_, index)| index.uses_dim(ir, position));
        match (users.next(), users.next()) {
            (None, _) => Some(None),
            (Some((dimension, index)), None) if index.as_dim(ir).is_some() => Some(Some(dimension)),
            _ => None,
        }
    };
    maps.iter().map(cut).collect()
}

/// The same for a view or a pad. Of the dimensions that a reshape joins, only the outermost has contiguous bands.
fn cut_of_source(ir: &Ir, op: Op, dimension: usize) -> Option<(Value, usize)> {
    let outermost = |expanded: Value, group: &[i64]| {
        group.iter().map(|&it| it as usize).find(|&it| shape_of(ir, expanded)[it] != 1)
    };
    if let Some(expand) = op.cast::<ExpandShapeOp>(ir) {
        let groups = expand.reassociation(ir);
        let cut = groups.iter().position(|group| outermost(expand.result(ir), group) == Some(dimension))?;
        Some((expand.src(ir), cut))
    } else if let Some(collapse) = op.cast::<CollapseShapeOp>(ir) {
        Some((collapse.src(ir), outermost(collapse.src(ir), &collapse.reassociation(ir)[dimension])?))
    } else if let Some(transposed) = op.cast::<TransposedOp>(ir) {
        Some((transposed.source(ir), transposed.permutation(ir).results(ir)[dimension].as_dim(ir)?))
    } else {
        let pad = UniformPad::of(ir, op.cast(ir)?)?;
        (pad.borders[dimension] == [0, 0]).then_some((pad.source, dimension))
    }
}
