//! The parallel loop with reductions.

use irdl_ir::prelude::*;

use super::canonicalize::counted;
use crate::control_flow::{self, flow};

/// Runs its body for each point of a grid, in any order or at once, and reduces what the runs give.
///
/// `%sum = scf.parallel (%i) = (%low) to (%high) step (%one) init (%zero) -> f32 { ... }`
#[irdl_op(
    name = "scf.parallel",
    canonicalize(counted::drop_trivial_parallel_dimensions, counted::merge_nested_parallel),
    traits(RecursiveEffects, AllocationScope),
    implements(RegionBranch, LoopLike, InferRanges),
    format(
        " " "(" $induction_variables ")" "=" "(" $lower_bound ")" "to" " " "(" $upper_bound ")" "step" " " "(" $step ")"
        ("init" " " "(" $init_vals^ ")")? ("->" result-types($results)^)? $region attr-dict
    ),
    verify,
    require(count(step) >= 1, count(self.terminator().reductions()) as reductions == count(results))
)]
pub struct ParallelOp {
    /// Where each dimension starts.
    #[irdl(per = step)]
    lower_bound: Vec<Operand<Index>>,
    /// What each dimension stays below.
    #[irdl(per = step)]
    upper_bound: Vec<Operand<Index>>,
    /// The positive distance between the points of each dimension.
    step: Vec<Operand<Index>>,
    /// What each reduction starts from.
    init_vals: Vec<Operand<AnyType>>,
    /// The outcome of each reduction.
    #[irdl(like = init_vals)]
    results: Vec<Res<AnyType>>,
    /// The body.
    #[irdl(block = body_block, terminator = terminator, print_terminator)]
    region: Region<BlockEndingWith<ReduceOp>, ImplicitTerminator<ReduceOp>>,
    /// The coordinates of the point.
    #[irdl(per = step)]
    induction_variables: Vec<Arg<Index>>,
}

impl ParallelOp {
    /// Creates a loop without reductions. `body` gets the induction variables.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        lower_bounds: &[Value],
        upper_bounds: &[Value],
        steps: &[Value],
        body: impl FnOnce(&mut Rewriter<'_>, &[Value]),
    ) -> Self {
        let op = Self::builder(lower_bounds, upper_bounds, steps, &[]).build_as(rewriter, &[]);
        rewriter.build_block(
            op.region(rewriter),
            &control_flow::body_types(steps.len(), &[]),
            |rewriter, variables| {
                body(rewriter, variables);
                ReduceOp::builder(&[], 0).build(rewriter)
            },
        );
        op
    }

    fn verify(self, ir: &Ir) -> Verified {
        for step in self.step(ir).iter().filter_map(|step| step.constant_integer(ir)) {
            ensure!(step > 0, "needs positive steps, but has {step}");
        }
        Ok(())
    }
}

impl RegionBranch for ParallelOp {
    /// The values that flow to a result are combined on the way, by the regions of the terminator.
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        flow::reducing(ir, self.region(ir), self.init_vals_uses(ir), self.terminator(ir).values_uses(ir))
    }

    fn is_parallel(self, _: &Ir) -> bool {
        true
    }
}

/// Ends the body of an `scf.parallel`, and says how one run's values are combined with the others'.
#[irdl_op(name = "scf.reduce", traits(RecursiveEffects, Terminator, HasParent<ParallelOp>, YieldsParentResults),
    implements(RegionBranch), verify_regions,
    format(("(" $values^ ":" type($values) ")" $reductions):(" ")? attr-dict))]
pub struct ReduceOp {
    /// This run's part of each result.
    values: Vec<Operand<AnyType>>,
    /// For each value, an associative and commutative function of two such values.
    #[irdl(per = values)]
    reductions: Vec<Region<SingleBlock>>,
}

impl ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Verified {
        for (ty, region) in self.operand_types(ir).zip(self.reductions(ir)) {
            let taken = region.argument_types(ir);
            ensure!(
                taken == [ty, ty],
                "needs a region that takes two {}, but it takes {}",
                ty.display(ir),
                display_types(ir, &taken)
            );
            let ends_well = BlockEndingWith::<ReduceReturnOp>::verify(region, ir);
            ensure!(ends_well, "needs regions that end with 'scf.reduce.return'");
        }
        Ok(())
    }
}

impl RegionBranch for ReduceOp {
    /// Each region runs in turn. Since the order is free, a value may arrive as either argument.
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let mut flows = Vec::new();
        let mut from = None;
        for (value, region) in self.values_uses(ir).zip(self.reductions(ir)) {
            let enter =
                |argument| Flow { from, to: Some(region), sources: value.into(), targets: [argument].into() };
            flows.extend(region.arguments(ir).into_iter().map(enter));
            from = Some(region);
        }
        flows.push(flow::control(*self, from, None));
        flows
    }

    /// An argument may also be what was combined before.
    fn carries_values_unchanged(self, _: &Ir) -> bool {
        false
    }
}

/// Ends a region of an `scf.reduce`.
#[irdl_op(name = "scf.reduce.return", traits(Pure, Terminator, HasParent<ReduceOp>),
    require(result == self.combined_type()?),
    format($result attr-dict ":" type($result)))]
pub struct ReduceReturnOp {
    /// The combination of the region's arguments.
    result: Operand<AnyType>,
}

impl ReduceReturnOp {
    /// What the region that it ends takes two of.
    fn combined_type(self, ir: &Ir) -> Option<Type> {
        Some(self.block(ir)?.arguments(ir).next()?.ty(ir))
    }
}
