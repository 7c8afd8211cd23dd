//! Printing ops and naming values.
//!
//! An op's text depends on its function: on whether that is valid, and on the values before it. Both are worked out
//! once and kept until the next change, so a loop that prints each op of a function is linear.

use irdl_ir::traits::IsolatedFromAbove;
use irdl_ir::{Block, Ir, Op, PrintOptions, Value, ValueNames, Visit, limits};
use pyo3::prelude::*;

use crate::store::{Object, Store, require, root};
use crate::tracked::Derived;
use crate::verify::verify_with;

/// The keywords of `get_asm`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Flags {
    generic: bool,
    debug_info: bool,
    pretty_debug_info: bool,
    local_scope: bool,
    names_from_locations: bool,
    elements_limit: Option<u64>,
    resources_limit: Option<u64>,
}

/// The printer recurses into regions.
fn is_printable(ir: &Ir, op: Op) -> bool {
    let mut depth = 0;
    op.visits(ir).all(|visit| {
        depth = if matches!(visit, Visit::Enter(_)) { depth + 1 } else { depth - 1 };
        depth <= limits::NESTING + 2
    })
}

impl Store {
    /// The names around `op`. Sets the generic form unless all that is named together with `op` is valid.
    fn names<'a>(&self, op: Op, options: &mut PrintOptions, derived: &'a mut Derived) -> &'a ValueNames {
        let ir: &Ir = &self.ir;
        let is_isolated = |op: &Op| op.has_trait::<IsolatedFromAbove>(ir);
        let scope =
            std::iter::once(op).chain(op.ancestors(ir)).find(is_isolated).unwrap_or_else(|| root(ir, op));
        // Verifying from inside a verifier would never end.
        options.generic |= self.ir.is_in_hook();
        if !options.generic && !derived.is_valid.contains_key(&scope) {
            let is_valid = verify_with(ir, scope, derived).is_ok();
            derived.is_valid.insert(scope, is_valid);
        }
        options.generic = options.generic || !derived.is_valid[&scope];
        let key = (scope, options.generic, options.names_from_locations);
        derived.names.entry(key).or_insert_with(|| ValueNames::with_options(ir, scope, *options))
    }
}

#[pymethods]
impl Store {
    fn op_text(&self, op: &Object<'_>, flags: Flags) -> PyResult<String> {
        let op: Op = self.get(op)?;
        require(is_printable(&self.ir, op), "the operation is nested too deeply to be printed")?;
        let mut options = PrintOptions::default();
        options.generic = flags.generic;
        options.debug_info = flags.debug_info;
        options.pretty_debug_info = flags.pretty_debug_info;
        options.local_scope = flags.local_scope;
        options.names_from_locations = flags.names_from_locations;
        options.elide_elements_above = flags.elements_limit;
        options.elide_resources_above = flags.resources_limit;
        let mut text = Vec::new();
        self.ir.with_derived(|derived| {
            let names = self.names(op, &mut options, derived);
            op.write_text_named(&self.ir, names, options, &mut text)
        })?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// The name under which a value is printed.
    fn value_name(&self, value: &Object<'_>, names_from_locations: bool) -> PyResult<Option<String>> {
        let value = self.get::<Value>(value)?;
        let mut options = PrintOptions::default();
        options.names_from_locations = names_from_locations;
        let name = |owner| self.ir.with_derived(|derived| self.names(owner, &mut options, derived).of(value));
        Ok(value.owner(&self.ir).map(name))
    }

    /// The number in a block's label.
    fn block_number(&self, block: &Object<'_>) -> PyResult<Option<usize>> {
        let block = self.get::<Block>(block)?;
        Ok(block.region(&self.ir).and_then(|region| region.blocks(&self.ir).position(|other| other == block)))
    }
}
