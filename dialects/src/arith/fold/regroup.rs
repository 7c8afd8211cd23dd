//! Joins the constants of two sums, differences or products in a row: `(x + 1) + 2` is `x + 3`.
//!
//! That is right for wrapping arithmetic whatever the constants are. A flag such as `nsw` is kept only if both
//! ops have it and the joined constant does not wrap. The new op then computes the same whole number as the second
//! old one, so it overflows only where that did, and no result becomes poison that was not.

use irdl_ir::prelude::*;

use super::integer::Binary;
use super::replace;
use crate::arith::evaluate::IntegerOperation::{Add, Mul, Sub};
use crate::arith::evaluate::{Integer, Number};
use crate::arith::{AddIOp, ConstantOp, MulIOp, Overflow, SubIOp, WrappingBinaryOp};

/// What an op does with a variable `x` and a constant `c`.
#[derive(Clone, Copy)]
enum Form {
    /// `x + c`
    Plus,
    /// `x - c`
    Minus,
    /// `c - x`
    TakenFrom,
    /// `x * c`
    Times,
}

struct Step {
    form: Form,
    variable: Value,
    constant: Integer,
    overflow: Overflow,
}

impl Step {
    fn defining(ir: &Ir, value: Value) -> Option<Self> {
        let binary = Binary::of(ir, value.defining_op(ir)?)?;
        let Binary { operation, operands: [lhs, rhs], .. } = binary;
        let (form, variable, constant) = match (operation, Integer::uniform(ir, rhs)) {
            (Add, Some(constant)) => (Form::Plus, lhs, constant),
            (Sub, Some(constant)) => (Form::Minus, lhs, constant),
            (Sub, None) => (Form::TakenFrom, rhs, Integer::uniform(ir, lhs)?),
            (Mul, Some(constant)) => (Form::Times, lhs, constant),
            _ => return None,
        };
        Some(Self { form, variable, constant, overflow: binary.overflow(ir) })
    }

    /// This step and then `outer`, as one.
    fn then(self, outer: &Self) -> Option<Self> {
        use Form::*;
        let first = &self.constant;
        let second = &outer.constant;
        let (form, operation, lhs, rhs) = match (self.form, outer.form) {
            (Plus, Plus) => (Plus, Add, first, second),
            (Plus, Minus) => (Plus, Sub, first, second),
            (Plus, TakenFrom) => (TakenFrom, Sub, second, first),
            (Minus, Plus) | (TakenFrom, TakenFrom) => (Plus, Sub, second, first),
            (Minus, Minus) => (Minus, Add, first, second),
            (Minus, TakenFrom) | (TakenFrom, Plus) => (TakenFrom, Add, first, second),
            (TakenFrom, Minus) => (TakenFrom, Sub, first, second),
            (Times, Times) => (Times, Mul, first, second),
            (Times, _) | (_, Times) => return None,
        };
        let mut overflow = Overflow::NONE;
        for (flag, reading) in (self.overflow & outer.overflow).promises() {
            if operation.fits(reading, lhs, rhs) {
                overflow = flag | overflow;
            }
        }
        Some(Self { form, variable: self.variable, constant: operation.apply(lhs, rhs)?, overflow })
    }
}

pub fn join_constants(op: WrappingBinaryOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let result = op.result(rewriter);
    let ty = op.result_type(rewriter);
    let outer = Step::defining(rewriter, result).filter(|outer| outer.variable != result)?;
    let Step { form, variable, constant, overflow } =
        Step::defining(rewriter, outer.variable)?.then(&outer)?;
    let constant = ConstantOp::materialize(rewriter, constant.splat(rewriter, ty)?, ty)?;
    replace(rewriter, op, |rewriter| match form {
        Form::Plus => *AddIOp::builder(variable, constant).overflow_flags(overflow).build(rewriter),
        Form::Minus => *SubIOp::builder(variable, constant).overflow_flags(overflow).build(rewriter),
        Form::TakenFrom => *SubIOp::builder(constant, variable).overflow_flags(overflow).build(rewriter),
        Form::Times => *MulIOp::builder(variable, constant).overflow_flags(overflow).build(rewriter),
    })
}
