//! Slots: pieces of memory that hold one value, and that can give way to SSA values.

use irdl_macros::irdl_interface;

use crate::context::Type;
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Use, Value};

/// An op whose one result is the address of new memory, which needs no op to free it.
#[irdl_interface]
pub trait SlotAllocation {
    /// The type of the value that the memory holds, or `None` if it holds more than one.
    fn slot_type(self, ir: &Ir) -> Option<Type>;

    /// Creates the value that a load gives before any store.
    fn create_initial_value(self, rewriter: &mut Rewriter<'_>, ty: Type) -> Value;
}

/// An op whose one result is what a slot holds, and that does nothing else.
#[irdl_interface]
pub trait SlotLoad {
    /// The operand that is the slot's address.
    fn load_address(self, ir: &Ir) -> Use;
}

/// An op that puts a value into a slot, and that does nothing else.
#[irdl_interface]
pub trait SlotStore {
    /// The operand that is the slot's address.
    fn store_address(self, ir: &Ir) -> Use;

    /// The value.
    fn stored_value(self, ir: &Ir) -> Value;
}
