//! Finds the first pass that changes what a function does, by running it before and after each.
//!
//! Each function gets a [`Baseline`]: what it does on a few seeded inputs, as early in the pipeline as it can be
//! run. After a pass it runs on the same inputs again, and must do the same. A pass on one function can only affect
//! the runs that enter that function, so only those are repeated.

mod baseline;
mod comparison;
mod trial;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use baseline::{Baseline, LONG_RUN};
use foldhash::{HashMap, HashSet};
use trial::{Failure, Observation, Runner};

use super::text::name_of;
use super::{Executed, Progress, RunOptions};
use crate::context::{Context, Diagnostic, DiagnosticKind, Location, StringAttr, Type};
use crate::definition::{Verified, Visibility};
use crate::interfaces::{AnyFunctionLike, Symbols};
use crate::pass::{Instrumentation, PassDefinition, PassOutcome};
use crate::storage::{Ir, Op};
use crate::support::brief_debug;

/// The steps of a first run, unless the options have a limit. Seeded inputs may well make a loop endless.
const MAX_STEPS: u64 = 100_000_000;

/// An observer of passes that runs every function on seeded inputs, and compares what it prints, returns and
/// leaves in its memref arguments. Clones share their findings.
#[derive(Clone)]
pub struct PassChecker(Rc<RefCell<Checker>>);

brief_debug!(PassChecker);

struct Checker {
    root: Op,
    runner: Runner,
    functions: Vec<CheckedFunction>,
    /// For each function, the positions in `functions` of those whose runs have entered it.
    callers: HashMap<Op, BTreeSet<usize>>,
    finding: Option<Diagnostic>,
}

/// What finds a function again after a pass has replaced it: the op around it, and its name.
type Key = (Option<Op>, Option<StringAttr>);

struct CheckedFunction {
    key: Key,
    name: String,
    location: Location,
    is_public: bool,
    /// Whether the latest pass may have fitted it to its callers, so that its baseline no longer applies.
    is_specialized: bool,
    /// The function as it is now, unless a pass has removed it.
    op: Option<Op>,
    /// There is none until the function can be run.
    baseline: Option<Baseline>,
    /// The first of the passes since which it could not be run.
    unchecked_since: Option<&'static str>,
    /// Whether it is not run again, because it is gone or takes too long.
    is_abandoned: bool,
    /// What tells the user which passes are not checked on it.
    warning: Option<Diagnostic>,
    leaks: Vec<Diagnostic>,
}

impl PassChecker {
    /// Runs the functions in `root`, which must be verified, as they are now. Unless `options` limit the steps, a
    /// function that takes more than 100 million is not checked; nor is one whose run `observer` ends, as in
    /// [`Machine::observe`](super::Machine::observe).
    pub fn new(
        root: Op,
        ir: &Ir,
        options: RunOptions,
        observer: impl Fn(Progress) -> Executed + 'static,
    ) -> Self {
        let max_steps = if options.max_steps == u64::MAX { MAX_STEPS } else { options.max_steps };
        let runner = Runner::new(RunOptions { max_steps, ..options }, Box::new(observer));
        let mut checker =
            Checker { root, runner, functions: Vec::new(), callers: HashMap::default(), finding: None };
        for (key, function) in defined_functions(root, ir) {
            let mut checked = CheckedFunction::new(key, function, ir);
            checked.record_baseline(&mut checker.runner, function, None, ir);
            checker.functions.push(checked);
            checker.note_callees(checker.functions.len() - 1);
        }
        Self(Rc::new(RefCell::new(checker)))
    }

    /// A warning for each function that could not be checked after every pass, with the reason.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.0.borrow().functions.iter().filter_map(|function| function.warning.clone()).collect()
    }

    /// The error about the first pass that went wrong, if one has.
    pub fn verdict(&self) -> Verified {
        self.0.borrow().finding.clone().map_or(Ok(()), Err)
    }

    /// The leaks in the latest run of each function.
    pub fn leaks(&self) -> Vec<Diagnostic> {
        let checker = self.0.borrow();
        let mut seen = HashSet::default();
        let leaks = checker.functions.iter().flat_map(|function| &function.leaks);
        leaks.filter(|leak| seen.insert(leak.location())).cloned().collect()
    }
}

/// The functions that have a body, each with its key.
fn defined_functions(root: Op, ir: &Ir) -> impl Iterator<Item = (Key, AnyFunctionLike)> {
    let defined =
        root.walk::<AnyFunctionLike>(ir).filter(|function| !function.function_body(ir).is_empty(ir));
    defined.map(|function| ((function.parent(ir), function.symbol_name(ir)), function))
}

/// `headline`, followed by all that `cause` says.
fn with_cause(headline: Diagnostic, cause: &Diagnostic) -> Diagnostic {
    let mut whole = headline.note(cause.location(), cause.message());
    for (location, note) in cause.notes() {
        whole = whole.note(*location, note);
    }
    whole
}

impl Checker {
    /// Records which functions the latest runs have entered. They were runs of the function at `position`.
    fn note_callees(&mut self, position: usize) {
        for callee in self.runner.entered.drain().chain(self.functions[position].op) {
            self.callers.entry(callee).or_default().insert(position);
        }
    }

    /// The positions of the functions that a change inside `op` may affect.
    fn affected(&mut self, op: Op, ir: &Ir) -> BTreeSet<usize> {
        if op.is::<AnyFunctionLike>(ir) && op != self.root {
            return self.callers.get(&op).cloned().unwrap_or_default();
        }
        // A pass on a module may have replaced any function.
        self.callers.clear();
        self.runner.symbols = Symbols::new();
        let current: HashMap<_, _> =
            defined_functions(self.root, ir).map(|(key, found)| (key, *found)).collect();
        for function in &mut self.functions {
            function.op = current.get(&function.key).copied();
        }
        (0..self.functions.len()).collect()
    }

    fn check_pass(&mut self, pass: &'static str, op: Op, ir: &Ir) -> Verified {
        for position in self.affected(op, ir) {
            self.functions[position].check(&mut self.runner, pass, ir)?;
            self.note_callees(position);
        }
        Ok(())
    }
}

impl CheckedFunction {
    fn new(key: Key, function: AnyFunctionLike, ir: &Ir) -> Self {
        Self {
            key,
            name: name_of(ir, *function),
            location: function.location(ir),
            is_public: function.visibility(ir) == Visibility::Public,
            is_specialized: false,
            op: Some(*function),
            baseline: None,
            unchecked_since: None,
            is_abandoned: false,
            warning: None,
            leaks: Vec::new(),
        }
    }

    /// A warning that starts with the function's name.
    fn warn(&self, message: &str) -> Diagnostic {
        Diagnostic::warning(format!("@{} {message}", self.name)).at(self.location)
    }

    /// Tries to run it for the first time, after `pass` or else before any.
    fn record_baseline(
        &mut self,
        runner: &mut Runner,
        function: AnyFunctionLike,
        pass: Option<&str>,
        ir: &Ir,
    ) {
        match Baseline::record(runner, function, ir) {
            Ok(baseline) => {
                self.leaks = baseline.runs.iter().flat_map(|run| run.observation.leaks.clone()).collect();
                self.baseline = Some(baseline);
                let message =
                    |pass| format!("is only checked after `{pass}`, since it cannot be run until then");
                self.warning = pass.map(|pass| self.warn(&message(pass)));
            }
            Err(failure) => {
                self.is_abandoned = failure.work > LONG_RUN;
                if pass.is_none() {
                    let headline = self.warn("is not checked, since it fails before any pass");
                    self.warning = Some(with_cause(headline, &failure.error));
                }
            }
        }
    }

    fn check(&mut self, runner: &mut Runner, pass: &'static str, ir: &Ir) -> Verified {
        self.leaks.clear();
        if self.is_abandoned {
            return Ok(());
        }
        let Some(function) = self.op.and_then(|op| op.cast::<AnyFunctionLike>(ir)) else {
            if self.is_public && self.warning.is_none() {
                self.warning = Some(self.warn(&format!("is not checked after `{pass}`, which removes it")));
            }
            self.is_abandoned = true;
            return Ok(());
        };
        if std::mem::take(&mut self.is_specialized) && self.baseline.take().is_some() {
            self.baseline = Baseline::record(runner, function, ir).ok();
            return Ok(());
        }
        let Some(baseline) = &self.baseline else {
            self.record_baseline(runner, function, Some(pass), ir);
            return Ok(());
        };
        let culprit = match self.unchecked_since {
            Some(first) => format!("one of the passes from `{first}` to `{pass}`"),
            None => format!("the pass `{pass}`"),
        };
        for run in &baseline.runs {
            let expected = &run.observation;
            let error = match runner.observe(ir, function, &baseline.inputs, run.profile, Some(expected)) {
                Ok(found) => {
                    let Some(error) = self.compare(&culprit, &baseline.inputs, expected, &found, ir) else {
                        self.leaks.extend(found.leaks);
                        continue;
                    };
                    error
                }
                Err(failure) if failure.is_inconclusive => {
                    self.suspend(pass, &failure);
                    return Ok(());
                }
                Err(failure) => with_cause(
                    Diagnostic::error(format!("{culprit} breaks @{}", self.name))
                        .with_kind(DiagnosticKind::Miscompiled),
                    &failure.error,
                ),
            };
            return Err(error.at(self.location).note(Location::UNKNOWN, expected.inputs.clone()));
        }
        // The passes in between have now been checked together.
        if self.unchecked_since.take().is_some() {
            self.warning = None;
        }
        Ok(())
    }

    /// Notes that it cannot be run after `pass`. A later pass may make it runnable again.
    fn suspend(&mut self, pass: &'static str, failure: &Failure) {
        self.is_abandoned = failure.work > LONG_RUN;
        if self.unchecked_since.is_none() {
            self.unchecked_since = Some(pass);
            let headline = self.warn(&format!("is not checked from `{pass}` on"));
            self.warning = Some(with_cause(headline, &failure.error));
        }
    }

    /// The error for `culprit`, if the run `found` does something else than `expected`, or something dangerous.
    fn compare(
        &self,
        culprit: &str,
        inputs: &[Type],
        expected: &Observation,
        found: &Observation,
        cx: &Context,
    ) -> Option<Diagnostic> {
        let name = &self.name;
        if let Some(difference) = comparison::first_difference(cx, inputs, expected, found) {
            return Some(
                Diagnostic::error(format!("{culprit} changes @{name}: {difference}"))
                    .with_kind(DiagnosticKind::Miscompiled),
            );
        }
        if found.stack_growth.bytes > expected.stack_growth.bytes {
            let error = Diagnostic::error(format!("{culprit} makes the stack of @{name} grow in a loop"))
                .with_kind(DiagnosticKind::Miscompiled);
            let note = "this takes more of the stack in each iteration, and none is given back";
            return Some(error.note(found.stack_growth.location?, note));
        }
        if let (None, Some(location)) = (expected.first_trap, found.first_trap) {
            let error =
                Diagnostic::error(format!("{culprit} breaks @{name}")).with_kind(DiagnosticKind::Miscompiled);
            return Some(
                error.note(location, "this now divides by zero or overflows, which may stop the program"),
            );
        }
        None
    }
}

impl Instrumentation for PassChecker {
    fn after_specializing(&mut self, op: Op, ir: &Ir) {
        // A pass on one function cannot see its callers.
        if op.is::<AnyFunctionLike>(ir) {
            return;
        }
        for function in &mut self.0.borrow_mut().functions {
            let is_inside = function.key.0.is_some_and(|table| table.is_alive(ir) && op.contains(ir, table));
            function.is_specialized = is_inside && !function.is_public;
        }
    }

    fn after_pass(&mut self, pass: &'static PassDefinition, op: Op, ir: &Ir, outcome: PassOutcome) {
        let checker = &mut *self.0.borrow_mut();
        // A pipeline inside a pass may be set not to verify, and only valid IR can run.
        if outcome == PassOutcome::Changed
            && checker.finding.is_none()
            && op.verify_locally(ir, &mut Symbols::new()).is_ok()
        {
            checker.finding = checker.check_pass(pass.name, op, ir).err();
        }
    }
}
