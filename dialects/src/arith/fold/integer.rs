//! Simplifies arithmetic on integers.
//!
//! Each rule holds for wrapping arithmetic at every width. It may give a value where the old ops gave poison, but
//! never the reverse, so a new op gets a flag such as `nsw` only if the old flags imply it.

use irdl_ir::prelude::*;

use super::cast::Extension;
use super::{build_integers, integers, is_integer, other_of, replace};
use crate::arith::evaluate::IntegerOperation::{self, *};
use crate::arith::evaluate::{Integer, Number, map_constants};
use crate::arith::*;

/// Any op that computes one integer from two.
#[derive(Clone, Copy)]
pub(super) struct Binary {
    pub operation: IntegerOperation,
    pub operands: [Value; 2],
    pub result: Value,
}

impl Binary {
    #[inline]
    pub(super) fn of(ir: &Ir, op: Op) -> Option<Self> {
        let (operation, operands, result) = if let Some(op) = op.cast::<WrappingBinaryOp>(ir) {
            (op.spec(ir), [op.lhs(ir), op.rhs(ir)], op.result(ir))
        } else if let Some(op) = op.cast::<TruncatingBinaryOp>(ir) {
            (op.spec(ir), [op.lhs(ir), op.rhs(ir)], op.result(ir))
        } else {
            let op = op.cast::<IntegerBinaryOp>(ir)?;
            (op.spec(ir), [op.lhs(ir), op.rhs(ir)], op.result(ir))
        };
        Some(Self { operation: *operation, operands, result })
    }

    /// The ways in which the op promises not to wrap.
    pub(super) fn overflow(self, ir: &Ir) -> Overflow {
        self.result.defined_by::<WrappingBinaryOp>(ir).map_or(Overflow::NONE, |op| op.overflow_flags(ir))
    }

    /// The op that defines `value`, if it does `operation`.
    pub(super) fn defining(ir: &Ir, value: Value, operation: IntegerOperation) -> Option<Self> {
        Self::of(ir, value.defining_op(ir)?).filter(|binary| binary.operation == operation)
    }

    /// The result, if it follows from a constant on the right alone.
    fn with_constant(self, ir: &Ir, constant: &Integer) -> Option<Folded> {
        let [lhs, rhs] = self.operands;
        let is_least = || *constant == Integer::signed_min(constant.width());
        let is_greatest = || constant.complement() == Integer::signed_min(constant.width());
        let (is_neutral, absorbs) = match self.operation {
            Add | Sub | XOr | Shl | ShrS | ShrU => (constant.is(0), false),
            Mul => (constant.is(1), constant.is(0)),
            DivS | DivU | CeilDivS | CeilDivU | FloorDivS => (constant.is(1), false),
            And | MinU => (constant.is(-1), constant.is(0)),
            Or | MaxU => (constant.is(0), constant.is(-1)),
            MaxS => (is_least(), is_greatest()),
            MinS => (is_greatest(), is_least()),
            RemS | RemU if constant.is(1) => return self.splat(ir, 0),
            RemS | RemU | MulHighS | MulHighU => (false, false),
        };
        if is_neutral {
            Some(lhs.into())
        } else if absorbs {
            Some(rhs.into())
        } else {
            None
        }
    }

    /// The result, if it follows from how the operands are made of each other.
    fn with_related_operands(self, ir: &Ir) -> Option<Folded> {
        let [lhs, rhs] = self.operands;
        let inner = |value, operation| Self::defining(ir, value, operation).map(|inner| inner.operands);
        // `x`, if `difference` is `x - subtrahend`.
        let minuend = |difference, subtrahend| {
            let [first, second] = inner(difference, Sub)?;
            (second == subtrahend).then_some(first)
        };
        // `y`, if `difference` is `minuend - y`.
        let subtrahend = |difference, minuend| {
            let [first, second] = inner(difference, Sub)?;
            (first == minuend).then_some(second)
        };
        // `x`, if `whole` combines `x` and `part` in either order.
        let remaining = |whole, operation, part| other_of(inner(whole, operation)?, part);
        // `x`, if `lhs` is `x * rhs` and promises with `flag` not to wrap.
        let factor = |flag| {
            let product =
                Self::defining(ir, lhs, Mul).filter(|product| product.overflow(ir).contains(flag))?;
            other_of(product.operands, rhs)
        };
        let are_complements = || complemented(ir, lhs) == Some(rhs) || complemented(ir, rhs) == Some(lhs);
        let value = match self.operation {
            Sub | XOr if lhs == rhs => return self.splat(ir, 0),
            And | Or | MaxS | MaxU | MinS | MinU if lhs == rhs => lhs,
            And if are_complements() => return self.splat(ir, 0),
            Or if are_complements() => return self.splat(ir, -1),
            And if remaining(lhs, And, rhs).is_some() => lhs,
            And if remaining(rhs, And, lhs).is_some() => rhs,
            Add => minuend(lhs, rhs).or_else(|| minuend(rhs, lhs))?,
            Sub => remaining(lhs, Add, rhs).or_else(|| subtrahend(rhs, lhs))?,
            XOr => remaining(lhs, XOr, rhs).or_else(|| remaining(rhs, XOr, lhs))?,
            DivS => factor(Overflow::NSW)?,
            DivU => factor(Overflow::NUW)?,
            _ => return None,
        };
        Some(value.into())
    }

    /// The constant of the result's type whose every element is `number`.
    fn splat(self, ir: &Ir, number: i64) -> Option<Folded> {
        integers(ir, self.result.ty(ir), number).map(Folded::Constant)
    }
}

/// `x`, if `value` is `x` with every bit flipped.
pub(super) fn complemented(ir: &Ir, value: Value) -> Option<Value> {
    let [operand, mask] = Binary::defining(ir, value, XOr)?.operands;
    is_integer(ir, mask, -1).then_some(operand)
}

fn compute(ir: &Ir, operation: IntegerOperation, operands: [Value; 2], result: Value) -> Option<Folded> {
    map_constants(ir, operands, result, |[lhs, rhs], _| operation.apply(&lhs, &rhs))
}

pub fn fold_binary(op: impl Into<Op>, ir: &Ir) -> Option<Folded> {
    let binary = Binary::of(ir, op.into())?;
    let [lhs, rhs] = binary.operands;
    if let Some(right) = Integer::uniform(ir, rhs) {
        if let Some(folded) = binary.with_constant(ir, &right) {
            return Some(folded);
        }
        // Of two constants that are one value, the rules below may know more.
        if lhs != rhs
            && let Some(left) = Integer::uniform(ir, lhs)
            && let Some(number) = binary.operation.apply(&left, &right)
            && let Some(constant) = number.splat(ir, binary.result.ty(ir))
        {
            return Some(Folded::Constant(constant));
        }
    }
    binary.with_related_operands(ir).or_else(|| compute(ir, binary.operation, binary.operands, binary.result))
}

pub fn fold_extended_sum(op: AddUIExtendedOp, ir: &Ir) -> Option<List<Folded>> {
    let operands @ [lhs, rhs] = [op.lhs(ir), op.rhs(ir)];
    if is_integer(ir, rhs, 0) {
        return Some([lhs.into(), integers(ir, op.overflow_type(ir), 0)?.into()].into());
    }
    let carry = |[lhs, rhs]: [Integer; 2], _| Some(Integer::from_bool(lhs.add_with_carry(&rhs)?.1));
    Some(
        [compute(ir, Add, operands, op.sum(ir))?, map_constants(ir, operands, op.overflow(ir), carry)?]
            .into(),
    )
}

pub fn fold_extended_product(op: MulExtendedOp, ir: &Ir) -> Option<List<Folded>> {
    let operands @ [lhs, rhs] = [op.lhs(ir), op.rhs(ir)];
    let high = *op.spec(ir);
    if is_integer(ir, rhs, 0) {
        return Some([rhs.into(); 2].into());
    }
    if high == MulHighU && is_integer(ir, rhs, 1) {
        return Some([lhs.into(), integers(ir, op.high_type(ir), 0)?.into()].into());
    }
    Some([compute(ir, Mul, operands, op.low(ir))?, compute(ir, high, operands, op.high(ir))?].into())
}

pub fn drop_unused_carry(op: AddUIExtendedOp, rewriter: &mut Rewriter<'_>) -> Matched {
    if op.overflow(rewriter).is_used(rewriter) {
        return None;
    }
    let sum = AddIOp::builder(op.lhs(rewriter), op.rhs(rewriter)).build(rewriter).result(rewriter);
    rewriter.replace_all_uses(op.sum(rewriter), sum);
    rewriter.erase_op(op);
    Some(())
}

pub fn drop_unused_high_half(op: MulExtendedOp, rewriter: &mut Rewriter<'_>) -> Matched {
    if op.high(rewriter).is_used(rewriter) {
        return None;
    }
    let product = MulIOp::builder(op.lhs(rewriter), op.rhs(rewriter)).build(rewriter).result(rewriter);
    rewriter.replace_all_uses(op.low(rewriter), product);
    rewriter.erase_op(op);
    Some(())
}

/// The high half of `x * 1` is the sign of `x` in every bit. In an `i1`, the bits of 1 stand for -1.
pub fn extend_product_by_one(op: MulSIExtendedOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let factor = op.lhs(rewriter);
    let ty = factor.ty(rewriter);
    let element = ty.element_type_or_self(rewriter);
    if element == Type::I1 || element.is_index() || !is_integer(rewriter, op.rhs(rewriter), 1) {
        return None;
    }
    let zero = build_integers(rewriter, ty, 0)?;
    let is_negative = CmpIOp::builder(CmpIPredicate::Slt, factor, zero).build(rewriter).result(rewriter);
    let high = ExtSIOp::builder(is_negative).build_as(rewriter, ty).out(rewriter);
    rewriter.replace_op(op, &[factor, high]);
    Some(())
}

/// `x + y * -1` is `x - y`.
pub fn subtract_negated(op: AddIOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let negated = |value| {
        let [factor, constant] = Binary::defining(rewriter, value, Mul)?.operands;
        is_integer(rewriter, constant, -1).then_some(factor)
    };
    let lhs = op.lhs(rewriter);
    let rhs = op.rhs(rewriter);
    let (minuend, subtrahend) = match negated(rhs) {
        Some(subtrahend) => (lhs, subtrahend),
        None => (rhs, negated(lhs)?),
    };
    replace(rewriter, op, |rewriter| SubIOp::builder(minuend, subtrahend).build(rewriter))
}

/// `(x - y) - x` is `0 - y`.
pub fn cancel_minuend(op: SubIOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let inner = Binary::defining(rewriter, op.lhs(rewriter), Sub)?;
    let [minuend, subtrahend] = inner.operands;
    if minuend != op.rhs(rewriter) {
        return None;
    }
    // If neither op wraps, both forms come to the same whole number, so the new one does not wrap either.
    let overflow = inner.overflow(rewriter) & op.overflow_flags(rewriter);
    let zero = build_integers(rewriter, op.result_type(rewriter), 0)?;
    replace(rewriter, op, |rewriter| {
        SubIOp::builder(zero, subtrahend).overflow_flags(overflow).build(rewriter)
    })
}

/// A bitwise op on two like extensions is the extension of that op on the narrow integers.
pub fn narrow_bitwise(op: IntegerBinaryOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let builder: fn(Value, Value, &mut Rewriter<'_>) -> IntegerBinaryOp = match op.spec(rewriter) {
        And => |lhs, rhs, rewriter| *AndIOp::builder(lhs, rhs).build(rewriter),
        Or => |lhs, rhs, rewriter| *OrIOp::builder(lhs, rhs).build(rewriter),
        XOr => |lhs, rhs, rewriter| *XOrIOp::builder(lhs, rhs).build(rewriter),
        _ => return None,
    };
    let (reading, [lhs, rhs]) = Extension::of_both(rewriter, op.lhs(rewriter), op.rhs(rewriter))?;
    let source = builder(lhs, rhs, rewriter).result(rewriter);
    let ty = op.result_type(rewriter);
    replace(rewriter, op, |rewriter| Extension { reading, source }.build(rewriter, ty))
}

/// The complement of a comparison is the opposite comparison.
pub fn negate_comparison(op: XOrIOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let comparison = complemented(rewriter, op.result(rewriter))?.defined_by::<CmpIOp>(rewriter)?;
    let predicate = comparison.predicate(rewriter).negated();
    let builder = CmpIOp::builder(predicate, comparison.lhs(rewriter), comparison.rhs(rewriter));
    replace(rewriter, op, |rewriter| builder.build(rewriter))
}
