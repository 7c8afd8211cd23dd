//! The counted loop.

use irdl_ir::prelude::*;

use super::YieldOp;
use super::canonicalize::{carried, counted};
use crate::control_flow::{flow, induction};
use crate::support::types_of;

/// Runs its body for each step from a lower bound up to, but not including, an upper bound.
///
/// `%sum = scf.for %i = %low to %high step %one iter_args(%partial = %zero) -> (f32) { ... }`
#[irdl_op(
    name = "scf.for",
    canonicalize(
        counted::inline_trivial_for,
        carried::forward_invariant,
        carried::merge_duplicates,
        carried::remove_unused
    ),
    traits(RecursiveEffects, AllocationScope),
    implements(RegionBranch, LoopLike, Speculatable, InferRanges),
    format(
        ("unsigned" $unsigned_cmp^)? $induction_variable "=" $lower_bound "to" $upper_bound "step" $step
        ("iter_args" "(" $iteration_arguments = $init_args^ ")" "->" enclosed-types($results))?
        // MLIR prints two spaces here, and users' FileCheck lines may be strict about them.
        (" " " " ":" type($lower_bound)^)? $region attr-dict
    )
)]
pub struct ForOp<T: SignlessIntegerOrIndex> {
    /// The first value of the induction variable.
    #[irdl(implied_type = Type::INDEX)]
    lower_bound: Operand<T>,
    /// The loop ends when the induction variable reaches this.
    upper_bound: Operand<T>,
    /// What each iteration adds to the induction variable. It must be positive.
    step: Operand<T>,
    /// What the first iteration starts from.
    init_args: Vec<Operand<AnyType>>,
    /// Compares the induction variable with the bound as unsigned numbers.
    #[irdl(name = "unsignedCmp")]
    unsigned_cmp: Flag,
    /// What the last iteration yields, or `init_args` if there is none.
    #[irdl(like = init_args)]
    results: Vec<Res<AnyType>>,
    /// The body.
    #[irdl(block = body_block, terminator = terminator)]
    region: Region<SingleBlock, ImplicitTerminator<YieldOp>>,
    /// The loop's counter.
    induction_variable: Arg<T>,
    /// The carried values.
    #[irdl(like = init_args)]
    iteration_arguments: Vec<Arg<AnyType>>,
}

impl ForOp {
    /// Creates a loop. `body` gets the induction variable and the carried values, and returns the next ones.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        lower_bound: Value,
        upper_bound: Value,
        step: Value,
        inits: &[Value],
        body: impl FnOnce(&mut Rewriter<'_>, Value, &[Value]) -> List<Value>,
    ) -> Self {
        let mut types = types_of(rewriter, inits);
        let op = Self::builder(lower_bound, upper_bound, step, inits).build_as(rewriter, &types);
        types.insert(0, lower_bound.ty(rewriter));
        YieldOp::build_block(rewriter, op.region(rewriter), &types, |rewriter, arguments| {
            body(rewriter, arguments[0], &arguments[1..])
        });
        op
    }
}

impl RegionBranch for ForOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let yielded = self.terminator(ir).results_uses(ir);
        flow::sequential(ir, self.region(ir), self.init_args_uses(ir), self.iteration_arguments(ir), yielded)
    }

    fn repeats(self, _: &Ir, _: Region) -> bool {
        true
    }

    fn known_flow(self, ir: &Ir, from: Option<Region>) -> Option<FlowTarget> {
        induction::known_flow(self.trip_count(ir), self.region(ir), from)
    }
}
