//! Running a function on arrays.

use std::cell::Cell;
use std::time::{Duration, Instant};

use irdl_ir::interpreter::{Array, Datum, Executed, Machine, RunOptions};
use irdl_ir::{AnyFunctionLike, BaseMemRefType, Diagnostic, Ir, List, Op, ShapedType, Type};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::store::{Id, Object, Store, require, root};

/// The time between two polls for a signal. Each may have to wait for the interpreter lock.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// The shape of an array, and its bytes as [`Array::bytes`] lays them out.
type Contents = (Vec<i64>, Vec<u8>);

/// The type of the elements of an argument or a result, and whether it is a scalar.
type ElementType = (Id, bool);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    seed: u64,
    pub check_leaks: bool,
    max_depth: Option<usize>,
    max_bytes: Option<u64>,
    max_steps: Option<u64>,
}

impl Settings {
    pub fn options(&self) -> RunOptions {
        let mut options = RunOptions::default();
        options.seed = self.seed;
        options.max_depth = self.max_depth.unwrap_or(options.max_depth);
        options.max_bytes = self.max_bytes.unwrap_or(options.max_bytes);
        options.max_steps = self.max_steps.unwrap_or(options.max_steps);
        options
    }
}

/// Runs Python's signal handlers during a run, so that Ctrl-C ends it.
struct Signals {
    last_poll: Cell<Instant>,
    raised: Cell<Option<PyErr>>,
}

impl Signals {
    fn poll(&self) -> Executed {
        if self.last_poll.get().elapsed() < SIGNAL_INTERVAL {
            return Ok(());
        }
        self.last_poll.set(Instant::now());
        Python::attach(|py| py.check_signals()).map_err(|exception| {
            self.raised.set(Some(exception));
            Diagnostic::error("is interrupted")
        })
    }
}

impl Store {
    /// A function in a module that is valid as a whole, since it may call into all of that.
    pub fn runnable(&self, function: &Object<'_>) -> PyResult<AnyFunctionLike> {
        let op: Op = self.get(function)?;
        crate::verify::verify(&self.ir, root(&self.ir, op)).map_err(|error| self.error(&error))?;
        op.cast(&self.ir).ok_or_else(|| PyValueError::new_err("the operation is not a function"))
    }

    /// Runs `work` without the interpreter lock, and then gives `print` what it has printed.
    pub fn with_machine<T: Send>(
        &self,
        options: RunOptions,
        print: &Object<'_>,
        is_interruptible: bool,
        work: impl FnOnce(&mut Machine<'_>) -> Executed<T> + Send,
    ) -> PyResult<T> {
        let ir = &self.ir;
        let mut output = Vec::new();
        let outcome = print.py().detach(|| {
            let signals = Signals { last_poll: Cell::new(Instant::now()), raised: Cell::new(None) };
            let observer = |_| if is_interruptible { signals.poll() } else { Ok(()) };
            let mut machine = Machine::new(ir, options, &mut output);
            machine.observe(&observer);
            let outcome = work(&mut machine);
            match signals.raised.take() {
                Some(exception) => Err(exception),
                None => Ok(outcome),
            }
        });
        if !output.is_empty() {
            print.call1((String::from_utf8_lossy(&output),))?;
        }
        outcome?.map_err(|error| self.error(&error))
    }
}

#[pymethods]
impl Store {
    /// The element types of the arguments and of the results.
    fn run_signature(&self, function: &Object<'_>) -> PyResult<(Vec<ElementType>, Vec<ElementType>)> {
        let ir = &self.ir;
        let signature = self.runnable(function)?.signature(&self.ir);
        let element_type = |&ty: &Type| {
            let ty = ir.representation(ty);
            (self.id(ty.element_type_or_self(ir)), !ty.is::<ShapedType>(ir))
        };
        Ok((
            signature.inputs(ir).iter().map(element_type).collect(),
            signature.results(ir).iter().map(element_type).collect(),
        ))
    }

    /// Returns the results, and what the arguments that are memrefs hold afterwards.
    fn run_function(
        &self,
        function: &Object<'_>,
        arguments: Vec<(Vec<i64>, PyBackedBytes)>,
        settings: Settings,
        print: &Object<'_>,
    ) -> PyResult<(Vec<Contents>, Vec<Option<Contents>>)> {
        let ir = &self.ir;
        let function = self.runnable(function)?;
        require(
            arguments.len() == function.signature(ir).inputs(ir).len(),
            "the number of arguments is wrong",
        )?;
        self.with_machine(settings.options(), print, true, |machine| {
            run(machine, function, &arguments, settings.check_leaks)
        })
    }
}

fn run(
    machine: &mut Machine<'_>,
    function: AnyFunctionLike,
    inputs: &[(Vec<i64>, PyBackedBytes)],
    checks_leaks: bool,
) -> Executed<(Vec<Contents>, Vec<Option<Contents>>)> {
    let ir: &Ir = machine.ir();
    let signature = function.signature(ir);
    let at_function = |error: Diagnostic| error.prefixed("the function ").at(function.location(ir));
    let mut arguments = List::new();
    let mut buffers = Vec::new();
    for (&ty, (shape, bytes)) in signature.inputs(ir).iter().zip(inputs) {
        let ty = ir.representation(ty);
        let array = machine.array_from_bytes(ty.element_type_or_self(ir), shape, bytes.to_vec());
        let argument = array.and_then(|array| machine.argument(ty, array)).map_err(at_function)?;
        buffers.push(ty.is::<BaseMemRefType>(ir).then(|| (argument.clone(), ty)));
        arguments.push(argument);
    }
    let results = machine.run(function, arguments)?;
    if checks_leaks && let Some(leak) = machine.leaks(&results).into_iter().next() {
        return Err(leak);
    }
    let mut contents = |datum: &Datum, ty: Type| {
        machine
            .check_defined(datum, "leaves in an argument")
            .and_then(|()| as_array(machine, datum, ty))
            .map(|array| (array.shape().to_vec(), array.bytes().to_vec()))
            .map_err(at_function)
    };
    let results = results
        .iter()
        .zip(signature.results(ir))
        .map(|(result, &ty)| contents(result, ty))
        .collect::<Executed<_>>()?;
    let buffers = buffers.into_iter().map(|buffer| buffer.map(|(view, ty)| contents(&view, ty)).transpose());
    Ok((results, buffers.collect::<Executed<_>>()?))
}

pub fn as_array(machine: &mut Machine<'_>, datum: &Datum, ty: Type) -> Executed<Array> {
    machine.contents(datum, ty)?.ok_or_else(|| Diagnostic::error("gives something that holds no numbers"))
}
