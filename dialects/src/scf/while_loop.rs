//! The loop that runs while a condition holds.

use irdl_ir::prelude::*;

use super::YieldOp;
use super::canonicalize::{carried, whiles};
use crate::control_flow::syntax::{parse_assignments, print_assignments, type_assignments};
use crate::control_flow::{self, flow};
use crate::support::{BlockEndingWith, types_of};

/// Runs its `before` and `after` regions in turn, until `before` ends with a false condition.
///
/// `%last = scf.while (%now = %first) : (i32) -> i32 { ... } do { ... }`
#[irdl_op(
    name = "scf.while",
    canonicalize(
        whiles::propagate_condition,
        whiles::fold_repeated_comparison,
        whiles::align_arguments,
        whiles::sink_conditional,
        carried::forward_invariant,
        carried::merge_duplicates,
        carried::remove_unused
    ),
    traits(RecursiveEffects),
    implements(RegionBranch, LoopLike),
    parse,
    print
)]
pub struct WhileOp {
    /// What `before` first runs with.
    inits: Vec<Operand<AnyType>>,
    /// What `before` passes on with the false condition.
    results: Vec<Res<AnyType>>,
    /// Decides whether to go on.
    before: Region<BlockEndingWith<ConditionOp>>,
    /// Takes what `before` passes on, and yields its next arguments.
    after: Region<BlockEndingWith<YieldOp>>,
}

impl WhileOp {
    /// Creates a loop. Both closures get their region's arguments. `before` returns the condition and the
    /// values to pass on, which have `result_types`; `after` returns the next arguments of `before`.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        inits: &[Value],
        result_types: &[Type],
        before: impl FnOnce(&mut Rewriter<'_>, &[Value]) -> (Value, List<Value>),
        after: impl FnOnce(&mut Rewriter<'_>, &[Value]) -> List<Value>,
    ) -> Self {
        let op = Self::builder(inits).build_as(rewriter, result_types);
        let types = types_of(rewriter, inits);
        rewriter.build_block(op.before(rewriter), &types, |rewriter, arguments| {
            let (condition, passed) = before(rewriter, arguments);
            ConditionOp::builder(condition, &passed).build(rewriter)
        });
        YieldOp::build_block(rewriter, op.after(rewriter), result_types, after);
        op
    }

    /// The only block of `before`.
    pub fn before_block(self, ir: &Ir) -> Block {
        control_flow::only_block(self.before(ir), ir)
    }

    /// The only block of `after`.
    pub fn after_block(self, ir: &Ir) -> Block {
        control_flow::only_block(self.after(ir), ir)
    }

    /// The op that ends `before`.
    pub fn condition_op(self, ir: &Ir) -> ConditionOp {
        control_flow::terminator(self.before(ir), ir)
    }

    /// The op that ends `after`.
    pub fn yield_op(self, ir: &Ir) -> YieldOp {
        control_flow::terminator(self.after(ir), ir)
    }

    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        let mut arguments =
            if parser.at(Token::LParen) { parse_assignments(parser, Self::INITS)? } else { List::new() };
        parser.expect(Token::Colon)?;
        let cx = parser.context();
        let ty = parser.typed::<FunctionType>()?;
        type_assignments(parser, &mut arguments, Self::INITS, ty.inputs(cx))?;
        parser.set_types(Self::RESULTS, ty.results(cx));
        parser.region(Self::BEFORE, &arguments)?;
        parser.expect_keyword("do")?;
        parser.region(Self::AFTER, &[])?;
        parser.attr_dict_after("attributes")
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let arguments = self.before(ir).arguments(ir);
        if !arguments.is_empty() {
            printer.write(" ");
            print_assignments(printer, &arguments, Self::INITS);
        }
        printer.write(" : ");
        printer.functional_type(Self::INITS.types(), Self::RESULTS);
        printer.write(" ");
        printer.region(self.before(ir), RegionStyle::NO_ARGUMENTS);
        printer.write(" do ");
        printer.region(self.after(ir), RegionStyle::FULL);
        printer.attr_dict_after("attributes", Spelled::NONE);
    }
}

impl RegionBranch for WhileOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let before = self.before(ir);
        let after = self.after(ir);
        let enter =
            |from, to: Region, sources| Flow { from, to: Some(to), sources, targets: to.arguments(ir) };
        let passed = self.condition_op(ir).args_uses(ir);
        vec![
            enter(None, before, self.inits_uses(ir)),
            flow::exit(ir, *self, before, passed.clone()),
            enter(Some(before), after, passed),
            enter(Some(after), before, self.yield_op(ir).results_uses(ir)),
        ]
    }
}

/// Ends the `before` region of an `scf.while`, and decides whether the loop goes on.
#[irdl_op(name = "scf.condition", traits(Pure, Terminator, HasParent<WhileOp>),
    format("(" $condition ")" attr-dict ($args^ ":" type($args))?))]
pub struct ConditionOp {
    /// Whether to go on.
    condition: Operand<I1>,
    /// The arguments of `after` if the loop goes on, or else its results.
    args: Vec<Operand<AnyType>>,
}
