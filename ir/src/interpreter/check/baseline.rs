//! Finds inputs on which a function runs, and records what it does on them.
//!
//! An integer argument may be data, an index or a size, and its type does not tell which. Small integers are safe
//! in every role, but with so few values a wrong result often agrees by chance. So the function first runs on
//! small integers. Then as many arguments as it can bear get integers from a wide range, for one more run.

use super::trial::{Failure, Observation, Runner};
use crate::context::Type;
use crate::interfaces::AnyFunctionLike;
use crate::interpreter::inputs::{InputProfile, holds_integers};
use crate::storage::Ir;
use crate::support::List;

/// How many runs on small integers are kept.
const SMALL_RUNS: usize = 2;
/// The work above which a function is run on no further input.
pub const LONG_RUN: u64 = 10_000_000;
/// If the arguments cannot all be widened at once, this many are tried one by one.
const WIDENING_ATTEMPTS: usize = 8;

pub struct Baseline {
    /// The types of the arguments. Later runs get the same values, though a tensor may have become a memref.
    pub inputs: List<Type>,
    pub runs: Vec<Run>,
}

pub struct Run {
    pub profile: InputProfile,
    pub observation: Observation,
}

impl Baseline {
    /// Without an input on which it runs, this gives the first failure, with the work of all.
    pub fn record(runner: &mut Runner, function: AnyFunctionLike, ir: &Ir) -> Result<Self, Failure> {
        let inputs = List::from(function.signature(ir).inputs(ir));
        let profile_count = if inputs.is_empty() { 1 } else { InputProfile::SMALL.len() };
        let mut baseline = Self { inputs, runs: Vec::new() };
        let mut first_failure = None;
        let mut failed_work = 0;
        for &profile in &InputProfile::SMALL[..profile_count] {
            match runner.observe(ir, function, &baseline.inputs, profile, None) {
                Ok(observation) => baseline.runs.push(Run { profile, observation }),
                Err(failure) => {
                    let is_hopeless = failure.is_inconclusive;
                    failed_work += failure.work;
                    first_failure.get_or_insert(failure);
                    if is_hopeless {
                        break;
                    }
                }
            }
            if baseline.runs.len() == SMALL_RUNS || baseline.work() > LONG_RUN {
                break;
            }
        }
        if baseline.runs.is_empty()
            && let Some(failure) = first_failure
        {
            return Err(Failure { work: failed_work, ..failure });
        }
        if baseline.work() <= LONG_RUN {
            let wide = baseline.wide_run(runner, function, ir);
            baseline.runs.extend(wide);
        }
        Ok(baseline)
    }

    fn work(&self) -> u64 {
        self.runs.iter().map(|run| run.observation.work).sum()
    }

    /// A run like the first, with wide integers in as many arguments as the function allows.
    fn wide_run(&self, runner: &mut Runner, function: AnyFunctionLike, ir: &Ir) -> Option<Run> {
        let small = self.runs.first()?;
        let positions: Vec<usize> =
            (0..self.inputs.len()).filter(|&at| holds_integers(ir, self.inputs[at])).collect();
        if positions.is_empty() {
            return None;
        }
        let mut attempt = |profile| {
            let observation = runner.probe(ir, function, &self.inputs, profile, &small.observation)?;
            Some(Run { profile, observation })
        };
        let mut best = attempt(small.profile.widened(&positions));
        if best.is_some() || positions.len() == 1 {
            return best;
        }
        for &position in positions.iter().take(WIDENING_ATTEMPTS) {
            let so_far = best.as_ref().unwrap_or(small).profile;
            if let Some(run) = attempt(so_far.widened(&[position])) {
                best = Some(run);
            }
        }
        best
    }
}
