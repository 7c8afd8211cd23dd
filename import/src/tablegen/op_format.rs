//! Whether an op can keep its format.

use std::collections::BTreeSet;

use super::format::{self, Role};
use super::ops::OpField;
use crate::rust::Item;

/// MLIR may write a type or an attribute of another dialect without its name, as `<3>` for `!llvm.ptr<3>`.
pub fn note_short_forms(item: &mut Item, fields: &[OpField]) {
    let format = item.format.iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" ");
    for field in fields.iter().filter(|field| field.has_foreign_short_form) {
        let name = &field.slot.rust_name;
        let element = if field.slot.role.is_value() { format!("type(${name})") } else { format!("${name}") };
        if format.split(' ').any(|piece| piece.trim_matches(['(', '^', '?']).starts_with(&element)) {
            item.note(format!("the short spelling of `{name}`, without the name of its dialect"));
        }
    }
}

/// The elements of the format, if the macro will accept them. It does not if a type is neither spelled nor inferred.
pub fn op_format(written: &str, fields: &[OpField], item: &Item) -> Result<Vec<String>, String> {
    let slots: Vec<_> = fields.iter().map(|field| field.slot.clone()).collect();
    let format = format::translate(written, &slots, true)?;
    let mut bound = BTreeSet::new();
    for (index, field) in fields.iter().enumerate() {
        if field.is_certain() && (field.slot.role == Role::Property || format.typed.contains(&index)) {
            item.variables.bind(&field.constraint, &mut bound);
        }
    }
    for (index, field) in fields.iter().enumerate() {
        let has_known_count = field.slot.role == Role::Operand || field.is_certain();
        let is_inferred = has_known_count && item.variables.infers(&field.constraint, &bound);
        if field.slot.role.is_value() && !format.typed.contains(&index) && !is_inferred {
            return Err(format!("where C++ gives the type of `{}`", field.slot.rust_name));
        }
    }
    Ok(format.elements)
}
