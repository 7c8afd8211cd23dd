//! Simplifies comparisons and selections.

use std::cmp::Ordering;

use irdl_ir::prelude::*;

use super::cast::Extension;
use super::integer::complemented;
use super::{build_integers, integers, is_integer, other_of};
use crate::arith::CmpIPredicate::{Eq, Ne};
use crate::arith::evaluate::{Float, Integer, Number, map_constants};
use crate::arith::*;
use crate::ub::PoisonOp;

pub fn fold_integer_comparison(op: CmpIOp, ir: &Ir) -> Option<Folded> {
    let predicate = op.predicate(ir);
    let lhs = op.lhs(ir);
    let rhs = op.rhs(ir);
    let ty = op.result_type(ir);
    if lhs == rhs {
        return integers(ir, ty, predicate.accepts(Ordering::Equal).into()).map(Folded::Constant);
    }
    // Comparing a boolean with true, or a widened one with zero, gives that boolean.
    let tested = match predicate {
        Ne if is_integer(ir, rhs, 0) => {
            Some(Extension::defining(ir, lhs).map_or(lhs, |widened| widened.source))
        }
        Eq if is_integer(ir, rhs, 1) => Some(lhs),
        _ => None,
    };
    if let Some(boolean) = tested.filter(|tested| tested.ty(ir) == ty) {
        return Some(boolean.into());
    }
    map_constants(ir, [lhs, rhs], op.result(ir), |[lhs, rhs], _| {
        Some(Integer::from_bool(predicate.holds(&lhs, &rhs)))
    })
}

pub fn move_constant_right(op: CmpIOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let lhs = op.lhs(rewriter);
    let rhs = op.rhs(rewriter);
    if lhs.constant(rewriter).is_none() || rhs.constant(rewriter).is_some() {
        return None;
    }
    op.set_predicate(rewriter, op.predicate(rewriter).swapped());
    op.set_lhs(rewriter, rhs);
    op.set_rhs(rewriter, lhs);
    Some(())
}

/// Two like extensions are equal if the narrow integers are.
pub fn narrow_equality(op: CmpIOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let (_, [lhs, rhs]) = Extension::of_both(rewriter, op.lhs(rewriter), op.rhs(rewriter))?;
    let keeps_type =
        lhs.ty(rewriter).with_element_type_or_self(rewriter, Type::I1) == op.result_type(rewriter);
    if !keeps_type || !matches!(op.predicate(rewriter), Eq | Ne) {
        return None;
    }
    op.set_lhs(rewriter, lhs);
    op.set_rhs(rewriter, rhs);
    Some(())
}

pub fn fold_float_comparison(op: CmpFOp, ir: &Ir) -> Option<Folded> {
    let predicate = op.predicate(ir);
    let operands = [op.lhs(ir), op.rhs(ir)];
    if operands.iter().any(|&operand| Float::uniform(ir, operand).is_some_and(Float::is_nan)) {
        return integers(ir, op.result_type(ir), predicate.accepts(None).into()).map(Folded::Constant);
    }
    map_constants(ir, operands, op.result(ir), |[lhs, rhs]: [Float; 2], _| {
        Some(Integer::from_bool(predicate.accepts(lhs.compare(rhs))))
    })
}

pub fn fold_selection(op: SelectOp, ir: &Ir) -> Option<Folded> {
    let condition = op.condition(ir);
    let if_true = op.true_value(ir);
    let if_false = op.false_value(ir);
    let known = Integer::uniform(ir, condition).map(|condition| condition.is(1));
    let is_poison = |value: Value| value.defined_by::<PoisonOp>(ir).is_some();
    if if_true == if_false || known == Some(true) || (known.is_none() && is_poison(if_false)) {
        return Some(if_true.into());
    }
    if known == Some(false) || is_poison(if_true) {
        return Some(if_false.into());
    }
    if condition.ty(ir) == op.result_type(ir) && is_integer(ir, if_true, 1) && is_integer(ir, if_false, 0) {
        return Some(condition.into());
    }
    // A choice between the two values that were compared: where they are equal, either will do.
    if let Some(comparison) = condition.defined_by::<CmpIOp>(ir)
        && other_of([comparison.lhs(ir), comparison.rhs(ir)], if_true) == Some(if_false)
    {
        return match comparison.predicate(ir) {
            Eq => Some(if_false.into()),
            Ne => Some(if_true.into()),
            _ => None,
        };
    }
    select_elements(op, ir)
}

/// Picks from two dense constants by a third.
fn select_elements(op: SelectOp, ir: &Ir) -> Option<Folded> {
    let dense = |value: Value| value.constant(ir)?.cast::<DenseElementsAttr>(ir);
    let mask = dense(op.condition(ir))?;
    let if_true = dense(op.true_value(ir))?;
    let if_false = dense(op.false_value(ir))?;
    let mask = mask.bytes(ir).filter(|mask| !mask.is_empty())?;
    let mut bytes = Vec::new();
    for (index, &is_set) in mask.iter().enumerate() {
        let source = if is_set & 1 == 1 { if_true } else { if_false };
        let all = source.bytes(ir)?;
        let size = all.len() / mask.len();
        bytes.extend_from_slice(if source.is_splat(ir) {
            all
        } else {
            all.get(index * size..(index + 1) * size)?
        });
    }
    Some(Folded::Constant(DenseElementsAttr::from_bytes(ir, if_true.ty(ir), bytes).into()))
}

/// A selection by the same condition inside another is decided already.
pub fn skip_inner_selection(op: SelectOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let decided = |value: Value| {
        let inner = value.defined_by::<SelectOp>(rewriter)?;
        (inner != op && inner.condition(rewriter) == op.condition(rewriter)).then_some(inner)
    };
    if let Some(inner) = decided(op.true_value(rewriter)) {
        op.set_true_value(rewriter, inner.true_value(rewriter));
    } else {
        let inner = decided(op.false_value(rewriter))?;
        op.set_false_value(rewriter, inner.false_value(rewriter));
    }
    Some(())
}

pub fn swap_on_negated_condition(op: SelectOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let condition = complemented(rewriter, op.condition(rewriter))?;
    let if_true = op.true_value(rewriter);
    let if_false = op.false_value(rewriter);
    op.set_condition(rewriter, condition);
    op.set_true_value(rewriter, if_false);
    op.set_false_value(rewriter, if_true);
    Some(())
}

/// A selection between one and zero is the condition or its complement, widened.
pub fn widen_condition(op: SelectOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut condition = op.condition(rewriter);
    let ty = op.result_type(rewriter);
    let are = |if_true, if_false| {
        is_integer(rewriter, op.true_value(rewriter), if_true)
            && is_integer(rewriter, op.false_value(rewriter), if_false)
    };
    let is_inverted = are(0, 1);
    if !ty.is_signless_integer(rewriter) || !(is_inverted || are(1, 0)) {
        return None;
    }
    if is_inverted {
        let all_ones = build_integers(rewriter, Type::I1, 1)?;
        condition = XOrIOp::builder(condition, all_ones).build(rewriter).result(rewriter);
    }
    if ty != Type::I1 {
        condition = ExtUIOp::builder(condition).build_as(rewriter, ty).out(rewriter);
    }
    rewriter.replace_op(op, &[condition]);
    Some(())
}
