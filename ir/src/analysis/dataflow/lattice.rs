//! Facts, and the rule by which they stop growing.

use crate::context::{Attribute, Context, Type};
use crate::support::limits::{FACT_CHANGES, FACT_CHANGES_BEFORE_WIDENING};

/// What an analysis knows of a value, or at a place in the program.
pub trait Lattice: Clone + PartialEq {
    /// The fact that holds of everything.
    fn unknown() -> Self;

    /// The most precise fact that holds wherever one of the two does.
    #[must_use]
    fn join(&self, other: &Self) -> Self;

    /// A guess at where a fact will end that keeps growing in a loop, and has now become `grown`. It must cover `grown`.
    ///
    /// Only a lattice with long chains needs it. Otherwise such a fact becomes unknown after
    /// [`limits::FACT_CHANGES`](crate::limits::FACT_CHANGES).
    #[must_use]
    fn widen(&self, grown: Self) -> Self {
        grown
    }

    /// The constant that a value of type `ty` is, if the fact tells. A sparse forward analysis then skips the code
    /// that this constant rules out.
    fn to_constant(&self, _cx: &Context, _ty: Type) -> Option<Attribute> {
        None
    }
}

/// A numbered list of facts that only grow.
pub(super) struct Cells<F>(Vec<Cell<F>>);

#[derive(Clone)]
struct Cell<F> {
    fact: Option<F>,
    changes: u8,
    changes_in_cycle: u8,
}

impl<F: Lattice> Cells<F> {
    pub fn new(count: usize) -> Self {
        Self(vec![Cell { fact: None, changes: 0, changes_in_cycle: 0 }; count])
    }

    /// Joins `arriving` into a fact, and says whether that has changed. It is widened only where `closes_cycle`,
    /// since the facts further on in the cycle follow from that one.
    pub fn raise(&mut self, index: usize, arriving: F, closes_cycle: bool) -> bool {
        let cell = &mut self.0[index];
        let Some(old) = &cell.fact else {
            cell.fact = Some(arriving);
            return true;
        };
        if cell.changes == FACT_CHANGES {
            return false;
        }
        let mut new = old.join(&arriving);
        if new == *old {
            return false;
        }
        cell.changes += 1;
        cell.changes_in_cycle += u8::from(closes_cycle);
        if cell.changes == FACT_CHANGES {
            new = F::unknown();
        } else if closes_cycle && cell.changes_in_cycle > FACT_CHANGES_BEFORE_WIDENING {
            new = old.widen(new);
        }
        cell.fact = Some(new);
        true
    }
}

impl<F> Cells<F> {
    pub fn get(&self, index: usize) -> Option<&F> {
        self.0[index].fact.as_ref()
    }
}
