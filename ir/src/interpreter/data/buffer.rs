//! One allocation: its bytes, whether it has been freed, and which bytes a DMA transfer is using.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::Storage;
use crate::context::{Diagnostic, Location, RunFault};
use crate::interpreter::Placement;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

pub struct Buffer {
    /// It is shared with tensors and constants until it is written.
    pub storage: RefCell<Rc<Storage>>,
    pub size: usize,
    /// The buffer behind the view of an array has none.
    pub placement: Option<Placement>,
    pub location: Location,
    pub address: u64,
    /// The op that freed it, or whose end did.
    pub freed_at: Cell<Option<Location>>,
    /// Whether a tensor shares it. Its bytes then outlast the free, since a tensor has no lifetime.
    pub backs_tensor: Cell<bool>,
    pub locks: Locks,
}

impl Buffer {
    pub fn new(storage: Rc<Storage>, placement: Option<Placement>, location: Location, address: u64) -> Self {
        Self {
            size: storage.bytes().len(),
            storage: RefCell::new(storage),
            placement,
            location,
            address,
            freed_at: Cell::new(None),
            backs_tensor: Cell::new(false),
            locks: Locks::default(),
        }
    }

    #[inline]
    pub fn is_freed(&self) -> bool {
        self.freed_at.get().is_some()
    }

    /// Memrefs may still refer to it afterwards, so its bytes are exchanged for `empty` to give them back.
    pub fn free(&self, location: Location, empty: &Rc<Storage>) {
        self.freed_at.set(Some(location));
        if !self.backs_tensor.get() {
            self.storage.replace(empty.clone());
        }
    }

    /// Adds to an error where the buffer was made and freed.
    #[cold]
    pub fn explain(&self, error: Diagnostic) -> Diagnostic {
        let Some(placement) = self.placement else { return error };
        let (start, end) = match placement {
            Placement::Heap => ("it was allocated here", "it was freed here"),
            Placement::Stack => ("it was allocated here", "its scope ended here"),
            Placement::Global | Placement::Constant | Placement::Borrowed => ("it comes from here", ""),
        };
        let error = error.note(self.location, start);
        match self.freed_at.get() {
            Some(location) => error.note(location, end),
            None => error,
        }
    }
}

/// A readers-writer lock for each byte of a buffer, held by the DMA transfers that are in flight.
#[derive(Default)]
pub struct Locks {
    /// How many ranges are locked.
    held: Cell<usize>,
    /// For each byte, the number of its readers, or [`Locks::WRITER`]. It is empty until the first transfer.
    states: RefCell<Vec<u32>>,
    /// The op that took the latest lock.
    taken_at: Cell<Option<Location>>,
}

impl Locks {
    const WRITER: u32 = u32::MAX;

    #[inline]
    pub fn are_held(&self) -> bool {
        self.held.get() > 0
    }

    pub fn allow(&self, bytes: Range<usize>, access: Access) -> bool {
        let states = self.states.borrow();
        let mut states = states.iter().skip(bytes.start).take(bytes.len());
        match access {
            Access::Read => states.all(|&state| state != Self::WRITER),
            Access::Write => states.all(|&state| state == 0),
        }
    }

    pub fn lock(&self, bytes: Range<usize>, access: Access, location: Location) {
        self.held.set(self.held.get() + 1);
        self.taken_at.set(Some(location));
        let mut states = self.states.borrow_mut();
        if states.len() < bytes.end {
            states.resize(bytes.end, 0);
        }
        for state in &mut states[bytes] {
            *state = if access == Access::Write { Self::WRITER } else { *state + 1 };
        }
    }

    pub fn unlock(&self, bytes: Range<usize>, access: Access) {
        self.held.set(self.held.get() - 1);
        for state in &mut self.states.borrow_mut()[bytes] {
            *state = if access == Access::Write { 0 } else { *state - 1 };
        }
    }

    /// The error for an op that does what `verb` says to locked bytes.
    #[cold]
    pub fn violation(&self, verb: &str) -> Diagnostic {
        let location = self.taken_at.get().unwrap_or(Location::UNKNOWN);
        Diagnostic::error(format!("{verb} memory that a DMA transfer is still using"))
            .with_kind(RunFault::DataRace)
            .note(location, "the buffer's latest transfer starts here")
            .help("wait for the transfer first")
    }
}
