//! The IR of a store, with what has been worked out about it.
//!
//! Each change goes through [`Tracked::edit`], `DerefMut` or a long job. All three drop what the change may outdate.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use irdl_ir::{Change, Ir, Op, Rewriter, ValueNames};

use crate::lending;
use crate::symbols::{CheckedTables, SymbolIndex};

/// What holds until the next change.
#[derive(Default)]
pub struct Derived {
    /// For each function or module that something has been printed from, whether it is valid.
    pub is_valid: HashMap<Op, bool>,
    /// The names of its values, also by whether the form is generic and whether locations give names.
    pub names: HashMap<(Op, bool, bool), ValueNames>,
    /// These outlast most changes.
    pub tables: CheckedTables,
}

pub struct Tracked {
    ir: Ir,
    /// Tells the stores apart.
    pub serial: u64,
    /// Whether the IR has been taken out for a long job, and an empty one stands in for it.
    pub is_away: bool,
    /// The changes that a running pattern has made.
    pub journal: Option<Vec<Change>>,
    derived: Mutex<Option<Derived>>,
    symbols: Mutex<SymbolIndex>,
}

/// Nothing here is left half done by a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tracked {
    pub fn new(ir: Ir, serial: u64) -> Self {
        Self {
            ir,
            serial,
            is_away: false,
            journal: None,
            derived: Mutex::default(),
            symbols: Mutex::default(),
        }
    }

    /// Makes changes that a running driver hears of, and that keep the index of symbols.
    pub fn edit<T>(&mut self, action: impl FnOnce(&mut Rewriter<'_>) -> T) -> T {
        let derived = self.derived.get_mut().unwrap_or_else(PoisonError::into_inner);
        let tables = derived.take().map(|derived| derived.tables).filter(|tables| !tables.is_empty());
        let symbols = self.symbols.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut rewriter = Rewriter::new(&mut self.ir);
        if self.journal.is_none() && symbols.is_empty() && tables.is_none() {
            return action(&mut rewriter);
        }
        let (outcome, changes) = rewriter.record_changes(action);
        symbols.update(&self.ir, &changes);
        if let Some(mut tables) = tables {
            tables.update(&self.ir, &changes);
            *derived = Some(Derived { tables, ..Derived::default() });
        }
        if let Some(journal) = &mut self.journal {
            journal.extend(changes);
        }
        outcome
    }

    /// Swaps the IR with a stand-in. Whoever changes it meanwhile must have the caches forget what no longer holds.
    pub fn exchange(&mut self, other: &mut Ir) {
        std::mem::swap(&mut self.ir, other);
        self.is_away = !self.is_away;
    }

    /// Enough after changes that add and rename no symbol, such as folds.
    pub fn forget_derived(&self) {
        *lock(&self.derived) = None;
    }

    pub fn forget_all(&self) {
        self.forget_derived();
        *lock(&self.symbols) = SymbolIndex::default();
    }

    /// Whether the call comes from a verifier or a fold in Python, which sees the IR in the middle of a job.
    pub fn is_in_hook(&self) -> bool {
        lending::lent(self.serial).is_some()
    }

    /// `action` may call back into Python, so no lock is held meanwhile.
    pub fn with_derived<T>(&self, action: impl FnOnce(&mut Derived) -> T) -> T {
        if self.is_in_hook() {
            return action(&mut Derived::default());
        }
        let mut derived = lock(&self.derived).take().unwrap_or_default();
        let outcome = action(&mut derived);
        *lock(&self.derived) = Some(derived);
        outcome
    }

    pub fn with_symbols<T>(&self, action: impl FnOnce(&mut SymbolIndex) -> T) -> T {
        if self.is_in_hook() { action(&mut SymbolIndex::default()) } else { action(&mut lock(&self.symbols)) }
    }
}

impl Deref for Tracked {
    type Target = Ir;

    #[allow(unsafe_code)]
    fn deref(&self) -> &Ir {
        match lending::lent(self.serial) {
            // SAFETY: the pointer is set only while `lending::show` has a hook running on this thread, and holds the
            // `&Ir`. So this is a call from that hook into the store, which returns first and keeps no reference.
            Some(lent) => unsafe { lent.as_ref() },
            None => &self.ir,
        }
    }
}

impl DerefMut for Tracked {
    fn deref_mut(&mut self) -> &mut Ir {
        self.forget_all();
        &mut self.ir
    }
}
