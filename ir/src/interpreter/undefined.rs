//! Why a number is undefined, and the error once that matters.
//!
//! An undefined number is harmless while it is only copied and computed with, as the padding of a tile is. It
//! carries its [`Origin`] along, and the error comes when it decides something: a result, a branch or an index.

use std::num::NonZeroU32;

use foldhash::HashMap;

use super::data::{Datum, Origin, Scalar};
use super::{Executed, Machine};
use crate::context::{Diagnostic, DiagnosticKind, Location, RunFault};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cause {
    Uninitialised,
    Poison,
    /// A division by zero or one that overflows. Compiled code may stop there, even if nothing needs the result.
    Trap,
    /// The tensor that held it was freed.
    Freed,
    /// It has a value, but one that the interpreter cannot compute.
    OutOfRange,
}

#[derive(Default)]
pub struct Origins {
    causes: Vec<(Location, Cause)>,
    known: HashMap<(Location, Cause), Origin>,
    /// The first op that ran into a [`Cause::Trap`].
    pub first_trap: Option<Location>,
}

impl Origins {
    pub fn of(&mut self, location: Location, cause: Cause) -> Origin {
        if cause == Cause::Trap {
            self.first_trap.get_or_insert(location);
        }
        *self.known.entry((location, cause)).or_insert_with(|| {
            self.causes.push((location, cause));
            Origin(NonZeroU32::new(self.causes.len() as u32).unwrap_or(NonZeroU32::MIN))
        })
    }

    /// "`verb` an uninitialised value`place`", with a note at the origin.
    #[cold]
    pub fn error(&self, origin: Origin, verb: &str, place: &str) -> Diagnostic {
        let unknown = (Location::UNKNOWN, Cause::Poison);
        let (location, cause) = self.causes.get(origin.0.get() as usize - 1).copied().unwrap_or(unknown);
        let (what, note) = match cause {
            Cause::Uninitialised => ("an uninitialised value", "it was allocated here, and never written"),
            Cause::Poison | Cause::Trap => ("poison", "the result of this op is undefined"),
            Cause::Freed => ("an element of a freed tensor", "it was freed here"),
            Cause::OutOfRange => {
                ("a number that cannot be computed", "this op is computed in f64, and leaves its range")
            }
        };
        let kind = match cause {
            Cause::Uninitialised | Cause::Poison | Cause::Trap => {
                DiagnosticKind::Run(RunFault::UndefinedValue)
            }
            Cause::Freed => DiagnosticKind::Run(RunFault::UseAfterFree),
            Cause::OutOfRange => DiagnosticKind::CannotRun,
        };
        Diagnostic::error(format!("{verb} {what}{place}")).with_kind(kind).note(location, note)
    }
}

impl Machine<'_> {
    /// Refuses a number that is undefined. `verb` says what the op does with it, as in "branches on".
    #[inline]
    pub fn check_scalar(&self, scalar: &Scalar, verb: &str) -> Executed {
        scalar.origin.map_or(Ok(()), |origin| Err(self.origins.error(origin, verb, "")))
    }

    /// Refuses a number that is undefined, and an array or a memref that holds one.
    pub fn check_defined(&mut self, datum: &Datum, verb: &str) -> Executed {
        match datum {
            Datum::Scalar(scalar) => self.check_scalar(scalar, verb),
            Datum::View(view) | Datum::SharedTensor(view) => {
                let array = self.snapshot(view)?;
                self.check_defined(&array.into(), verb)
            }
            Datum::Array(array) if !array.storage.is_defined() => {
                for (position, element) in array.elements().enumerate() {
                    if let Some(origin) = element.origin {
                        let place = format!(" at {:?}", array.indices(position));
                        return Err(self.origins.error(origin, verb, &place));
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
