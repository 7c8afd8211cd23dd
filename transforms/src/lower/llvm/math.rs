//! Lowers `math`, to LLVM's intrinsics where it has them, and else to calls of C's math library.

use irdl_dialects::llvm::{FCmpPredicate, ICmpPredicate};
use irdl_dialects::math;
use irdl_ir::prelude::*;

use super::LlvmBuilder;
use super::convert::Lowerings;
use super::numbers::build;

/// Adds the lowering of each op, whose operands are read by the accessors in brackets, to one intrinsic.
macro_rules! intrinsics {
    ($lowerings:ident: $($source:ident($($operand:ident),+) => $target:ident,)+) => {$(
        $lowerings.add(|op: math::$source, builder| {
            builder.set_fastmath(op.fastmath(builder));
            let operands = [$(op.$operand(builder)),+];
            builder.on_floats(op, operands, |builder, [$($operand),+], _| {
                [build!(builder, $target($($operand),+) with fastmath)]
            })
        });
    )+};
}

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    intrinsics! { lowerings:
        AbsFOp(operand) => FAbsOp,
        AcosOp(operand) => AcosOp,
        AsinOp(operand) => AsinOp,
        AtanOp(operand) => AtanOp,
        CeilOp(operand) => CeilOp,
        CosOp(operand) => CosOp,
        CoshOp(operand) => CoshOp,
        ExpOp(operand) => ExpOp,
        Exp2Op(operand) => Exp2Op,
        FloorOp(operand) => FloorOp,
        LogOp(operand) => LogOp,
        Log10Op(operand) => Log10Op,
        Log2Op(operand) => Log2Op,
        RoundOp(operand) => RoundOp,
        RoundEvenOp(operand) => RoundEvenOp,
        SinOp(operand) => SinOp,
        SinhOp(operand) => SinhOp,
        SqrtOp(operand) => SqrtOp,
        TanOp(operand) => TanOp,
        TanhOp(operand) => TanhOp,
        TruncOp(operand) => FTruncOp,
        Atan2Op(lhs, rhs) => Atan2Op,
        CopySignOp(lhs, rhs) => CopySignOp,
        PowFOp(lhs, rhs) => PowOp,
        FmaOp(a, b, c) => FmaOp,
    }
    lowerings
        .add(|op: math::AcoshOp, b| library(*op, "acosh", b))
        .add(|op: math::AsinhOp, b| library(*op, "asinh", b))
        .add(|op: math::AtanhOp, b| library(*op, "atanh", b))
        .add(|op: math::CbrtOp, b| library(*op, "cbrt", b))
        .add(|op: math::ErfOp, b| library(*op, "erf", b))
        .add(|op: math::ErfcOp, b| library(*op, "erfc", b))
        .add(|op: math::ExpM1Op, b| library(*op, "expm1", b))
        .add(|op: math::Log1pOp, b| library(*op, "log1p", b))
        .add(reciprocal_root)
        .add(sine_and_cosine)
        .add(clamp)
        .add(classify)
        .add(float_power)
        .add(integer_power)
        .add(|op: math::AbsIOp, b| {
            b.elementwise(op, [op.operand(b)], |b, [x], _| [build!(b, AbsOp(x, false))])
        })
        .add(|op: math::CtPopOp, b| b.elementwise(op, [op.operand(b)], |b, [x], _| [build!(b, CtPopOp(x))]))
        .add(|op: math::CountLeadingZerosOp, b| {
            b.elementwise(op, [op.operand(b)], |b, [x], _| [build!(b, CountLeadingZerosOp(x, false))])
        })
        .add(|op: math::CountTrailingZerosOp, b| {
            b.elementwise(op, [op.operand(b)], |b, [x], _| [build!(b, CountTrailingZerosOp(x, false))])
        });
}

impl LlvmBuilder<'_, '_> {
    /// Calls the function `name` of C's math library on a float, or on each lane. Other formats go through `f64`.
    pub(super) fn call_math_library(&mut self, name: &str, row: Value) -> Value {
        self.map_lanes(row, |b, x| {
            let ty = x.ty(b);
            if ty == Type::F32 {
                return b.call_for(ty, &format!("{name}f"), &[x]);
            }
            let double = b.resize_float(x, Type::F64);
            let result = b.call_for(Type::F64, name, &[double]);
            b.resize_float(result, ty)
        })
    }
}

fn library(op: math::FloatUnaryOp, name: &str, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.on_floats(op, [op.operand(b)], |b, [x], _| [b.call_math_library(name, x)])
}

/// In `f64`, so that a narrower result is rounded once.
fn reciprocal_root(op: math::RsqrtOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.set_fastmath(op.fastmath(b));
    b.on_floats(op, [op.operand(b)], |b, [x], ty| {
        let wide = b.at_least_double(x);
        let root = build!(b, SqrtOp(wide) with fastmath);
        let one = b.float(root.ty(b), 1.0);
        let reciprocal = build!(b, FDivOp(one, root) with fastmath);
        [b.resize_float(reciprocal, ty)]
    })
}

fn sine_and_cosine(op: math::SincosOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.set_fastmath(op.fastmath(b));
    b.on_floats(op, [op.operand(b)], |b, [x], _| {
        [build!(b, SinOp(x) with fastmath), build!(b, CosOp(x) with fastmath)]
    })
}

fn clamp(op: math::ClampFOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.set_fastmath(op.fastmath(b));
    b.on_floats(op, [op.value(b), op.min(b), op.max(b)], |b, [x, min, max], _| {
        let below = build!(b, MinimumOp(x, max) with fastmath);
        [build!(b, MaximumOp(below, min) with fastmath)]
    })
}

fn classify(op: math::ClassifyOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let float: FloatType = op.operand(b).ty(b).element_type_or_self(b).cast(b).expect("the op takes floats");
    let kind = float.kind(b);
    let predicate = if op.is::<math::IsInfOp>(b) {
        FCmpPredicate::Oeq
    } else if op.is::<math::IsNaNOp>(b) {
        FCmpPredicate::Uno
    } else {
        FCmpPredicate::One
    };
    let asks_normal = op.is::<math::IsNormalOp>(b);
    b.on_floats(op, [op.operand(b)], |b, [x], _| {
        const NORMALS: i32 = 1 << 3 | 1 << 8;
        if asks_normal && kind.width() > 8 {
            return [build!(b, IsFPClassOp(x, NORMALS))];
        }
        let magnitude = build!(b, FAbsOp(x));
        let infinity = b.float(x.ty(b), f64::INFINITY);
        let answer = b.compare_floats(magnitude, predicate, infinity);
        if !asks_normal {
            return [answer];
        }
        // A small float has been widened, so it is normal in another format than the one that it now has.
        let fraction_bits = kind.precision() - 1;
        let least = b.float(x.ty(b), kind.to_f64(u128::from(fraction_bits > 0) << fraction_bits));
        let is_large_enough = b.compare_floats(magnitude, FCmpPredicate::Oge, least);
        [build!(b, AndOp(answer, is_large_enough))]
    })
}

/// `base` to the power of the number with these `bits`, by repeated squaring.
fn power<'a, 'ir>(
    b: &mut LlvmBuilder<'a, 'ir>,
    [one, mut base]: [Value; 2],
    bits: Vec<Value>,
    multiply: fn(&mut LlvmBuilder<'a, 'ir>, Value, Value) -> Value,
) -> Value {
    let mut power = one;
    for bit in bits {
        let product = multiply(b, power, base);
        power = b.select(bit, product, power);
        base = multiply(b, base, base);
    }
    power
}

fn float_power(op: math::FPowIOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.on_floats(op, [op.lhs(b), op.rhs(b)], |b, [base, exponent], ty| {
        let (is_negative, bits) = b.sign_and_bits(exponent);
        let one = b.float(ty, 1.0);
        let power = power(b, [one, base], bits, |b, lhs, rhs| build!(b, FMulOp(lhs, rhs)));
        let reciprocal = build!(b, FDivOp(one, power));
        [b.select(is_negative, reciprocal, power)]
    })
}

/// A negative power is 0, unless the base is 1 or -1, whose powers are their own reciprocals.
fn integer_power(op: math::IPowIOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.elementwise(op, [op.lhs(b), op.rhs(b)], |b, [base, exponent], ty| {
        let (is_negative, bits) = b.sign_and_bits(exponent);
        let one = b.integer(ty, 1);
        let power = power(b, [one, base], bits, |b, lhs, rhs| build!(b, MulOp(lhs, rhs)));
        let magnitude = build!(b, AbsOp(base, false));
        let is_fraction = b.compare(magnitude, ICmpPredicate::Ne, one);
        let vanishes = build!(b, AndOp(is_negative, is_fraction));
        let zero = b.integer(ty, 0);
        [b.select(vanishes, zero, power)]
    })
}
