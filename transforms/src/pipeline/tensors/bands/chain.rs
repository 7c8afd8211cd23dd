//! Finds the ops that can be computed band by band together, and does so.

use std::collections::BTreeMap;

use foldhash::HashMap;
use irdl_dialects::arith::{ConstantOp, DivUIOp};
use irdl_dialects::linalg::{AnyStructured, IteratorType};
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::{CollapseShapeOp, ExpandShapeOp, ExtractSliceOp, InsertSliceOp, PadOp};
use irdl_ir::prelude::*;

use crate::pipeline::sizes::{Sizes, multiply, shape_of, size_of, sizes_of};
use crate::pipeline::tensors::graph::Graph;
use crate::pipeline::tensors::pads::UniformPad;
use crate::pipeline::tensors::structured::{empty_like, is_destination, is_empty, is_repeatable, new_empty};
use crate::pipeline::tensors::tiles::band;
use crate::pipeline::tensors::views::TransposedOp;
use crate::pipeline::tensors::{is_tensor, plain_type};

/// How many ops a chain may have, and how many steps it may span. They keep the cost linear.
const MOST_MEMBERS: usize = 16;
const MOST_STEPS: usize = 48;
/// Thinner bands would make slow kernels.
const LEAST_WIDTH: i64 = 4;

/// Ops whose results only the chain uses, but for the last one's.
pub(super) struct Chain {
    /// From the last op to the first.
    pub members: Vec<Member>,
    count: i64,
}

pub(super) struct Member {
    pub op: Op,
    pub step: usize,
    /// The dimension of the result that is cut.
    dimension: usize,
    /// That of each operand, unless each band reads all of it.
    cuts: List<Option<usize>>,
    /// Whether the chain may start here, since slices will do for all that it then takes from outside.
    pub is_start: bool,
}

/// How the members so far read a result.
struct Reads {
    /// The dimension that all of them cut.
    dimension: Option<usize>,
    count: usize,
}

impl Chain {
    /// The longest chain that computes the result of the step `last` in `count` bands along `dimension`.
    pub fn ending_at(ir: &Ir, graph: &Graph, last: usize, dimension: usize, count: i64) -> Option<Self> {
        let consumer = graph.steps[last].op.cast::<AnyStructured>(ir)?;
        let mut members = Vec::new();
        // The latest op comes first, so that all members that use its result are known by then.
        let mut pending = BTreeMap::from([(last, Reads { dimension: Some(dimension), count: 0 })]);
        // The values of which a slice would have to be copied.
        let mut needed: List<Value> = List::new();
        while let Some((step, reads)) = pending.pop_last()
            && members.len() < MOST_MEMBERS
            && last - step <= MOST_STEPS
        {
            let op = graph.steps[step].op;
            let is_own = op == *consumer || op.result_uses(ir).nth(reads.count).is_none();
            let can_join = is_own
                && !op.operands(ir).any(|operand| pads_an_input(ir, operand))
                && op.result_count(ir) == 1
                && !graph.steps[step].touches_exposed_tensor;
            let Some(dimension) = reads.dimension.filter(|_| can_join) else { continue };
            let Some(cuts) = cuts_of(ir, op, dimension, count) else { continue };
            needed.retain(|value| value.defining_op(ir) != Some(op));
            for (operand, &cut) in op.operand_uses(ir).zip(&cuts) {
                let value = operand.value(ir);
                if !is_tensor(ir, value) || is_empty(ir, value) {
                    continue;
                }
                if is_destination(ir, operand) || !op.is::<AnyStructured>(ir) {
                    needed.push(value);
                }
                if let Some(&producer) = value.defining_op(ir).and_then(|op| graph.positions.get(&op)) {
                    let reads = pending.entry(producer).or_insert(Reads { dimension: cut, count: 0 });
                    reads.dimension = reads.dimension.filter(|&it| Some(it) == cut);
                    reads.count += 1;
                }
            }
            members.push(Member { op, step, dimension, cuts, is_start: needed.is_empty() });
        }
        (!members.is_empty()).then_some(Self { members, count })
    }

    /// Replaces the last op with the bands. The other members are dead then.
    pub fn cut(&self, rw: &mut Rewriter<'_>) {
        let last = &self.members[0];
        let result = last.op.result_at(rw, 0);
        rw.position_before(last.op);
        let mut whole = empty_like(rw, result);
        for index in 0..self.count {
            let mut parts: HashMap<Value, Value> = HashMap::default();
            for member in self.members.iter().rev() {
                rw.set_location(member.op.location(rw));
                let mut operands: List<Value> = member.op.operands(rw).collect();
                for (operand, &cut) in operands.iter_mut().zip(&member.cuts) {
                    if let Some(cut) = cut {
                        *operand = parts
                            .get(operand)
                            .copied()
                            .unwrap_or_else(|| self.part_of(rw, *operand, cut, index));
                    }
                }
                let part = self.repeat(rw, member, operands);
                parts.insert(member.op.result_at(rw, 0), part);
            }
            let place = self.band_of(rw, result, last.dimension, index);
            whole = InsertSliceOp::create(rw, parts[&result], whole, &place).result(rw);
        }
        rw.replace_op(last.op, &[whole]);
    }

    fn band_of(&self, rw: &mut Rewriter<'_>, tensor: Value, cut: usize, index: i64) -> Slice {
        let size = size_of(rw, tensor, cut);
        let width = self.width_of(rw, size);
        let start = if index == 0 { 0.into() } else { multiply(rw, width, index.into()) };
        band(&sizes_of(rw, tensor), cut, start, width)
    }

    fn width_of(&self, rw: &mut Rewriter<'_>, size: Mixed) -> Mixed {
        match size {
            Mixed::Static(size) => (size / self.count).into(),
            Mixed::Dynamic(size) => {
                DivUIOp::builder(size, ConstantOp::index(rw, self.count)).build(rw).result(rw).into()
            }
        }
    }

    /// Creates a band of a tensor that no member computes.
    fn part_of(&self, rw: &mut Rewriter<'_>, tensor: Value, cut: usize, index: i64) -> Value {
        let slice = self.band_of(rw, tensor, cut, index);
        match plain_type(rw, tensor).filter(|_| is_empty(rw, tensor)) {
            Some(ty) => new_empty(rw, ty, &slice.sizes),
            None => ExtractSliceOp::create(rw, tensor, &slice, None).result(rw),
        }
    }

    fn repeat(&self, rw: &mut Rewriter<'_>, member: &Member, operands: List<Value>) -> Value {
        let op = member.op;
        let whole = plain_type(rw, op.result_at(rw, 0)).expect("`cuts_of` has looked at it");
        let mut shape = List::from(whole.shape(rw));
        if shape[member.dimension] != DYNAMIC {
            shape[member.dimension] /= self.count;
        }
        let ty = whole.with_shape(rw, &shape);
        if let Some(expand) = op.cast::<ExpandShapeOp>(rw) {
            let mut sizes = expand.mixed_output_shape(rw);
            sizes[member.dimension] = self.width_of(rw, sizes[member.dimension]);
            let (shape, sizes) = Mixed::split(&sizes);
            let builder = ExpandShapeOp::builder(operands[0], expand.reassociation(rw), &sizes, shape);
            return builder.build_as(rw, ty).result(rw);
        }
        let mut state = OpState::like(rw, op);
        state.result_types = [ty.into()].into();
        state.operands = operands;
        let repeated = rw.create(&state);
        if let Some(&region) = op.regions(rw).first() {
            rw.clone_blocks(region, repeated.regions(rw)[0], &mut Mapping::new());
        }
        repeated.result_at(rw, 0)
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
