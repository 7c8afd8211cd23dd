//! The description of a dialect.

use crate::context::{Attribute, AttributeDefinition, Type, TypeDefinition};
use crate::definition::OpDefinition;
use crate::rewrite::Rewriter;
use crate::storage::Value;
use crate::support::brief_debug;

/// A dialect that `#[irdl_dialect]` declared. [`Context::add_dialect`](crate::Context::add_dialect) makes
/// its text readable.
pub trait Dialect {
    /// The dialect's name and members.
    fn definition(&self) -> &'static DialectDefinition;
}

type MaterializeConstant = fn(&mut Rewriter<'_>, Attribute, Type) -> Option<Value>;
/// All loaded dialects share one function, so it also takes the dialect's name.
type MaterializeLoaded = fn(&mut Rewriter<'_>, &str, Attribute, Type) -> Option<Value>;

/// A dialect's name and members. `#[irdl_dialect]` emits it as static data.
pub struct DialectDefinition {
    /// The prefix of its members' names.
    pub name: &'static str,
    /// The dialect's doc comment.
    pub documentation: &'static str,
    #[doc(hidden)]
    pub ops: &'static [fn() -> &'static [OpDefinition]],
    #[doc(hidden)]
    pub loaded_ops: &'static [OpDefinition],
    /// The types.
    pub types: &'static [&'static TypeDefinition],
    /// The attributes.
    pub attributes: &'static [&'static AttributeDefinition],
    #[doc(hidden)]
    pub materialize_constant: Option<MaterializeConstant>,
    #[doc(hidden)]
    pub materialize_loaded: Option<MaterializeLoaded>,
    /// Whether these are only some of the dialect's members, so that the others count as unregistered.
    pub partial: bool,
}

brief_debug!(DialectDefinition { name });

impl DialectDefinition {
    /// The ops, with each family's members one by one.
    pub fn ops(&self) -> impl Iterator<Item = &'static OpDefinition> + use<> {
        self.ops.iter().flat_map(|definitions| definitions()).chain(self.loaded_ops)
    }
}

impl Dialect for &'static DialectDefinition {
    fn definition(&self) -> &'static DialectDefinition {
        self
    }
}

/// A type that `#[irdl_type]` declared, for its dialect to list.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a dialect's type",
    note = "declare it with `#[irdl_type]`"
)]
pub trait TypeDeclaration {
    #[doc(hidden)]
    const NAMES: &'static [&'static str];

    /// The type's name and syntax.
    const DEFINITION: &'static TypeDefinition;
}

/// An attribute that `#[irdl_attr]` declared with a name, for its dialect to list.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a dialect's attribute",
    note = "declare it with `#[irdl_attr(name = \"...\")]`; an enum that is stored as an integer is not listed"
)]
pub trait AttributeDeclaration {
    #[doc(hidden)]
    const NAMES: &'static [&'static str];

    /// The attribute's name and syntax.
    const DEFINITION: &'static AttributeDefinition;
}
