//! Building arithmetic on numbers, or on vectors of one dimension.

use irdl_dialects::arith::{self, FloatOperation, IntegerOperation, Reading};
use irdl_dialects::llvm::{FCmpPredicate, FastMath, ICmpPredicate};
use irdl_ir::prelude::*;

use super::LlvmBuilder;

/// Builds an op of `llvm` whose result type follows from its operands, and gives the result.
macro_rules! build {
    ($builder:expr, $op:ident($($operand:expr),*)) => {
        irdl_dialects::llvm::$op::builder($($operand),*).build($builder).res($builder)
    };
    ($builder:expr, $op:ident($($operand:expr),*) with fastmath) => {
        irdl_dialects::llvm::$op::builder($($operand),*).fastmath($builder.fastmath).build($builder).res($builder)
    };
    ($builder:expr, $op:ident($($operand:expr),*) as $ty:expr) => {
        irdl_dialects::llvm::$op::builder($($operand),*).build_as($builder, $ty).res($builder)
    };
}
pub(super) use build;

impl LlvmBuilder<'_, '_> {
    /// Gives these flags to the ops on floats that follow.
    pub(super) fn set_fastmath(&mut self, flags: arith::FastMath) {
        use arith::FastMath as Source;
        let pairs = [
            (Source::REASSOC, FastMath::REASSOC),
            (Source::NNAN, FastMath::NNAN),
            (Source::NINF, FastMath::NINF),
            (Source::NSZ, FastMath::NSZ),
            (Source::ARCP, FastMath::ARCP),
            (Source::CONTRACT, FastMath::CONTRACT),
            (Source::AFN, FastMath::AFN),
        ];
        let given = pairs.into_iter().filter(|&(source, _)| flags.contains(source));
        self.fastmath = given.fold(FastMath::NONE, |all, (_, flag)| all | flag);
    }

    /// The bits of a number of type `ty`, or of each lane.
    pub(super) fn width(&self, ty: Type) -> u32 {
        ty.element_type_or_self(self).bit_width(self).unwrap_or(0)
    }

    /// The integer of `width` bits, or a vector of it if `like` is one.
    pub(super) fn integers_like(&self, like: Value, width: u32) -> Type {
        like.ty(self).with_element_type_or_self(self, *IntegerType::new(self, width))
    }

    pub(super) fn compare(&mut self, lhs: Value, predicate: ICmpPredicate, rhs: Value) -> Value {
        build!(self, ICmpOp(predicate, lhs, rhs))
    }

    pub(super) fn compare_with(&mut self, lhs: Value, predicate: ICmpPredicate, rhs: i64) -> Value {
        let rhs = self.integer(lhs.ty(self), rhs);
        self.compare(lhs, predicate, rhs)
    }

    pub(super) fn compare_floats(&mut self, lhs: Value, predicate: FCmpPredicate, rhs: Value) -> Value {
        build!(self, FCmpOp(predicate, lhs, rhs) with fastmath)
    }

    pub(super) fn combine_integers(&mut self, lhs: Value, operation: IntegerOperation, rhs: Value) -> Value {
        use IntegerOperation::*;
        match operation {
            Add => build!(self, AddOp(lhs, rhs)),
            Sub => build!(self, SubOp(lhs, rhs)),
            Mul => build!(self, MulOp(lhs, rhs)),
            DivS => build!(self, SDivOp(lhs, rhs)),
            DivU => build!(self, UDivOp(lhs, rhs)),
            RemS => build!(self, SRemOp(lhs, rhs)),
            RemU => build!(self, URemOp(lhs, rhs)),
            And => build!(self, AndOp(lhs, rhs)),
            Or => build!(self, OrOp(lhs, rhs)),
            XOr => build!(self, XOrOp(lhs, rhs)),
            Shl => build!(self, ShlOp(lhs, rhs)),
            ShrS => build!(self, AShrOp(lhs, rhs)),
            ShrU => build!(self, LShrOp(lhs, rhs)),
            MaxS => build!(self, SMaxOp(lhs, rhs)),
            MaxU => build!(self, UMaxOp(lhs, rhs)),
            MinS => build!(self, SMinOp(lhs, rhs)),
            MinU => build!(self, UMinOp(lhs, rhs)),
            MulHighS => self.high_product(lhs, rhs, Reading::Signed),
            MulHighU => self.high_product(lhs, rhs, Reading::Unsigned),
            CeilDivU => {
                let remainder = build!(self, URemOp(lhs, rhs));
                let is_inexact = self.compare_with(remainder, ICmpPredicate::Ne, 0);
                let quotient = build!(self, UDivOp(lhs, rhs));
                self.step_if(is_inexact, quotient, 1)
            }
            CeilDivS => self.rounded_quotient(lhs, rhs, ICmpPredicate::Sge, 1),
            FloorDivS => self.rounded_quotient(lhs, rhs, ICmpPredicate::Slt, -1),
        }
    }

    pub(super) fn combine_with(&mut self, lhs: Value, operation: IntegerOperation, rhs: i64) -> Value {
        let rhs = self.integer(lhs.ty(self), rhs);
        self.combine_integers(lhs, operation, rhs)
    }

    /// `value + step` if the condition holds, and else `value`.
    pub(super) fn step_if(&mut self, condition: Value, value: Value, step: i64) -> Value {
        let stepped = self.combine_with(value, IntegerOperation::Add, step);
        self.select(condition, stepped, value)
    }

    /// `sdiv` rounds towards zero. An inexact quotient that compares to zero as `side` says is then one `step` short.
    fn rounded_quotient(&mut self, lhs: Value, rhs: Value, side: ICmpPredicate, step: i64) -> Value {
        let quotient = build!(self, SDivOp(lhs, rhs));
        let product = build!(self, MulOp(quotient, rhs));
        let is_inexact = self.compare(product, ICmpPredicate::Ne, lhs);
        let signs = build!(self, XOrOp(lhs, rhs));
        let is_on_side = self.compare_with(signs, side, 0);
        let is_short = build!(self, AndOp(is_inexact, is_on_side));
        self.step_if(is_short, quotient, step)
    }

    fn high_product(&mut self, lhs: Value, rhs: Value, reading: Reading) -> Value {
        let ty = lhs.ty(self);
        let width = self.width(ty);
        let wide = self.integers_like(lhs, 2 * width);
        let lhs = self.resize(lhs, wide, reading);
        let rhs = self.resize(rhs, wide, reading);
        let product = build!(self, MulOp(lhs, rhs));
        let high = self.combine_with(product, IntegerOperation::ShrU, width.into());
        self.resize(high, ty, reading)
    }

    /// An integer under the type `ty`, which may be wider or narrower.
    pub(super) fn resize(&mut self, value: Value, ty: Type, reading: Reading) -> Value {
        match self.width(value.ty(self)).cmp(&self.width(ty)) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => build!(self, TruncOp(value) as ty),
            std::cmp::Ordering::Less if reading == Reading::Signed => build!(self, SExtOp(value) as ty),
            std::cmp::Ordering::Less => build!(self, ZExtOp(value) as ty),
        }
    }

    /// A float under the type `ty`, which may be wider or narrower.
    pub(super) fn resize_float(&mut self, value: Value, ty: Type) -> Value {
        if value.ty(self) == ty {
            return value;
        }
        match self.width(value.ty(self)).cmp(&self.width(ty)) {
            std::cmp::Ordering::Greater => build!(self, FPTruncOp(value) as ty),
            std::cmp::Ordering::Less => build!(self, FPExtOp(value) as ty),
            // Only `f16` and `bf16` have one width, and an `f64` holds both.
            std::cmp::Ordering::Equal => {
                let wide = self.at_least_double(value);
                self.resize_float(wide, ty)
            }
        }
    }

    pub(super) fn at_least_double(&mut self, value: Value) -> Value {
        let ty = value.ty(self);
        if self.width(ty) >= 64 {
            value
        } else {
            self.resize_float(value, ty.with_element_type_or_self(self, Type::F64))
        }
    }

    pub(super) fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        if value.ty(self) == ty { value } else { build!(self, BitcastOp(value) as ty) }
    }

    pub(super) fn combine_floats(&mut self, lhs: Value, operation: FloatOperation, rhs: Value) -> Value {
        match operation {
            FloatOperation::Add => build!(self, FAddOp(lhs, rhs) with fastmath),
            FloatOperation::Sub => build!(self, FSubOp(lhs, rhs) with fastmath),
            FloatOperation::Mul => build!(self, FMulOp(lhs, rhs) with fastmath),
            FloatOperation::Div => build!(self, FDivOp(lhs, rhs) with fastmath),
            FloatOperation::Rem => build!(self, FRemOp(lhs, rhs) with fastmath),
            FloatOperation::Maximum => build!(self, MaximumOp(lhs, rhs) with fastmath),
            FloatOperation::Minimum => build!(self, MinimumOp(lhs, rhs) with fastmath),
            FloatOperation::MaxNum => build!(self, MaxNumOp(lhs, rhs) with fastmath),
            FloatOperation::MinNum => build!(self, MinNumOp(lhs, rhs) with fastmath),
        }
    }

    /// Whether `exponent` is negative, and the bits of its magnitude from the lowest. A constant has no leading zeros.
    pub(super) fn sign_and_bits(&mut self, exponent: Value) -> (Value, Vec<Value>) {
        let width = self.width(exponent.ty(self));
        let count = match exponent.constant_integer(self) {
            Some(known) => (u64::BITS - known.unsigned_abs().leading_zeros()).min(width),
            None => width,
        };
        let is_negative = self.compare_with(exponent, ICmpPredicate::Slt, 0);
        let magnitude = build!(self, AbsOp(exponent, false));
        let flag = self.integers_like(exponent, 1);
        let bit = |position: u32| {
            let shifted = self.combine_with(magnitude, IntegerOperation::ShrU, position.into());
            self.resize(shifted, flag, Reading::Unsigned)
        };

        (is_negative, (0..count).map(bit).collect())
    }

    /// An `index` as a value.
    pub(super) fn index(&mut self, index: impl Into<Mixed>) -> Value {
        match index.into() {
            Mixed::Static(number) => self.integer(self.index_type(), number),
            Mixed::Dynamic(value) => value,
        }
    }

    /// What an operand of type `index` becomes: a number if it is a constant.
    pub(super) fn converted_index(&mut self, index: impl Into<Mixed>) -> Mixed {
        match index.into() {
            Mixed::Dynamic(value) => {
                let value = self.converted(value);
                value.constant_integer(self).map_or(value.into(), Mixed::Static)
            }
            number => number,
        }
    }

    pub(super) fn converted_indices(&mut self, indices: &[impl Into<Mixed> + Copy]) -> List<Mixed> {
        indices.iter().map(|&index| self.converted_index(index)).collect()
    }

    pub(super) fn add_indices(&mut self, lhs: impl Into<Mixed>, rhs: impl Into<Mixed>) -> Mixed {
        match (lhs.into(), rhs.into()) {
            (Mixed::Static(lhs), Mixed::Static(rhs)) => lhs.wrapping_add(rhs).into(),
            (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
            (lhs, rhs) => self.combine_indices(lhs, IntegerOperation::Add, rhs).into(),
        }
    }

    pub(super) fn multiply_indices(&mut self, lhs: impl Into<Mixed>, rhs: impl Into<Mixed>) -> Mixed {
        match (lhs.into(), rhs.into()) {
            (Mixed::Static(lhs), Mixed::Static(rhs)) => lhs.wrapping_mul(rhs).into(),
            (Mixed::Static(0), _) | (_, Mixed::Static(0)) => Mixed::Static(0),
            (Mixed::Static(1), other) | (other, Mixed::Static(1)) => other,
            (lhs, rhs) => self.combine_indices(lhs, IntegerOperation::Mul, rhs).into(),
        }
    }

    pub(super) fn combine_indices(&mut self, lhs: Mixed, operation: IntegerOperation, rhs: Mixed) -> Value {
        let lhs = self.index(lhs);
        let rhs = self.index(rhs);
        self.combine_integers(lhs, operation, rhs)
    }

    /// The sum of each index times its stride, after `start`.
    pub(super) fn linear_index(&mut self, start: Mixed, indices: &[Mixed], strides: &[Mixed]) -> Mixed {
        indices.iter().zip(strides).fold(start, |sum, (&index, &stride)| {
            let distance = self.multiply_indices(index, stride);
            self.add_indices(sum, distance)
        })
    }

    /// The strides of elements that lie row by row with no gaps, and the number of those elements.
    pub(super) fn row_major(&mut self, sizes: &[Mixed]) -> (List<Mixed>, Mixed) {
        let mut strides = List::from(sizes);
        let mut count = Mixed::Static(1);
        for (stride, &size) in strides.iter_mut().zip(sizes).rev() {
            *stride = count;
            count = self.multiply_indices(count, size);
        }
        (strides, count)
    }
}
