//! The conversion driver, on a small dialect whose one type is lowered to `i32`, and on one whose types become several.

mod random;
mod tuples;

use irdl_dialects::arith;
use irdl_ir::prelude::*;

/// A number of cents.
#[irdl_type(name = "money.amount")]
struct AmountType;

/// Adds two amounts.
#[irdl_op(name = "money.add", traits(Pure), format($lhs "," $rhs attr-dict))]
struct AddOp {
    lhs: Operand<AmountType>,
    rhs: Operand<AmountType>,
    sum: Res<AmountType>,
}

/// Is lowered to `money.add`, which is lowered in turn.
#[irdl_op(name = "money.double", traits(Pure), format($amount attr-dict))]
struct DoubleOp {
    amount: Operand<AmountType>,
    doubled: Res<AmountType>,
}

/// Has no lowering.
#[irdl_op(name = "money.print", format($amount attr-dict))]
struct PrintOp {
    amount: Operand<AmountType>,
}

#[irdl_dialect(name = "money", ops(AddOp, DoubleOp, PrintOp), types(AmountType))]
struct MoneyDialect;

fn lower_add(add: AddOp, converter: &mut Converter<'_>) -> Matched {
    let lhs = converter.converted(add.lhs(converter));
    let rhs = converter.converted(add.rhs(converter));
    let lowered = arith::AddIOp::builder(lhs, rhs).build(converter);
    converter.replace_with(add, lowered);
    Some(())
}

struct LowerDouble;

impl ConversionPattern for LowerDouble {
    type Root = DoubleOp;

    fn rewrite(&self, double: DoubleOp, converter: &mut Converter<'_>) -> Matched {
        let amount = double.amount(converter);
        let add = AddOp::builder(amount, amount).build(converter);
        converter.replace_with(double, add);
        Some(())
    }
}

/// Lowers amounts to integers.
#[irdl_pass(name = "lower-money")]
struct LowerMoney {
    /// Refuse the ops of all dialects but `arith` and `func`.
    full: bool,
    /// Join the seams with an op of the test's own.
    materialize: bool,
    /// Add a pattern that makes no progress.
    run_away: bool,
}

impl Pass for LowerMoney {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let mut conversion = DialectConversion::new();
        conversion.types.add(|_: AmountType, _| Some(Type::I32));
        conversion.types.add_compound(|tensor: RankedTensorType, cx, types| {
            Some(
                RankedTensorType::new(cx, tensor.shape(cx), types.convert(cx, tensor.element_type(cx)))
                    .into(),
            )
        });
        conversion.target.illegal_dialect(MoneyDialect);
        conversion.target.legal_if(|print: PrintOp, ir| print.attribute(ir, "keep").is_some());
        conversion.add_fn(lower_add).add(LowerDouble);
        if self.full {
            conversion
                .target
                .legal_dialect(arith::ArithDialect)
                .legal_dialect(irdl_dialects::func::FuncDialect);
            conversion.target.illegal_by_default();
        }
        if self.materialize {
            conversion.types.materialize_with(|rewriter, value, ty| {
                let mut state = OpState::named(rewriter, "other.convert");
                (state.operands, state.result_types) = ([value].into(), [ty].into());
                Some(rewriter.create(&state).result_at(rewriter, 0))
            });
        }
        if self.run_away {
            conversion.add_fn(|print: PrintOp, converter| {
                converter.remove_attribute(print, "absent");
                Some(())
            });
        }
        conversion.apply(op, rewriter)
    }
}

fn context() -> Context {
    let mut context = irdl_transforms::context();
    context.add_dialect(MoneyDialect);
    context.add_dialect(tuples::TuplesDialect);
    context
}

fn passes() -> PassRegistry {
    let mut passes = PassRegistry::new();
    passes.add::<LowerMoney>().add::<tuples::LowerTuples>();
    passes
}

fn main() -> std::process::ExitCode {
    random::lowering_keeps_the_numbers();
    irdl_ir::testing::run_files("tests/conversion/files", context(), passes())
}
