//! An extension module with a dialect of its own.

use irdl_ir::prelude::*;
use irdl_python::Toolkit;
use pyo3::types::{PyModule, PyModuleMethods};
use pyo3::{Bound, PyResult};

/// Doubles a number.
#[irdl_op(name = "toy.double", traits(Pure), format($input attr-dict ":" type($output)))]
pub struct DoubleOp<T: AnyInteger> {
    input: Operand<T>,
    output: Res<T>,
}

/// A dialect of one op.
#[irdl_dialect(name = "toy", ops(DoubleOp))]
pub struct ToyDialect;

fn context() -> Context {
    let mut context = irdl_transforms::context();
    context.add_dialect(ToyDialect);
    context
}

#[pyo3::pymodule]
fn toy(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("TOOLKIT", Toolkit::new(context, irdl_transforms::passes))
}
