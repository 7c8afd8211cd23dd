//! What the passes of one run share: diagnostics, analyses and observers.

use std::any::{Any, TypeId};

use foldhash::HashMap;

use crate::analysis::Dominance;
use crate::context::{Diagnostic, DiagnosticKind, Severity};
use crate::interfaces::Symbols;
use crate::pass::PassDefinition;
use crate::storage::{Ir, Op};
use crate::support::brief_debug;

/// Facts about an op that passes can share for as long as the IR stays as it is.
pub trait Analysis: 'static {
    /// Works the facts out.
    fn compute(op: Op, ir: &Ir) -> Self;
}

impl Analysis for Dominance {
    fn compute(_: Op, _: &Ir) -> Self {
        Self::new()
    }
}

impl Analysis for Symbols {
    fn compute(_: Op, _: &Ir) -> Self {
        Self::new()
    }
}

/// How one run of a pass ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum PassOutcome {
    /// It left the IR as it was.
    Unchanged,
    /// It changed the IR.
    Changed,
    /// It gave an error, or left the IR invalid.
    Failed,
}

/// An observer of the passes that a [`PassManager`](crate::PassManager) runs. Calls nest when a pass runs
/// a pipeline of its own.
pub trait Instrumentation {
    /// Called before `pass` runs on `op`.
    fn before_pass(&mut self, _pass: &'static PassDefinition, _op: Op, _ir: &Ir) {}

    /// Called before [`Self::after_pass`], if the pass has changed `op` and
    /// [specializes functions](crate::Pass::specializes_functions).
    fn after_specializing(&mut self, _op: Op, _ir: &Ir) {}

    /// Called after `pass` has run on `op`, and that has been verified.
    fn after_pass(&mut self, _pass: &'static PassDefinition, _op: Op, _ir: &Ir, _outcome: PassOutcome) {}
}

/// What the passes of one run share.
#[derive(Default)]
pub struct PassState {
    diagnostics: Vec<Diagnostic>,
    analyses: HashMap<(TypeId, Op), Box<dyn Any>>,
    pub(super) observers: Vec<Box<dyn Instrumentation>>,
}

brief_debug!(PassState);

impl PassState {
    /// The state before the first pass.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows the user a remark or a warning. An error fails the pass once it has run to its end.
    pub fn report(&mut self, mut diagnostic: Diagnostic) {
        if diagnostic.severity() == Severity::Error {
            diagnostic = diagnostic.or_kind(DiagnosticKind::PassFailed);
        }
        self.diagnostics.push(diagnostic);
    }

    /// Takes all that was reported, in order.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.diagnostics)
    }

    /// An analysis of `op`, computed now unless an earlier result still holds.
    ///
    /// Results are dropped after each pass that changes the IR, and not during it.
    pub fn analysis<A: Analysis>(&mut self, op: Op, ir: &Ir) -> &mut A {
        let cached =
            self.analyses.entry((TypeId::of::<A>(), op)).or_insert_with(|| Box::new(A::compute(op, ir)));
        cached.downcast_mut().expect("an analysis is stored under its own type")
    }

    /// Drops all analyses. A pass calls this if it needs one again after changing the IR.
    pub fn invalidate_analyses(&mut self) {
        self.analyses = HashMap::default();
    }

    /// Adds an observer. The first one added sees a pass first, and its end last.
    pub fn instrument(&mut self, observer: impl Instrumentation + 'static) {
        self.observers.push(Box::new(observer));
    }

    pub(super) fn reported_count(&self) -> usize {
        self.diagnostics.len()
    }

    /// Takes the last error that was reported after the first `skipped` diagnostics.
    pub(super) fn take_error(&mut self, skipped: usize) -> Option<Diagnostic> {
        let recent = self.diagnostics.get(skipped..)?;
        let position = recent.iter().rposition(|diagnostic| diagnostic.severity() == Severity::Error)?;
        Some(self.diagnostics.remove(skipped + position))
    }
}
