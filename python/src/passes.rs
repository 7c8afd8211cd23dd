//! Running pass pipelines.

use irdl_ir::traits::IsolatedFromAbove;
use irdl_ir::{Diagnostic, Op, Pass, PassManager, PassState, Rewriter};
use pyo3::prelude::*;

use crate::edit::outer_user;
use crate::store::{Object, Store, require};

#[pymethods]
impl Store {
    fn enable_multithreading(&self, enable: bool) {
        self.ir.set_thread_count(if enable { 0 } else { 1 });
    }

    fn check_pipeline(&self, pipeline: &str) -> PyResult<()> {
        PassManager::parse(&(self.passes)(), pipeline).map(drop).map_err(|error| self.error(&error))
    }

    /// Returns the warnings and remarks.
    fn run_pipeline(&mut self, op: &Object<'_>, pipeline: &str, verify_each: bool) -> PyResult<Vec<String>> {
        let py = op.py();
        let op = self.get::<Op>(op)?;
        self.evacuate(op)?;
        let ir = &mut self.ir;
        let passes = self.passes;
        require(
            op.has_trait::<IsolatedFromAbove>(ir),
            "passes run on an operation that is isolated from above",
        )?;
        require(
            outer_user(ir, op).is_none(),
            "a detached operation still uses this one: insert or erase it",
        )?;
        let is_inside = |other: Option<Op>| other.is_some_and(|other| op.contains(ir, other));
        let is_closed =
            op.walk::<Op>(ir).all(|inner| inner.operands(ir).all(|value| is_inside(value.owner(ir))));
        require(
            is_closed && !crate::relocate::has_outer_branches(ir, op),
            "the operation uses a value or block of a detached one",
        )?;
        let outcome = py.detach(|| -> Result<Vec<String>, Diagnostic> {
            crate::text::verify(ir, op)?;
            let mut manager = PassManager::parse(&passes(), pipeline)?;
            let mut state = PassState::new();
            manager.verify_each(verify_each).run(op, &mut Rewriter::new(ir), &mut state)?;
            let diagnostics = state.take_diagnostics();
            match diagnostics.iter().find(|diagnostic| diagnostic.severity() == irdl_ir::Severity::Error) {
                Some(error) => Err(error.clone()),
                None => Ok(diagnostics.iter().map(|diagnostic| diagnostic.render(ir)).collect()),
            }
        });
        outcome.map_err(|error| self.error(&error))
    }
}
