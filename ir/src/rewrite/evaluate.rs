//! Folds whole chains of arithmetic on constants, without making an op for each value on the way.
//!
//! ```text
//! %a = arith.addi %two, %three    // is 5, but only %b uses it, so it is just erased
//! %b = arith.muli %a, %a          // is 25, and gives way to a constant
//! return %b
//! ```
//!
//! The first step changes nothing. It goes forward, folds each op whose operands are all constants, and
//! [assumes](Assumptions) the outcome for the ops that follow. By induction, each assumption is true. The second step
//! goes backward, so an op is reached after its users, and needs a replacement only if one of them stays.
//!
//! The outcome is that of folding the ops one by one, and then erasing the constants that have become unused.

use crate::context::Attribute;
use crate::definition::Folded;
use crate::definition::constants::Assumptions;
use crate::definition::traits::{AltersNestedOps, ConstantLike};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op, Value};

impl Rewriter<'_> {
    /// Folds those of `ops` that still exist and follow from constants alone, and returns their number.
    pub(super) fn fold_constant_chains(&mut self, ops: &[Op]) -> usize {
        let mut count = 0;
        for (op, folded) in self.evaluate(ops).into_iter().rev() {
            if op.is_dead(self) {
                self.erase_op(op);
            } else if self.replace_with_folded(op, &[folded]).is_none() {
                continue;
            }
            count += 1;
        }
        count
    }

    /// The ops that come to a constant, each with what it folds to.
    fn evaluate(&self, ops: &[Op]) -> Vec<(Op, Folded)> {
        let ir: &Ir = self;
        let assumptions = Assumptions::for_many(ir);
        let is_constant = |value: Value| {
            assumptions.contains(value)
                || value.defining_op(ir).is_some_and(|op| op.has_trait::<ConstantLike>(ir))
        };
        let mut evaluated = Vec::new();
        for (position, &op) in ops.iter().enumerate() {
            let may_fold = op.is_alive(ir) && is_expression(op, ir) && op.operands(ir).all(is_constant);
            if may_fold && let Some((folded, constant)) = self.folded_to_constant(op) {
                assumptions.set(op.result_at(ir, 0), Some(constant));
                evaluated.reserve(ops.len() - position);
                evaluated.push((op, folded));
            }
            // No assumption is withdrawn here, so it does not matter who has relied on one.
            assumptions.take_used(drop);
        }
        evaluated
    }

    /// What the result of `op` folds to, and the constant that this is. A fold that gives another type is a bug, which
    /// is left for [`Self::fold_op`] to deal with.
    fn folded_to_constant(&self, op: Op) -> Option<(Folded, Attribute)> {
        if op.parent(self)?.has_trait::<AltersNestedOps>(self) {
            return None;
        }
        let &[folded] = op.folded(self).as_deref()? else { return None };
        let (constant, ty) = match folded {
            Folded::Constant(constant) => (constant, constant.value_type(self)?),
            Folded::Value(value) => (value.constant(self)?, value.ty(self)),
        };
        let result = op.result_at(self, 0);
        (ty == result.ty(self) && self.can_fold_to(op, result, folded)).then_some((folded, constant))
    }
}

/// Whether `op` only computes one value from its operands, and may fold.
#[inline]
fn is_expression(op: Op, ir: &Ir) -> bool {
    op.definition(ir).hooks.fold.is_some()
        && op.operand_count(ir) > 0
        && op.result_count(ir) == 1
        && op.regions(ir).is_empty()
}
