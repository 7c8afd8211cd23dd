//! What the pattern drivers share: which op comes next, which patterns to try on it, and when to give up.

use foldhash::HashMap;

use crate::context::{Diagnostic, DiagnosticKind};
use crate::definition::OpDefinition;
use crate::storage::{Handle, Ir, Op, SideTable};
use crate::support::limits;

/// A stack that holds each op at most once. It may hold ops that have been erased.
///
/// It never holds the function that is being rewritten.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    members: SideTable<Op, ()>,
}

impl Worklist {
    #[inline]
    pub fn contains(&self, op: Op) -> bool {
        self.members.contains(op)
    }

    pub fn push(&mut self, op: Op) {
        if !self.members.contains(op) {
            self.members.insert(op, ());
            self.stack.push(op);
        }
    }

    /// Pushes `op` if it still exists, inside `root`.
    pub fn push_if_in(&mut self, root: Op, op: Op, ir: &Ir) {
        // Climbing up from each op would cost as much as the nest is deep.
        let is_in_storage = || {
            root.definition(ir).is_isolated()
                && root.regions(ir).iter().any(|it| it.shares_storage(op))
                && op.block(ir).is_some()
        };
        let is_inside = || op != root && (is_in_storage() || root.contains(ir, op));
        if !self.members.contains(op) && op.is_alive(ir) && is_inside() {
            self.push(op);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Op> {
        let op = self.stack.pop()?;
        self.members.remove(op);
        Some(op)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    /// Empties the list, and gives its memory for a new stack.
    pub fn take_stack(&mut self) -> Vec<Op> {
        self.clear();
        let mut stack = std::mem::take(&mut self.stack);
        stack.reserve(64);
        stack
    }

    /// Makes `ops`, which are distinct, the stack of an empty list.
    pub fn fill(&mut self, ops: Vec<Op>) {
        for &op in &ops {
            self.members.insert(op, ());
        }
        self.stack = ops;
    }

    pub fn reverse(&mut self) {
        self.stack.reverse();
    }
}

/// A pattern whose root's type is erased.
pub(super) struct ErasedPattern<Rewrite: ?Sized> {
    pub admits: fn(&'static OpDefinition) -> bool,
    pub rewrite: Box<Rewrite>,
}

/// The positions in a list of patterns of those that can apply to each kind of op, found as the kind is first met.
#[derive(Default)]
pub(super) struct PatternIndex {
    by_kind: HashMap<*const OpDefinition, Vec<usize>>,
}

impl PatternIndex {
    /// Those of `patterns` that can apply to an op of this kind. They must be the same list each time.
    #[inline]
    pub fn candidates<'a, Rewrite: ?Sized>(
        &mut self,
        patterns: &'a [ErasedPattern<Rewrite>],
        definition: &'static OpDefinition,
    ) -> impl Iterator<Item = &'a Rewrite> {
        let admits = move |position: &usize| (patterns[*position].admits)(definition);
        // If the patterns are few, asking each is quicker than a table.
        let (listed, unasked) = if patterns.len() > 4 {
            let admitted = || (0..patterns.len()).filter(admits).collect();
            (&self.by_kind.entry(definition).or_insert_with(admitted)[..], 0..0)
        } else {
            (&[][..], 0..patterns.len())
        };
        listed.iter().copied().chain(unasked.filter(admits)).map(|position| &*patterns[position].rewrite)
    }
}

/// How many rewrites inside `root` show that the patterns will never settle.
pub(super) fn rewrite_limit(root: Op, ir: &Ir) -> usize {
    ir.item_count_inside(root).saturating_mul(limits::REWRITES_PER_ITEM).saturating_add(limits::REWRITES)
}

/// The error for passing that limit at `op`.
pub(super) fn runaway(op: Op, ir: &Ir, limit: usize) -> Diagnostic {
    op.error(ir, format!("is still being rewritten after {limit} rewrites"))
        .with_kind(DiagnosticKind::Limit)
        .help("look for patterns that undo one another, or one that returns `Some` without making progress")
}
