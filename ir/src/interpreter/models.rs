//! Finds the implementation of [`Execute`](super::Execute) or [`Compute`](super::Compute) for an op.
//!
//! An op may implement them itself. The bundled dialects hand theirs to [`Context::add_meanings`] instead, which
//! only keeps the lists: they are indexed here, when a program is run, so that other uses of a context pay nothing.

use std::any::Any;

use foldhash::HashMap;

use super::{AnyCompute, AnyExecute, Meanings, builtin};
use crate::context::Context;
use crate::definition::{InterfaceModel, OpDefinition};
use crate::storage::{Ir, Op};
use crate::support::List;

/// The models for each kind of op, by the address of its definition.
pub struct ModelTable(HashMap<usize, List<&'static InterfaceModel>>);

fn key(definition: &OpDefinition) -> usize {
    std::ptr::from_ref(definition).addr()
}

impl ModelTable {
    pub fn new(cx: &Context) -> Self {
        let mut table = Self(HashMap::default());
        let added = cx.registry.tables.get::<Meanings>().map_or(&[][..], |meanings| &meanings.0);
        for model in added.iter().copied().flatten().chain(builtin::MEANINGS) {
            for definition in (model.definitions)() {
                // The model that was added last is found first.
                table.0.entry(key(definition)).or_default().insert(0, model);
            }
        }
        table
    }

    pub fn has_model_for(&self, definition: &OpDefinition) -> bool {
        self.0.contains_key(&key(definition))
    }

    pub fn execute(&self, op: Op, ir: &Ir) -> Option<AnyExecute> {
        op.cast(ir).or_else(|| Some(AnyExecute { op, methods: self.methods(op, ir)? }))
    }

    pub fn compute(&self, op: Op, ir: &Ir) -> Option<AnyCompute> {
        op.cast(ir).or_else(|| Some(AnyCompute { op, methods: self.methods(op, ir)? }))
    }

    /// The op's methods of one interface, which is told by their type.
    fn methods<Methods: 'static>(&self, op: Op, ir: &Ir) -> Option<&'static Methods> {
        let models = self.0.get(&key(op.definition(ir)))?;
        models.iter().find_map(|model| (model.methods as &'static dyn Any).downcast_ref())
    }
}
