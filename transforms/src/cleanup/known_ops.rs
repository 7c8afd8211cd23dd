//! The table in which [`--cse`](super::cse) looks for an earlier op.

use irdl_ir::prelude::*;
use irdl_ir::{Hashed, ScopedTable};

/// The ops that dominate the present one, by the digest of their signature.
#[derive(Default)]
pub(super) struct KnownOps {
    table: ScopedTable<Known>,
    /// The entries that a later op has taken over, so that leaving a scope can restore them.
    replaced: Vec<Known>,
}

#[derive(Clone, Copy)]
struct Known {
    digest: u64,
    op: Op,
}

impl Hashed for Known {
    fn hash(&self) -> u32 {
        self.digest as u32
    }
}

/// A state of the [`KnownOps`] that they can return to.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    entry_count: usize,
    replaced_count: usize,
}

impl KnownOps {
    /// The op that is known by `digest`. If there is none, `op` becomes it.
    pub fn earlier_or_add(&mut self, digest: u64, op: Op) -> Option<Op> {
        self.try_insert(Known { digest, op }).err().map(|earlier| earlier.op)
    }

    /// Lets `op` take the place of the one that is known by `digest`.
    pub fn replace(&mut self, digest: u64, op: Op) {
        let new = Known { digest, op };
        if let Err(entry) = self.try_insert(new) {
            let earlier = std::mem::replace(entry, new);
            self.replaced.push(earlier);
        }
    }

    pub fn scope(&self) -> Scope {
        Scope { entry_count: self.table.len(), replaced_count: self.replaced.len() }
    }

    pub fn return_to(&mut self, scope: Scope) {
        for earlier in self.replaced.split_off(scope.replaced_count).into_iter().rev() {
            if let Err(entry) = self.try_insert(earlier) {
                *entry = earlier;
            }
        }
        self.table.truncate(scope.entry_count);
    }

    fn try_insert(&mut self, new: Known) -> Result<(), &mut Known> {
        self.table.try_insert(new, |known| known.digest == new.digest)
    }
}
