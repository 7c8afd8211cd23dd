//! Changes several functions at once, on several threads.
//!
//! The ops inside a function are stored apart from all others, and use no value from outside. So that storage can be
//! handed to one thread, which changes it without locks, while every thread reads its own copy of the module around.
//! The outcomes are collected in the order of the functions, so they do not depend on the threads' timing.

use crate::definition::traits;
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::tasks::tasks_of;
use crate::storage::{ForkPoint, Handle, Ir, Op, PackedOp};

impl Op {
    /// The parts into which work on this op falls: the functions of a module that holds only symbols, none of
    /// which has a fold or a pattern. Any other op is its own only part.
    pub fn independent_parts(self, ir: &Ir) -> Vec<Op> {
        let members = || self.regions(ir).iter().flat_map(|region| region.ops(ir));
        let is_inert = |op: Op| {
            let definition = op.definition(ir);
            op.has_trait::<traits::Symbol>(ir)
                && op.operand_count(ir) + op.result_count(ir) == 0
                && (definition.is_isolated() || op.regions(ir).is_empty())
                && definition.hooks.fold.is_none()
                && definition.hooks.canonicalize.is_empty()
        };
        if !self.has_trait::<traits::SymbolTable>(ir) || !members().all(is_inert) {
            return vec![self];
        }
        members().filter(|op| !op.regions(ir).is_empty()).collect()
    }
}

impl Rewriter<'_> {
    /// Runs `work` on each of `ops`, on several threads where that pays, and returns the results in order.
    ///
    /// The ops stand side by side and are isolated from above, as the functions of a module are. `work` may
    /// change what is inside its op, and that op's properties and attributes. It may read the ops around and
    /// beside it, but not what is inside those beside it. If it does more, it panics on a large program, or in a
    /// debug build. It starts with its op's location and no insertion point, and none is left at the end.
    ///
    /// ```
    /// use irdl_ir::builtin::ModuleOp;
    /// use irdl_ir::prelude::*;
    ///
    /// let mut ir = Ir::new(Context::new());
    /// let outer = ir.parse("module @a {} module @b { module {} }")?;
    /// let members: Vec<Op> = outer.body(&ir).ops(&ir).collect();
    /// let sizes = Rewriter::new(&mut ir).for_each_isolated(&members, |op, rewriter| {
    ///     rewriter.set_attribute(op, "demo.seen", Attribute::UNIT);
    ///     op.walk::<ModuleOp>(rewriter).count()
    /// });
    /// assert_eq!(sizes, [1, 2]);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn for_each_isolated<T: Send>(
        &mut self,
        ops: &[Op],
        work: impl Fn(Op, &mut Rewriter<'_>) -> T + Sync,
    ) -> Vec<T> {
        self.for_each_isolated_with(ops, &mut (), || (), |(), op, rewriter| work(op, rewriter))
    }

    /// As [`Self::for_each_isolated`], with a state, such as a cache, that no result may depend on. It is
    /// `state` if the work is not shared, and otherwise each thread gets one from `start`.
    pub fn for_each_isolated_with<State, T: Send>(
        &mut self,
        ops: &[Op],
        state: &mut State,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Op, &mut Rewriter<'_>) -> T + Sync,
    ) -> Vec<T> {
        let shared = self.tasks_to_share(ops).map(|tasks| (tasks, self.context().clone()));
        let Some((tasks, team)) = shared.as_ref().and_then(|(tasks, cx)| Some((tasks, cx.threads.enlist()?)))
        else {
            let location = self.location();
            let outcomes =
                ops.iter().map(|&op| self.work_on(op, |rewriter| work(state, op, rewriter))).collect();
            self.set_location(location);
            self.set_insertion_point(InsertionPoint::Unset);
            return outcomes;
        };
        let fork_point = ForkPoint::new(self, ops.first().copied());
        let packed_ops: Vec<Vec<PackedOp>> =
            tasks.iter().map(|task| task.iter().map(|&op| self.ir.pack(op)).collect()).collect();
        let tensor_hazards = self.tensor_hazards;
        let work_in_fork = |ir: &mut Ir, state: &mut State, packed_op: PackedOp| {
            let op = packed_op.op;
            ir.unpack(packed_op);
            let mut rewriter = Rewriter::new(ir);
            rewriter.tensor_hazards = tensor_hazards;
            let outcome = rewriter.work_on(op, |rewriter| work(state, op, rewriter));
            (outcome, rewriter.revision(), ir.pack(op))
        };
        let mut outcomes = Vec::with_capacity(ops.len());
        team.run(
            packed_ops,
            || (fork_point.fork(), start()),
            |(ir, state), task| {
                task.into_iter().map(|packed_op| work_in_fork(ir, state, packed_op)).collect()
            },
            |done: Vec<_>| {
                for (outcome, revision, packed_op) in done {
                    self.ir.unpack(packed_op);
                    self.revision += revision;
                    outcomes.push(outcome);
                }
            },
        );
        self.set_insertion_point(InsertionPoint::Unset);
        outcomes
    }

    fn work_on<T>(&mut self, op: Op, work: impl FnOnce(&mut Self) -> T) -> T {
        // Where earlier work left off would depend on how the ops fall to the threads.
        self.set_insertion_point(InsertionPoint::Unset);
        self.set_location(op.location(self));
        self.load_inside(op);
        let outcome = work(self);
        // The next function then grows in the memory that this one has grown in.
        if op.is_alive(self) {
            self.ir.trim_inside(op);
        }
        outcome
    }

    /// The groups of `ops` that go to one thread each, if threads can be used and are worth their cost.
    fn tasks_to_share<'o>(&self, ops: &'o [Op]) -> Option<Vec<&'o [Op]>> {
        if ops.len() <= 1 || self.changes.is_some() || !self.can_fork() {
            return None;
        }
        let tasks = tasks_of(self, ops, 0)?;
        let can_be_lent = |op: &Op| op.definition(self).is_isolated() && op.shares_storage(ops[0]);
        // Each thread copies what is around, which costs far less for each op than any work does.
        let size: usize = ops.iter().map(|&op| self.size_inside(op)).sum();
        (ops.iter().all(can_be_lent) && size > self.size_around(ops[0]) / 4).then_some(tasks)
    }
}
