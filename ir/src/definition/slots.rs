//! Names for an op's fields, through which custom directives and hand-written syntax read and fill them.
//!
//! A `custom<...>` directive gets one for each argument. An op with a directive or a hand-written `parse` has
//! one as a constant for each field, such as `Self::LOWER_BOUND`.

use std::marker::PhantomData;
use std::ops::BitOr;

/// An operand field: `$name` in a format.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct OperandSlot(#[doc(hidden)] pub usize);

impl OperandSlot {
    /// All operands as one list: the `operands` directive.
    pub const ALL: Self = Self(usize::MAX);

    /// The field's types.
    pub const fn types(self) -> TypeSlot {
        TypeSlot::Operand(self)
    }
}

/// The types of an operand or result field: `type($name)` in a format.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum TypeSlot {
    #[doc(hidden)]
    Operand(OperandSlot),
    #[doc(hidden)]
    Result(usize),
    /// The types of all results as one list: `type(results)`.
    AllResults,
}

/// A property whose constraint is `C`. A flag's is [`UnitAttr`](crate::UnitAttr).
pub struct PropertySlot<C>(pub(crate) usize, PhantomData<fn() -> C>);

impl<C> PropertySlot<C> {
    #[doc(hidden)]
    pub const fn new(slot: usize) -> Self {
        Self(slot, PhantomData)
    }
}

impl<C> Clone for PropertySlot<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for PropertySlot<C> {}

impl<C> std::fmt::Debug for PropertySlot<C> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("PropertySlot").field(&self.0).finish()
    }
}

/// The properties that the syntax spells elsewhere, and that the attribute dictionary therefore leaves out.
/// Slots join into one with `|`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Spelled(#[doc(hidden)] pub u128);

impl Spelled {
    /// No property.
    pub const NONE: Self = Self(0);

    pub(crate) fn contains(self, slot: usize) -> bool {
        self.0 >> slot & 1 == 1
    }
}

impl<C> From<PropertySlot<C>> for Spelled {
    fn from(slot: PropertySlot<C>) -> Self {
        Self(1 << slot.0)
    }
}

impl<T: Into<Spelled>> BitOr<T> for Spelled {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<C, T: Into<Spelled>> BitOr<T> for PropertySlot<C> {
    type Output = Spelled;

    fn bitor(self, other: T) -> Spelled {
        Spelled::from(self) | other
    }
}

/// A region field.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct RegionSlot(#[doc(hidden)] pub usize);

impl RegionSlot {
    /// All regions as one list: the `regions` directive.
    pub const ALL: Self = Self(usize::MAX);
}

/// A successor field.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct SuccessorSlot(#[doc(hidden)] pub usize);

impl SuccessorSlot {
    /// All successors as one list: the `successors` directive.
    pub const ALL: Self = Self(usize::MAX);
}
