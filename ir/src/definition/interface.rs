//! Finding an op's implementation of an interface.
//!
//! `#[irdl_interface]` turns a trait into a struct of function pointers. A *model* is that struct, filled in for one kind
//! of op. The struct's Rust type identifies the interface, so interfaces need no registry of their own.

use std::any::{Any, TypeId};

use crate::definition::{OpDefinition, Verified};
use crate::storage::{Ir, Op};
use crate::support::brief_debug;

/// One implementation of an interface for one op or family: `<MyOp as MyInterface>::MODEL`.
///
/// `implements(...)` puts it in the op's definition, and [`Context::attach`](crate::Context::attach) adds
/// or replaces it from outside.
#[derive(Clone, Copy)]
pub struct InterfaceModel {
    /// The interface's name.
    pub name: &'static str,
    pub(crate) interface: TypeId,
    pub(crate) methods: &'static (dyn Any + Sync),
    pub(crate) definitions: fn() -> &'static [OpDefinition],
    pub(crate) verify: Option<fn(Op, &Ir) -> Verified>,
}

brief_debug!(InterfaceModel { name });

impl InterfaceModel {
    #[doc(hidden)]
    pub const fn new<Methods: Any + Sync>(
        name: &'static str,
        methods: &'static Methods,
        definitions: fn() -> &'static [OpDefinition],
        verify: Option<fn(Op, &Ir) -> Verified>,
    ) -> Self {
        Self { name, interface: TypeId::of::<Methods>(), methods, definitions, verify }
    }

    /// The table of methods with which `op` implements an interface.
    #[doc(hidden)]
    #[inline]
    pub fn find<Methods: Any>(op: Op, ir: &Ir) -> Option<&'static Methods> {
        let methods: &'static dyn Any =
            ir.registry.model(op.definition(ir), TypeId::of::<Methods>())?.methods;
        methods.downcast_ref()
    }
}
