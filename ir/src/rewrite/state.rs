//! The untyped description of an op to create.

use crate::context::{Attribute, Context, DictionaryAttr, StringAttr, Type};
use crate::definition::{OpDefinition, UNREGISTERED};
use crate::storage::{Block, Ir, Op, Value};
use crate::support::{List, brief_debug};

/// An op to create, of a kind that is only known at run time. Code that knows the kind uses its `builder`.
#[derive(Clone)]
#[non_exhaustive]
pub struct OpState {
    pub(crate) definition: &'static OpDefinition,
    /// All operands.
    pub operands: List<Value>,
    /// The types of all results.
    pub result_types: List<Type>,
    /// The properties, in the order of [`OpDefinition::properties`].
    pub properties: List<Option<Attribute>>,
    /// The attributes that are not part of the declaration.
    pub attributes: DictionaryAttr,
    /// All successors.
    pub successors: List<Block>,
    /// How many regions the op has. They start empty.
    pub region_count: usize,
}

brief_debug!(OpState { operands, result_types, attributes, successors, region_count });

impl OpState {
    /// An op of a declared kind, with nothing in it yet.
    pub fn new(definition: &'static OpDefinition) -> Self {
        Self {
            definition,
            operands: List::new(),
            result_types: List::new(),
            properties: definition.properties.iter().map(|_| None).collect(),
            attributes: DictionaryAttr::EMPTY,
            successors: List::new(),
            region_count: 0,
        }
    }

    /// An op with this full name, which is unregistered unless a dialect of the context declares it.
    pub fn named(cx: &Context, name: &str) -> Self {
        cx.op_definition(name).map(Self::new).unwrap_or_else(|| Self {
            properties: [Some(StringAttr::new(cx, name).into()), None].into(),
            ..Self::new(&UNREGISTERED)
        })
    }

    /// An op like `op`, but for the contents of its regions.
    pub fn like(ir: &Ir, op: Op) -> Self {
        Self {
            definition: op.definition(ir),
            operands: op.operands(ir).collect(),
            result_types: op.result_types(ir).collect(),
            properties: op.properties(ir).into(),
            attributes: op.attributes(ir),
            successors: op.successors(ir).collect(),
            region_count: op.regions(ir).len(),
        }
    }

    /// Sets the property, or else the attribute, that has this name in the text.
    pub fn set_attribute(&mut self, cx: &Context, name: &str, value: impl Into<Attribute>) {
        match self.definition.property_slot(name.as_bytes()) {
            Some(slot) => self.properties[slot] = Some(value.into()),
            None => self.attributes = self.attributes.with(cx, name, value.into()),
        }
    }
}
