//! Arithmetic on floats.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use irdl_dialects::llvm::{self, FCmpPredicate, FloatFunction, Opcode};
use irdl_ir::prelude::*;

use super::data::Data;
use super::function::{Translated, Translator};
use super::shape::{Number, integer_holder};

impl Translator<'_> {
    /// Rounds what has been computed from [widened](Self::widen) operands. Only a 16-bit float needs that.
    fn round(&mut self, value: clif::Value, number: Number) -> clif::Value {
        if let Number::Half(_) = number { self.narrow(value, number) } else { value }
    }

    pub fn combine_floats(
        &mut self,
        opcode: Opcode,
        number: Number,
        lhs: clif::Value,
        rhs: clif::Value,
    ) -> Translated<clif::Value> {
        if opcode == Opcode::FRem {
            return self.apply(FloatFunction::Library("fmod"), number, &[lhs, rhs]);
        }
        let [lhs, rhs] = [lhs, rhs].map(|operand| self.widen(operand, number));
        let result = match opcode {
            Opcode::FAdd => self.ins().fadd(lhs, rhs),
            Opcode::FSub => self.ins().fsub(lhs, rhs),
            Opcode::FMul => self.ins().fmul(lhs, rhs),
            _ => self.ins().fdiv(lhs, rhs),
        };
        Ok(self.round(result, number))
    }

    pub fn negation(&mut self, op: llvm::FNegOp) -> Translated<Data> {
        let is_half = matches!(self.shape(op.res(self.ir))?.number, Number::Half(_));
        let negate = |this: &mut Self, x: &[clif::Value]| {
            Ok(if is_half { this.ins().bxor_imm_u(x[0], 1 << 15) } else { this.ins().fneg(x[0]) })
        };
        self.for_parts(&[op.operand(self.ir)], negate).map(Data::Parts)
    }

    pub fn float_intrinsic(
        &mut self,
        function: FloatFunction,
        operands: &[Value],
        result: Value,
    ) -> Translated<Data> {
        let number = self.shape(result)?.number;
        let compute = |this: &mut Self, x: &[clif::Value]| this.apply(function, number, x);
        if let FloatFunction::Library(_) | FloatFunction::CopySign = function {
            return self.for_lanes(result, operands, compute);
        }
        self.for_parts(operands, compute).map(Data::Parts)
    }

    /// A function of numbers, or of registers.
    pub fn apply(
        &mut self,
        function: FloatFunction,
        number: Number,
        operands: &[clif::Value],
    ) -> Translated<clif::Value> {
        let x: List<clif::Value> = operands.iter().map(|&operand| self.widen(operand, number)).collect();
        let result = match function {
            FloatFunction::Abs => self.ins().fabs(x[0]),
            FloatFunction::Sqrt => self.ins().sqrt(x[0]),
            FloatFunction::Ceil => self.ins().ceil(x[0]),
            FloatFunction::Floor => self.ins().floor(x[0]),
            FloatFunction::Trunc => self.ins().trunc(x[0]),
            FloatFunction::RoundEven => self.ins().nearest(x[0]),
            FloatFunction::CopySign => self.ins().fcopysign(x[0], x[1]),
            FloatFunction::Maximum => self.extreme_float(FloatCC::GreaterThan, x[0], x[1]),
            FloatFunction::Minimum => self.extreme_float(FloatCC::LessThan, x[0], x[1]),
            FloatFunction::Fma => self.ins().fma(x[0], x[1], x[2]),
            FloatFunction::MaxNum | FloatFunction::MinNum => {
                let [lhs, rhs] = [(x[0], x[1]), (x[1], x[0])].map(|(own, other)| {
                    let is_nan = self.ins().fcmp(FloatCC::NotEqual, own, own);
                    self.choose(is_nan, other, own)
                });
                let order =
                    if function == FloatFunction::MaxNum { FloatCC::GreaterThan } else { FloatCC::LessThan };
                self.extreme_float(order, lhs, rhs)
            }
            FloatFunction::Library(name) => {
                let ty = self.type_of(x[0]);
                self.call_library(&format!("{name}{}", if ty == types::F32 { "f" } else { "" }), &x, ty)?
            }
        };
        Ok(self.round(result, number))
    }

    /// The greater or the lesser, as `order` says, or the operand that is a NaN. Cranelift's own instruction makes up a NaN,
    /// whose sign would show when it is printed.
    fn extreme_float(&mut self, order: FloatCC, lhs: clif::Value, rhs: clif::Value) -> clif::Value {
        // Of equal operands these take one each, so that joining their bits settles the sign of a zero.
        let [first, second] = [(lhs, rhs), (rhs, lhs)].map(|(own, other)| {
            let wins = self.ins().fcmp(order, own, other);
            self.choose(wins, own, other)
        });
        let mut result = if order == FloatCC::GreaterThan {
            self.ins().band(first, second)
        } else {
            self.ins().bor(first, second)
        };
        for operand in [rhs, lhs] {
            let is_nan = self.ins().fcmp(FloatCC::NotEqual, operand, operand);
            result = self.choose(is_nan, operand, result);
        }
        result
    }

    /// Not every machine has every condition, so each is put together from those that all have.
    fn compare_floats(
        &mut self,
        predicate: FCmpPredicate,
        lhs: clif::Value,
        rhs: clif::Value,
    ) -> clif::Value {
        use FCmpPredicate::*;
        let (ordered, is_negated) = match predicate {
            Uno => (Ord, true),
            Ueq => (One, true),
            Ugt => (Ole, true),
            Uge => (Olt, true),
            Ult => (Oge, true),
            Ule => (Ogt, true),
            Une => (Oeq, true),
            AlwaysTrue => (AlwaysFalse, true),
            ordered => (ordered, false),
        };
        let mut either = |first: FloatCC, second: FloatCC| {
            let [first, second] = [first, second].map(|condition| self.ins().fcmp(condition, lhs, rhs));
            self.ins().bor(first, second)
        };
        let holds = match ordered {
            One => either(FloatCC::LessThan, FloatCC::GreaterThan),
            Ord => either(FloatCC::LessThan, FloatCC::GreaterThanOrEqual),
            Oeq => self.ins().fcmp(FloatCC::Equal, lhs, rhs),
            Ogt => self.ins().fcmp(FloatCC::GreaterThan, lhs, rhs),
            Oge => self.ins().fcmp(FloatCC::GreaterThanOrEqual, lhs, rhs),
            Olt => self.ins().fcmp(FloatCC::LessThan, lhs, rhs),
            Ole => self.ins().fcmp(FloatCC::LessThanOrEqual, lhs, rhs),
            _ => self.ins().fcmp(FloatCC::LessThan, lhs, lhs),
        };
        match (is_negated, self.type_of(holds).is_vector()) {
            (false, _) => holds,
            (true, true) => self.ins().bnot(holds),
            (true, false) => self.ins().bxor_imm_u(holds, 1),
        }
    }

    pub fn float_comparison(&mut self, op: llvm::FCmpOp) -> Translated<Data> {
        let ir = self.ir;
        let shape = self.shape(op.lhs(ir))?;
        let parts = self.for_parts(&[op.lhs(ir), op.rhs(ir)], |this, x| {
            let [lhs, rhs] = [x[0], x[1]].map(|operand| this.widen(operand, shape.number));
            Ok(this.compare_floats(op.predicate(ir), lhs, rhs))
        })?;
        Ok(if shape.register().is_some() { Data::Mask(parts) } else { Data::Parts(parts) })
    }

    pub fn integer_power(&mut self, op: llvm::PowIOp) -> Translated<Data> {
        let ir = self.ir;
        let number = self.shape(op.res(ir))?.number;
        let width = self.shape(op.power(ir))?.number.width();
        self.for_lanes(op.res(ir), &[op.val(ir), op.power(ir)], |this, x| {
            let base = this.widen(x[0], number);
            let exponent = this.signed(x[1], width, types::I32);
            let ty = this.type_of(base);
            let power = this.call_library(
                if ty == types::F32 { "__powisf2" } else { "__powidf2" },
                &[base, exponent],
                ty,
            )?;
            Ok(this.round(power, number))
        })
    }

    pub fn sine_and_cosine(&mut self, op: llvm::SincosOp) -> Translated<Data> {
        let angle = op.val(self.ir);
        let both = ["sin", "cos"]
            .into_iter()
            .map(|name| self.float_intrinsic(FloatFunction::Library(name), &[angle], angle));
        both.collect::<Translated<_>>().map(Data::of_members)
    }

    /// As integers, the bits of the floats in each class are a range.
    pub fn classify(&mut self, op: llvm::IsFPClassOp) -> Translated<Data> {
        let ir = self.ir;
        let number = self.shape(op.operand(ir))?.number;
        let float: FloatType =
            op.operand(ir).ty(ir).element_type_or_self(ir).cast(ir).expect("the op takes floats");
        let least_normal: u64 = 1 << (float.kind(ir).precision() - 1);
        let sign: u64 = 1 << (number.width() - 1);
        let infinity = sign - least_normal;
        let quiet = infinity + least_normal / 2;
        // For each range of magnitudes, the bits that ask for its negative and its positive numbers.
        let classes = [
            (0..1, [5, 6]),
            (1..least_normal, [4, 7]),
            (least_normal..infinity, [3, 8]),
            (infinity..infinity + 1, [2, 9]),
            (infinity + 1..quiet, [0, 0]),
            (quiet..sign, [1, 1]),
        ];
        self.for_lanes(op.res(ir), &[op.operand(ir)], |this, x| {
            let bits = this.reinterpret(x[0], integer_holder(number.width()));
            let bits = this.resize(bits, types::I64);
            let mut answer = this.ins().iconst(types::I8, 0);
            for (range, asking) in &classes {
                for (own_sign, _) in
                    [sign, 0].into_iter().zip(asking).filter(|&(_, bit)| op.bit(ir) >> bit & 1 == 1)
                {
                    let distance =
                        this.ins().iadd_imm_s(bits, ((own_sign + range.start) as i64).wrapping_neg());
                    let is_inside = this.ins().icmp_imm_u(
                        IntCC::UnsignedLessThan,
                        distance,
                        (range.end - range.start) as i64,
                    );
                    answer = this.ins().bor(answer, is_inside);
                }
            }
            Ok(answer)
        })
    }
}
