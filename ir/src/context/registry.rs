//! The dialects of a context.

use std::sync::OnceLock;

use foldhash::HashMap;

use crate::builtin::BuiltinDialect;
use crate::context::models::AttachedModels;
use crate::context::{AttributeDefinition, Context, TypeDefinition};
use crate::definition::{Dialect, DialectDefinition, OpDefinition};
use crate::support::TypeMap;

#[derive(Clone)]
pub(crate) struct Registry {
    dialects: Vec<Registered>,
    pub models: AttachedModels,
    /// What higher layers, such as the interpreter, know about the dialects.
    pub tables: TypeMap,
}

#[derive(Clone)]
struct Registered {
    definition: &'static DialectDefinition,
    /// Filled at the first lookup, so that a dialect that the input does not use costs nothing.
    ops: OnceLock<HashMap<&'static str, &'static OpDefinition>>,
}

impl Registered {
    fn ops_by_name(&self) -> &HashMap<&'static str, &'static OpDefinition> {
        self.ops.get_or_init(|| {
            let mut by_name = HashMap::default();
            for op in self.definition.ops() {
                by_name.extend(op.aliases.iter().map(|&alias| (alias, op)));
                by_name.insert(op.name, op);
            }
            by_name
        })
    }
}

impl Default for Registry {
    fn default() -> Self {
        let builtin = Registered { definition: BuiltinDialect.definition(), ops: OnceLock::new() };
        Self { dialects: vec![builtin], models: AttachedModels::default(), tables: TypeMap::default() }
    }
}

impl Registry {
    fn dialect(&self, name: &str) -> Option<&Registered> {
        self.dialects.iter().find(|dialect| dialect.definition.name == name)
    }

    /// Whether a name of this dialect that is not found is a mistake, rather than something unregistered.
    pub fn has_dialect(&self, name: &str) -> bool {
        self.dialect(name).is_some_and(|dialect| !dialect.definition.partial)
    }

    pub fn type_definition(&self, name: &str) -> Option<&'static TypeDefinition> {
        self.dialect(dialect_of(name))?.definition.types.iter().copied().find(|ty| ty.name == name)
    }

    pub fn attribute_definition(&self, name: &str) -> Option<&'static AttributeDefinition> {
        self.dialect(dialect_of(name))?
            .definition
            .attributes
            .iter()
            .copied()
            .find(|attribute| attribute.name == name)
    }

    pub fn type_names(&self) -> Vec<&'static str> {
        self.dialects.iter().flat_map(|dialect| dialect.definition.types).map(|ty| ty.name).collect()
    }

    pub fn attribute_names(&self) -> Vec<&'static str> {
        self.dialects
            .iter()
            .flat_map(|dialect| dialect.definition.attributes)
            .map(|attribute| attribute.name)
            .collect()
    }
}

impl Context {
    /// Makes a dialect's ops, types and attributes readable. It takes the place of one with the same name.
    pub fn add_dialect(&mut self, dialect: impl Dialect) -> &mut Self {
        let definition = dialect.definition();
        self.registry.dialects.retain(|known| known.definition.name != definition.name);
        self.registry.dialects.push(Registered { definition, ops: OnceLock::new() });
        self
    }

    /// The dialects, in the order in which they were added.
    pub fn dialects(&self) -> impl Iterator<Item = &'static DialectDefinition> {
        self.registry.dialects.iter().map(|dialect| dialect.definition)
    }

    /// The dialect of this name.
    pub fn dialect(&self, name: &str) -> Option<&'static DialectDefinition> {
        self.registry.dialect(name).map(|dialect| dialect.definition)
    }

    /// The op with this full name, or with this name in an older release.
    pub fn op_definition(&self, name: &str) -> Option<&'static OpDefinition> {
        let dialect = self.registry.dialect(dialect_of(name))?;
        if let Some(&definition) = dialect.ops_by_name().get(name) {
            return Some(definition);
        }
        // An op may have moved to another dialect since it had this name.
        self.dialects().flat_map(DialectDefinition::ops).find(|op| op.aliases.contains(&name))
    }
}

/// The part of a full name before its first dot.
pub(crate) fn dialect_of(name: &str) -> &str {
    name.bytes().position(|byte| byte == b'.').map_or("", |dot| &name[..dot])
}
