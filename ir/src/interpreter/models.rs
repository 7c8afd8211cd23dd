//! Finds the implementation of [`Execute`](super::Execute) or [`Compute`](super::Compute) for an op.
//!
//! An op may implement them itself. The bundled dialects hand theirs to [`Context::add_meanings`] instead, which
//! only keeps the lists: they are indexed here, when a program is run, so that other uses of a context pay nothing.

use std::any::TypeId;

use foldhash::HashMap;

use super::{AnyCompute, AnyExecute, Meanings, builtin};
use crate::context::Context;
use crate::context::models::search;
use crate::definition::interface::Found;
use crate::definition::{InterfaceModel, OpDefinition};
use crate::storage::{Ir, Op};
use crate::support::List;

pub struct ModelTable {
    /// The models for each kind of op, by the address of its definition.
    by_kind: HashMap<usize, List<&'static InterfaceModel>>,
    /// Those for all ops that implement another interface.
    blankets: Vec<&'static InterfaceModel>,
}

fn key(definition: &OpDefinition) -> usize {
    std::ptr::from_ref(definition).addr()
}

impl ModelTable {
    pub fn new(cx: &Context) -> Self {
        let mut table = Self { by_kind: HashMap::default(), blankets: Vec::new() };
        let added = cx.registry.tables.get::<Meanings>().map_or(&[][..], |meanings| &meanings.0);
        // The model that was added last is found first.
        for model in builtin::MEANINGS.iter().chain(added.iter().copied().flatten()).rev() {
            if model.base().is_some() {
                table.blankets.push(model);
            }
            for definition in model.definitions() {
                table.by_kind.entry(key(definition)).or_default().push(model);
            }
        }
        table
    }

    pub fn has_model_for(&self, cx: &Context, definition: &'static OpDefinition) -> bool {
        self.find::<AnyExecute>(cx, definition).is_some() || self.find::<AnyCompute>(cx, definition).is_some()
    }

    pub fn execute(&self, op: Op, ir: &Ir) -> Option<AnyExecute> {
        Some(self.find::<AnyExecute>(ir, op.definition(ir))?.handle(op))
    }

    pub fn compute(&self, op: Op, ir: &Ir) -> Option<AnyCompute> {
        Some(self.find::<AnyCompute>(ir, op.definition(ir))?.handle(op))
    }

    /// A model for the op's own kind comes before any blanket model, wherever each is kept.
    fn find<Handle: 'static>(&self, cx: &Context, definition: &'static OpDefinition) -> Option<Found> {
        let attached = &cx.registry.models;
        let listed = |wanted| {
            self.by_kind.get(&key(definition))?.iter().copied().find(|model| model.interface == wanted)
        };
        let own = |wanted| attached.own_of_op(definition, wanted).or_else(|| listed(wanted));
        let blankets = attached.blankets(definition.interfaces).chain(self.blankets.iter().copied());
        search(own, blankets, TypeId::of::<Handle>())
    }
}
