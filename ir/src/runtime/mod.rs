//! Dialects that are defined while the program runs, from an IRDL file or by a script.
//!
//! Describe the dialect in a [`DialectSpec`], and give that to [`Context::load_dialect`](crate::Context::load_dialect).
//! Its ops then have an [`OpDefinition`](crate::OpDefinition) as compiled ops do, so the parser, the verifier and the
//! passes treat both alike. They are read and printed in the generic form, unless they have an
//! [`OpSpec::format`].
//!
//! ```
//! use irdl_ir::Multiplicity;
//! use irdl_ir::prelude::*;
//! use irdl_ir::runtime::{Condition, DialectSpec, OpSpec};
//!
//! let mut add = OpSpec::new("add");
//! let integer = add.constraints.variable("T", Condition::Base("!builtin.integer".into()));
//! add.operand("lhs", Multiplicity::One, integer).operand("rhs", Multiplicity::One, integer);
//! add.result("sum", Multiplicity::One, integer).with_trait::<Pure>();
//! let mut dialect = DialectSpec::new("demo");
//! dialect.ops.push(add);
//!
//! let mut context = Context::new();
//! context.load_dialect(dialect)?;
//! let error = Ir::new(context).parse(r#"
//!     %a, %b = "other.source"() : () -> (i32, i64)
//!     %c = "demo.add"(%a, %b) : (i32, i64) -> i32"#).unwrap_err();
//! assert_eq!(error.message(), "'demo.add' op operand `rhs` must be i32 (`T`, bound by `lhs`), but is i64");
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! The context owns the constraints and the closures, and frees them. The names and the documentation must be
//! `'static`, as those of compiled ops are. They are kept once for each distinct dialect, however often it is loaded.

mod bases;
mod check;
mod constraints;
mod evaluate;
mod format;
mod hooks;
mod outline;
mod reflect;
mod spec;

pub use bases::{BUILTIN_BASES, BuiltinBase};
pub use constraints::{Condition, ConstraintId, Constraints, MOST_CONDITIONS};
pub use spec::*;

use std::sync::Arc;

use foldhash::HashMap;

use crate::context::{Attribute, Context, Diagnostic, Type};
use crate::definition::constraints::Term;
use crate::definition::parametric::{Schema, schema_and_values};

/// What a context knows of the dialects that it has loaded, by full name. Types and attributes have their sigil.
#[derive(Clone, Default)]
struct Loaded {
    dialects: HashMap<String, Arc<DialectSpec>>,
    ops: HashMap<&'static str, (Arc<DialectSpec>, usize)>,
    members: HashMap<String, (Arc<DialectSpec>, usize, &'static Schema)>,
}

impl Context {
    /// Adds a dialect that is defined at run time. The types and attributes of other dialects that it names are
    /// looked up when an op is verified, so dialects that refer to each other can be loaded in any order.
    pub fn load_dialect(&mut self, mut spec: DialectSpec) -> Result<(), Diagnostic> {
        check::check_dialect(&spec, self)?;
        for op in &mut spec.ops {
            let prefix = format!("'{}.{}' ", spec.name, op.name);
            op.elements = format::compile(op).map_err(|error| error.prefixed(&prefix).at(op.location))?;
        }
        let outline = outline::of(&spec);
        let spec = Arc::new(spec);
        self.add_dialect(&outline.definition);
        self.registry.tables.update(|loaded: &mut Loaded| {
            for (index, op) in outline.definition.ops().enumerate() {
                loaded.ops.insert(op.name, (Arc::clone(&spec), index));
            }
            for schemas in [&outline.types, &outline.attributes] {
                for (index, schema) in schemas.iter().enumerate() {
                    let name = format!("{}{}", schema.sigil(), schema.name);
                    loaded.members.insert(name, (Arc::clone(&spec), index, schema));
                }
            }
            loaded.dialects.insert(spec.name.clone(), spec);
        });
        // A constant of this dialect has so far been read as unregistered.
        self.constants = Default::default();
        Ok(())
    }

    fn loaded(&self) -> Option<&Loaded> {
        self.registry.tables.get()
    }

    /// The loaded type or attribute with this name, which starts with its sigil.
    fn loaded_member(&self, name: &str) -> Option<(&MemberSpec, &'static Schema)> {
        let (dialect, index, schema) = self.loaded()?.members.get(name)?;
        let members = if name.starts_with('!') { &dialect.types } else { &dialect.attributes };
        Some((&members[*index], schema))
    }
}

/// Makes a loaded type or attribute without checking its parameters.
fn unchecked_member(
    cx: &Context,
    name: &str,
    parameters: &[Attribute],
) -> Result<(Term, &'static Schema), Diagnostic> {
    let Some((_, schema)) = cx.loaded_member(name) else {
        return Err(Diagnostic::error(format!("`{name}` is not a loaded type or attribute")));
    };
    let expected = schema.parameters.len();
    if parameters.len() != expected {
        let message = format!("takes {expected} parameters, but has {}", parameters.len());
        return Err(schema.name_in_error(Diagnostic::error(message)));
    }
    let values: Vec<_> = parameters.iter().copied().map(Some).collect();
    Ok((schema.term(&values, cx), schema))
}

fn member(cx: &Context, name: &str, parameters: &[Attribute]) -> Result<Term, Diagnostic> {
    let (term, schema) = unchecked_member(cx, name, parameters)?;
    schema.check(term, cx).map(|()| term)
}

/// Makes and checks the loaded type with this full name. A parameter that is a type is a `TypeAttr`.
pub fn make_type(cx: &Context, name: &str, parameters: &[Attribute]) -> Result<Type, Diagnostic> {
    member(cx, &format!("!{name}"), parameters).map(crate::definition::parametric::Handle::of)
}

/// Makes and checks the loaded attribute with this full name.
pub fn make_attribute(cx: &Context, name: &str, parameters: &[Attribute]) -> Result<Attribute, Diagnostic> {
    member(cx, &format!("#{name}"), parameters).map(|term| term.to_attribute(cx))
}

/// The parameters of a dialect's type or attribute, loaded or compiled. `None` if it has none in this form, or lacks one.
pub fn parameters(cx: &Context, of: impl Into<Term>) -> Option<Vec<Attribute>> {
    schema_and_values(of.into(), cx)?.1.iter().copied().collect()
}
