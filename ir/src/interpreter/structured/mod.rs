//! Nests of loops that apply a payload to the elements of some operands.

mod program;
mod rows;

use program::Program;

use super::data::{Datum, Layout, View, check_sizes, element_count, for_each_index};
use super::{Executed, Machine};
use crate::{AffineExpr, AffineExprKind, AffineMap, Context, Diagnostic, List, Region, ensure};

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
            view.check_readable()?;
            if position >= nest.input_count {
                view.check_writable()?;
            }
        }
        let plan = self.planner.plan(self.ir, nest.payload);
        let walks = nest.operands.iter().map(|(view, map)| walk(self.ir, &nest.sizes, view, *map));
        match (walks.collect::<Option<Vec<_>>>(), Program::compile(self, nest, &plan)) {
            (Some(walks), Some(program)) => rows::run(self, nest, &walks, &program),
            _ => for_each_index(&nest.sizes, &mut |point| self.run_point(nest, point)),
        }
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
fn walk(cx: &Context, sizes: &[i64], view: &View, map: AffineMap) -> Option<Layout> {
    let zero = || Layout { offset: 0, sizes: sizes.into(), strides: sizes.iter().map(|_| 0).collect() };
    let mut bytes = zero();
    let mut first = List::new();
    let dimensions = view.shape().iter().zip(&view.layout().strides);
    for (&result, (&size, &stride)) in map.results(cx).iter().zip(dimensions) {
        let mut index = zero();
        add_terms(cx, result, 1, &mut index)?;
        Some(index.span()).filter(|span| span.start >= 0 && span.end <= size)?;
        first.push(index.offset);
        for ((total, step), _) in
            bytes.strides.iter_mut().zip(index.strides).zip(sizes).filter(|(_, size)| **size > 1)
        {
            *total =
                total.checked_add(step.checked_mul(stride)?.checked_mul(view.element().size() as i64)?)?;
        }
    }
    (first.len() == view.shape().len()).then(|| Layout { offset: view.start(&first), ..bytes })
}

fn add_terms(cx: &Context, expr: AffineExpr, factor: i64, sum: &mut Layout) -> Option<()> {
    let (total, term) = match expr.kind(cx) {
        AffineExprKind::Constant(constant) => (&mut sum.offset, constant.checked_mul(factor)?),
        AffineExprKind::Dim(position) => (sum.strides.get_mut(position)?, factor),
        AffineExprKind::Add(left, right) => {
            return add_terms(cx, left, factor, sum).and_then(|()| add_terms(cx, right, factor, sum));
        }
        AffineExprKind::Mul(left, right) => {
            return add_terms(cx, left, factor.checked_mul(right.as_constant(cx)?)?, sum);
        }
        _ => return None,
    };
    *total = total.checked_add(term)?;
    Some(())
}
