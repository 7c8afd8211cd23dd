//! The IR of one Python context, and the checked names by which Python refers to its parts.
//!
//! Python may keep an object for any length of time, and pass it anywhere. So it never holds a handle, but an
//! [`Id`], and [`Store::get`] checks at each use that the id is from this store, of the right kind and not erased.
//!
//! An op gets new handles when `relocate` moves it. Its id goes on holding the first handle, which the store
//! forwards to the present one, so that objects stay equal and keep their hashes.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use irdl_ir::{
    AffineExpr, Attribute, Block, Context, Diagnostic, Ir, Location, Op, PassRegistry, Region, Type, Value,
};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::tracked::{Tracked, lock};

pyo3::import_exception!(irdl._errors, MLIRError);

/// An [`Id`], or an object that holds one as `_id`.
pub type Object<'py> = Bound<'py, PyAny>;

/// A diagnostic: its whole text, its severity, its location, its message and its notes.
pub type Report = (String, String, Id, String, Vec<(Id, String)>);

/// Names one thing in one store. It stays the same when that thing moves.
#[pyclass(frozen, eq, hash, module = "irdl._core")]
#[derive(PartialEq, Eq, Hash)]
pub struct Id {
    store: u64,
    target: Target,
}

impl Id {
    /// The object itself if it is an id, or else its attribute `_id`.
    fn of(object: &Object<'_>) -> Option<Self> {
        if let Ok(id) = object.cast::<Self>() {
            return Some(Self { ..*id.get() });
        }
        let held = object.getattr(intern!(object.py(), "_id")).ok()?;
        let id = held.cast::<Self>().ok()?;
        Some(Self { ..*id.get() })
    }
}

/// What an [`Id`] can name.
pub trait Stored: Copy + Into<Target> {
    const NOUN: &str;
    fn from_target(target: Target) -> Option<Self>;
    fn exists(self, ir: &Ir) -> bool;
}

macro_rules! targets {
    ($($kind:ident, $noun:literal, $exists:expr;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Target {
            $($kind($kind),)*
        }

        $(
            impl From<$kind> for Target {
                fn from(handle: $kind) -> Self {
                    Self::$kind(handle)
                }
            }

            impl Stored for $kind {
                const NOUN: &str = $noun;

                fn from_target(target: Target) -> Option<Self> {
                    if let Target::$kind(handle) = target { Some(handle) } else { None }
                }

                fn exists(self, ir: &Ir) -> bool {
                    let exists: fn(Self, &Ir) -> bool = $exists;
                    exists(self, ir)
                }
            }
        )*
    };
}

targets! {
    Op, "Operation", Op::is_alive;
    Value, "Value", Value::is_alive;
    Block, "Block", Block::is_alive;
    Region, "Region", Region::is_alive;
    Type, "Type", |_, _| true;
    Attribute, "Attribute", |_, _| true;
    AffineExpr, "AffineExpr", |_, _| true;
}

/// All that one context holds.
#[pyclass(module = "irdl._core")]
pub struct Store {
    pub ir: Tracked,
    pub passes: fn() -> PassRegistry,
    #[pyo3(get, set)]
    pub allow_unregistered: bool,
    /// How deep the arrays and dictionaries nest that did not go through the parser and its limit.
    pub depths: Mutex<HashMap<Attribute, usize>>,
    /// What has been measured of affine expressions, so that each node is visited once.
    pub extents: Mutex<HashMap<AffineExpr, crate::affine::Extent>>,
    /// An empty block that is stored at the top level, which nothing can erase.
    pub top: Block,
    /// Ops that were detached while stored inside an isolated op, whose erasure would take them along.
    pub detached: HashSet<Op>,
    /// What a fold in Python has raised. A fold cannot fail, so this waits until the job ends.
    pub pending: Mutex<Option<PyErr>>,
    /// Whether a dialect calls into Python, which other threads could not do while this one holds the interpreter.
    pub has_python_hooks: bool,
    /// The present handle of each thing that has moved, by its first one.
    present: HashMap<Target, Target>,
    /// The reverse of `present`.
    first: HashMap<Target, Target>,
}

impl Store {
    pub fn new(context: Context, passes: fn() -> PassRegistry) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        // Each extension module has a counter of its own, so the counter's address tells them apart.
        let module = (std::ptr::from_ref(&SERIAL).addr() as u64).rotate_left(32);
        // A forked child would wait for threads that it does not have.
        context.set_thread_count(1);
        let mut ir = Ir::new(context);
        let top = crate::relocate::scratch_block(&mut irdl_ir::Rewriter::new(&mut ir), None).1;
        Self {
            ir: Tracked::new(ir, module.wrapping_add(SERIAL.fetch_add(1, Ordering::Relaxed))),
            top,
            detached: HashSet::new(),
            passes,
            allow_unregistered: false,
            depths: Mutex::default(),
            extents: Mutex::default(),
            pending: Mutex::default(),
            has_python_hooks: false,
            present: HashMap::new(),
            first: HashMap::new(),
        }
    }

    pub fn id(&self, handle: impl Into<Target>) -> Id {
        let target = handle.into();
        Id { store: self.ir.serial, target: self.first.get(&target).copied().unwrap_or(target) }
    }

    pub fn ids<T: Into<Target>>(&self, handles: impl IntoIterator<Item = T>) -> Vec<Id> {
        handles.into_iter().map(|handle| self.id(handle)).collect()
    }

    /// The handle that `object` stands for, if it is of the right kind, from this store, and not erased.
    pub fn get<T: Stored>(&self, object: &Object<'_>) -> PyResult<T> {
        let mismatch = || PyTypeError::new_err(format!("expected {}, got {}", T::NOUN, object.get_type()));
        let Id { store, target } = Id::of(object).ok_or_else(mismatch)?;
        if store != self.ir.serial {
            return Err(PyValueError::new_err(format!("the {} belongs to another context", T::NOUN)));
        }
        let handle =
            T::from_target(self.present.get(&target).copied().unwrap_or(target)).ok_or_else(mismatch)?;
        if !handle.exists(&self.ir) {
            self.check_not_busy()?;
            return Err(PyRuntimeError::new_err(format!("the {} has been erased", T::NOUN)));
        }
        Ok(handle)
    }

    pub fn get_all<T: Stored>(&self, objects: &[Object<'_>]) -> PyResult<irdl_ir::List<T>> {
        objects.iter().map(|object| self.get(object)).collect()
    }

    /// Lets the name of `old` lead to `new`.
    pub fn forward<T: Stored>(&mut self, old: T, new: T) {
        let first = self.first.remove(&old.into()).unwrap_or(old.into());
        self.present.insert(first, new.into());
        self.first.insert(new.into(), first);
    }

    /// Refuses while a long job has the IR.
    pub fn check_not_busy(&self) -> PyResult<()> {
        if self.ir.is_away && !self.ir.is_in_hook() {
            return Err(PyRuntimeError::new_err(
                "another thread is at work on the operations of this context",
            ));
        }
        Ok(())
    }

    pub fn raise_pending(&self) -> PyResult<()> {
        lock(&self.pending).take().map_or(Ok(()), Err)
    }

    pub fn report(&self, diagnostic: &Diagnostic) -> Report {
        let location = |location: Location| self.id(Attribute::from(location.to_attribute(&self.ir)));
        let notes = diagnostic.notes().iter().map(|(place, message)| (location(*place), message.clone()));
        (
            diagnostic.render(&self.ir).trim_end().to_owned(),
            diagnostic.severity().to_string(),
            location(diagnostic.location()),
            diagnostic.message().to_owned(),
            notes.collect(),
        )
    }

    /// An `MLIRError`, or what a verifier in Python has raised.
    pub fn error(&self, diagnostic: &Diagnostic) -> PyErr {
        if let Some(raised) = diagnostic.cause::<PyErr>() {
            return Python::attach(|py| raised.clone_ref(py));
        }
        let report = self.report(diagnostic);
        MLIRError::new_err((report.0.clone(), self.ir.serial, report))
    }
}

#[pymethods]
impl Store {
    #[getter]
    fn serial(&self) -> u64 {
        self.ir.serial
    }
}

/// Raises a `ValueError` unless the condition holds.
pub fn require(condition: bool, message: &'static str) -> PyResult<()> {
    if condition { Ok(()) } else { Err(PyValueError::new_err(message)) }
}

/// The outermost op at or around `op`.
pub fn root(ir: &Ir, op: Op) -> Op {
    op.ancestors(ir).last().unwrap_or(op)
}
