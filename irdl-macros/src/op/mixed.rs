//! Lowers a `Vec<Mixed>` to its two halves: a list of operands, and a property with a gap for each of those.
//!
//! ```text
//! position: Vec<Mixed>    becomes    dynamic_position: Vec<Operand<Index>>, static_position: Prop<DenseArray<i64>>
//! ```
//!
//! The halves are ordinary fields, so the generic form, the builder and Python see only them. The list itself stays among
//! the fields for its accessors, its syntax and its check.

use proc_macro2::Ident;
use syn::parse_quote;

use super::model::{Count, Field, FieldOptions, OpModel, Role};
use crate::errors::Errors;
use crate::support::Core;

impl Field {
    /// The names of a mixed list's operands and of its property.
    fn half_names(&self) -> [Ident; 2] {
        [(&self.options.values, "dynamic"), (&self.options.numbers, "static")].map(|(given, prefix)| {
            let mut name = match given {
                Some(given) => given.clone(),
                None => Ident::new(&format!("{prefix}_{}", self.name()), self.ident.span()),
            };
            name.set_span(self.ident.span());
            name
        })
    }
}

impl OpModel {
    /// The positions among the fields of a mixed list's operands and of its property.
    pub fn halves(&self, list: &Field) -> [usize; 2] {
        list.half_names()
            .map(|name| self.fields.iter().position(|field| field.ident == name).unwrap_or_default())
    }

    /// Whether the field is one that a mixed list stands for.
    pub fn is_half(&self, field: &Field) -> bool {
        self.fields_of(Role::Mixed).any(|list| list.half_names().contains(&field.ident))
    }
}

/// The fields with the halves of each mixed list. Of lists that stand together, all operands come first and then all
/// properties, which is MLIR's order.
pub fn with_halves(declared: Vec<Field>, errors: &mut Errors) -> Vec<Field> {
    let mut taken: Vec<Ident> = declared.iter().map(|field| field.ident.clone()).collect();
    let mut fields = Vec::new();
    let mut properties = Vec::new();
    for mut field in declared {
        if field.role != Role::Mixed {
            fields.append(&mut properties);
            fields.push(field);
            continue;
        }
        for half in halves_of(&mut field) {
            if taken.contains(&half.ident) {
                let remedy = "choose other names with `#[irdl(values = ..., numbers = ...)]`";
                errors.on(
                    &field.ident,
                    format!("this list is stored in a field `{}`, which is taken: {remedy}", half.name()),
                );
                continue;
            }
            taken.push(half.ident.clone());
            if half.role == Role::Operand {
                fields.push(half);
            } else {
                properties.push(half);
            }
        }
        fields.push(field);
    }
    fields.append(&mut properties);
    fields
}

fn halves_of(list: &mut Field) -> [Field; 2] {
    let [values, numbers] = list.half_names();
    let half = |ident, role, count, declaration: &str, documentation| Field {
        ident,
        documentation,
        declaration: declaration.into(),
        role,
        count,
        is_range: false,
        constraint: None,
        region_constraints: Vec::new(),
        options: FieldOptions::default(),
        index: 0,
    };
    let summary = format!("The entries of `{numbers}` that are not static.");
    let operands = half(values, Role::Operand, Count::Variadic, "Vec<Operand<Index>>", summary);
    let mut property =
        half(numbers, Role::Property, Count::One, "Prop<DenseArray<i64>>", list.documentation.clone());
    property.options.name = list.options.name.take();
    property.options.aliases = std::mem::take(&mut list.options.aliases);
    property.options.implied = list.options.implied.clone();
    [operands, property]
}

/// Gives the halves their constraints, by full paths, since the op's module need not import them.
pub fn constrain_halves(op: &mut OpModel) {
    let halves: Vec<[usize; 2]> = op.fields_of(Role::Mixed).map(|list| op.halves(list)).collect();
    let core: Core = op.core.clone();
    for [values, numbers] in halves {
        op.fields[values].constraint.get_or_insert(parse_quote!(#core::constraints::Index));
        op.fields[numbers].constraint.get_or_insert(parse_quote!(#core::constraints::DenseArray<i64>));
    }
}
