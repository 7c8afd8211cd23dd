//! Computing affine expressions with `arith`.
//!
//! A machine divides toward zero, while `floordiv`, `ceildiv` and `mod` round down or up. So each of these is a plain
//! division, corrected for a negative dividend. The corrections hold only for a positive divisor, and that of `ceildiv`
//! only above -2^63. Any other quotient becomes an `arith.floordivsi` or `arith.ceildivsi`, which is always right.

use irdl_dialects::affine::{ApplyOp, ExtremumOp, MinOp};
use irdl_dialects::arith::{
    AddIOp, CeilDivSIOp, CmpIOp, CmpIPredicate, ConstantOp, DivSIOp, FloorDivSIOp, MaxSIOp, MinSIOp, MulIOp,
    Overflow, RemSIOp, SelectOp, SubIOp,
};
use irdl_ir::prelude::*;

use crate::lower::ranges::nearby_range;

/// Computes each result of `map`. `operands` are its dimensions, and then its symbols.
pub fn expand_affine_map(rewriter: &mut Rewriter<'_>, map: AffineMap, operands: &[Value]) -> List<Value> {
    let (dims, symbols) = operands.split_at(map.dim_count(rewriter));
    let results = List::from(map.results(rewriter));
    results.into_iter().map(|result| expand_affine_expr(rewriter, result, dims, symbols)).collect()
}

/// Computes `expr` with ops of `arith`.
pub fn expand_affine_expr(
    rewriter: &mut Rewriter<'_>,
    expr: AffineExpr,
    dims: &[Value],
    symbols: &[Value],
) -> Value {
    let (left, right, operation): (_, _, Operation) = match expr.kind(rewriter) {
        AffineExprKind::Dim(position) => return dims[position],
        AffineExprKind::Symbol(position) => return symbols[position],
        AffineExprKind::Constant(number) => return ConstantOp::index(rewriter, number),
        AffineExprKind::Add(left, right) => (left, right, sum),
        AffineExprKind::Mul(left, right) => (left, right, product),
        AffineExprKind::FloorDiv(left, right) => (left, right, floor_quotient),
        AffineExprKind::CeilDiv(left, right) => (left, right, ceil_quotient),
        AffineExprKind::Mod(left, right) => (left, right, modulo),
    };
    let left = expand_affine_expr(rewriter, left, dims, symbols);
    let right = expand_affine_expr(rewriter, right, dims, symbols);
    operation(rewriter, left, right)
}

pub(super) fn lower_apply(op: ApplyOp, converter: &mut Converter<'_>) -> Matched {
    let results = expand_affine_map(converter, op.map(converter), &op.map_operands(converter));
    converter.replace_op(op, &results);
    Some(())
}

pub(super) fn lower_extremum(op: ExtremumOp, converter: &mut Converter<'_>) -> Matched {
    let candidates = expand_affine_map(converter, op.map(converter), &op.map_operands(converter));
    let pick = if op.is::<MinOp>(converter) { least } else { greatest };
    let picked = pick(converter, &candidates);
    converter.replace_op(op, &[picked]);
    Some(())
}

/// The least of one or more values.
pub(super) fn least(rewriter: &mut Rewriter<'_>, values: &[Value]) -> Value {
    let lesser = |best, &value| MinSIOp::builder(best, value).build(rewriter).result(rewriter);
    values[1..].iter().fold(values[0], lesser)
}

/// The greatest of one or more values.
pub(super) fn greatest(rewriter: &mut Rewriter<'_>, values: &[Value]) -> Value {
    let greater = |best, &value| MaxSIOp::builder(best, value).build(rewriter).result(rewriter);
    values[1..].iter().fold(values[0], greater)
}

type Operation = fn(&mut Rewriter<'_>, Value, Value) -> Value;

fn sum(rewriter: &mut Rewriter<'_>, left: Value, right: Value) -> Value {
    AddIOp::builder(left, right).build(rewriter).result(rewriter)
}

fn difference(rewriter: &mut Rewriter<'_>, left: Value, right: Value) -> Value {
    SubIOp::builder(left, right).build(rewriter).result(rewriter)
}

/// An affine expression that overflows has no value.
pub(super) fn product(rewriter: &mut Rewriter<'_>, left: Value, right: Value) -> Value {
    MulIOp::builder(left, right).overflow_flags(Overflow::NSW).build(rewriter).result(rewriter)
}

pub(super) fn quotient(rewriter: &mut Rewriter<'_>, dividend: Value, divisor: Value) -> Value {
    DivSIOp::builder(dividend, divisor).build(rewriter).result(rewriter)
}

pub(super) fn compare(rewriter: &mut Rewriter<'_>, how: CmpIPredicate, left: Value, right: Value) -> Value {
    CmpIOp::builder(how, left, right).build(rewriter).result(rewriter)
}

fn select(rewriter: &mut Rewriter<'_>, condition: Value, if_true: Value, if_false: Value) -> Value {
    SelectOp::builder(condition, if_true, if_false).build(rewriter).result(rewriter)
}

fn is_positive(value: Value, ir: &Ir) -> bool {
    value.constant_integer(ir).is_some_and(|number| number > 0)
}

/// `a floordiv b` is `a / b`, or `-1 - (-1 - a) / b` for a negative `a`.
fn floor_quotient(rewriter: &mut Rewriter<'_>, dividend: Value, divisor: Value) -> Value {
    if !is_positive(divisor, rewriter) {
        return FloorDivSIOp::builder(dividend, divisor).build(rewriter).result(rewriter);
    }
    let zero = ConstantOp::index(rewriter, 0);
    let minus_one = ConstantOp::index(rewriter, -1);
    let is_negative = compare(rewriter, CmpIPredicate::Slt, dividend, zero);
    let mirrored = difference(rewriter, minus_one, dividend);
    let magnitude = select(rewriter, is_negative, mirrored, dividend);
    let divided = quotient(rewriter, magnitude, divisor);
    let mirrored_back = difference(rewriter, minus_one, divided);
    select(rewriter, is_negative, mirrored_back, divided)
}

/// `a ceildiv b` is `(a - 1) / b + 1` for a positive `a`, and else `-(-a / b)`, in which -2^63 would overflow.
fn ceil_quotient(rewriter: &mut Rewriter<'_>, dividend: Value, divisor: Value) -> Value {
    let can_negate = nearby_range(dividend, rewriter).is_some_and(|range| range.signed().0 > i64::MIN.into());
    if !is_positive(divisor, rewriter) || !can_negate {
        return CeilDivSIOp::builder(dividend, divisor).build(rewriter).result(rewriter);
    }
    let zero = ConstantOp::index(rewriter, 0);
    let one = ConstantOp::index(rewriter, 1);
    let is_at_most_zero = compare(rewriter, CmpIPredicate::Sle, dividend, zero);
    let negated = difference(rewriter, zero, dividend);
    let decremented = difference(rewriter, dividend, one);
    let magnitude = select(rewriter, is_at_most_zero, negated, decremented);
    let divided = quotient(rewriter, magnitude, divisor);
    let negated_back = difference(rewriter, zero, divided);
    let incremented = sum(rewriter, divided, one);
    select(rewriter, is_at_most_zero, negated_back, incremented)
}

fn modulo(rewriter: &mut Rewriter<'_>, dividend: Value, modulus: Value) -> Value {
    modulo_with(rewriter, dividend, modulus, Overflow::NONE)
}

/// `a mod b` is the remainder, with `b` added if that is negative. `promise` goes on the addition.
pub(super) fn modulo_with(
    rewriter: &mut Rewriter<'_>,
    dividend: Value,
    modulus: Value,
    promise: Overflow,
) -> Value {
    let remainder = RemSIOp::builder(dividend, modulus).build(rewriter).result(rewriter);
    let zero = ConstantOp::index(rewriter, 0);
    let is_negative = compare(rewriter, CmpIPredicate::Slt, remainder, zero);
    let raised = AddIOp::builder(remainder, modulus).overflow_flags(promise).build(rewriter).result(rewriter);
    select(rewriter, is_negative, raised, remainder)
}
