//! Lowering the conversions between a position in a grid and its number. Both ops promise that nothing overflows.

use irdl_dialects::affine::{DelinearizeIndexOp, LinearizeIndexOp};
use irdl_dialects::arith::{AddIOp, ConstantOp, FloorDivSIOp, MulIOp, Overflow};
use irdl_dialects::mixed::Mixed;
use irdl_ir::prelude::*;

use super::arithmetic::{modulo_with, product, quotient};

/// With the strides `[20, 5]`, `n` is at `(n floordiv 20, (n mod 20) / 5, n mod 5)`.
pub(super) fn lower_delinearize(op: DelinearizeIndexOp, converter: &mut Converter<'_>) -> Matched {
    let number = op.linear_index(converter);
    let rank = op.result_count(converter);
    let strides = strides(converter, &op.basis(converter), rank, Overflow::NSW | Overflow::NUW);
    let mut position = List::new();
    match strides.first() {
        Some(&outermost) => {
            position.push(FloorDivSIOp::builder(number, outermost).build(converter).result(converter));
        }
        None => position.push(number),
    }
    for (dimension, &stride) in strides.iter().enumerate() {
        let rest = modulo_with(converter, number, stride, Overflow::NSW);
        position.push(strides.get(dimension + 1).map_or(rest, |&inner| quotient(converter, rest, inner)));
    }
    converter.replace_op(op, &position[..rank]);
    Some(())
}

/// With the strides `[20, 5]`, `(i, j, k)` has the number `i * 20 + j * 5 + k`.
pub(super) fn lower_linearize(op: LinearizeIndexOp, converter: &mut Converter<'_>) -> Matched {
    let position = op.multi_index(converter);
    let promise = if op.disjoint(converter) { Overflow::NSW | Overflow::NUW } else { Overflow::NSW };
    let strides = strides(converter, &op.basis(converter), position.len(), promise);
    let mut terms = List::new();
    for (dimension, &index) in position.iter().enumerate() {
        let term = strides.get(dimension).map_or(index, |&stride| product(converter, index, stride));
        terms.push((nesting_depth(index, converter), term));
    }
    // The terms from outer loops are added first, so that their sum can be hoisted.
    terms.sort_by_key(|&(depth, _)| depth);
    let add = |sum, term| {
        AddIOp::builder(sum, term).overflow_flags(Overflow::NSW).build(converter).result(converter)
    };
    let number = terms.into_iter().map(|(_, term)| term).reduce(add);
    let number = number.unwrap_or_else(|| ConstantOp::index(converter, 0));
    converter.replace_op(op, &[number]);
    Some(())
}

fn nesting_depth(value: Value, ir: &Ir) -> usize {
    std::iter::successors(value.region(ir), |region| region.parent_region(ir)).count()
}

/// The stride of each of `rank` dimensions but the innermost: the product of the sizes after it.
fn strides(rewriter: &mut Rewriter<'_>, basis: &[Mixed], rank: usize, promise: Overflow) -> List<Value> {
    let multiply = |rewriter: &mut Rewriter<'_>, left: Option<Value>, right: Value| {
        let Some(left) = left else { return right };
        MulIOp::builder(left, right).overflow_flags(promise).build(rewriter).result(rewriter)
    };
    let mut static_part = 1i64;
    let mut dynamic_part = None;
    let mut strides = List::new();
    for &size in basis.iter().rev().take(rank.saturating_sub(1)) {
        match size {
            Mixed::Static(size) => static_part = static_part.wrapping_mul(size),
            Mixed::Dynamic(size) => dynamic_part = Some(multiply(rewriter, dynamic_part, size)),
        }
        if let (Some(stride), 1) = (dynamic_part, static_part) {
            strides.push(stride);
        } else {
            let factor = ConstantOp::index(rewriter, static_part);
            strides.push(multiply(rewriter, dynamic_part, factor));
        }
    }
    strides.reverse();
    strides
}
