//! Small steps and checks that several dialects share.

use std::fmt::Display;

use irdl_ir::prelude::*;

/// The type of each value.
pub fn types_of(ir: &Ir, values: &[Value]) -> List<Type> {
    values.iter().map(|value| value.ty(ir)).collect()
}

/// The items at the positions that are not removed.
pub fn retained<T>(items: impl IntoIterator<Item = T>, is_removed: &[bool]) -> List<T> {
    items.into_iter().zip(is_removed).filter(|(_, is_removed)| !**is_removed).map(|(item, _)| item).collect()
}

/// Checks that the symbol `name` is `used` as the type that it is `declared` with. `note` points at it.
pub fn verify_symbol_type(
    ir: &Ir,
    name: impl Display,
    [used, declared]: [Type; 2],
    symbol: Op,
    note: &str,
) -> Verified {
    if used == declared {
        return Ok(());
    }
    let message = format!("uses {name} as {}, but it is {}", used.display(ir), declared.display(ir));
    Err(Diagnostic::error(message).note(symbol.location(ir), note))
}
