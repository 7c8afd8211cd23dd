//! Reads each field's role, multiplicity and constraint from its written type.

use darling::FromAttributes;
use syn::Fields;

use super::model::{Count, Field, FieldOptions, Role};
use crate::errors::Errors;
use crate::support::{documentation, spelling, suggestion};
use crate::written::{split, unwrap};

const KINDS: [(&str, Role); 10] = [
    ("Operand", Role::Operand),
    ("Operands", Role::Operand),
    ("Res", Role::Result),
    ("Results", Role::Result),
    ("Prop", Role::Property),
    ("Flag", Role::Flag),
    ("Region", Role::Region),
    ("Successor", Role::Successor),
    ("Arg", Role::Argument),
    ("Mixed", Role::Mixed),
];

/// The fields that can be read, and whether those are all.
pub fn read_fields(written: &Fields, errors: &mut Errors) -> (Vec<Field>, bool) {
    if let Fields::Unnamed(unnamed) = written {
        errors.on(unnamed, "an op's fields have names: write `{ lhs: Operand<T>, ... }`");
        return (Vec::new(), false);
    }
    let mut fields: Vec<Field> = Vec::new();
    for written in written {
        let options = errors.take(FieldOptions::from_attributes(&written.attrs)).unwrap_or_default();
        let Some(field) = errors.take(read_field(written, options)) else { continue };
        if fields.iter().any(|earlier| earlier.ident == field.ident) {
            errors.on(&field.ident, format!("there are two fields called `{}`: rename one", field.name()));
            continue;
        }
        if matches!(&*field.name(), "builder" | "build" | "build_as") {
            let remedy =
                format!("rename the field, and keep the text with `#[irdl(name = \"{}\")]`", field.name());
            errors.on(&field.ident, format!("the builder needs this name: {remedy}"));
            continue;
        }
        fields.push(field);
    }
    let are_all_read = fields.len() == written.len();
    let mut fields = super::mixed::with_halves(fields, errors);
    for position in 0..fields.len() {
        let role = fields[position].role;
        fields[position].index = fields[..position].iter().filter(|earlier| earlier.role == role).count();
    }
    (fields, are_all_read)
}

fn read_field(written: &syn::Field, options: FieldOptions) -> syn::Result<Field> {
    let refuse = |message: &str| Err(syn::Error::new_spanned(&written.ty, message));
    let (count, inner) = match (unwrap(&written.ty, "Option"), unwrap(&written.ty, "Vec")) {
        (Some(inner), _) => (Count::Optional, inner),
        (_, Some(inner)) => {
            unwrap(inner, "Vec").map_or((Count::Variadic, inner), |inner| (Count::Nested, inner))
        }
        _ => (Count::One, &written.ty),
    };
    let (kind, arguments) =
        split(inner).map(|(kind, arguments)| (kind.to_string(), arguments)).unwrap_or_default();
    let Some(&(_, role)) = KINDS.iter().find(|known| known.0 == kind) else {
        if kind == "Vec" || kind == "Option" {
            return refuse(
                "a field is one item, an `Option` or a `Vec`, and only operands nest, as `Vec<Vec<Operand<C>>>`",
            );
        }
        if kind == "Fields" {
            return refuse("shared fields are there once, by their name: write `Fields<Name>`");
        }
        let similar = if kind == "Result" {
            Some("; did you mean `Res`?".into())
        } else {
            suggestion(&kind, "", KINDS.map(|known| known.0))
        };
        let message = "a field is an `Operand<C>`, `Res<C>`, `Prop<C>`, `Flag`, `Region` or `Successor`";
        return Err(syn::Error::new_spanned(inner, format!("{message}{}", similar.unwrap_or_default())));
    };
    let is_range = matches!(&*kind, "Operands" | "Results");
    match (role, count, arguments.len()) {
        (_, Count::Optional | Count::Variadic | Count::Nested, _) if is_range => {
            return refuse(&format!("`{kind}<R>` is a whole list already: remove what is around it"));
        }
        (Role::Flag, Count::Optional | Count::Variadic | Count::Nested, _) => {
            return refuse("a flag is optional already: write `Flag`");
        }
        (Role::Property, Count::Variadic | Count::Nested, _) => {
            return refuse("a property is one attribute: write `Prop<Vec<C>>` for a list");
        }
        (Role::Mixed, Count::One | Count::Optional | Count::Nested, _) | (Role::Mixed, _, 1..) => {
            return refuse("numbers and operands are mixed in one list: write `Vec<Mixed>`");
        }
        (Role::Argument, Count::Optional | Count::Nested, _) => {
            return refuse(
                "a region's argument is always there: write `Arg<C>`, or `Vec<Arg<C>>` for any number",
            );
        }
        (Role::Result | Role::Region | Role::Successor, Count::Nested, _) => {
            return refuse("only operands can be a list of lists: write one `Vec`");
        }
        (Role::Flag | Role::Successor, _, 1..) => {
            return refuse(&format!("`{kind}` takes no constraint: remove it"));
        }
        (Role::Operand | Role::Result | Role::Property | Role::Argument, _, 0 | 2..) => {
            let widest = if is_range {
                "TypeRange"
            } else if role == Role::Property {
                "AnyAttr"
            } else {
                "AnyType"
            };
            return refuse(&format!(
                "`{kind}` takes one constraint, as in `{kind}<{widest}>`; `And<A, B>` joins two"
            ));
        }
        _ => {}
    }
    let mut constraint = None;
    let mut region_constraints = Vec::new();
    for argument in arguments {
        match (role, unwrap(argument, "Arguments")) {
            (Role::Region, Some(range)) => constraint = Some(range.clone()),
            (Role::Region, None) => region_constraints.push(argument.clone()),
            _ => constraint = Some(argument.clone()),
        }
    }
    Ok(Field {
        ident: written
            .ident
            .clone()
            .ok_or_else(|| syn::Error::new_spanned(written, "a field needs a name"))?,
        documentation: documentation(&written.attrs),
        declaration: spelling(&written.ty),
        role,
        count: if is_range {
            Count::Variadic
        } else if role == Role::Flag {
            Count::Optional
        } else {
            count
        },
        is_range,
        constraint,
        region_constraints,
        options,
        index: 0,
    })
}
