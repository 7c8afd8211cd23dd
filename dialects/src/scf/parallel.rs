//! The parallel loop with reductions.

use irdl_ir::prelude::*;

use super::canonicalize::counted;
use crate::control_flow::syntax::{parse_body, parse_variables, print_enclosed};
use crate::control_flow::{self, flow};
use crate::support::BlockEndingWith;
use crate::syntax::BareArrow;

/// Runs its body for each point of a grid, in any order or at once, and reduces what the runs give.
///
/// `%sum = scf.parallel (%i) = (%low) to (%high) step (%one) init (%zero) -> f32 { ... }`
#[irdl_op(
    name = "scf.parallel",
    canonicalize(counted::drop_trivial_parallel_dimensions, counted::merge_nested_parallel),
    traits(RecursiveEffects, AllocationScope),
    implements(RegionBranch, LoopLike),
    parse,
    print,
    verify
)]
pub struct ParallelOp {
    /// Where each dimension starts.
    lower_bound: Vec<Operand<Index>>,
    /// What each dimension stays below.
    upper_bound: Vec<Operand<Index>>,
    /// The positive distance between the points of each dimension.
    step: Vec<Operand<Index>>,
    /// What each reduction starts from.
    init_vals: Vec<Operand<AnyType>>,
    /// The outcome of each reduction.
    results: Vec<Res<AnyType>>,
    /// The body, which takes an induction variable for each dimension.
    region: Region<BlockEndingWith<ReduceOp>, ImplicitTerminator<ReduceOp>>,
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

    control_flow::body_methods!(ReduceOp);

    /// The body's arguments.
    pub fn induction_variables(self, ir: &Ir) -> List<Value> {
        self.region(ir).arguments(ir)
    }

    fn verify(self, ir: &Ir) -> Verified {
        let steps = self.step(ir);
        let lower = self.lower_bound_uses(ir).len();
        let upper = self.upper_bound_uses(ir).len();
        let rank = steps.len();
        ensure!(rank > 0, "needs at least one dimension");
        ensure!(
            lower == rank && upper == rank,
            "has {lower} lower bounds, {upper} upper bounds and {rank} steps"
        );
        if let Some(step) = steps.iter().filter_map(|step| step.constant_integer(ir)).find(|&step| step <= 0)
        {
            bail!("needs positive steps, but has {step}");
        }
        control_flow::verify_arguments(ir, self.region(ir), &control_flow::body_types(rank, &[]))?;

        let reduce = self.terminator(ir);
        let reduced = reduce.values_uses(ir).types(ir);
        let results: List<Type> = self.result_types(ir).collect();
        let count = reduce.reductions(ir).len();
        ensure!(count == results.len(), "has {} results, but {count} reductions", results.len());
        if reduced != results {
            let reduced = display_types(ir, &reduced);
            let results = display_types(ir, &results);
            return Err(reduce.error(ir, format!("reduces {reduced}, but the loop's results are {results}")));
        }
        control_flow::verify_results(ir, self.init_vals_uses(ir))
    }

    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        let enclosed = |parser: &mut OpParser<'_>, slot| {
            parser.expect(Token::LParen)?;
            parser.operands(slot)?;
            parser.expect(Token::RParen)
        };
        let variables = parse_variables(parser)?;
        parser.expect(Token::Equal)?;
        enclosed(parser, Self::LOWER_BOUND)?;
        parser.expect_keyword("to")?;
        enclosed(parser, Self::UPPER_BOUND)?;
        parser.expect_keyword("step")?;
        enclosed(parser, Self::STEP)?;
        if parser.eat_keyword("init") {
            enclosed(parser, Self::INIT_VALS)?;
        }
        BareArrow::parse(parser, Self::RESULTS)?;
        let types = parser.parsed_types(Self::RESULTS);
        parser.set_types(Self::INIT_VALS.types(), &types);
        parse_body(parser, Self::REGION, &variables)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        for (text, values) in [
            (" ", self.induction_variables(ir)),
            (" = ", self.lower_bound(ir)),
            (" to ", self.upper_bound(ir)),
            (" step ", self.step(ir)),
            (" init ", self.init_vals(ir)),
        ] {
            if !values.is_empty() {
                printer.write(text);
                print_enclosed(printer, values);
            }
        }
        BareArrow::print(printer, Self::RESULTS);
        printer.write(" ");
        printer.region(self.region(ir), RegionStyle::NO_ARGUMENTS);
        printer.attr_dict(Spelled::NONE);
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
#[irdl_op(name = "scf.reduce", traits(RecursiveEffects, Terminator, HasParent<ParallelOp>), implements(RegionBranch), verify_regions,
    format(("(" $values^ ":" type($values) ")")? custom<Reductions>(ref($values), $reductions) attr-dict))]
pub struct ReduceOp {
    /// This run's part of each result.
    values: Vec<Operand<AnyType>>,
    /// For each value, an associative and commutative function of two such values.
    reductions: Vec<Region<SingleBlock>>,
}

impl ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Verified {
        let types = self.values_uses(ir).types(ir);
        let regions = self.reductions(ir);
        ensure!(types.len() == regions.len(), "has {} values, but {} regions", types.len(), regions.len());
        for (ty, region) in types.into_iter().zip(regions) {
            control_flow::verify_arguments(ir, region, &[ty, ty])?;
            let ends_well = BlockEndingWith::<ReduceReturnOp>::verify(region, ir);
            ensure!(ends_well, "needs regions that end with 'scf.reduce.return'");
        }
        Ok(())
    }
}

/// The regions. Without a value there is none, so that a `{` then opens the attributes.
struct Reductions;

impl Reductions {
    fn parse(parser: &mut OpParser<'_>, values: OperandSlot, regions: RegionSlot) -> ParseResult {
        if parser.operand_count(values) > 0 { parser.regions(regions) } else { Ok(()) }
    }

    fn print(printer: &mut OpPrinter<'_>, _: OperandSlot, regions: RegionSlot) {
        printer.regions(regions);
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
}

/// Ends a region of an `scf.reduce`.
#[irdl_op(name = "scf.reduce.return", traits(Pure, Terminator, HasParent<ReduceOp>), verify,
    format($result attr-dict ":" type($result)))]
pub struct ReduceReturnOp {
    /// The combination of the region's arguments.
    result: Operand<AnyType>,
}

impl ReduceReturnOp {
    fn verify(self, ir: &Ir) -> Verified {
        let Some(argument) = self.block(ir).and_then(|block| block.arguments(ir).next()) else {
            return Ok(());
        };
        let returned = self.result(ir).ty(ir);
        let taken = argument.ty(ir);
        ensure!(
            returned == taken,
            "returns {}, but its region combines {}",
            returned.display(ir),
            taken.display(ir)
        );
        Ok(())
    }
}
