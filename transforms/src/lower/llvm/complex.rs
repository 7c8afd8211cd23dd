//! Lowers `complex`, by the formulas that the interpreter computes with.
//!
//! As there, sums and products round at each step, and the other functions are computed in at least 64 bits.

use std::cell::RefCell;

use irdl_dialects::arith::{IntegerOperation, Reading};
use irdl_dialects::complex::formulas::{Real, algebraic, first_of, transcendental};
use irdl_dialects::complex::*;
use irdl_dialects::llvm::StructType;
use irdl_ir::prelude::*;

use super::LlvmBuilder;
use super::convert::Lowerings;
use super::numbers::build;
use super::terms::{Outcome, Term};

/// Adds the lowering of each op, whose operands are read by the accessors in brackets, by a formula of their parts.
macro_rules! formulas {
    ($lowerings:ident, $precision:ident: $($op:ident($($operand:ident),+) => $formula:expr,)+) => {$(
        $lowerings.add(|op: $op, b| {
            let operands = [$(op.$operand(b)),+];
            evaluate(op.into(), operands, Precision::$precision, b, |[$($operand),+]| {
                Outcome::from($formula($($operand),+)).0
            })
        });
    )+};
}

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    formulas! { lowerings, Own:
        ReOp(complex) => real_part,
        ImOp(complex) => imaginary_part,
        ConjOp(complex) => conjugate,
        NegOp(complex) => negation,
        AddOp(lhs, rhs) => sum,
        SubOp(lhs, rhs) => difference,
        MulOp(lhs, rhs) => algebraic::multiply,
        EqualOp(lhs, rhs) => are_equal,
        NotEqualOp(lhs, rhs) => differ,
    }
    formulas! { lowerings, Double:
        AbsOp(complex) => algebraic::abs,
        DivOp(lhs, rhs) => algebraic::divide,
        RsqrtOp(complex) => algebraic::rsqrt,
        SignOp(complex) => algebraic::sign,
        SqrtOp(complex) => algebraic::sqrt,
        AngleOp(complex) => transcendental::angle,
        Atan2Op(lhs, rhs) => transcendental::atan2,
        CosOp(complex) => transcendental::cos,
        ExpOp(complex) => transcendental::exp,
        Expm1Op(complex) => transcendental::expm1,
        LogOp(complex) => transcendental::log,
        Log1pOp(complex) => transcendental::log1p,
        PowOp(lhs, rhs) => transcendental::pow,
        SinOp(complex) => transcendental::sin,
        TanOp(complex) => transcendental::tan,
        TanhOp(complex) => transcendental::tanh,
    }
    lowerings.add(create).add(integer_power).add(bitcast);
}

fn real_part<R: Real>([re, _]: [R; 2]) -> R {
    re
}

fn imaginary_part<R: Real>([_, im]: [R; 2]) -> R {
    im
}

fn conjugate<R: Real>([re, im]: [R; 2]) -> [R; 2] {
    [re, -im]
}

fn negation<R: Real>([re, im]: [R; 2]) -> [R; 2] {
    [-re, -im]
}

fn sum<R: Real>([a, b]: [R; 2], [c, d]: [R; 2]) -> [R; 2] {
    [a + c, b + d]
}

fn difference<R: Real>([a, b]: [R; 2], [c, d]: [R; 2]) -> [R; 2] {
    [a - c, b - d]
}

fn are_equal<R: Real>([a, b]: [R; 2], [c, d]: [R; 2]) -> R::Condition {
    a.is_equal(c) & b.is_equal(d)
}

fn differ<R: Real>(lhs: [R; 2], rhs: [R; 2]) -> R::Condition {
    !are_equal(lhs, rhs)
}

/// The format in which a formula computes.
#[derive(Clone, Copy, PartialEq)]
enum Precision {
    Own,
    Double,
}

/// Replaces `op` with what `formula` builds from the parts of its `operands`: one value, or the two parts of one.
fn evaluate<const N: usize>(
    op: Op,
    operands: [Value; N],
    precision: Precision,
    b: &mut LlvmBuilder<'_, '_>,
    formula: impl for<'t> FnOnce([[Term<'t>; 2]; N]) -> List<Value>,
) -> Verified {
    let part_type = operands[0].ty(b).cast::<ComplexType>(b).map(|ty| ty.element_type(b));
    let Some(part_type) = part_type.filter(|&ty| ty.is_float(b) && b.converted_type(ty) == ty) else {
        bail!("cannot be lowered to LLVM: its parts have a format that LLVM lacks");
    };
    let parts = operands.map(|operand| {
        let number = b.converted(operand);
        [0, 1].map(|index| {
            let part = b.member(number, &[index]);
            if precision == Precision::Double { b.at_least_double(part) } else { part }
        })
    });
    let results = {
        let shared = RefCell::new(&mut *b);
        formula(parts.map(|number| number.map(|value| Term { value, shared: &shared })))
    };
    let ty = b.type_for(op.result_at(b, 0));
    let result = if ty == Type::I1 {
        results[0]
    } else {
        let parts: List<Value> = results.into_iter().map(|part| b.resize_float(part, part_type)).collect();
        if ty.is::<StructType>(b) { b.aggregate(ty, &parts) } else { parts[0] }
    };
    b.replace(op, &[result])
}

fn create(op: CreateOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let parts = b.all_converted(&[op.real(b), op.imaginary(b)]);
    let number = b.aggregate(b.type_for(op.complex(b)), &parts);
    b.replace(op, &[number])
}

fn integer_power(op: PowiOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let exponent = b.converted(op.rhs(b));
    let (is_negative, bits) = b.sign_and_bits(exponent);
    evaluate(*op, [op.lhs(b)], Precision::Double, b, |[base]| {
        let term = |value| Term { value, ..base[0] };
        let power = algebraic::integer_power(base, term(is_negative), bits.into_iter().map(term));
        let as_float = base[0].build(&|b| {
            let ty = base[0].value.ty(b);
            build!(b, SIToFPOp(exponent) as ty)
        });
        let general = transcendental::pow(base, [as_float, as_float.constant(0.0)]);
        Outcome::from(first_of([(algebraic::is_finite(power), power)], general)).0
    })
}

/// The real part has the low bits.
fn bitcast(op: BitcastOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let source = b.converted(op.operand(b));
    let ty = b.type_for(op.result(b));
    let part_of = |ty: Type| Some(ty.cast::<StructType>(b)?.fields(b)[0]);
    let from_part = part_of(source.ty(b));
    let Some(part) = from_part.xor(part_of(ty)) else { return b.replace(op, &[source]) };
    let width = b.width(part);
    let half = *IntegerType::new(b, width);
    let whole = *IntegerType::new(b, 2 * width);
    let result = if from_part.is_some() {
        let [low, high] = [0, 1].map(|index| {
            let part = b.member(source, &[index]);
            let bits = b.bitcast(part, half);
            b.resize(bits, whole, Reading::Unsigned)
        });
        let high = b.combine_with(high, IntegerOperation::Shl, width.into());
        let bits = build!(b, OrOp(low, high));
        b.bitcast(bits, ty)
    } else {
        let bits = b.bitcast(source, whole);
        let parts = [0, width].map(|shift| {
            let shifted = b.combine_with(bits, IntegerOperation::ShrU, shift.into());
            let bits = b.resize(shifted, half, Reading::Unsigned);
            b.bitcast(bits, part)
        });
        b.aggregate(ty, &parts)
    };
    b.replace(op, &[result])
}
