//! The IR of one Python context, and the checked names by which Python refers to its parts.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};

use irdl_ir::{Attribute, Block, Context, Diagnostic, Ir, Op, PassRegistry, Region, Type, Value};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

pyo3::import_exception!(irdl._errors, MLIRError);

/// An [`Id`], or an object that holds one as `_id`.
pub type Object<'py> = Bound<'py, PyAny>;

/// Names one thing in one store. It stays the same when that thing moves.
#[pyclass(frozen, eq, hash, module = "irdl._core")]
#[derive(PartialEq, Eq, Hash)]
pub struct Id {
    store: u64,
    target: Target,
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
}

/// All that one context holds.
#[pyclass(module = "irdl._core")]
pub struct Store {
    pub ir: Ir,
    pub passes: fn() -> PassRegistry,
    #[pyo3(get, set)]
    pub allow_unregistered: bool,
    /// How deep the arrays and dictionaries nest that did not go through the parser and its limit.
    pub depths: HashMap<Attribute, usize>,
    /// An empty block that is stored at the top level, which nothing can erase.
    pub top: Block,
    /// Ops that were detached while stored inside an isolated op, whose erasure would take them along.
    pub strays: HashSet<Op>,
    serial: u64,
    /// The present handle of each thing that has moved, by its first one, and the reverse.
    present: HashMap<Target, Target>,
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
        let top = crate::relocate::scratch_block(&mut ir, None).1;
        Self {
            ir,
            top,
            strays: HashSet::new(),
            passes,
            allow_unregistered: false,
            depths: HashMap::new(),
            serial: module.wrapping_add(SERIAL.fetch_add(1, Ordering::Relaxed)),
            present: HashMap::new(),
            first: HashMap::new(),
        }
    }

    pub fn id(&self, handle: impl Into<Target>) -> Id {
        let target = handle.into();
        Id { store: self.serial, target: self.first.get(&target).copied().unwrap_or(target) }
    }

    pub fn ids<T: Into<Target>>(&self, handles: impl IntoIterator<Item = T>) -> Vec<Id> {
        handles.into_iter().map(|handle| self.id(handle)).collect()
    }

    /// The handle that `object` stands for, if it is of the right kind, from this store, and not erased.
    pub fn get<T: Stored>(&self, object: &Object<'_>) -> PyResult<T> {
        let mismatch = || PyTypeError::new_err(format!("expected {}, got {}", T::NOUN, object.get_type()));
        let read = |holder: &Object<'_>| holder.cast::<Id>().ok().map(|id| (id.get().store, id.get().target));
        let (store, target) = read(object)
            .or_else(|| read(&object.getattr(intern!(object.py(), "_id")).ok()?))
            .ok_or_else(mismatch)?;
        if store != self.serial {
            return Err(PyValueError::new_err(format!("the {} belongs to another context", T::NOUN)));
        }
        let handle =
            T::from_target(self.present.get(&target).copied().unwrap_or(target)).ok_or_else(mismatch)?;
        if !handle.exists(&self.ir) {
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

    pub fn error(&self, diagnostic: &Diagnostic) -> PyErr {
        MLIRError::new_err(diagnostic.render(&self.ir).trim_end().to_owned())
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
