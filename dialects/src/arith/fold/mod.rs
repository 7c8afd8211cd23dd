//! Folds and canonicalization patterns, in a file for each kind of op.

pub(super) mod cast;
pub(super) mod compare;
pub(super) mod converted;
pub(super) mod float;
pub(super) mod integer;
pub(super) mod regroup;

use irdl_ir::prelude::*;

use super::ConstantOp;
use super::evaluate::{Integer, Number};

/// Whether every element of `value` is known to have the bits of `number`.
fn is_integer(ir: &Ir, value: Value, number: i64) -> bool {
    Integer::uniform(ir, value).is_some_and(|constant| constant.is(number))
}

/// The constant of an integer-like type whose every element is `number`.
fn integers(cx: &Context, ty: Type, number: i64) -> Option<Attribute> {
    Integer::new(Integer::format(cx, ty.element_type_or_self(cx))?, number).splat(cx, ty)
}

/// Builds [`integers`].
fn build_integers(rewriter: &mut Rewriter<'_>, ty: Type, number: i64) -> Option<Value> {
    ConstantOp::materialize(rewriter, integers(rewriter, ty, number)?, ty)
}

/// The member of a pair that is not `one`, if `one` is in it.
fn other_of([first, second]: [Value; 2], one: Value) -> Option<Value> {
    if second == one { Some(first) } else { (first == one).then_some(second) }
}

/// Replaces `op` with the op that `build` makes.
fn replace<New: Into<Op>>(
    rewriter: &mut Rewriter<'_>,
    op: impl Into<Op>,
    build: impl FnOnce(&mut Rewriter<'_>) -> New,
) -> Matched {
    let replacement = build(rewriter);
    rewriter.replace_with(op, replacement);
    Some(())
}
