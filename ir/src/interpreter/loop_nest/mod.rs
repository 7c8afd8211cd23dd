//! Nests of loops that apply a payload to the elements of some operands.
//!
//! Any nest can run point by point. Most run much faster: if the payload only computes and each operand's map is
//! linear, the payload is compiled to a [`Program`], which [`rows`] runs on many points at once.

mod program;
mod rows;

use program::Program;

use super::data::{Access, Datum, Layout, View, check_sizes, element_count, for_each_index};
use super::{Executed, Machine};
use crate::context::{AffineExpr, AffineExprKind, AffineMap, Context, Diagnostic, ensure};
use crate::storage::Region;
use crate::support::{List, brief_debug};

/// What a structured op does: at each point of some loops, it reads an element of each operand, runs the
/// payload on them, and writes what that yields to the outputs.
///
/// The result is always that of running the loops in order, the first one outermost.
#[non_exhaustive]
pub struct LoopNest {
    /// The number of iterations of each loop.
    pub sizes: List<i64>,
    /// The inputs and then the outputs, each with the map from a point to the indices of its element.
    pub operands: Vec<(View, AffineMap)>,
    /// How many of the operands are inputs.
    pub input_count: usize,
    /// It has an argument for each input and perhaps for each output, and yields a value for each output.
    pub payload: Region,
}

brief_debug!(LoopNest { sizes, input_count, payload });

impl LoopNest {
    /// A nest with these fields.
    pub fn new(
        sizes: List<i64>,
        operands: Vec<(View, AffineMap)>,
        input_count: usize,
        payload: Region,
    ) -> Self {
        Self { sizes, operands, input_count, payload }
    }
}

impl Machine<'_> {
    /// Runs a nest of loops.
    pub fn run_loop_nest(&mut self, nest: &LoopNest) -> Executed {
        check_sizes(&nest.sizes)?;
        if element_count(&nest.sizes) == 0 {
            return Ok(());
        }
        for (position, (view, _)) in nest.operands.iter().enumerate() {
            view.check_all(if position < nest.input_count { Access::Read } else { Access::Write })?;
        }
        let ir = self.ir;
        let plan = self.planner.plan(ir, nest.payload);
        let patterns = nest.operands.iter().map(|(view, map)| access_pattern(ir, &nest.sizes, view, *map));
        if let Some(patterns) = patterns.collect::<Option<Vec<_>>>()
            && let Some(program) = Program::compile(self, nest, &plan)
        {
            return rows::run(self, nest, &patterns, &program);
        }
        for_each_index(&nest.sizes, &mut |point| self.run_point(nest, point))
    }

    fn run_point(&mut self, nest: &LoopNest, point: &[i64]) -> Executed {
        let mut places = List::new();
        let mut elements = List::<Datum>::new();
        for (view, map) in &nest.operands {
            let indices = map.evaluate(self.ir, point, &[]);
            let indices = indices
                .ok_or_else(|| Diagnostic::error(format!("has a map without a value at {point:?}")))?;
            elements.push(self.load(view, &indices)?);
            places.push((view, indices));
        }
        let yielded = self.run_region_at(point, nest.payload, elements)?;
        ensure!(yielded.len() + nest.input_count == places.len(), "must yield one value for each output");
        let mut stores = places.into_iter().skip(nest.input_count).zip(yielded);
        stores.try_for_each(|((view, indices), datum)| self.store(view, &indices, datum))
    }
}

/// The byte of an operand at each point, as a layout over the loops. There is none if the map is not linear,
/// or leaves the operand; running point by point then finds the first index that does.
fn access_pattern(cx: &Context, loop_sizes: &[i64], view: &View, map: AffineMap) -> Option<Layout> {
    if view.footprint().rows.is_some() {
        return None;
    }
    let zero =
        Layout { offset: 0, sizes: loop_sizes.into(), strides: loop_sizes.iter().map(|_| 0).collect() };
    let mut pattern = zero.clone();
    let mut first_indices = List::new();
    let dimensions = view.shape().iter().zip(&view.layout().strides);
    for (&result, (&size, &stride)) in map.results(cx).iter().zip(dimensions) {
        // A linear index is a layout too: a constant, and a step for each loop.
        let mut index = zero.clone();
        add_terms(cx, result, 1, &mut index)?;
        let reached = index.span();
        if reached.start < 0 || reached.end > size {
            return None;
        }
        first_indices.push(index.offset);
        for at in (0..loop_sizes.len()).filter(|&at| loop_sizes[at] > 1) {
            let bytes = index.strides[at].checked_mul(stride)?.checked_mul(view.footprint().stride as i64)?;
            pattern.strides[at] = pattern.strides[at].checked_add(bytes)?;
        }
    }
    if first_indices.len() != view.shape().len() {
        return None;
    }
    pattern.offset = view.start(&first_indices);
    Some(pattern)
}

/// Adds `factor` times `expr` to `sum`, if `expr` is linear and nothing overflows.
fn add_terms(cx: &Context, expr: AffineExpr, factor: i64, sum: &mut Layout) -> Option<()> {
    let (total, term) = match expr.kind(cx) {
        AffineExprKind::Constant(constant) => (&mut sum.offset, constant.checked_mul(factor)?),
        AffineExprKind::Dim(position) => (sum.strides.get_mut(position)?, factor),
        AffineExprKind::Add(left, right) => {
            add_terms(cx, left, factor, sum)?;
            return add_terms(cx, right, factor, sum);
        }
        AffineExprKind::Mul(left, right) => {
            return add_terms(cx, left, factor.checked_mul(right.as_constant(cx)?)?, sum);
        }
        _ => return None,
    };
    *total = total.checked_add(term)?;
    Some(())
}
