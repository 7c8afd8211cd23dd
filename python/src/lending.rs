//! Letting Python in while Rust is at work on the IR.
//!
//! A long job, such as a pipeline, takes the IR out of its store and keeps a shared borrow of the store. Whoever calls
//! in meanwhile can make types and attributes, but finds no op, and each call that would change one is refused by
//! PyO3, since it needs an exclusive borrow. The job opens two doors:
//!
//! - For a pattern, it puts the IR back until the pattern returns ([`Away::visit`]).
//! - For a verifier or a fold, which gets only a `&Ir`, it shows that to the calls from the same thread ([`show`]).

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::NonNull;
use std::sync::Arc;

use irdl_ir::{Change, Ir};
use pyo3::prelude::*;

use crate::store::Store;
use crate::tracked::Tracked;

thread_local! {
    /// The serial number of a store, and the IR that a hook is being shown in place of its own.
    static LENT: Cell<Option<(u64, NonNull<Ir>)>> = const { Cell::new(None) };
}

pub fn lent(serial: u64) -> Option<NonNull<Ir>> {
    LENT.get().filter(|(owner, _)| *owner == serial).map(|(_, ir)| ir)
}

/// Lets `hook` read `ir` through the store. The store is borrowed, so the hook can change nothing.
pub fn show<T>(store: &PyRef<'_, Store>, ir: &Ir, hook: impl FnOnce() -> T) -> T {
    let outer = LENT.replace(Some((store.ir.serial, NonNull::from(ir))));
    let outcome = catch_unwind(AssertUnwindSafe(hook));
    LENT.set(outer);
    outcome.unwrap_or_else(|panic| resume_unwind(panic))
}

/// A store whose IR has been taken out.
pub struct Away<'py> {
    store: Bound<'py, Store>,
    borrow: Option<PyRef<'py, Store>>,
}

/// Runs a long job on the IR, which is back in the store afterwards even if the job panics.
pub fn take_out<'py, T>(
    store: &Bound<'py, Store>,
    job: impl FnOnce(&mut Ir, &mut Away<'py>) -> T,
) -> PyResult<T> {
    take_out_then(store, job, Tracked::forget_all)
}

/// The same for a job that makes a new module, and so outdates nothing that is known of the others.
pub fn take_out_to_add<T>(store: &Bound<'_, Store>, job: impl FnOnce(&mut Ir) -> T) -> PyResult<T> {
    take_out_then(store, |ir, _| job(ir), |_| {})
}

fn take_out_then<'py, T>(
    store: &Bound<'py, Store>,
    job: impl FnOnce(&mut Ir, &mut Away<'py>) -> T,
    forget: fn(&Tracked),
) -> PyResult<T> {
    let mut ir = Ir::new(Arc::clone(store.try_borrow_mut()?.ir.context()));
    let mut away = Away { store: store.clone(), borrow: None };
    away.leave(&mut ir);
    let outcome = catch_unwind(AssertUnwindSafe(|| job(&mut ir, &mut away)));
    away.come_back(&mut ir);
    forget(&store.borrow().ir);
    let outcome = outcome.unwrap_or_else(|panic| resume_unwind(panic));
    store.borrow().raise_pending()?;
    Ok(outcome)
}

impl<'py> Away<'py> {
    /// Waits for any other thread that has begun a job of its own while it could.
    fn exclusive(&self) -> PyRefMut<'py, Store> {
        loop {
            if let Ok(store) = self.store.try_borrow_mut() {
                return store;
            }
            self.store.py().detach(std::thread::yield_now);
        }
    }

    fn leave(&mut self, ir: &mut Ir) {
        self.exclusive().ir.exchange(ir);
        self.borrow = Some(self.store.borrow());
    }

    /// Does nothing if the IR is in the store already, as it is when a panic has cut a visit short.
    fn come_back(&mut self, ir: &mut Ir) {
        if self.borrow.take().is_some() {
            self.exclusive().ir.exchange(ir);
        }
    }

    /// Puts the IR back while `pattern` runs, and returns the changes that it has made.
    pub fn visit<T>(&mut self, ir: &mut Ir, pattern: impl FnOnce() -> T) -> (T, Vec<Change>) {
        self.come_back(ir);
        let outer = self.exclusive().ir.journal.replace(Vec::new());
        let outcome = pattern();
        let changes = std::mem::replace(&mut self.exclusive().ir.journal, outer);
        self.leave(ir);
        (outcome, changes.unwrap_or_default())
    }
}
