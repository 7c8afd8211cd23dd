//! Reading and writing MLIR bytecode.

use irdl_ir::{Diagnostic, Ir, Op, ParseOptions, Rewriter, bytecode};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::lending::take_out_to_add;
use crate::store::{Id, Object, Store};
use crate::verify::verify;

#[pymethods]
impl Store {
    /// Reads the contents of a file, which may be bytecode or text.
    fn read_module(this: &Bound<'_, Self>, bytes: &[u8], name: &str) -> PyResult<Id> {
        let mut options = ParseOptions::default();
        options.allow_unregistered = this.try_borrow()?.allow_unregistered;
        let read = |ir: &mut Ir| -> Result<Op, Diagnostic> {
            let module = if bytecode::is_bytecode(bytes) {
                ir.read_bytecode(name, bytes.to_vec(), &options)?
            } else {
                let source = ir.add_source_bytes(name, bytes.to_vec())?;
                ir.parse_source(source, &options)?
            };
            module.verify_all(ir).inspect_err(|_| Rewriter::new(ir).erase_op(module))?;
            Ok(*module)
        };
        let module = take_out_to_add(this, read)?;
        let store = this.borrow();
        module.map(|module| store.id(module)).map_err(|error| store.error(&error))
    }

    fn op_bytecode<'py>(&self, op: &Object<'py>, version: Option<u64>) -> PyResult<Bound<'py, PyBytes>> {
        let root: Op = self.get(op)?;
        let mut bytes = Vec::new();
        verify(&self.ir, root)
            .and_then(|()| root.write_bytecode(&self.ir, version.unwrap_or(bytecode::VERSION), &mut bytes))
            .map_err(|error| self.error(&error))?;
        Ok(PyBytes::new(op.py(), &bytes))
    }
}
