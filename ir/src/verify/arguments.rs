//! Checks a region's first block against the `Arg` fields that name its arguments.

use super::fields::check;
use crate::definition::arguments::FieldSlot;
use crate::definition::constraints::{Bindings, Term};
use crate::definition::{ArgumentField, ArgumentSlot, RegionField};
use crate::storage::{Ir, Op, Region};
use crate::text::display_types;

/// Checks the region field at `index`, unless its region has no block.
pub(super) fn check_named_arguments(
    op: Op,
    ir: &Ir,
    index: usize,
    bindings: &mut Bindings<'_>,
) -> Result<(), String> {
    let region_field = &op.definition(ir).regions[index];
    let region = crate::definition::access::single_region(op, ir, index);
    if region.is_empty(ir) {
        return Ok(());
    }
    check_total(op, ir, region_field, region)?;
    for (position, field) in region_field.named_arguments.iter().enumerate() {
        let types = FieldSlot::Argument(ArgumentSlot { region: index, index: position }).types(op, ir);
        if let Some(tie) = field.tie.filter(|tie| tie.shares_types)
            && let model = tie.slot.types(op, ir)
            && model != types
        {
            return Err(format!(
                "needs region `{}` to take {}, the types of `{}`, as `{}`, but it takes {}",
                region_field.name,
                display_types(ir, &model),
                tie.name,
                field.name,
                display_types(ir, &types)
            ));
        }
        for ty in types {
            check("region argument", &field.name, &field.rule, Term::Type(ty), bindings)?;
        }
    }
    Ok(())
}

/// The total comes first, since it says little which field an argument falls to while that is wrong.
fn check_total(op: Op, ir: &Ir, field: &RegionField, region: Region) -> Result<(), String> {
    let mut needed = 0;
    let mut allows_more = false;
    for argument in field.named_arguments {
        match argument.needed_count(op, ir) {
            Some(count) => needed += count,
            None => allows_more = true,
        }
    }
    let taken = region.argument_types(ir);
    if taken.len() == needed || (allows_more && taken.len() > needed) {
        return Ok(());
    }
    let parts: Vec<String> = field.named_arguments.iter().map(describe).collect();
    Err(format!(
        "needs region `{}` to take {}{needed} argument{} ({}), but it takes {}",
        field.name,
        if allows_more { "at least " } else { "" },
        if needed == 1 { "" } else { "s" },
        parts.join(", then "),
        display_types(ir, &taken)
    ))
}

fn describe(field: &ArgumentField) -> String {
    match field.tie {
        Some(tie) => format!("one for each of `{}`", tie.name),
        None => format!("`{}`", field.name),
    }
}
