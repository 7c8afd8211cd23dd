//! The counted loop.

use irdl_ir::prelude::*;

use super::YieldOp;
use super::canonicalize::{carried, counted};
use crate::control_flow::syntax::{parse_body, parse_carried, parse_variable, print_body, print_carried};
use crate::control_flow::{self, flow};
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
    implements(RegionBranch, LoopLike, Speculatable),
    parse,
    print,
    verify,
    verify_regions
)]
pub struct ForOp<T: SignlessIntegerOrIndex> {
    /// The first value of the induction variable.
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
    results: Vec<Res<AnyType>>,
    /// The body, which takes the induction variable and the carried values.
    region: Region<SingleBlock, ImplicitTerminator<YieldOp>>,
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

    control_flow::body_methods!(YieldOp);

    /// The body's first argument.
    pub fn induction_variable(self, ir: &Ir) -> Value {
        self.body_block(ir).argument(ir, 0)
    }

    /// The body's arguments that hold the carried values.
    pub fn iteration_arguments(self, ir: &Ir) -> List<Value> {
        self.body_block(ir).arguments(ir).skip(1).collect()
    }

    fn verify(self, ir: &Ir) -> Verified {
        control_flow::verify_results(ir, self.init_args_uses(ir))
    }

    fn verify_regions(self, ir: &Ir) -> Verified {
        let mut expected = self.init_args_uses(ir).types(ir);
        expected.insert(0, self.step(ir).ty(ir));
        control_flow::verify_arguments(ir, self.region(ir), &expected)
    }

    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        if parser.eat_keyword("unsigned") {
            parser.set_flag(Self::UNSIGNED_CMP);
        }
        let mut variable = parse_variable(parser)?;
        parser.expect(Token::Equal)?;
        parser.operands(Self::LOWER_BOUND)?;
        parser.expect_keyword("to")?;
        parser.operands(Self::UPPER_BOUND)?;
        parser.expect_keyword("step")?;
        parser.operands(Self::STEP)?;
        let mut arguments = parse_carried(parser, "iter_args", Self::INIT_ARGS, Self::RESULTS)?;
        if parser.eat(Token::Colon) {
            variable.ty = parser.ty()?;
        }
        for bound in [Self::LOWER_BOUND, Self::UPPER_BOUND, Self::STEP] {
            parser.push_type(bound.types(), variable.ty);
        }
        arguments.insert(0, variable);
        parse_body(parser, Self::REGION, &arguments)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let variable = self.induction_variable(ir);
        for (text, value) in [
            (if self.unsigned_cmp(ir) { " unsigned " } else { " " }, variable),
            (" = ", self.lower_bound(ir)),
            (" to ", self.upper_bound(ir)),
            (" step ", self.step(ir)),
        ] {
            printer.write(text);
            printer.value(value);
        }
        print_carried(printer, "iter_args", &self.iteration_arguments(ir), Self::INIT_ARGS);
        if !variable.ty(ir).is_index() {
            // MLIR prints two spaces here, and users' FileCheck lines may be strict about them.
            printer.write("  : ");
            printer.ty(variable.ty(ir));
        }
        print_body(printer, Self::REGION, Self::UNSIGNED_CMP);
    }
}

impl RegionBranch for ForOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let yielded = self.terminator(ir).results_uses(ir);
        flow::sequential(ir, self.region(ir), self.init_args_uses(ir), self.iteration_arguments(ir), yielded)
    }
}
