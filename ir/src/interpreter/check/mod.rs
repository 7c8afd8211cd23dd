//! Finds the first pass that changes what a function does, by running it before and after each.

mod comparison;
mod trial;

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use trial::{Failure, Observation, Runner};

use super::inputs::Recipe;
use super::text::name_of;
use super::{Executed, Progress, RunOptions};
use crate::*;

/// The steps of a first run, unless the options have a limit. Seeded inputs may well make a loop endless.
const STEPS: u64 = 100_000_000;
/// How many steps a later run may take for each unit of the first one's work, since passes lower ops to loops.
const SLOWDOWN: u64 = 100;
/// The inputs that a function is checked on, and the work above which one has to do.
const INPUTS: (usize, u64) = (2, 10_000_000);

/// An observer of passes that runs every function on seeded inputs, and compares what it prints, returns and
/// leaves in its memref arguments. Clones share their findings.
#[derive(Clone)]
pub struct PassChecker(Rc<RefCell<Checker>>);

struct Checker {
    root: Op,
    runner: Runner,
    subjects: Vec<Subject>,
    /// For each function, the subjects whose runs have entered it.
    callers: HashMap<Op, Vec<usize>>,
    warnings: Vec<Diagnostic>,
    finding: Option<Diagnostic>,
}

/// What finds a function again after a pass has replaced it: the op around it, and its name.
type Key = (Option<Op>, Option<StringAttr>);

/// A function, as it was before the first pass.
struct Subject {
    key: Key,
    name: String,
    location: Location,
    is_public: bool,
    inputs: List<Type>,
    /// Empty once it can be checked no more.
    trials: Vec<(Recipe, Observation)>,
    function: Op,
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
        let max_steps = if options.max_steps == u64::MAX { STEPS } else { options.max_steps };
        let options = RunOptions { max_steps, ..options };
        let runner = Runner { options, observer: Box::new(observer), symbols: Symbols::new() };
        let (subjects, callers, warnings) = Default::default();
        let mut checker = Checker { root, runner, subjects, callers, warnings, finding: None };
        functions(root, ir).for_each(|(key, function)| checker.add(key, function, ir));
        Self(Rc::new(RefCell::new(checker)))
    }

    /// A warning for each function that could not be checked, with the reason.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.0.borrow().warnings.clone()
    }

    /// The error about the first pass that went wrong, if one has.
    pub fn verdict(&self) -> Verified {
        self.0.borrow().finding.clone().map_or(Ok(()), Err)
    }

    /// The leaks in the latest run of each function.
    pub fn leaks(&self) -> Vec<Diagnostic> {
        let checker = self.0.borrow();
        let mut seen = HashSet::default();
        let leaks = checker.subjects.iter().flat_map(|subject| &subject.leaks);
        leaks.filter(|leak| seen.insert(leak.location())).cloned().collect()
    }
}

/// The functions that have a body, each with its key.
fn functions(root: Op, ir: &Ir) -> impl Iterator<Item = (Key, AnyFunctionLike)> {
    let defined =
        root.walk::<AnyFunctionLike>(ir).filter(|function| !function.function_body(ir).is_empty(ir));
    defined.map(|function| ((function.parent(ir), function.symbol_name(ir)), function))
}

/// `headline`, at `location`, followed by all that `cause` says.
fn caused(headline: Diagnostic, location: Location, cause: &Diagnostic) -> Diagnostic {
    let first = headline.at(location).note(cause.location(), cause.message());
    cause.notes().iter().fold(first, |whole, (location, note)| whole.note(*location, note))
}

impl Checker {
    fn add(&mut self, key: Key, function: AnyFunctionLike, ir: &Ir) {
        let inputs = List::from(function.signature(ir).inputs(ir));
        let mut trials = Vec::new();
        let mut first_error = None;
        let mut work = 0;
        let recipes = &Recipe::ALL[..if inputs.is_empty() { 1 } else { Recipe::ALL.len() }];
        for &recipe in recipes {
            match self.runner.observe(ir, function, &inputs, recipe, None) {
                Ok(observation) => {
                    work += observation.work;
                    trials.push((recipe, observation));
                }
                Err(Failure { error, is_inconclusive }) => {
                    first_error.get_or_insert(error);
                    if is_inconclusive {
                        break;
                    }
                }
            }
            if trials.len() == INPUTS.0 || work > INPUTS.1 {
                break;
            }
        }
        let name = name_of(ir, *function);
        let location = function.location(ir);
        if let Some(error) = first_error.filter(|_| trials.is_empty()) {
            let headline =
                Diagnostic::warning(format!("@{name} is not checked, since it fails before any pass"));
            return self.warnings.push(caused(headline, location, &error));
        }
        let called: HashSet<Op> = trials.iter().flat_map(|(_, seen)| seen.called.iter().copied()).collect();
        called
            .into_iter()
            .for_each(|callee| self.callers.entry(callee).or_default().push(self.subjects.len()));
        let is_public = function.visibility(ir) == Visibility::Public;
        let leaks = trials.iter().flat_map(|(_, seen)| seen.leaks.clone()).collect();
        self.subjects.push(Subject {
            key,
            name,
            location,
            is_public,
            inputs,
            trials,
            function: *function,
            leaks,
        });
    }

    /// The subjects that a change inside `op` may affect, in order.
    fn affected(&mut self, op: Op, ir: &Ir) -> Vec<usize> {
        if op.is::<AnyFunctionLike>(ir) && op != self.root {
            let mut affected = self.callers.get(&op).cloned().unwrap_or_default();
            affected.sort_unstable();
            affected.dedup();
            return affected;
        }
        self.callers.clear();
        self.runner.symbols = Symbols::new();
        let current: HashMap<_, _> = functions(self.root, ir).map(|(key, found)| (key, *found)).collect();
        for subject in &mut self.subjects {
            subject.function = current.get(&subject.key).copied().unwrap_or(self.root);
        }
        (0..self.subjects.len()).collect()
    }

    fn check(&mut self, number: usize, pass: &str, ir: &Ir) -> Verified {
        let subject = &mut self.subjects[number];
        let name = &subject.name;
        let location = subject.location;
        let function = subject.function.cast::<AnyFunctionLike>(ir);
        subject.leaks.clear();
        for (recipe, expected) in &subject.trials {
            let Some(function) = function else {
                if subject.is_public {
                    let message = format!("@{name} is not checked after `{pass}`, which removes it");
                    self.warnings.push(Diagnostic::warning(message).at(location));
                }
                subject.trials.clear();
                break;
            };
            let found = match self.runner.observe(ir, function, &subject.inputs, *recipe, Some(expected)) {
                Ok(found) => found,
                Err(Failure { error, is_inconclusive: true }) => {
                    let headline = Diagnostic::warning(format!("@{name} is not checked from `{pass}` on"));
                    self.warnings.push(caused(headline, location, &error));
                    subject.trials.clear();
                    break;
                }
                Err(Failure { error, .. }) => {
                    let headline = Diagnostic::error(format!("the pass `{pass}` breaks @{name}"));
                    return Err(
                        caused(headline, location, &error).note(Location::UNKNOWN, expected.inputs.clone())
                    );
                }
            };
            if let Some(difference) = comparison::first_difference(ir, &subject.inputs, expected, &found) {
                let error = Diagnostic::error(format!("the pass `{pass}` changes @{name}: {difference}"));
                return Err(error.at(location).note(Location::UNKNOWN, expected.inputs.clone()));
            }
            found.called.iter().for_each(|&callee| self.callers.entry(callee).or_default().push(number));
            subject.leaks.extend(found.leaks);
        }
        Ok(())
    }
}

impl Instrumentation for PassChecker {
    fn after_pass(&mut self, pass: &'static PassDefinition, op: Op, ir: &Ir, outcome: PassOutcome) {
        let checker = &mut *self.0.borrow_mut();
        // A pipeline inside a pass may be set not to verify, and only valid IR can run.
        if outcome == PassOutcome::Changed
            && checker.finding.is_none()
            && op.verify_locally(ir, &mut Symbols::new()).is_ok()
        {
            let mut affected = checker.affected(op, ir).into_iter();
            checker.finding = affected.try_for_each(|number| checker.check(number, pass.name, ir)).err();
        }
    }
}
