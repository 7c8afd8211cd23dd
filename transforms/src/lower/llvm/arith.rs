//! Lowers `arith`, `index` and `ub`.

use irdl_dialects::arith::{self, Conversion, FloatOperation, IntegerOperation, Reading, RoundingMode};
use irdl_dialects::llvm::{self, FCmpPredicate, ICmpPredicate};
use irdl_dialects::{index, ub};
use irdl_ir::prelude::*;

use super::LlvmBuilder;
use super::convert::Lowerings;
use super::numbers::build;
use super::types::small_float;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings
        .add_if(is_number_constant, constant)
        .add(wrapping)
        .add(|op: arith::TruncatingBinaryOp, b| integers(op, *op.spec(b), [op.lhs(b), op.rhs(b)], b))
        .add(|op: arith::IntegerBinaryOp, b| integers(op, *op.spec(b), [op.lhs(b), op.rhs(b)], b))
        .add(|op: index::BinaryOp, b| integers(op, *op.spec(b), [op.lhs(b), op.rhs(b)], b))
        .add(sum_with_carry)
        .add(extended_product)
        .add(|op: arith::CmpIOp, b| compare(op, &op.predicate(b).to_string(), [op.lhs(b), op.rhs(b)], b))
        .add(|op: index::CmpOp, b| compare(op, &op.pred(b).to_string(), [op.lhs(b), op.rhs(b)], b))
        .add(compare_floats)
        .add(select)
        .add(floats)
        .add(negation)
        .add(cast)
        .add(|op: arith::TruncIOp, b| resize(op, op.r#in(b), Reading::Unsigned, b))
        .add(|op: index::CastOp, b| resize(op, op.input(b), *op.spec(b), b))
        .add(|op: arith::ExtFOp, b| b.on_floats(op, [op.r#in(b)], |b, [x], ty| [b.resize_float(x, ty)]))
        .add(truncation)
        .add(scaled_extension)
        .add(scaled_truncation)
        .add(index_width)
        .add(poison)
        .add(unreachable);
}

/// The constants of every dialect are lowered here, if their value is a number, some numbers, or a complex number.
fn is_number_constant(op: Op, ir: &Ir) -> bool {
    let is_numbers = |value: Attribute| {
        value.is::<IntegerAttr>(ir)
            || value.is::<FloatAttr>(ir)
            || value.is::<ElementsAttr>(ir)
            || value.is::<ArrayAttr>(ir)
    };
    op.has_trait::<ConstantLike>(ir)
        && op.result_values(ir).any(|result| result.constant(ir).is_some_and(is_numbers))
}

fn constant(op: Op, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let result = op.result_at(b, 0);
    let ty = b.type_for(result);
    let mut value = result.constant(b).expect("the op is a constant");
    if let Some(integer) = value.cast::<IntegerAttr>(b)
        && ty.is::<IntegerType>(b)
    {
        value = *IntegerAttr::from_big(b, ty, integer.value(b));
    } else if let Some(dense) = value.cast::<DenseElementsAttr>(b)
        && dense.ty(b).rank(b) == Some(0)
    {
        value = *dense.reshape(b, VectorType::new(b, &[1], dense.ty(b).element_type(b)));
    }
    let Some(lowered) = llvm::ConstantOp::materialize(b, value, ty) else {
        bail!("has a value that is no {}", ty.display(b))
    };
    b.replace(op, &[lowered])
}

fn integers(
    op: impl Into<Op>,
    operation: IntegerOperation,
    operands: [Value; 2],
    b: &mut LlvmBuilder<'_, '_>,
) -> Verified {
    b.elementwise(op, operands, |b, [lhs, rhs], _| [b.combine_integers(lhs, operation, rhs)])
}

fn wrapping(op: arith::WrappingBinaryOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let operation = *op.spec(b);
    let promised =
        |source, flag| if op.overflow_flags(b).contains(source) { flag } else { llvm::Overflow::NONE };
    let flags = promised(arith::Overflow::NSW, llvm::Overflow::NSW)
        | promised(arith::Overflow::NUW, llvm::Overflow::NUW);
    b.elementwise(op, [op.lhs(b), op.rhs(b)], |b, [lhs, rhs], _| {
        let result = b.combine_integers(lhs, operation, rhs);
        if let Some(lowered) =
            result.defined_by::<llvm::WrappingOp>(b).filter(|_| flags != llvm::Overflow::NONE)
        {
            lowered.set_overflow(b, flags);
        }
        [result]
    })
}

fn sum_with_carry(op: arith::AddUIExtendedOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.elementwise(op, [op.lhs(b), op.rhs(b)], |b, [lhs, rhs], _| {
        let sum = build!(b, AddOp(lhs, rhs));
        [sum, b.compare(sum, ICmpPredicate::Ult, lhs)]
    })
}

fn extended_product(op: arith::MulExtendedOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let high = *op.spec(b);
    b.elementwise(op, [op.lhs(b), op.rhs(b)], |b, [lhs, rhs], _| {
        [build!(b, MulOp(lhs, rhs)), b.combine_integers(lhs, high, rhs)]
    })
}

/// The three dialects spell their predicates alike.
fn compare(
    op: impl Into<Op>,
    predicate: &str,
    operands: [Value; 2],
    b: &mut LlvmBuilder<'_, '_>,
) -> Verified {
    let predicate = ICmpPredicate::from_keyword(predicate).expect("LLVM has every predicate");
    b.elementwise(op, operands, |b, [lhs, rhs], _| [b.compare(lhs, predicate, rhs)])
}

fn compare_floats(op: arith::CmpFOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let predicate = match op.predicate(b) {
        arith::CmpFPredicate::AlwaysFalse => FCmpPredicate::AlwaysFalse,
        arith::CmpFPredicate::AlwaysTrue => FCmpPredicate::AlwaysTrue,
        other => FCmpPredicate::from_keyword(&other.to_string()).expect("LLVM has every predicate"),
    };
    b.set_fastmath(op.fastmath(b));
    b.on_floats(op, [op.lhs(b), op.rhs(b)], |b, [lhs, rhs], _| [b.compare_floats(lhs, predicate, rhs)])
}

fn select(op: arith::SelectOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let operands = [op.condition(b), op.true_value(b), op.false_value(b)];
    if op.condition_type(b) != Type::I1 {
        return b.elementwise(op, operands, |b, [condition, then, otherwise], _| {
            [b.select(condition, then, otherwise)]
        });
    }
    let [condition, then, otherwise] = operands.map(|operand| b.converted(operand));
    let chosen = b.select(condition, then, otherwise);
    b.replace(op, &[chosen])
}

fn floats(op: arith::FloatBinaryOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let operation = *op.spec(b);
    b.set_fastmath(op.fastmath(b));
    b.on_floats(op, [op.lhs(b), op.rhs(b)], |b, [lhs, rhs], _| [b.combine_floats(lhs, operation, rhs)])
}

fn negation(op: arith::NegFOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.set_fastmath(op.fastmath(b));
    b.on_floats(op, [op.operand(b)], |b, [x], _| [build!(b, FNegOp(x) with fastmath)])
}

fn resize(op: impl Into<Op>, input: Value, reading: Reading, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.elementwise(op, [input], |b, [x], ty| [b.resize(x, ty, reading)])
}

fn cast(op: arith::CastOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let input = op.r#in(b);
    if input.ty(b).is::<BaseMemRefType>(b) {
        let [from, to] =
            [input, op.out(b)].map(|memref| b.converted_type(memref.ty(b).element_type_or_self(b)));
        ensure!(
            b.width(from) == b.width(to),
            "cannot be lowered to LLVM: it changes the size of a memref's elements"
        );
        let same = b.converted(input);
        return b.replace(op, &[same]);
    }
    match *op.spec(b) {
        Conversion::Extend(reading) | Conversion::Index(reading) => resize(op, input, reading, b),
        Conversion::Bits => b.elementwise(op, [input], |b, [x], ty| [b.bitcast(x, ty)]),
        Conversion::ToFloat(Reading::Signed) => {
            b.on_floats(op, [input], |b, [x], ty| [build!(b, SIToFPOp(x) as ty)])
        }
        Conversion::ToFloat(Reading::Unsigned) => {
            b.on_floats(op, [input], |b, [x], ty| [build!(b, UIToFPOp(x) as ty)])
        }
        Conversion::ToInteger(Reading::Signed) => {
            b.on_floats(op, [input], |b, [x], ty| [build!(b, FPToSIOp(x) as ty)])
        }
        Conversion::ToInteger(Reading::Unsigned) => {
            b.on_floats(op, [input], |b, [x], ty| [build!(b, FPToUIOp(x) as ty)])
        }
    }
}

/// The mode of an op whose result is `out`. Small floats are only ever rounded to the nearest.
fn rounding_mode(mode: Option<RoundingMode>, out: Value, ir: &Ir) -> Result<RoundingMode, Diagnostic> {
    let mode = mode.unwrap_or(RoundingMode::ToNearestEven);
    let element = out.ty(ir).element_type_or_self(ir);
    let is_possible = mode == RoundingMode::ToNearestEven || small_float(ir, element).is_none();
    ensure!(
        is_possible,
        "cannot be lowered to LLVM: it rounds to {} in the mode `{mode}`",
        element.display(ir)
    );
    Ok(mode)
}

fn truncation(op: arith::TruncFOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let mode = rounding_mode(op.roundingmode(b), op.out(b), b)?;
    b.on_floats(op, [op.r#in(b)], |b, [x], ty| [round(x, ty, mode, b)])
}

/// `fptrunc` gives the nearest float. The other modes take that or a neighbour, whose bits differ from it by one.
fn round(exact: Value, ty: Type, mode: RoundingMode, b: &mut LlvmBuilder<'_, '_>) -> Value {
    let nearest = b.resize_float(exact, ty);
    if mode == RoundingMode::ToNearestEven {
        return nearest;
    }
    let wide = exact.ty(b);
    let bits = b.bitcast(nearest, b.integers_like(nearest, b.width(ty)));
    let magnitude_of = |bits: Value, b: &mut LlvmBuilder<'_, '_>| {
        let float = b.bitcast(bits, ty);
        let float = b.resize_float(float, wide);
        build!(b, FAbsOp(float))
    };
    let wanted = build!(b, FAbsOp(exact));
    let found = magnitude_of(bits, b);
    let is_beyond = b.compare_floats(found, FCmpPredicate::Ogt, wanted);
    let inner = b.step_if(is_beyond, bits, -1);
    let inner_magnitude = magnitude_of(inner, b);
    let is_inexact = b.compare_floats(inner_magnitude, FCmpPredicate::Olt, wanted);
    let outer = b.step_if(is_inexact, inner, 1);
    let zero = b.float(wide, 0.0);
    let chosen = match mode {
        RoundingMode::TowardZero => inner,
        RoundingMode::Upward | RoundingMode::Downward => {
            let side = if mode == RoundingMode::Upward { FCmpPredicate::Ogt } else { FCmpPredicate::Olt };
            let goes_outwards = b.compare_floats(exact, side, zero);
            b.select(goes_outwards, outer, inner)
        }
        _ => {
            let outer_magnitude = magnitude_of(outer, b);
            let above = build!(b, FSubOp(outer_magnitude, wanted));
            let below = build!(b, FSubOp(wanted, inner_magnitude));
            let is_tie = b.compare_floats(above, FCmpPredicate::Oeq, below);
            b.select(is_tie, outer, bits)
        }
    };
    b.bitcast(chosen, ty)
}

/// A scale counts as the power of two that is not above it. This gives that, in the format of `like`.
fn scale_as(scale: Value, like: Value, kind: Option<FloatKind>, b: &mut LlvmBuilder<'_, '_>) -> Value {
    let double = scale.ty(b).with_element_type_or_self(b, Type::F64);
    let scale = b.resize_float(scale, double);
    let bits = b.bitcast(scale, b.integers_like(scale, 64));
    let exponent = b.combine_with(bits, IntegerOperation::And, f64::INFINITY.to_bits() as i64);
    let power = b.bitcast(exponent, double);
    let is_nan = b.compare_floats(scale, FCmpPredicate::Uno, scale);
    let scale = b.select(is_nan, scale, power);
    let scale = b.encode_float(scale, kind);
    let scale = b.decode_float(scale, kind);
    b.resize_float(scale, like.ty(b))
}

fn scaled_extension(op: arith::ScalingExtFOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let kind = small_float(b, op.out(b).ty(b).element_type_or_self(b));
    b.on_floats(op, [op.r#in(b), op.scale(b)], |b, [x, scale], ty| {
        let wide = b.resize_float(x, ty);
        let scale = scale_as(scale, wide, kind, b);
        [b.combine_floats(wide, FloatOperation::Mul, scale)]
    })
}

fn scaled_truncation(op: arith::ScalingTruncFOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let mode = rounding_mode(op.roundingmode(b), op.out(b), b)?;
    let kind = small_float(b, op.r#in(b).ty(b).element_type_or_self(b));
    b.on_floats(op, [op.r#in(b), op.scale(b)], |b, [x, scale], ty| {
        let scale = scale_as(scale, x, kind, b);
        let quotient = b.combine_floats(x, FloatOperation::Div, scale);
        [round(quotient, ty, mode, b)]
    })
}

fn index_width(op: index::SizeOfOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let width = b.index(i64::from(b.options.index_width));
    b.replace(op, &[width])
}

fn poison(op: ub::PoisonOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let poison = b.poison(b.type_for(op.result(b)));
    b.replace(op, &[poison])
}

fn unreachable(op: ub::UnreachableOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    llvm::UnreachableOp::builder().build(b);
    b.replace(op, &[])
}
