//! Catches a pattern that changes the IR and reports no match. The drivers would not look at what it changed.

use foldhash::HashSet;

use crate::builtin::UnrealizedConversionCastOp;
use crate::context::{Diagnostic, Location};
use crate::definition::{OpDefinition, Verified};
use crate::rewrite::Change;
use crate::storage::{Ir, Op};

/// An op on which patterns are about to be tried. They may erase it.
pub(super) struct Attempt {
    definition: &'static OpDefinition,
    location: Location,
}

impl Attempt {
    /// Only a debug build checks, since what such a pattern leaves behind is most often just a dead op.
    #[inline]
    pub fn on(op: Op, ir: &Ir) -> Option<Self> {
        if !cfg!(debug_assertions) {
            return None;
        }
        Some(Self { definition: op.definition(ir), location: op.location(ir) })
    }

    /// Checks the `changes` of patterns that all returned `None`. They may have created ops and erased them again, and
    /// may have asked a converter for casts.
    pub fn verify_unchanged(self, changes: &[Change], ir: &Ir) -> Verified {
        let mut created = HashSet::default();
        for &change in changes {
            let is_lasting = match change {
                Change::Created(op) => {
                    created.insert(op);
                    op.is_alive(ir) && !op.is::<UnrealizedConversionCastOp>(ir)
                }
                Change::Modified(op) | Change::Erased(op) => !created.contains(&op),
                Change::Released(_) => false,
            };
            if is_lasting {
                let name =
                    if self.definition.is_registered() { self.definition.name } else { "unregistered" };
                let error = Diagnostic::error(format!(
                    "a pattern for this '{name}' op changed the IR, but returned `None`"
                ));
                let remedy = "make every test before the first change, and return `Some(())` once anything has changed";
                return Err(error.at(self.location).help(remedy));
            }
        }
        Ok(())
    }
}
