//! The parallel loop whose iterations each fill a part of shared tensors.

use irdl_ir::OpaqueAttr;
use irdl_ir::prelude::*;

use super::canonicalize::foralls;
use crate::control_flow::syntax::{
    parse_body, parse_carried, parse_variables, print_body, print_carried, print_enclosed,
};
use crate::control_flow::{self, flow};
use crate::mixed::{Mixed, ParenthesizedMixedList, verify_mixed};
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
    implements(RegionBranch, LoopLike),
    parse,
    print,
    verify
)]
pub struct ForallOp {
    /// The lower bounds that are not static.
    dynamic_lower_bound: Vec<Operand<Index>>,
    /// The upper bounds that are not static.
    dynamic_upper_bound: Vec<Operand<Index>>,
    /// The steps that are not static.
    dynamic_step: Vec<Operand<Index>>,
    /// Where each dimension starts.
    #[irdl(name = "staticLowerBound")]
    static_lower_bound: Prop<DenseArray<i64>>,
    /// What each dimension stays below.
    #[irdl(name = "staticUpperBound")]
    static_upper_bound: Prop<DenseArray<i64>>,
    /// The positive distance between the points of each dimension.
    #[irdl(name = "staticStep")]
    static_step: Prop<DenseArray<i64>>,
    /// What the shared tensors hold at first.
    #[irdl(destination)]
    outputs: Vec<Operand<AnyRankedTensor>>,
    /// The processors that each dimension is spread over, as attributes of a device's dialect.
    mapping: Option<Prop<Vec<AnyAttr>>>,
    /// The shared tensors, once all parts are in.
    results: Vec<Res<AnyType>>,
    /// The body, which takes the induction variables and the shared tensors.
    region: Region<SingleBlock, ImplicitTerminator<InParallelOp>>,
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
        let [lower, upper, steps] = [lower_bounds, upper_bounds, steps].map(Mixed::split);
        let types = types_of(rewriter, outputs);
        Self::builder(&lower.1, &upper.1, &steps.1, lower.0, upper.0, steps.0, outputs)
            .build_as(rewriter, &types)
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

    /// Where each dimension starts.
    pub fn lower_bounds(self, ir: &Ir) -> List<Mixed> {
        Mixed::join(&self.static_lower_bound(ir), &self.dynamic_lower_bound(ir))
    }

    /// What each dimension stays below.
    pub fn upper_bounds(self, ir: &Ir) -> List<Mixed> {
        Mixed::join(&self.static_upper_bound(ir), &self.dynamic_upper_bound(ir))
    }

    /// The distance between the points of each dimension.
    pub fn steps(self, ir: &Ir) -> List<Mixed> {
        Mixed::join(&self.static_step(ir), &self.dynamic_step(ir))
    }

    /// Whether every dimension is known to start at 0 and step by 1.
    pub fn is_normalized(self, ir: &Ir) -> bool {
        self.lower_bounds(ir).iter().all(|bound| bound.constant(ir) == Some(0))
            && self.steps(ir).iter().all(|step| step.constant(ir) == Some(1))
    }

    control_flow::body_methods!(InParallelOp);

    /// The body's first arguments, one for each dimension.
    pub fn induction_variables(self, ir: &Ir) -> List<Value> {
        self.body_block(ir).arguments(ir).take(self.rank(ir)).collect()
    }

    /// The body's arguments that are the shared tensors.
    pub fn shared_arguments(self, ir: &Ir) -> List<Value> {
        self.body_block(ir).arguments(ir).skip(self.rank(ir)).collect()
    }

    fn verify(self, ir: &Ir) -> Verified {
        let rank = self.rank(ir);
        for (noun, statics, operands) in [
            ("lower bound", self.static_lower_bound(ir), self.dynamic_lower_bound_uses(ir)),
            ("upper bound", self.static_upper_bound(ir), self.dynamic_upper_bound_uses(ir)),
            ("step", self.static_step(ir), self.dynamic_step_uses(ir)),
        ] {
            ensure!(statics.len() == rank, "has {rank} dimensions, but {} {noun}s", statics.len());
            verify_mixed(noun, &statics, operands.len())?;
        }
        control_flow::verify_results(ir, self.outputs_uses(ir))?;
        let expected = control_flow::body_types(rank, &self.outputs_uses(ir).types(ir));
        control_flow::verify_arguments(ir, self.region(ir), &expected)?;
        self.verify_mapping(ir)
    }

    /// Only the device's dialect could tell a dimension's processor from the one mask that may come with them.
    fn verify_mapping(self, ir: &Ir) -> Verified {
        let mapping = self.mapping(ir).unwrap_or_default();
        let rank = self.rank(ir);
        let is_builtin = |entry: &&Attribute| !entry.is::<OpaqueAttr>(ir) && entry.definition(ir).is_none();
        if let Some(entry) = mapping.iter().find(is_builtin) {
            bail!("needs attributes of a device's dialect in its mapping, but has {}", entry.display(ir));
        }
        let count = mapping.len();
        ensure!([0, rank, rank + 1].contains(&count), "has {rank} dimensions, but a mapping for {count}");
        Ok(())
    }

    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        let mut arguments = parse_variables(parser)?;
        if parser.eat_keyword("in") {
            ParenthesizedMixedList::parse(parser, Self::DYNAMIC_UPPER_BOUND, Self::STATIC_UPPER_BOUND)?;
            parser.set(Self::STATIC_LOWER_BOUND, vec![0; arguments.len()]);
            parser.set(Self::STATIC_STEP, vec![1; arguments.len()]);
        } else {
            parser.expect(Token::Equal)?;
            ParenthesizedMixedList::parse(parser, Self::DYNAMIC_LOWER_BOUND, Self::STATIC_LOWER_BOUND)?;
            parser.expect_keyword("to")?;
            ParenthesizedMixedList::parse(parser, Self::DYNAMIC_UPPER_BOUND, Self::STATIC_UPPER_BOUND)?;
            parser.expect_keyword("step")?;
            ParenthesizedMixedList::parse(parser, Self::DYNAMIC_STEP, Self::STATIC_STEP)?;
        }
        arguments.extend(parse_carried(parser, "shared_outs", Self::OUTPUTS, Self::RESULTS)?);
        parse_body(parser, Self::REGION, &arguments)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        print_enclosed(printer, self.induction_variables(ir));
        let mut list = |text, values, statics| {
            printer.write(text);
            ParenthesizedMixedList::print(printer, values, statics);
        };
        if self.is_normalized(ir) {
            list(" in ", Self::DYNAMIC_UPPER_BOUND, Self::STATIC_UPPER_BOUND);
        } else {
            list(" = ", Self::DYNAMIC_LOWER_BOUND, Self::STATIC_LOWER_BOUND);
            list(" to ", Self::DYNAMIC_UPPER_BOUND, Self::STATIC_UPPER_BOUND);
            list(" step ", Self::DYNAMIC_STEP, Self::STATIC_STEP);
        }
        print_carried(printer, "shared_outs", &self.shared_arguments(ir), Self::OUTPUTS);
        print_body(
            printer,
            Self::REGION,
            Self::STATIC_LOWER_BOUND | Self::STATIC_UPPER_BOUND | Self::STATIC_STEP,
        );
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
