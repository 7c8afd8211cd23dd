//! Computing with `f16` and `bf16`, which are held as integers.
//!
//! Operands are widened to `f64`, and the result is rounded back. An `f64` has more than twice their digits, so for the basic
//! operations that gives what rounding once would.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use irdl_ir::prelude::*;

use super::function::Translator;
use super::shape::Number;

const DOUBLE_FRACTION_BITS: i64 = 52;
const DOUBLE_BIAS: i64 = 1023;
const SIGN: i64 = 1 << 15;

/// The fields of a 16-bit float.
struct Format {
    fraction_bits: i64,
    bias: i64,
    infinity: i64,
    /// How many more bits the fraction of an `f64` has.
    shift: i64,
}

impl Format {
    fn of(kind: FloatKind) -> Self {
        let fraction_bits = i64::from(kind.precision() - 1);
        let exponent_bits = 15 - fraction_bits;
        Self {
            fraction_bits,
            bias: (1 << (exponent_bits - 1)) - 1,
            infinity: ((1 << exponent_bits) - 1) << fraction_bits,
            shift: DOUBLE_FRACTION_BITS - fraction_bits,
        }
    }

    /// What to add to the bits of a normal number to get the exponent that an `f64` has.
    fn rebias(&self) -> i64 {
        (DOUBLE_BIAS - self.bias) << self.fraction_bits
    }

    /// The distance between two subnormal numbers.
    fn quantum(&self) -> f64 {
        2f64.powi((1 - self.bias - self.fraction_bits) as i32)
    }
}

impl Translator<'_> {
    /// A float in a type that Cranelift computes with.
    pub fn widen(&mut self, value: clif::Value, number: Number) -> clif::Value {
        let Number::Half(kind) = number else { return value };
        let format = Format::of(kind);
        let bits = self.ins().uextend(types::I64, value);
        let magnitude = self.ins().band_imm_u(bits, SIGN - 1);
        let rebiased = self.ins().iadd_imm_s(magnitude, format.rebias());
        let normal = self.ins().ishl_imm_u(rebiased, format.shift);
        let not_finite = self.ins().bor_imm_u(normal, f64::INFINITY.to_bits() as i64);
        let count = self.ins().fcvt_from_sint(types::F64, magnitude);
        let quantum = self.ins().f64const(format.quantum());
        let subnormal = self.ins().fmul(count, quantum);
        let subnormal = self.reinterpret(subnormal, types::I64);

        let is_subnormal =
            self.ins().icmp_imm_u(IntCC::UnsignedLessThan, magnitude, 1 << format.fraction_bits);
        let is_finite = self.ins().icmp_imm_u(IntCC::UnsignedLessThan, magnitude, format.infinity);
        let finite = self.ins().select(is_subnormal, subnormal, normal);
        let unsigned = self.ins().select(is_finite, finite, not_finite);
        let sign = self.ins().band_imm_u(bits, SIGN);
        let sign = self.ins().ishl_imm_u(sign, 48);
        let wide = self.ins().bor(unsigned, sign);
        self.reinterpret(wide, types::F64)
    }

    /// The `number` that is nearest to a float, or the even one of two.
    pub fn narrow(&mut self, value: clif::Value, number: Number) -> clif::Value {
        let ty = if number == Number::Single { types::F32 } else { types::F64 };
        let value = match (self.type_of(value), ty) {
            (types::F32, types::F64) => self.ins().fpromote(ty, value),
            (types::F64, types::F32) => self.ins().fdemote(ty, value),
            _ => value,
        };
        let Number::Half(kind) = number else { return value };
        let format = Format::of(kind);
        let magnitude = self.ins().fabs(value);
        let bits = self.reinterpret(magnitude, types::I64);

        // Adding just under a half, and 1 more to an odd number, carries exactly where the number rounds up.
        let kept = self.ins().ushr_imm_u(bits, format.shift);
        let is_odd = self.ins().band_imm_u(kept, 1);
        let raised = self.ins().iadd_imm_s(bits, (1 << (format.shift - 1)) - 1);
        let raised = self.ins().iadd(raised, is_odd);
        let rounded = self.ins().ushr_imm_u(raised, format.shift);
        let rebiased = self.ins().iadd_imm_s(rounded, -format.rebias());
        let infinity = self.ins().iconst(types::I64, format.infinity);
        let normal = self.ins().smin(rebiased, infinity);

        // The last bit of this anchor is worth one quantum, so the sum rounds to whole quanta, and its low bits count them.
        let anchor = self.ins().f64const(format.quantum() * 2f64.powi(DOUBLE_FRACTION_BITS as i32));
        let sum = self.ins().fadd(magnitude, anchor);
        let subnormal = self.reinterpret(sum, types::I64);
        let least_normal = self.ins().f64const(format.quantum() * 2f64.powi(format.fraction_bits as i32));
        let is_subnormal = self.ins().fcmp(FloatCC::LessThan, magnitude, least_normal);
        let ordinary = self.ins().select(is_subnormal, subnormal, normal);

        let is_nan = self.ins().fcmp(FloatCC::NotEqual, value, value);
        let nan = self.ins().iconst(types::I64, format.infinity | 1 << (format.fraction_bits - 1));
        let unsigned = self.ins().select(is_nan, nan, ordinary);
        let all = self.reinterpret(value, types::I64);
        let high = self.ins().ushr_imm_u(all, 48);
        let sign = self.ins().band_imm_u(high, SIGN);
        let half = self.ins().bor(unsigned, sign);
        self.ins().ireduce(types::I16, half)
    }
}
