//! Making an op anew around its old regions, which is how its list of results changes.

use crate::context::Type;
use crate::rewrite::{OpState, Rewriter};
use crate::storage::{Op, Value};
use crate::support::List;

impl Rewriter<'_> {
    /// Creates the op that `state` describes before `op`, and moves the blocks of `op` into it. New ops then go
    /// between the two. It is left to the caller to replace `op`.
    pub fn rebuild(&mut self, op: impl Into<Op>, state: &OpState) -> Op {
        let op = op.into();
        self.position_before(op);
        let new = self.create(state);
        for (from, to) in List::from(op.regions(self)).into_iter().zip(List::from(new.regions(self))) {
            self.move_blocks(from, to);
        }
        new
    }

    /// As [`Self::rebuild`], for an op that differs from `op` only in its results.
    pub fn rebuild_with_results(&mut self, op: impl Into<Op>, result_types: List<Type>) -> Op {
        let op = op.into();
        self.rebuild(op, &OpState { result_types, ..OpState::like(self, op) })
    }

    /// Replaces `op` with one that has further results after its own, and returns that.
    pub fn append_results(&mut self, op: impl Into<Op>, types: impl IntoIterator<Item = Type>) -> Op {
        let op = op.into();
        let longer = self.rebuild_with_results(op, op.result_types(self).chain(types).collect());
        let results: List<Value> = longer.result_values(self).take(op.result_count(self)).collect();
        self.replace_op(op, &results);
        longer
    }
}
