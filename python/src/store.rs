//! The IR of one Python context, and the checked names by which Python refers to its parts.
//!
//! Python may keep an object for any length of time, and pass it anywhere. So it never holds a handle, but an
//! [`Id`], and [`Store::get`] checks at each use that the id is from this store, of the right kind and not erased.
//!
//! An op gets new handles when `relocate` moves it. Its id goes on holding the first handle, which the store
//! forwards to the present one, so that objects stay equal and keep their hashes.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};

use irdl_ir::{AffineExpr, Attribute, Block, Context, Diagnostic, Ir, Op, PassRegistry, Region, Type, Value};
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
    pub ir: Ir,
    pub passes: fn() -> PassRegistry,
    #[pyo3(get, set)]
    pub allow_unregistered: bool,
    /// How deep the arrays and dictionaries nest that did not go through the parser and its limit.
    pub depths: HashMap<Attribute, usize>,
    /// What has been measured of affine expressions, so that each node is visited once.
    pub extents: HashMap<AffineExpr, crate::affine::Extent>,
    /// An empty block that is stored at the top level, which nothing can erase.
    pub top: Block,
    /// Ops that were detached while stored inside an isolated op, whose erasure would take them along.
    pub detached: HashSet<Op>,
    serial: u64,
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
        let top = crate::relocate::scratch_block(&mut ir, None).1;
        Self {
            ir,
            top,
            detached: HashSet::new(),
            passes,
            allow_unregistered: false,
            depths: HashMap::new(),
            extents: HashMap::new(),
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
        let Id { store, target } = Id::of(object).ok_or_else(mismatch)?;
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
