//! Values with operators, so that a formula which is written for numbers builds ops.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use irdl_dialects::arith::IntegerOperation;
use irdl_dialects::complex::formulas::{Combination, Function, Real};
use irdl_dialects::llvm::FCmpPredicate;
use irdl_ir::prelude::*;

use super::LlvmBuilder;
use super::numbers::build;

type Step<'s> = &'s dyn Fn(&mut LlvmBuilder<'_, '_>) -> Value;

/// A builder that many terms share.
pub(super) trait Shared {
    fn run(&self, step: Step<'_>) -> Value;
}

impl Shared for RefCell<&mut LlvmBuilder<'_, '_>> {
    fn run(&self, step: Step<'_>) -> Value {
        step(&mut self.borrow_mut())
    }
}

/// A float or a condition in a formula.
#[derive(Clone, Copy)]
pub(super) struct Term<'t> {
    pub value: Value,
    pub shared: &'t dyn Shared,
}

impl Term<'_> {
    /// The term for the value that `step` builds.
    pub fn build(self, step: Step<'_>) -> Self {
        Self { value: self.shared.run(step), ..self }
    }
}

/// The values that a formula gives: one, or the parts of a complex number.
pub(super) struct Outcome(pub List<Value>);

impl From<Term<'_>> for Outcome {
    fn from(term: Term<'_>) -> Self {
        Self([term.value].into())
    }
}

impl From<[Term<'_>; 2]> for Outcome {
    fn from(parts: [Term<'_>; 2]) -> Self {
        Self(parts.map(|part| part.value).into())
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $op:ident),+) => {$(
        impl $operator for Term<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.build(&|b| build!(b, $op(self.value, other.value)))
            }
        }
    )+};
}

operators!(Add add FAddOp, Sub sub FSubOp, Mul mul FMulOp, Div div FDivOp, BitAnd bitand AndOp, BitOr bitor OrOp);

impl Neg for Term<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.build(&|b| build!(b, FNegOp(self.value)))
    }
}

impl Not for Term<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.build(&|b| b.combine_with(self.value, IntegerOperation::XOr, 1))
    }
}

impl Real for Term<'_> {
    type Condition = Self;

    fn constant(self, value: f64) -> Self {
        self.build(&|b| b.float(self.value.ty(b), value))
    }

    fn choose(condition: Self, then: Self, otherwise: Self) -> Self {
        condition.build(&|b| b.select(condition.value, then.value, otherwise.value))
    }

    fn is_less(self, other: Self) -> Self {
        self.build(&|b| b.compare_floats(self.value, FCmpPredicate::Olt, other.value))
    }

    fn is_equal(self, other: Self) -> Self {
        self.build(&|b| b.compare_floats(self.value, FCmpPredicate::Oeq, other.value))
    }

    fn apply(self, function: Function) -> Self {
        let x = self.value;
        self.build(&|b| match function {
            Function::Abs => build!(b, FAbsOp(x)),
            Function::Sqrt => build!(b, SqrtOp(x)),
            Function::Exp => build!(b, ExpOp(x)),
            Function::Log => build!(b, LogOp(x)),
            Function::Sin => build!(b, SinOp(x)),
            Function::Cos => build!(b, CosOp(x)),
            Function::Sinh => build!(b, SinhOp(x)),
            Function::Cosh => build!(b, CoshOp(x)),
            Function::Expm1 => b.call_math_library("expm1", x),
            Function::Log1p => b.call_math_library("log1p", x),
        })
    }

    fn combine(self, combination: Combination, other: Self) -> Self {
        let (x, y) = (self.value, other.value);
        self.build(&|b| match combination {
            Combination::Maximum => build!(b, MaximumOp(x, y)),
            Combination::Minimum => build!(b, MinimumOp(x, y)),
            Combination::CopySign => build!(b, CopySignOp(x, y)),
            Combination::Atan2 => build!(b, Atan2Op(x, y)),
            Combination::Pow => build!(b, PowOp(x, y)),
        })
    }
}
