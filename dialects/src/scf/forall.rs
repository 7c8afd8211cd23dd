//! The parallel loop whose iterations each fill a part of shared tensors.

use irdl_ir::OpaqueAttr;
use irdl_ir::prelude::*;

use super::canonicalize::foralls;
use crate::control_flow::{self, flow};
use crate::support::types_of;

/// Runs its body for each point of a grid, in any order or at once. Each run puts its part into shared tensors.
///
/// `%filled = scf.forall (%i) in (4) shared_outs(%shared = %empty) -> (tensor<4xf32>) { ... }`
#[irdl_op(
    name = "scf.forall",
    canonicalize(
        foralls::fold_constant_bounds,
        foralls::remove_idle_outputs,
        foralls::drop_trivial_dimensions
    ),
    traits(RecursiveEffects, AllocationScope),
    implements(RegionBranch, LoopLike, InferRanges),
    format(
        " " "(" $induction_variables ")"
        ("in" " " "(" $upper_bounds ")"):
        ("=" "(" $lower_bounds^ ")" "to" " " "(" $upper_bounds ")" "step" " " "(" $steps ")")?
        ("shared_outs" "(" $shared_arguments = $outputs^ ")" "->" enclosed-types($results))? $region attr-dict
    ),
    verify,
    require(one_of(count(mapping?) as mapped_dimensions, [0, self.rank(), self.rank() + 1]))
)]
pub struct ForallOp {
    /// Where each dimension starts.
    #[irdl(values = dynamic_lower_bound, numbers = static_lower_bound, name = "staticLowerBound")]
    #[irdl(per = upper_bounds, implied = 0)]
    lower_bounds: Vec<Mixed>,
    /// What each dimension stays below.
    #[irdl(values = dynamic_upper_bound, numbers = static_upper_bound, name = "staticUpperBound")]
    upper_bounds: Vec<Mixed>,
    /// The positive distance between the points of each dimension.
    #[irdl(values = dynamic_step, numbers = static_step, name = "staticStep")]
    #[irdl(per = upper_bounds, implied = 1)]
    steps: Vec<Mixed>,
    /// What the shared tensors hold at first.
    #[irdl(destination)]
    outputs: Vec<Operand<AnyRankedTensor>>,
    /// The processors that each dimension is spread over, as attributes of a device's dialect.
    mapping: Option<Prop<Vec<AnyAttr>>>,
    /// The shared tensors, once all parts are in.
    #[irdl(like = outputs)]
    results: Vec<Res<AnyType>>,
    /// The body.
    #[irdl(block = body_block, terminator = terminator)]
    region: Region<SingleBlock, ImplicitTerminator<InParallelOp>>,
    /// The coordinates of the point.
    #[irdl(per = upper_bounds)]
    induction_variables: Vec<Arg<Index>>,
    /// The shared tensors.
    #[irdl(like = outputs)]
    shared_arguments: Vec<Arg<AnyType>>,
}

impl ForallOp {
    /// Creates a loop whose region has no block yet.
    pub fn create_empty(
        rewriter: &mut Rewriter<'_>,
        lower_bounds: &[Mixed],
        upper_bounds: &[Mixed],
        steps: &[Mixed],
        outputs: &[Value],
    ) -> Self {
        let types = types_of(rewriter, outputs);
        Self::mixed_builder(lower_bounds, upper_bounds, steps, outputs).build_as(rewriter, &types)
    }

    /// Creates a loop. `body` gets the induction variables, the shared tensors, and the place in the terminator
    /// where the ops that update those go.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        lower_bounds: &[Mixed],
        upper_bounds: &[Mixed],
        steps: &[Mixed],
        outputs: &[Value],
        body: impl FnOnce(&mut Rewriter<'_>, &[Value], &[Value], InsertionPoint),
    ) -> Self {
        let op = Self::create_empty(rewriter, lower_bounds, upper_bounds, steps, outputs);
        let types = control_flow::body_types(steps.len(), &types_of(rewriter, outputs));
        rewriter.build_block(op.region(rewriter), &types, |rewriter, arguments| {
            let terminator = InParallelOp::builder().build(rewriter);
            let updates = rewriter.create_block(terminator.region(rewriter), &[]);
            let (variables, shared) = arguments.split_at(steps.len());
            rewriter.position_before(terminator);
            body(rewriter, variables, shared, InsertionPoint::End(updates));
        });
        op
    }

    /// The number of dimensions.
    pub fn rank(self, ir: &Ir) -> usize {
        self.static_lower_bound(ir).len()
    }

    /// Whether every dimension is known to start at 0 and step by 1.
    pub fn is_normalized(self, ir: &Ir) -> bool {
        self.lower_bounds(ir).iter().all(|bound| bound.constant(ir) == Some(0))
            && self.steps(ir).iter().all(|step| step.constant(ir) == Some(1))
    }

    /// Only the device's dialect could tell a dimension's processor from the one mask that may come with them.
    fn verify(self, ir: &Ir) -> Verified {
        let mapping = self.mapping(ir).unwrap_or_default();
        let is_builtin = |entry: &&Attribute| !entry.is::<OpaqueAttr>(ir) && entry.definition(ir).is_none();
        if let Some(entry) = mapping.iter().find(is_builtin) {
            bail!("needs attributes of a device's dialect in its mapping, but has {}", entry.display(ir));
        }
        Ok(())
    }
}

impl RegionBranch for ForallOp {
    /// No value leaves the body: an output flows to its result, and the terminator updates it on the way.
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let body = Some(self.region(ir));
        let outputs = self.outputs_uses(ir);
        vec![
            Flow { from: None, to: body, sources: outputs.clone(), targets: self.shared_arguments(ir) },
            Flow { from: None, to: None, sources: outputs, targets: self.results(ir) },
            flow::control(*self, body, body),
            flow::control(*self, body, None),
        ]
    }

    fn is_parallel(self, _: &Ir) -> bool {
        true
    }
}

/// Ends the body of an `scf.forall`, and holds the ops that put one run's parts into the shared tensors.
///
/// Those only describe the loop's results, so they are no effect of the loop.
#[irdl_op(name = "scf.forall.in_parallel",
    traits(Pure, Terminator, NoTerminator, GraphRegions, CombinesInParallel, HasParent<ForallOp>),
    implements(RegionBranch), verify, format($region attr-dict))]
pub struct InParallelOp {
    /// The updates.
    region: Region<SingleBlock, NoArguments>,
}

impl InParallelOp {
    /// The ops that update a shared tensor.
    pub fn updates(self, ir: &Ir) -> impl Iterator<Item = AnyParallelCombining> {
        self.region(ir).ops(ir).filter_map(|op| op.cast(ir))
    }

    fn verify(self, ir: &Ir) -> Verified {
        if let Some(other) = self.region(ir).ops(ir).find(|op| !op.is::<AnyParallelCombining>(ir)) {
            bail!("can only hold ops that update a shared tensor, but holds '{}'", other.name(ir));
        }
        let Some(forall) = self.enclosing::<ForallOp>(ir) else { return Ok(()) };
        let body = forall.body_block(ir);
        let rank = forall.rank(ir);
        let is_shared = |value: Value| matches!(value.definition(ir), Definition::Argument(block, index) if block == body && index >= rank);
        match self.updates(ir).find(|update| !is_shared(update.updated_destination(ir).value(ir))) {
            Some(update) => Err(update.error(ir, "can only update one of the loop's `shared_outs`")),
            None => Ok(()),
        }
    }
}

impl RegionBranch for InParallelOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let region = Some(self.region(ir));
        vec![flow::control(*self, None, region), flow::control(*self, region, None)]
    }
}
