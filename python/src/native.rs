//! Compiling to machine code, and calling that on memory which Python keeps.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use irdl_ir::interpreter::{CompiledFunction, Executed, Layout, Machine, RunOptions};
use irdl_ir::{BaseMemRefType, DYNAMIC, Diagnostic, MemRefType, Op, Rewriter, Type, row_major_strides};
use irdl_transforms::target::native::{self, Argument, Linking, Passed};
use irdl_transforms::target::to_object;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::run::{Settings, as_array};
use crate::store::{Object, Store, require};

/// A function as machine code.
#[pyclass(frozen, module = "irdl._core")]
pub struct Program {
    compiled: Mutex<native::Program>,
    options: RunOptions,
    checks_leaks: bool,
}

/// A module of the `llvm` dialect as machine code.
#[pyclass(frozen, module = "irdl._core")]
pub struct Engine(Mutex<native::Engine>);

/// Bytes that an array of results lives in.
#[pyclass(frozen, module = "irdl._core")]
pub struct Memory {
    _bytes: Vec<u8>,
}

/// A result: its memory, the address that its layout counts from, and the offset, sizes and strides in elements.
type Returned = (Memory, usize, i64, Vec<i64>, Vec<i64>);

#[derive(FromPyObject)]
enum Given {
    /// The address that a layout counts from, and the offset, sizes and strides.
    MemRef(usize, i64, Vec<i64>, Vec<i64>),
    /// The shape and the bytes of a number or a vector.
    Value(Vec<i64>, PyBackedBytes),
}

/// Waiting for the lock could block the very call that holds it, which may need Python to go on.
fn exclusive<T>(shared: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    shared.try_lock().map_err(|_| PyRuntimeError::new_err("the code is running already"))
}

#[pymethods]
impl Engine {
    fn packed_address(&self, name: &str) -> PyResult<Option<usize>> {
        Ok(exclusive(&self.0)?.packed_address(name))
    }
}

impl Store {
    /// The verified module that `module` names.
    fn compilable(&self, module: &Object<'_>) -> PyResult<Op> {
        let module: Op = self.get(module)?;
        require(module.has_trait::<irdl_ir::traits::SymbolTable>(&self.ir), "the operation is not a module")?;
        crate::verify::verify(&self.ir, crate::store::root(&self.ir, module))
            .map_err(|error| self.error(&error))?;
        Ok(module)
    }
}

#[pymethods]
impl Store {
    fn compile_function(&mut self, function: &Object<'_>, settings: Settings) -> PyResult<Program> {
        let py = function.py();
        let function = self.runnable(function)?;
        let options = settings.options();
        let ir = &mut self.ir;
        let compiled = py.detach(|| native::Program::new(&mut Rewriter::new(ir), function, options, false));
        let compiled = Mutex::new(compiled.map_err(|error| self.error(&error))?);
        Ok(Program { compiled, options, checks_leaks: settings.check_leaks })
    }

    /// The offset and the strides that an argument of this shape must have, with `None` where any will do. It gives `None`
    /// for an argument that is no memref, and raises if the shape is wrong.
    fn required_layout(
        &self,
        program: &Program,
        position: usize,
        shape: Vec<i64>,
    ) -> PyResult<Option<(i64, Vec<Option<i64>>)>> {
        let ir = &self.ir;
        let ty = exclusive(&program.compiled)?.signature().inputs(ir).get(position).copied();
        let Some(memref) = ty.and_then(|ty| ty.cast::<BaseMemRefType>(ir)) else { return Ok(None) };
        let Some(ranked) = memref.cast::<MemRefType>(ir) else {
            return Ok(Some((0, vec![None; shape.len()])));
        };
        if !irdl_ir::shapes_compatible(ranked.shape(ir), &shape) {
            let wanted = ranked.display(ir);
            return Err(PyValueError::new_err(format!(
                "argument {position} must be a {wanted}, but has the shape {shape:?}"
            )));
        }
        let stated = ranked.strides_and_offset(ir).filter(|_| !ranked.has_identity_layout(ir));
        let (strides, offset) = stated.unwrap_or_else(|| (row_major_strides(&shape), 0));
        let known = |number: i64| Some(number).filter(|&number| number != DYNAMIC);
        Ok(Some((known(offset).unwrap_or(0), strides.into_iter().map(known).collect())))
    }

    fn run_program(
        &self,
        program: &Program,
        arguments: Vec<Given>,
        print: &Object<'_>,
    ) -> PyResult<Vec<Returned>> {
        let mut compiled = exclusive(&program.compiled)?;
        let compiled = &mut *compiled;
        self.with_machine(program.options, print, true, |machine| {
            let ir = machine.ir();
            let signature = compiled.signature();
            let given = arguments
                .into_iter()
                .zip(signature.inputs(ir))
                .map(|(given, &ty)| argument(given, ty, machine));
            let results = compiled.call(given.collect::<Executed<_>>()?, machine)?;
            if let Some(leak) = compiled.leaks().into_iter().next().filter(|_| program.checks_leaks) {
                return Err(leak);
            }
            results
                .into_iter()
                .zip(signature.results(ir))
                .map(|(result, &ty)| returned(result, ty, machine))
                .collect()
        })
    }

    fn compile_module(
        &mut self,
        module: &Object<'_>,
        symbols: HashMap<String, usize>,
        libraries: Vec<PathBuf>,
    ) -> PyResult<Engine> {
        let py = module.py();
        let module = self.compilable(module)?;
        let mut linking = Linking::default();
        linking.symbols = symbols;
        linking.libraries = libraries;
        let ir = &mut self.ir;
        let engine = py.detach(|| native::Engine::new(&mut Rewriter::new(ir), module, &linking));
        Ok(Engine(Mutex::new(engine.map_err(|error| self.error(&error))?)))
    }

    /// It cannot be interrupted, since the code may be inside a callback that holds the interpreter lock.
    fn invoke_packed(
        &self,
        engine: &Engine,
        name: &str,
        addresses: Vec<usize>,
        print: &Object<'_>,
    ) -> PyResult<()> {
        let mut engine = exclusive(&engine.0)?;
        let engine = &mut *engine;
        self.with_machine(RunOptions::default(), print, false, |machine| {
            engine.invoke(name, addresses, machine)
        })
    }

    fn object_file(&self, module: &Object<'_>) -> PyResult<Vec<u8>> {
        to_object(&self.ir, self.compilable(module)?).map_err(|error| self.error(&error))
    }
}

fn argument(given: Given, ty: Type, machine: &mut Machine<'_>) -> Executed<Argument> {
    match given {
        Given::MemRef(address, offset, sizes, strides) if sizes.len() == strides.len() => {
            Ok(Argument::MemRef(
                address,
                Layout { offset, sizes: sizes[..].into(), strides: strides[..].into() },
            ))
        }
        Given::MemRef(..) => Err(Diagnostic::error("a memref needs a stride for each size")),
        Given::Value(shape, bytes) => {
            let array =
                machine.array_from_bytes(ty.element_type_or_self(machine.ir()), &shape, bytes.to_vec())?;
            let datum = machine.argument(ty, array).map_err(|error| error.prefixed("the function "))?;
            Ok(Argument::Bytes(machine.memory_of(datum, ty)?.0))
        }
    }
}

fn returned(result: Passed, ty: Type, machine: &mut Machine<'_>) -> Executed<Returned> {
    let (mut bytes, origin, layout) = match result {
        Passed::Buffer(buffer) => (buffer.memory, buffer.origin, buffer.layout),
        value => {
            let datum = value.into_datum(ty, machine)?;
            let array = as_array(machine, &datum, ty)?;
            (array.bytes().to_vec(), 0, Layout::row_major(array.shape()))
        }
    };
    let address = bytes.as_mut_ptr().expose_provenance().wrapping_add_signed(origin as isize);
    Ok((Memory { _bytes: bytes }, address, layout.offset, layout.sizes.to_vec(), layout.strides.to_vec()))
}
