//! Why a number is undefined, and the error once that matters.

use std::num::NonZeroU32;

use foldhash::HashMap;

use super::data::{Datum, Origin, Scalar};
use super::{Executed, Machine};
use crate::{Diagnostic, Location};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cause {
    Uninitialised,
    Poison,
}

#[derive(Default)]
pub struct Origins {
    causes: Vec<(Location, Cause)>,
    known: HashMap<(Location, Cause), Origin>,
}

impl Origins {
    pub fn of(&mut self, location: Location, cause: Cause) -> Origin {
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
            Cause::Poison => ("poison", "the result of this op is undefined"),
        };
        Diagnostic::error(format!("{verb} {what}{place}")).note(location, note)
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
            Datum::View(view) => {
                self.snapshot(view).and_then(|array| self.check_defined(&array.into(), verb))
            }
            Datum::Array(array) if !array.storage.is_defined() => {
                let first = array.elements().zip(0..).find_map(|(element, at)| Some((element.origin?, at)));
                first.map_or(Ok(()), |(origin, at)| {
                    Err(self.origins.error(origin, verb, &format!(" at {:?}", array.indices(at))))
                })
            }
            _ => Ok(()),
        }
    }
}
