//! The checked core of the Python package `irdl`. Each call tests what `irdl_ir` would panic on, and raises an
//! exception instead. The classes of `irdl.ir` are written in Python on top of it.

mod affine;
mod attributes;
mod build;
mod bytecode;
mod define;
mod describe;
mod edit;
mod lending;
#[cfg(feature = "native")]
mod native;
mod navigate;
mod passes;
mod print;
mod relocate;
mod rewrite;
mod run;
mod store;
mod symbols;
mod text;
mod tracked;
mod verify;

use irdl_ir::driver::Driver;
use irdl_ir::{Context, PassRegistry};
use pyo3::prelude::*;

/// Some dialects and passes, which `irdl.ir.Context(toolkit=...)` takes in place of the bundled ones.
#[pyclass(frozen, module = "irdl._core")]
pub struct Toolkit {
    context: fn() -> Context,
    passes: fn() -> PassRegistry,
}

impl Toolkit {
    /// The toolkit of what these functions register.
    pub fn new(context: fn() -> Context, passes: fn() -> PassRegistry) -> Self {
        Self { context, passes }
    }
}

#[pymethods]
impl Toolkit {
    fn new_store(&self) -> store::Store {
        store::Store::new((self.context)(), self.passes)
    }

    fn run_opt(&self, py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> bool {
        py.detach(|| {
            let mut driver = Driver::new("irdl-opt", (self.context)(), (self.passes)());
            driver.run(arguments, &mut std::io::stdout().lock(), &mut std::io::stderr())
        })
    }
}

#[cfg(feature = "bundled")]
#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<store::Id>()?;
    module.add_class::<store::Store>()?;
    module.add_class::<Toolkit>()?;
    module.add_class::<native::Program>()?;
    module.add_class::<native::Engine>()?;
    module.add_class::<native::Memory>()?;
    module.add("BUNDLED", Toolkit::new(irdl_transforms::context, irdl_transforms::passes))
}
