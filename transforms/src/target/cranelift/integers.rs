//! Arithmetic on integers. Each result has zeros above its width, and a signed operand gets its sign there first.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use irdl_dialects::llvm::{self, Binary, ICmpPredicate, Opcode};
use irdl_ir::prelude::*;

use super::data::{Data, low_bits};
use super::function::{Translated, Translator};
use super::shape::Number;

/// Cranelift's condition, and whether it reads its operands as signed.
fn condition(predicate: ICmpPredicate) -> (IntCC, bool) {
    match predicate {
        ICmpPredicate::Eq => (IntCC::Equal, false),
        ICmpPredicate::Ne => (IntCC::NotEqual, false),
        ICmpPredicate::Slt => (IntCC::SignedLessThan, true),
        ICmpPredicate::Sle => (IntCC::SignedLessThanOrEqual, true),
        ICmpPredicate::Sgt => (IntCC::SignedGreaterThan, true),
        ICmpPredicate::Sge => (IntCC::SignedGreaterThanOrEqual, true),
        ICmpPredicate::Ult => (IntCC::UnsignedLessThan, false),
        ICmpPredicate::Ule => (IntCC::UnsignedLessThanOrEqual, false),
        ICmpPredicate::Ugt => (IntCC::UnsignedGreaterThan, false),
        ICmpPredicate::Uge => (IntCC::UnsignedGreaterThanOrEqual, false),
    }
}

impl Translator<'_> {
    /// `value` under the type `ty`, which may be wider or narrower. New bits are zero.
    pub fn resize(&mut self, value: clif::Value, ty: clif::Type) -> clif::Value {
        match self.type_of(value).bits().cmp(&ty.bits()) {
            std::cmp::Ordering::Less => self.ins().uextend(ty, value),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.ins().ireduce(ty, value),
        }
    }

    /// Clears the bits above `width`.
    pub fn wrap(&mut self, value: clif::Value, width: u32) -> clif::Value {
        let ty = self.type_of(value);
        if ty.lane_bits() == width {
            return value;
        }
        let mask = self.integer(ty, low_bits(width));
        self.ins().band(value, mask)
    }

    /// The signed number of this `width` under the type `ty`, with its sign in all bits above.
    pub fn signed(&mut self, mut value: clif::Value, width: u32, ty: clif::Type) -> clif::Value {
        let own = self.type_of(value);
        let spare = i64::from(own.lane_bits() - width);
        if spare > 0 {
            value = self.ins().ishl_imm_u(value, spare);
            value = self.ins().sshr_imm_u(value, spare);
        }
        if own.bits() < ty.bits() { self.ins().sextend(ty, value) } else { self.resize(value, ty) }
    }

    fn with_sign(&mut self, value: clif::Value, width: u32) -> clif::Value {
        self.signed(value, width, self.type_of(value))
    }

    pub fn binary(&mut self, Binary { opcode, lhs, rhs }: Binary, result: Value) -> Translated<Data> {
        let number = self.shape(result)?.number;
        if let (Data::Mask(left), Data::Mask(right)) = (self.data(lhs), self.data(rhs))
            && matches!(opcode, Opcode::And | Opcode::Or | Opcode::XOr)
            && self.type_of(left[0]) == self.type_of(right[0])
        {
            let whole = Number::Integer(self.type_of(left[0]).lane_bits());
            let registers =
                left.into_iter().zip(right).map(|(left, right)| self.combine(opcode, whole, left, right));
            return registers.collect::<Translated<_>>().map(Data::Mask);
        }
        let works_on_registers = match opcode {
            Opcode::Add | Opcode::Sub | Opcode::And | Opcode::Or | Opcode::XOr => true,
            Opcode::FAdd | Opcode::FSub | Opcode::FMul | Opcode::FDiv => true,
            Opcode::Mul => number != Number::Integer(8),
            _ => false,
        };
        let compute = |this: &mut Self, x: &[clif::Value]| this.combine(opcode, number, x[0], x[1]);
        if works_on_registers {
            return self.for_parts(&[lhs, rhs], compute).map(Data::Parts);
        }
        self.for_lanes(result, &[lhs, rhs], compute)
    }

    /// One instruction on two numbers, or on two registers.
    pub fn combine(
        &mut self,
        opcode: Opcode,
        number: Number,
        lhs: clif::Value,
        rhs: clif::Value,
    ) -> Translated<clif::Value> {
        let Number::Integer(width) = number else { return self.combine_floats(opcode, number, lhs, rhs) };
        let result = match opcode {
            Opcode::And => return Ok(self.ins().band(lhs, rhs)),
            Opcode::Or => return Ok(self.ins().bor(lhs, rhs)),
            Opcode::XOr => return Ok(self.ins().bxor(lhs, rhs)),
            Opcode::LShr => return Ok(self.ins().ushr(lhs, rhs)),
            Opcode::Add => self.ins().iadd(lhs, rhs),
            Opcode::Sub => self.ins().isub(lhs, rhs),
            Opcode::Mul => self.ins().imul(lhs, rhs),
            Opcode::Shl => self.ins().ishl(lhs, rhs),
            Opcode::AShr => {
                let lhs = self.with_sign(lhs, width);
                self.ins().sshr(lhs, rhs)
            }
            _ => self.divide(opcode, width, lhs, rhs)?,
        };
        Ok(self.wrap(result, width))
    }

    /// A division by zero, or one that overflows, gives some number and does not trap. The interpreter too lets a program
    /// go on that never looks at such a result, as one does that divides in all lanes and then selects.
    fn divide(
        &mut self,
        opcode: Opcode,
        width: u32,
        mut lhs: clif::Value,
        mut rhs: clif::Value,
    ) -> Translated<clif::Value> {
        let ty = self.type_of(lhs);
        let is_signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
        if is_signed {
            lhs = self.with_sign(lhs, width);
            rhs = self.with_sign(rhs, width);
        }
        // With a constant divisor, Cranelift folds these tests away.
        let [zero, one, minus_one] = [0, 1, u128::MAX].map(|bits| self.integer(ty, bits));
        let is_zero = self.ins().icmp(IntCC::Equal, rhs, zero);
        rhs = self.choose(is_zero, one, rhs);
        if is_signed {
            let is_minus_one = self.ins().icmp(IntCC::Equal, rhs, minus_one);
            let negated = self.ins().ineg(lhs);
            lhs = self.choose(is_minus_one, negated, lhs);
            rhs = self.choose(is_minus_one, one, rhs);
        }
        Ok(match (opcode, ty == types::I128) {
            (Opcode::UDiv, false) => self.ins().udiv(lhs, rhs),
            (Opcode::SDiv, false) => self.ins().sdiv(lhs, rhs),
            (Opcode::URem, false) => self.ins().urem(lhs, rhs),
            (_, false) => self.ins().srem(lhs, rhs),
            (Opcode::UDiv, true) => self.call_library("__udivti3", &[lhs, rhs], ty)?,
            (Opcode::SDiv, true) => self.call_library("__divti3", &[lhs, rhs], ty)?,
            (Opcode::URem, true) => self.call_library("__umodti3", &[lhs, rhs], ty)?,
            (_, true) => self.call_library("__modti3", &[lhs, rhs], ty)?,
        })
    }

    fn compare(&mut self, predicate: ICmpPredicate, width: u32, operands: &[clif::Value]) -> clif::Value {
        let (condition, is_signed) = condition(predicate);
        let [lhs, rhs] =
            [0, 1].map(|at| if is_signed { self.with_sign(operands[at], width) } else { operands[at] });
        self.ins().icmp(condition, lhs, rhs)
    }

    pub fn integer_comparison(&mut self, op: llvm::ICmpOp) -> Translated<Data> {
        let ir = self.ir;
        let shape = self.shape(op.lhs(ir))?;
        let compare =
            |this: &mut Self, x: &[clif::Value]| Ok(this.compare(op.predicate(ir), shape.number.width(), x));
        let parts = self.for_parts(&[op.lhs(ir), op.rhs(ir)], compare)?;
        Ok(if shape.register().is_some() { Data::Mask(parts) } else { Data::Parts(parts) })
    }

    /// The first of two numbers or registers if the `predicate` holds, and else the second.
    pub fn extreme(&mut self, predicate: ICmpPredicate, width: u32, operands: &[clif::Value]) -> clif::Value {
        let takes_first = self.compare(predicate, width, operands);
        self.choose(takes_first, operands[0], operands[1])
    }

    pub fn extreme_intrinsic(&mut self, op: llvm::ExtremeOp) -> Translated<Data> {
        let ir = self.ir;
        let width = self.shape(op.res(ir))?.number.width();
        self.for_parts(&[op.a(ir), op.b(ir)], |this, x| Ok(this.extreme(*op.spec(ir), width, x)))
            .map(Data::Parts)
    }

    pub fn magnitude(&mut self, op: llvm::AbsOp) -> Translated<Data> {
        let ir = self.ir;
        let width = self.shape(op.res(ir))?.number.width();
        let magnitude = |this: &mut Self, x: &[clif::Value]| {
            let signed = this.with_sign(x[0], width);
            let magnitude = this.ins().iabs(signed);
            Ok(this.wrap(magnitude, width))
        };
        self.for_parts(&[op.operand(ir)], magnitude).map(Data::Parts)
    }

    pub fn count_zeros(&mut self, op: llvm::CountZerosOp) -> Translated<Data> {
        let ir = self.ir;
        let number = self.shape(op.res(ir))?.number;
        let ty = number.holder();
        self.for_lanes(op.res(ir), &[op.operand(ir)], |this, x| {
            if op.is::<llvm::CountLeadingZerosOp>(ir) {
                let count = this.ins().clz(x[0]);
                let spare = this.integer(ty, (ty.bits() - number.width()).into());
                return Ok(this.ins().isub(count, spare));
            }
            let spare = this.integer(ty, !low_bits(number.width()));
            let padded = this.ins().bor(x[0], spare);
            Ok(this.ins().ctz(padded))
        })
    }

    /// A sum has wrapped if it is less than its first operand although the second is not negative, or the other way round.
    /// For a difference, read "greater".
    pub fn with_overflow(&mut self, op: llvm::WithOverflowOp) -> Translated<Data> {
        let ir = self.ir;
        let (opcode, is_signed) = *op.spec(ir);
        let shape = self.shape(op.a(ir))?;
        let width = shape.number.width();
        let moved_back = match (opcode, is_signed) {
            (Opcode::Add, true) => ICmpPredicate::Slt,
            (Opcode::Add, false) => ICmpPredicate::Ult,
            (_, true) => ICmpPredicate::Sgt,
            (_, false) => ICmpPredicate::Ugt,
        };
        let zero = self.integer(shape.number.holder(), 0);
        let mut results = List::new();
        let mut flags = List::new();
        for (lhs, rhs) in self.lanes(op.a(ir)).into_iter().zip(self.lanes(op.b(ir))) {
            let result = self.combine(opcode, shape.number, lhs, rhs)?;
            let has_moved_back = self.compare(moved_back, width, &[result, lhs]);
            let is_negative = self.compare(
                if is_signed { ICmpPredicate::Slt } else { ICmpPredicate::Ult },
                width,
                &[rhs, zero],
            );
            results.push(result);
            flags.push(self.ins().bxor(has_moved_back, is_negative));
        }
        Ok(Data::of_members(vec![self.join(shape, results), Data::Parts(flags)]))
    }
}
