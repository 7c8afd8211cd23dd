//! The folds and patterns of `affine.apply`, `affine.min` and `affine.max`.

use irdl_ir::prelude::*;

use crate::affine::application::Inputs;
use crate::affine::flatten::{self, Factor};
use crate::affine::{Application, ApplyOp, ExtremumOp, MaxOp};
use crate::mixed::Mixed;
use crate::ub::PoisonAttr;

/// Merging stops at this many results, so that a long chain of ops does not grow them without bound.
const MERGED_RESULT_LIMIT: usize = 64;

/// What an index comes to.
pub(super) fn folded(cx: &Context, index: Mixed) -> Folded {
    match index {
        Mixed::Static(number) => crate::shape::folded_index(cx, number),
        Mixed::Dynamic(value) => Folded::Value(value),
    }
}

/// The results, if all operands are constants.
fn evaluate(application: &Application, ir: &Ir) -> Option<List<i64>> {
    let numbers: List<i64> =
        application.operands.iter().map(|operand| operand.constant_integer(ir)).collect::<Option<_>>()?;
    let (dims, symbols) = numbers.split_at(application.map.dim_count(ir));
    application.map.evaluate(ir, dims, symbols)
}

fn divides_by_zero(cx: &Context, expr: AffineExpr) -> bool {
    use AffineExprKind::{CeilDiv, FloorDiv, Mod};
    matches!(expr.kind(cx), FloorDiv(_, by) | CeilDiv(_, by) | Mod(_, by) if by.as_constant(cx) == Some(0))
}

/// A map that gives a number or one of its operands is that. One whose operands are constants is evaluated,
/// and a division by zero has no value.
pub fn fold_apply(op: ApplyOp, ir: &Ir) -> Option<Folded> {
    let application = op.application(ir);
    if application.operands.is_empty() && divides_by_zero(ir, application.map.results(ir)[0]) {
        return Some(Folded::Constant(PoisonAttr::new(ir).into()));
    }
    let index = application.as_mixed(ir).or_else(|| evaluate(&application, ir)?.pop().map(Mixed::Static))?;
    Some(folded(ir, index))
}

/// With constant operands, every candidate is known.
pub fn fold_extremum(op: ExtremumOp, ir: &Ir) -> Option<Folded> {
    let results = evaluate(&op.application(ir), ir)?.into_iter();
    let picked = if op.is::<MaxOp>(ir) { results.max() } else { results.min() };
    Some(folded(ir, picked?.into()))
}

/// Puts the map in its simplest form.
pub fn simplify_apply(op: ApplyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let simplified = op.application(rewriter).simplified(rewriter).narrowed(rewriter);
    if simplified == op.application(rewriter) {
        return None;
    }
    op.set_map(rewriter, simplified.map);
    op.set_map_operands(rewriter, &simplified.operands);
    Some(())
}

/// Takes one step to a simplest map whose results are distinct and in order, or to an `affine.apply`.
pub fn simplify_extremum(op: ExtremumOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let old = op.application(rewriter);
    if old.map.results(ir).len() == 1 {
        // An `affine.apply` is stricter about its symbols.
        let tidied = old.tidied(ir);
        let apply = ApplyOp::builder(tidied.map, &tidied.operands).build(rewriter);
        rewriter.replace_with(op, apply);
        return Some(());
    }
    let changed = |new: Application| (new != old).then_some(new);
    let new = changed(old.clone().without_duplicates(ir))
        .or_else(|| merged(op, ir))
        .or_else(|| changed(old.clone().simplified(ir).narrowed(ir)))
        .or_else(|| changed(sorted(old.clone(), ir)?))?;
    op.set_map(rewriter, new.map);
    op.set_map_operands(rewriter, &new.operands);
    Some(())
}

/// `min(a, min(b, c))` is `min(a, b, c)`.
fn merged(op: ExtremumOp, ir: &Ir) -> Option<Application> {
    let application = op.application(ir);
    let is_alike = |producer: &ExtremumOp| producer.is::<MaxOp>(ir) == op.is::<MaxOp>(ir);
    let mut kept = List::new();
    let mut producers = List::new();
    for &result in application.map.results(ir) {
        match application.operand_at(ir, result).and_then(|operand| operand.defined_by(ir)).filter(is_alike) {
            Some(producer) => producers.push(producer),
            None => kept.push(result),
        }
    }
    let count =
        kept.len() + producers.iter().map(|producer| producer.map(ir).results(ir).len()).sum::<usize>();
    if producers.is_empty() || count > MERGED_RESULT_LIMIT {
        return None;
    }
    let mut inputs = Inputs::default();
    let mut results = inputs.import(ir, &application.with_results(ir, kept));
    producers.into_iter().for_each(|producer| results.extend(inputs.import(ir, &producer.application(ir))));
    Some(inputs.apply(ir, results))
}

/// With the results in the order of their coefficients, if all are linear.
fn sorted(application: Application, cx: &Context) -> Option<Application> {
    let results =
        application.map.results(cx).iter().map(|&result| Some((flatten::linear(cx, result)?, result)));
    let mut results: List<_> = results.collect::<Option<_>>()?;
    results.sort_by(|(left, _), (right, _)| {
        let coefficients =
            |factor: &Factor| (*left.get(factor).unwrap_or(&0), *right.get(factor).unwrap_or(&0));
        let first_difference =
            left.keys().chain(right.keys()).filter(|factor| left.get(factor) != right.get(factor)).min();
        let (left, right) = first_difference.map_or((0, 0), coefficients);
        left.cmp(&right)
    });
    Some(application.with_results(cx, results.into_iter().map(|(_, result)| result)))
}
