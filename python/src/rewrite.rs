//! Running Python functions as patterns of the greedy driver.
//!
//! The driver checks that each op still exists before it looks at it, so a pattern may erase anything. If it erases the
//! root, or raises an exception, the driver stops at once.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use irdl_ir::{Diagnostic, Greedy, Op, PatternSet, RegionSimplification, Rewriter, Rewritten};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::lending::take_out;
use crate::store::{Object, Store};

/// The fields of `GreedyRewriteConfig`. A negative limit is none.
#[derive(FromPyObject)]
struct Config {
    max_iterations: i64,
    max_num_rewrites: i64,
    use_top_down_traversal: bool,
    enable_folding: bool,
    region_simplification_level: u8,
}

impl Config {
    fn greedy(&self) -> Greedy {
        let limit = |count: i64| usize::try_from(count).unwrap_or(usize::MAX);
        let simplification = match self.region_simplification_level {
            0 => RegionSimplification::Disabled,
            1 => RegionSimplification::Normal,
            _ => RegionSimplification::Aggressive,
        };
        Greedy::default()
            .fold(self.enable_folding)
            .top_down(self.use_top_down_traversal)
            .max_sweeps(limit(self.max_iterations))
            .max_rewrites_per_sweep(limit(self.max_num_rewrites))
            .simplify_regions(simplification)
    }
}

#[pymethods]
impl Store {
    /// `patterns` has a function for each op name, which takes the op's id and returns whether it has rewritten the op.
    /// Returns whether the patterns have settled.
    fn apply_patterns<'py>(
        this: &Bound<'py, Self>,
        root: &Object<'py>,
        patterns: HashMap<String, Object<'py>>,
        config: Config,
    ) -> PyResult<bool> {
        let root = this.try_borrow_mut()?.prepare_for_job(root)?;
        let raised = RefCell::new(None);
        let outcome = take_out(this, |ir, away| {
            crate::verify::verify(ir, root)?;
            let away = RefCell::new(away);
            let last_revision = Cell::new(0);
            let mut set = PatternSet::new();
            set.add_fn(|op: Op, rewriter| {
                let pattern = patterns.get(op.name(rewriter))?;
                let id = this.borrow().id(op);
                if rewriter.revision() != last_revision.get() {
                    this.borrow().ir.forget_derived();
                }
                let mut has_matched = false;
                rewriter.lend(|ir| {
                    let (answer, changes) = away.borrow_mut().visit(ir, || pattern.call1((id,))?.is_truthy());
                    match answer {
                        Err(error) => *raised.borrow_mut() = Some(error),
                        Ok(_) if !root.is_alive(ir) => {
                            let message = "a pattern has erased or moved the operation that it is applied to";
                            *raised.borrow_mut() = Some(PyRuntimeError::new_err(message));
                        }
                        Ok(answer) => has_matched = answer,
                    }
                    // What a pattern leaves behind without a match is met in the next sweep.
                    if has_matched { changes } else { Vec::new() }
                });
                last_revision.set(rewriter.revision());
                has_matched.then_some(())
            });
            let check = || if raised.borrow().is_some() { Err(Diagnostic::error("stopped")) } else { Ok(()) };
            let apply = || config.greedy().apply_while(&set, root, &mut Rewriter::new(ir), &check);
            // Folds trust the ops that they read. If one has panicked, the verifier tells which op a pattern has broken.
            catch_unwind(AssertUnwindSafe(apply)).unwrap_or_else(|panic| {
                crate::verify::verify(ir, root)?;
                resume_unwind(panic)
            })
        })?;
        if let Some(error) = raised.take() {
            return Err(error);
        }
        let rewritten = outcome.map_err(|error| this.borrow().error(&error))?;
        Ok(rewritten != Rewritten::Unfinished)
    }
}
