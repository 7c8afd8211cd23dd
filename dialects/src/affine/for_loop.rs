//! The counted loop with affine bounds.

use irdl_ir::prelude::*;

use super::canonicalize::control;
use super::role::verify_map_inputs;
use super::{Application, YieldOp};
use crate::control_flow::{self, flow, induction};
use crate::support::types_of;

/// Runs its body for each step from the greatest of its lower bounds up to, but not including, the least of
/// its upper bounds.
///
/// `%sum = affine.for %i = 0 to min #bounds(%j)[%n] step 2 iter_args(%partial = %zero) -> (f32) { ... }`
#[irdl_op(
    name = "affine.for",
    canonicalize(control::simplify_for_bounds, control::remove_idle_for),
    traits(RecursiveEffects, AllocationScope),
    implements(RegionBranch, LoopLike, Speculatable, InferRanges),
    format(
        custom<Counter>($induction_variable) "=" custom<Bound>({ "max" }, $lower_bound_map, $lower_bound_operands)
        "to" custom<Bound>({ "min" }, $upper_bound_map, $upper_bound_operands) ("step" $step^)?
        ("iter_args" "(" $iteration_arguments = $inits^ ")" "->" enclosed-types($results))? $region attr-dict
    ),
    require(
        count(lower_bound_map.results()) as lower_bounds >= 1,
        count(upper_bound_map.results()) as upper_bounds >= 1,
    ),
    verify_regions
)]
pub struct ForOp {
    /// The dimensions and symbols of `lower_bound_map`.
    lower_bound_operands: Vec<Operand<Index>>,
    /// The dimensions and symbols of `upper_bound_map`.
    upper_bound_operands: Vec<Operand<Index>>,
    /// What the first iteration starts from.
    inits: Vec<Operand<AnyType>>,
    /// The lower bounds.
    #[irdl(name = "lowerBoundMap", aliases("lower_bound"))]
    lower_bound_map: Prop<AffineMap>,
    /// The upper bounds.
    #[irdl(name = "upperBoundMap", aliases("upper_bound"))]
    upper_bound_map: Prop<AffineMap>,
    /// What each iteration adds to the induction variable.
    #[irdl(implied = 1)]
    step: Prop<NonNegative<IndexValue>>,
    /// What the last iteration yields, or `inits` if there is none.
    #[irdl(like = inits)]
    results: Vec<Res<AnyType>>,
    /// The body.
    #[irdl(block = body_block, terminator = terminator)]
    region: Region<SingleBlock, ImplicitTerminator<YieldOp>>,
    /// The loop's counter.
    induction_variable: Arg<Index>,
    /// The carried values.
    #[irdl(like = inits)]
    iteration_arguments: Vec<Arg<AnyType>>,
}

impl ForOp {
    /// Creates a loop. `body` gets the induction variable and the carried values, and returns the next ones.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        lower: &Application,
        upper: &Application,
        step: i64,
        inits: &[Value],
        body: impl FnOnce(&mut Rewriter<'_>, Value, &[Value]) -> List<Value>,
    ) -> Self {
        let types = types_of(rewriter, inits);
        let op = Self::builder(&lower.operands, &upper.operands, inits, lower.map, upper.map, step)
            .build_as(rewriter, &types);
        rewriter.build_block(
            op.region(rewriter),
            &control_flow::body_types(1, &types),
            |rewriter, arguments| {
                let values = body(rewriter, arguments[0], &arguments[1..]);
                YieldOp::builder(&values).build(rewriter)
            },
        );
        op
    }

    /// The lower bounds with their operands.
    pub fn lower_bounds(self, ir: &Ir) -> Application {
        Application { map: self.lower_bound_map(ir), operands: self.lower_bound_operands(ir) }
    }

    /// The upper bounds with their operands.
    pub fn upper_bounds(self, ir: &Ir) -> Application {
        Application { map: self.upper_bound_map(ir), operands: self.upper_bound_operands(ir) }
    }

    fn verify_regions(self, ir: &Ir) -> Verified {
        verify_map_inputs(ir, self.lower_bound_operands_uses(ir), self.lower_bound_map(ir))?;
        verify_map_inputs(ir, self.upper_bound_operands_uses(ir), self.upper_bound_map(ir))
    }
}

/// `()[s0] -> (s0)`, the map of a bound that is written as one value.
fn lone_symbol(cx: &Context) -> AffineMap {
    AffineMap::new(cx, 0, 1, &[AffineExpr::symbol(cx, 0)])
}

/// The induction variable. Unlike that of other loops, MLIR prints it with its location.
struct Counter;

impl Counter {
    fn parse(parser: &mut OpParser<'_>, slot: ArgumentSlot) -> ParseResult {
        parser.arguments(slot)
    }

    fn print(printer: &mut OpPrinter<'_>, slot: ArgumentSlot) {
        printer.located_arguments(slot);
    }
}

/// A number, a value, or a map with its operands. A map with several results comes after a keyword.
struct Bound;

impl Bound {
    fn parse(
        parser: &mut OpParser<'_>,
        keyword: &str,
        slot: PropertySlot<AffineMap>,
        operands: OperandSlot,
    ) -> ParseResult {
        let cx = parser.context();
        let has_keyword = parser.eat_keyword(keyword);
        let location = parser.location();
        if parser.at(Token::ValueId) {
            let name = parser.value_name()?;
            parser.push_operand(operands, name);
            parser.set(slot, lone_symbol(cx));
            return Ok(());
        }
        let bound = parser.attribute_of_type(Type::INDEX)?;
        let refuse = |message: &str| Diagnostic::error(message).at(location);
        if let Some(number) = bound.cast::<IntegerAttr>(cx).and_then(|number| number.as_i64(cx)) {
            parser.set(slot, AffineMap::constant(cx, number));
            return Ok(());
        }
        let map: AffineMap = bound
            .cast(cx)
            .ok_or_else(|| refuse("expected a number, a value or an affine map as the bound"))?;
        if map.results(cx).len() > 1 && !has_keyword {
            return Err(refuse("this map gives several bounds").help(format!("write `{keyword}` before it")));
        }
        parser.set(slot, map);
        parser.map_inputs(slot, operands, true)
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        keyword: &str,
        slot: PropertySlot<AffineMap>,
        operands: OperandSlot,
    ) {
        let ir = printer.ir();
        let Some(map) = printer.get(slot) else { return };
        match (map.dim_count(ir), map.symbol_count(ir), map.results(ir)) {
            (0, 0, &[result]) if let Some(number) = result.as_constant(ir) => printer.integer(number),
            (0, 1, &[result]) if result.as_symbol(ir).is_some() => printer.operands(operands),
            (_, _, results) => {
                if results.len() > 1 {
                    write!(printer, "{keyword} ");
                }
                printer.property(slot);
                printer.map_inputs(slot, operands);
            }
        }
    }
}

impl RegionBranch for ForOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let yielded = self.terminator(ir).values_uses(ir);
        flow::sequential(ir, self.region(ir), self.inits_uses(ir), self.iteration_arguments(ir), yielded)
    }

    fn repeats(self, _: &Ir, _: Region) -> bool {
        true
    }

    fn known_flow(self, ir: &Ir, from: Option<Region>) -> Option<FlowTarget> {
        induction::known_flow(self.trip_count(ir), self.region(ir), from)
    }
}
