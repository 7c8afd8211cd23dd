//! What the context knows about its dialects.

use crate::{AttributeDefinition, TypeDefinition};

#[derive(Default)]
pub(crate) struct Registry {
    types: Vec<&'static TypeDefinition>,
    attributes: Vec<&'static AttributeDefinition>,
}

impl Registry {
    pub(crate) fn has_dialect(&self, name: &str) -> bool {
        name == "builtin"
    }

    pub(crate) fn type_definition(&self, full_name: &str) -> Option<&'static TypeDefinition> {
        self.types.iter().copied().find(|definition| definition.name == full_name)
    }

    pub(crate) fn attribute_definition(&self, full_name: &str) -> Option<&'static AttributeDefinition> {
        self.attributes.iter().copied().find(|definition| definition.name == full_name)
    }

    pub(crate) fn type_names(&self) -> Vec<&'static str> {
        self.types.iter().map(|definition| definition.name).collect()
    }

    pub(crate) fn attribute_names(&self) -> Vec<&'static str> {
        self.attributes.iter().map(|definition| definition.name).collect()
    }
}
