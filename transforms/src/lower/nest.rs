//! Building nests of `scf.for` loops, from the outside in and without recursion.

use irdl_dialects::scf::{ForOp, YieldOp};
use irdl_ir::prelude::*;

/// The values that one loop counts through.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub lower: Value,
    pub upper: Value,
    pub step: Value,
}

impl Bounds {
    /// The bounds of each dimension of a grid.
    pub fn of_grid(lower: &[Value], upper: &[Value], steps: &[Value]) -> List<Self> {
        (0..steps.len()).map(|at| Self { lower: lower[at], upper: upper[at], step: steps[at] }).collect()
    }
}

/// Loops inside one another, through all of which the same values are carried.
pub(super) struct Nest {
    /// The induction variables, from the outermost.
    pub variables: List<Value>,
    /// The carried values, as the innermost body gets them.
    pub carried: List<Value>,
    outermost: Option<ForOp>,
    innermost_yield: Option<YieldOp>,
}

impl Nest {
    /// Creates the loops, and makes new ops go into the innermost body.
    pub fn open(rewriter: &mut Rewriter<'_>, all_bounds: &[Bounds], inits: &[Value]) -> Self {
        let mut nest =
            Self { variables: List::new(), carried: inits.into(), outermost: None, innermost_yield: None };
        for &Bounds { lower, upper, step } in all_bounds {
            let inner = ForOp::create(rewriter, lower, upper, step, &nest.carried, |_, _, same| same.into());
            if let Some(outer_yield) = nest.innermost_yield {
                rewriter.set_operands(outer_yield, &inner.results(rewriter));
            }
            let inner_yield = inner.terminator(rewriter);
            rewriter.set_insertion_point(InsertionPoint::Before(*inner_yield));
            nest.variables.push(inner.induction_variable(rewriter));
            nest.carried = inner.iteration_arguments(rewriter);
            nest.outermost.get_or_insert(inner);
            nest.innermost_yield = Some(inner_yield);
        }
        nest
    }

    /// Makes the innermost body yield `next`, and returns the results of the whole nest.
    pub fn close(self, rewriter: &mut Rewriter<'_>, next: &[Value]) -> List<Value> {
        let Some((outermost, innermost_yield)) = self.outermost.zip(self.innermost_yield) else {
            return next.into();
        };
        rewriter.set_operands(innermost_yield, next);
        outermost.results(rewriter)
    }
}
