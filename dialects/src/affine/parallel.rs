//! The parallel loop with affine bounds.

use irdl_ir::AffineMapReader;
use irdl_ir::prelude::*;

use super::YieldOp;
use super::canonicalize::control;
use super::role::verify_map_inputs;
use crate::arith::AtomicRmwKind;
use crate::control_flow::flow;

/// Runs its body for each point of a grid, in any order or at once, and reduces what the runs yield.
///
/// `%sum = affine.parallel (%i, %j) = (0, 0) to (min(%n, 8), 4) step (2, 1) reduce ("addf") -> (f32) { ... }`
#[irdl_op(
    name = "affine.parallel",
    canonicalize(control::simplify_parallel_bounds),
    traits(RecursiveEffects, AllocationScope),
    implements(RegionBranch, LoopLike, Speculatable),
    format(
        " " "(" $induction_variables ")" "="
        custom<Bounds>($lower_bounds_map, $lower_bounds_groups, $upper_bounds_map, $upper_bounds_groups, $map_operands)
        "" custom<Steps>(ref($induction_variables), $steps) "" custom<Reductions>($reductions)
        ("->" enclosed-types($results)^)? $region attr-dict
    ),
    verify,
    require(
        count(map_operands) as operands == lower_bounds_map.input_count() + upper_bounds_map.input_count(),
        count(lower_bounds_groups) as lower_bounds == count(steps),
        count(upper_bounds_groups) as upper_bounds == count(steps),
        each(lower_bounds_groups) >= 1,
        each(upper_bounds_groups) >= 1,
        each(reductions).applies_to(matching(results)),
    )
)]
pub struct ParallelOp {
    /// How the values for each result are combined.
    #[irdl(per = results)]
    reductions: Prop<Vec<AtomicRmwKind>>,
    /// The lower bounds of all dimensions. The greatest of each dimension's counts.
    #[irdl(name = "lowerBoundsMap")]
    lower_bounds_map: Prop<AffineMap>,
    /// How many lower bounds each dimension has.
    #[irdl(name = "lowerBoundsGroups")]
    lower_bounds_groups: Prop<GroupSizes>,
    /// The upper bounds of all dimensions. The least of each dimension's counts.
    #[irdl(name = "upperBoundsMap")]
    upper_bounds_map: Prop<AffineMap>,
    /// How many upper bounds each dimension has.
    #[irdl(name = "upperBoundsGroups")]
    upper_bounds_groups: Prop<GroupSizes>,
    /// The distance between the points of each dimension.
    steps: Prop<Vec<i64>>,
    /// The operands of the lower bounds, and then those of the upper bounds.
    map_operands: Vec<Operand<Index>>,
    /// The outcome of each reduction.
    results: Vec<Res<AnyType>>,
    /// The body.
    #[irdl(block = body_block, terminator = terminator)]
    region: Region<SingleBlock, ImplicitTerminator<YieldOp>>,
    /// The coordinates of the point.
    #[irdl(per = steps)]
    induction_variables: Vec<Arg<Index>>,
}

/// The lower or the upper bounds of an `affine.parallel`.
#[derive(Clone, Debug)]
pub struct ParallelBounds {
    /// The bounds of all dimensions.
    pub map: AffineMap,
    /// How many of them each dimension has.
    pub groups: List<usize>,
    /// The dimensions and symbols of `map`.
    pub operands: Uses,
}

impl ParallelBounds {
    /// The bounds of each dimension.
    pub fn by_dimension<'a>(&self, cx: &'a Context) -> List<&'a [AffineExpr]> {
        let mut rest = self.map.results(cx);
        self.groups.iter().map_while(|&size| rest.split_off(..size)).collect()
    }

    fn verify(self, ir: &Ir, noun: &str) -> Verified {
        let needed = self.groups.iter().sum::<usize>();
        let given = self.map.results(ir).len();
        ensure!(needed == given, "needs {needed} {noun} bounds for its groups, but its map has {given}");
        verify_map_inputs(ir, self.operands, self.map)
    }

    /// Reads `(a, keyword(b, c))`.
    fn parse(
        parser: &mut OpParser<'_>,
        keyword: &str,
        map: PropertySlot<AffineMap>,
        groups: PropertySlot<GroupSizes>,
        operands: OperandSlot,
    ) -> ParseResult {
        let mut reader = AffineMapReader::default();
        let sizes = parser.delimited(Token::LParen, |parser| {
            reader.start_group();
            if parser.eat_keyword(keyword) {
                parser.delimited(Token::LParen, |parser| reader.result(parser)).map(|group| group.len())
            } else {
                reader.result(parser).map(|()| 1)
            }
        })?;
        let parsed = reader.finish(parser, operands);
        parser.set(map, parsed);
        parser.set(groups, sizes);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>, keyword: &str) {
        let ir = printer.ir();
        let operands: List<Value> = self.operands.clone().values(ir).collect();
        printer.write("(");
        printer.separated(self.by_dimension(ir), |printer, group| {
            if group.len() == 1 {
                return printer.map_results(self.map, group, &operands);
            }
            write!(printer, "{keyword}(");
            printer.map_results(self.map, group, &operands);
            printer.write(")");
        });
        printer.write(")");
    }
}

impl ParallelOp {
    /// Where each dimension starts.
    pub fn lower_bounds(self, ir: &Ir) -> ParallelBounds {
        let map = self.lower_bounds_map(ir);
        ParallelBounds {
            map,
            groups: self.lower_bounds_groups(ir),
            operands: Uses::new(*self, 0..map.input_count(ir)),
        }
    }

    /// What each dimension stays below.
    pub fn upper_bounds(self, ir: &Ir) -> ParallelBounds {
        let operands = Uses::new(*self, self.lower_bounds_map(ir).input_count(ir)..self.operand_count(ir));
        ParallelBounds { map: self.upper_bounds_map(ir), groups: self.upper_bounds_groups(ir), operands }
    }

    fn verify(self, ir: &Ir) -> Verified {
        self.lower_bounds(ir).verify(ir, "lower")?;
        self.upper_bounds(ir).verify(ir, "upper")
    }
}

/// `(0, max(%a, %b)) to (%n, 4)`
struct Bounds;

type MapSlot = PropertySlot<AffineMap>;
type GroupsSlot = PropertySlot<GroupSizes>;

impl Bounds {
    fn parse(
        parser: &mut OpParser<'_>,
        lower: MapSlot,
        lower_groups: GroupsSlot,
        upper: MapSlot,
        upper_groups: GroupsSlot,
        operands: OperandSlot,
    ) -> ParseResult {
        ParallelBounds::parse(parser, "max", lower, lower_groups, operands)?;
        parser.expect_keyword("to")?;
        ParallelBounds::parse(parser, "min", upper, upper_groups, operands)
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        _: MapSlot,
        _: GroupsSlot,
        _: MapSlot,
        _: GroupsSlot,
        _: OperandSlot,
    ) {
        let ir = printer.ir();
        let op = ParallelOp::wrap(printer.op());
        op.lower_bounds(ir).print(printer, "max");
        printer.write(" to ");
        op.upper_bounds(ir).print(printer, "min");
    }
}

/// ` step (2, 1)`, unless each step is 1.
struct Steps;

impl Steps {
    fn parse(
        parser: &mut OpParser<'_>,
        variables: ArgumentSlot,
        slot: PropertySlot<Vec<i64>>,
    ) -> ParseResult {
        let steps = if parser.eat_keyword("step") {
            parser.delimited(Token::LParen, |parser| parser.integer())?
        } else {
            vec![1; parser.argument_count(variables)].into()
        };
        parser.set(slot, steps);
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, _: ArgumentSlot, slot: PropertySlot<Vec<i64>>) {
        let steps = printer.get(slot).unwrap_or_default();
        if steps.iter().any(|&step| step != 1) {
            printer.write(" step (");
            printer.separated(steps, |printer, step| printer.integer(step));
            printer.write(")");
        }
    }
}

/// ` reduce ("addf")`, unless there is no reduction.
struct Reductions;

impl Reductions {
    fn parse(parser: &mut OpParser<'_>, slot: PropertySlot<Vec<AtomicRmwKind>>) -> ParseResult {
        let kinds = if parser.eat_keyword("reduce") {
            parser.delimited(Token::LParen, parse_reduction)?
        } else {
            List::new()
        };
        parser.set(slot, kinds);
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, slot: PropertySlot<Vec<AtomicRmwKind>>) {
        let kinds = printer.get(slot).unwrap_or_default();
        if !kinds.is_empty() {
            printer.write(" reduce (");
            printer.separated(kinds, |printer, kind| write!(printer, "\"{kind}\""));
            printer.write(")");
        }
    }
}

fn parse_reduction(parser: &mut OpParser<'_>) -> ParseResult<AtomicRmwKind> {
    let cx = parser.context();
    let unknown = parser.expected("a reduction such as \"addf\"");
    AtomicRmwKind::from_keyword(&parser.string()?.as_str(cx)).ok_or(unknown)
}

impl RegionBranch for ParallelOp {
    /// The values that flow to a result are combined on the way, by its reduction.
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        flow::reducing(ir, self.region(ir), Uses::new(*self, 0..0), self.terminator(ir).values_uses(ir))
    }

    fn is_parallel(self, _: &Ir) -> bool {
        true
    }
}

/// Counts that are stored as `dense<[2, 1]> : tensor<2xi32>`.
pub struct GroupSizes;

impl GroupSizes {
    /// A splat can claim any length, and is spelled out when it is viewed.
    const MAX_LENGTH: u64 = 1 << 20;
}

impl Subject for GroupSizes {
    type Value = List<usize>;
    type Root = Attribute;

    fn name() -> String {
        "dense i32 elements that are not negative".into()
    }

    fn view(term: Term, cx: &Context) -> Option<List<usize>> {
        let sizes = term.as_attribute::<DenseElementsAttr>(cx).filter(|sizes| {
            let ty = sizes.ty(cx);
            ty.element_type(cx) == Type::I32
                && ty.element_count(cx).is_some_and(|count| count <= Self::MAX_LENGTH)
        })?;
        sizes.integers(cx)?.into_iter().map(|size| size.try_into().ok()).collect()
    }

    fn to_term(sizes: List<usize>, cx: &Context) -> Term {
        let ty = RankedTensorType::new(cx, &[sizes.len() as i64], Type::I32);
        let sizes: List<i64> = sizes.iter().map(|&size| size as i64).collect();
        Term::Attribute(DenseElementsAttr::from_integers(cx, ty, &sizes).into())
    }
}
