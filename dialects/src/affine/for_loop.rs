//! The counted loop with affine bounds.

use irdl_ir::prelude::*;

use super::canonicalize::control;
use super::role::verify_map_inputs;
use super::syntax::Inputs;
use super::{Application, YieldOp};
use crate::control_flow::syntax::{parse_body, parse_carried, parse_variable, print_body, print_carried};
use crate::control_flow::{self, flow};
use crate::support::types_of;

/// Runs its body for each step from the greatest of its lower bounds up to, but not including, the least of
/// its upper bounds.
///
/// `%sum = affine.for %i = 0 to min #bounds(%j)[%n] step 2 iter_args(%partial = %zero) -> (f32) { ... }`
#[irdl_op(
    name = "affine.for",
    canonicalize(control::simplify_for_bounds, control::remove_idle_for),
    traits(RecursiveEffects, AllocationScope),
    implements(RegionBranch, LoopLike, Speculatable),
    parse,
    print,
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
    step: Prop<NonNegative<IndexValue>>,
    /// What the last iteration yields, or `inits` if there is none.
    results: Vec<Res<AnyType>>,
    /// The body, which takes the induction variable and the carried values.
    region: Region<SingleBlock, ImplicitTerminator<YieldOp>>,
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

    control_flow::body_methods!(YieldOp);

    /// The body's first argument.
    pub fn induction_variable(self, ir: &Ir) -> Value {
        self.body_block(ir).argument(ir, 0)
    }

    /// The body's arguments that hold the carried values.
    pub fn iteration_arguments(self, ir: &Ir) -> List<Value> {
        self.body_block(ir).arguments(ir).skip(1).collect()
    }

    fn verify_regions(self, ir: &Ir) -> Verified {
        let expected = control_flow::body_types(1, &self.inits_uses(ir).types(ir));
        control_flow::verify_arguments(ir, self.region(ir), &expected)?;
        for (map, operands) in [
            (self.lower_bound_map(ir), self.lower_bound_operands_uses(ir)),
            (self.upper_bound_map(ir), self.upper_bound_operands_uses(ir)),
        ] {
            ensure!(!map.results(ir).is_empty(), "needs at least one lower and one upper bound");
            verify_map_inputs(ir, operands, map)?;
        }
        Ok(())
    }

    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        let variable = parse_variable(parser)?;
        parser.expect(Token::Equal)?;
        parse_bound(parser, "max", Self::LOWER_BOUND_MAP, Self::LOWER_BOUND_OPERANDS)?;
        parser.expect_keyword("to")?;
        parse_bound(parser, "min", Self::UPPER_BOUND_MAP, Self::UPPER_BOUND_OPERANDS)?;
        if parser.eat_keyword("step") {
            parser.property(Self::STEP)?;
        } else {
            parser.set(Self::STEP, 1);
        }
        let mut arguments = parse_carried(parser, "iter_args", Self::INITS, Self::RESULTS)?;
        arguments.insert(0, variable);
        parse_body(parser, Self::REGION, &arguments)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        printer.value(self.induction_variable(ir));
        printer.write(" = ");
        print_bound(printer, "max", Self::LOWER_BOUND_MAP, Self::LOWER_BOUND_OPERANDS);
        printer.write(" to ");
        print_bound(printer, "min", Self::UPPER_BOUND_MAP, Self::UPPER_BOUND_OPERANDS);
        if self.step(ir) != 1 {
            write!(printer, " step {}", self.step(ir));
        }
        print_carried(printer, "iter_args", &self.iteration_arguments(ir), Self::INITS);
        print_body(printer, Self::REGION, Self::LOWER_BOUND_MAP | Self::UPPER_BOUND_MAP | Self::STEP);
    }
}

/// `()[s0] -> (s0)`, the map of a bound that is written as one value.
fn lone_symbol(cx: &Context) -> AffineMap {
    AffineMap::new(cx, 0, 1, &[AffineExpr::symbol(cx, 0)])
}

/// Reads a number, a value, or a map with its operands. A map with several results comes after `keyword`.
fn parse_bound(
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
    let map: AffineMap =
        bound.cast(cx).ok_or_else(|| refuse("expected a number, a value or an affine map as the bound"))?;
    if map.results(cx).len() > 1 && !has_keyword {
        return Err(refuse("this map gives several bounds").help(format!("write `{keyword}` before it")));
    }
    parser.set(slot, map);
    Inputs::parse(parser, slot, operands)
}

fn print_bound(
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
            Inputs::print(printer, slot, operands);
        }
    }
}

impl RegionBranch for ForOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let yielded = self.terminator(ir).values_uses(ir);
        flow::sequential(ir, self.region(ir), self.inits_uses(ir), self.iteration_arguments(ir), yielded)
    }
}
