//! Replacing the ops that come to a value or a constant without any new op.

use crate::context::{Attribute, Type};
use crate::definition::constraints::Term;
use crate::definition::traits::ConstantLike;
use crate::definition::{Folded, Matched};
use crate::rewrite::Rewriter;
use crate::storage::{Op, Value};
use crate::support::List;

impl Rewriter<'_> {
    /// Replaces `op` with what it folds to. New constants go before it.
    ///
    /// A fold that gives a value of another type, or a constant that its dialect has no hook to create, is a bug. A debug
    /// build panics on it, and a release build leaves the op as it is.
    #[inline]
    pub fn fold_op(&mut self, op: Op) -> Matched {
        if op.has_trait::<ConstantLike>(self) {
            return None;
        }
        let folded = op.folded(self);
        self.replace_with_folded(op, folded.as_deref()?)
    }

    /// Replaces each result of `op` with what its fold has given, or else changes nothing.
    pub(super) fn replace_with_folded(&mut self, op: Op, folded: &[Folded]) -> Matched {
        // In a graph, an op can come to its own result.
        let is_own =
            |folded: &Folded| matches!(folded, Folded::Value(value) if value.defining_op(self) == Some(op));
        if folded.len() != op.result_count(self) || folded.iter().any(is_own) {
            return None;
        }
        if !op.result_values(self).zip(folded).all(|(result, &folded)| self.can_fold_to(op, result, folded)) {
            return None;
        }
        self.position_before(op);
        let previous = op.previous_op(self);
        let mut values = List::new();
        for (index, &folded) in folded.iter().enumerate() {
            let Some(value) = self.folded_value(op, index, folded) else {
                // A fold that fails must change nothing, so the constants for the earlier results go again.
                while let Some(constant) = op.previous_op(self)
                    && Some(constant) != previous
                {
                    self.erase_op(constant);
                }
                return None;
            };
            values.push(value);
        }
        self.replace_op(op, &values);
        Some(())
    }

    /// The value that takes the place of the result of `op` at `index`.
    fn folded_value(&mut self, op: Op, index: usize, folded: Folded) -> Option<Value> {
        let ty = op.result_at(self, index).ty(self);
        let value = match folded {
            Folded::Value(value) => value,
            Folded::Constant(constant) => {
                let dialect = op.definition(self).dialect();
                debug_assert!(
                    self.dialect(dialect).is_some_and(|dialect| {
                        // The fold of a loaded op may come from a script, whose mistake must not panic.
                        dialect.materialize_constant.is_some() || !dialect.loaded_ops.is_empty()
                    }),
                    "the fold of '{}' returns a constant, but nothing can create it: give the dialect `{dialect}` the hook `materialize_constant`, and add the dialect to the context",
                    op.name(self)
                );
                self.materialize_constant(dialect, constant, ty)?
            }
        };
        let has_same_type = value.ty(self) == ty;
        debug_assert!(
            has_same_type,
            "the fold of '{}' gives a value of type {} for a result of type {}: return `None` there, or write a pattern that adds a cast",
            op.name(self),
            Term::Type(value.ty(self)).describe(self),
            Term::Type(ty).describe(self)
        );
        if has_same_type { Some(value) } else { None }
    }

    /// Lets the dialect called `dialect` create an op whose result is this constant.
    pub fn materialize_constant(&mut self, dialect: &str, constant: Attribute, ty: Type) -> Option<Value> {
        let definition = self.dialect(dialect)?;
        match definition.materialize_constant {
            Some(materialize) => materialize(self, constant, ty),
            None => definition.materialize_loaded?(self, dialect, constant, ty),
        }
    }
}
