//! Running pass pipelines.

use irdl_ir::traits::IsolatedFromAbove;
use irdl_ir::{Diagnostic, Ir, Op, Pass, PassManager, PassState, Rewriter};
use pyo3::prelude::*;

use crate::edit::outer_user;
use crate::lending::take_out;
use crate::store::{Object, Report, Store, require};

impl Store {
    /// The op, once it is sure that nothing outside it is linked with what a pass or a driver may erase.
    pub fn prepare_for_job(&mut self, op: &Object<'_>) -> PyResult<Op> {
        let op = self.get::<Op>(op)?;
        self.evacuate(op)?;
        let ir: &Ir = &self.ir;
        require(
            op.has_trait::<IsolatedFromAbove>(ir),
            "passes and patterns run on an operation that is isolated from above",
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
        Ok(op)
    }
}

#[pymethods]
impl Store {
    fn enable_multithreading(&self, enable: bool) {
        self.ir.set_thread_count(if enable && !self.has_python_hooks { 0 } else { 1 });
    }

    fn thread_count(&self) -> usize {
        self.ir.thread_count()
    }

    /// The pipeline with all options written out.
    fn check_pipeline(&self, pipeline: &str) -> PyResult<String> {
        let manager = PassManager::parse(&(self.passes)(), pipeline).map_err(|error| self.error(&error))?;
        Ok(manager.to_text("any"))
    }

    /// Returns the warnings and remarks.
    fn run_pipeline(
        this: &Bound<'_, Self>,
        op: &Object<'_>,
        pipeline: &str,
        verify_each: bool,
    ) -> PyResult<Vec<Report>> {
        let op = this.try_borrow_mut()?.prepare_for_job(op)?;
        let passes = this.borrow().passes;
        let run = |ir: &mut Ir| -> Result<Vec<Diagnostic>, Diagnostic> {
            crate::verify::verify(ir, op)?;
            let mut manager = PassManager::parse(&passes(), pipeline)?;
            let mut state = PassState::new();
            manager.verify_each(verify_each).run(op, &mut Rewriter::new(ir), &mut state)?;
            let diagnostics = state.take_diagnostics();
            match diagnostics.iter().find(|diagnostic| diagnostic.severity() == irdl_ir::Severity::Error) {
                Some(error) => Err(error.clone()),
                None => Ok(diagnostics),
            }
        };
        let outcome = take_out(this, |ir, _| this.py().detach(|| run(ir)))?;
        let store = this.borrow();
        let diagnostics = outcome.map_err(|error| store.error(&error))?;
        Ok(diagnostics.iter().map(|diagnostic| store.report(diagnostic)).collect())
    }
}
