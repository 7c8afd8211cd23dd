//! The types and attributes that `new` has made, and whose parameters the verifier has yet to accept.

use std::panic::Location;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use crate::context::Attribute;

/// The line of Rust that called `new`.
pub(crate) type Maker = &'static Location<'static>;

/// A type is kept as the attribute that holds it.
#[derive(Default)]
pub(crate) struct Unchecked {
    makers: Mutex<HashMap<Attribute, Maker>>,
    /// Spares the lock in a program that makes none.
    was_used: AtomicBool,
}

impl Unchecked {
    fn makers(&self) -> MutexGuard<'_, HashMap<Attribute, Maker>> {
        self.makers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, made: Attribute, maker: Maker) {
        self.makers().entry(made).or_insert(maker);
        self.was_used.store(true, Ordering::Release);
    }

    /// A copy of the entries. Each stays until it is accepted, so that every thread finds those that are not valid.
    pub fn entries(&self) -> Vec<(Attribute, Maker)> {
        if !self.was_used.load(Ordering::Acquire) {
            return Vec::new();
        }
        let mut makers = self.makers();
        // Going through a table takes as long as it is large, however few its entries.
        makers.shrink_to_fit();
        makers.iter().map(|(&made, &maker)| (made, maker)).collect()
    }

    pub fn accept(&self, made: Attribute) {
        self.makers().remove(&made);
    }
}
