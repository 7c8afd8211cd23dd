//! What the pattern drivers share: which op comes next, which patterns to try on it, and when to give up.

use foldhash::HashMap;

use crate::context::{Diagnostic, DiagnosticKind};
use crate::definition::OpDefinition;
use crate::storage::{Handle, Ir, Op, SideTable};
use crate::support::limits;

/// A stack that holds each op at most once. It may hold ops that have been erased.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    members: SideTable<Op, ()>,
}

impl Worklist {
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
        if !self.members.contains(op) && op.is_alive(ir) && (is_in_storage() || root.contains(ir, op)) {
            self.push(op);
        }
    }

    pub fn pop(&mut self) -> Option<Op> {
        let op = self.stack.pop()?;
        self.members.remove(op);
        Some(op)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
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

/// Patterns by the kind of op that they can apply to, found as each kind is first met.
pub(super) struct PatternIndex<'a, Rewrite: ?Sized> {
    patterns: &'a [ErasedPattern<Rewrite>],
    by_kind: HashMap<*const OpDefinition, Vec<&'a Rewrite>>,
    /// The last answer, if the patterns are so few that asking each is quicker than a table.
    few: Vec<&'a Rewrite>,
}

impl<'a, Rewrite: ?Sized> PatternIndex<'a, Rewrite> {
    pub fn new(patterns: &'a [ErasedPattern<Rewrite>]) -> Self {
        Self { patterns, by_kind: HashMap::default(), few: Vec::new() }
    }

    pub fn candidates(&mut self, op: Op, ir: &Ir) -> &[&'a Rewrite] {
        let definition = op.definition(ir);
        let admitted = self.patterns.iter().filter(|pattern| (pattern.admits)(definition));
        let admitted = admitted.map(|pattern| &*pattern.rewrite);
        if self.patterns.len() > 4 {
            return self.by_kind.entry(definition).or_insert_with(|| admitted.collect());
        }
        self.few.clear();
        self.few.extend(admitted);
        &self.few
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
