//! The name and the visibility of an op that defines a symbol.

use super::traits::SymbolTable;
use crate::context::{StringAttr, ensure};
use crate::definition::Verified;
use crate::storage::{Ir, Op};

/// Who may refer to a symbol.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Visibility {
    /// Anyone, also from outside the IR.
    Public,
    /// Only ops in the same symbol table.
    Private,
    /// Any op in this IR.
    Nested,
}

impl Op {
    /// The name of the symbol that the op defines.
    pub fn symbol_name(self, ir: &Ir) -> Option<StringAttr> {
        self.attribute(ir, "sym_name")?.cast(ir)
    }

    /// Who may refer to the op's symbol.
    pub fn visibility(self, ir: &Ir) -> Visibility {
        declared_visibility(self, ir).unwrap_or(Visibility::Public)
    }

    /// This op or the nearest one around it that is a symbol table.
    pub fn symbol_table(self, ir: &Ir) -> Option<Op> {
        std::iter::once(self).chain(self.ancestors(ir)).find(|op| op.has_trait::<SymbolTable>(ir))
    }
}

fn declared_visibility(op: Op, ir: &Ir) -> Option<Visibility> {
    let Some(visibility) = op.attribute(ir, "sym_visibility") else { return Some(Visibility::Public) };
    match visibility.cast::<StringAttr>(ir)?.as_bytes(ir) {
        b"public" => Some(Visibility::Public),
        b"private" => Some(Visibility::Private),
        b"nested" => Some(Visibility::Nested),
        _ => None,
    }
}

pub(super) fn verify_symbol(op: Op, ir: &Ir) -> Verified {
    if op.symbol_name(ir).is_none() {
        return Ok(());
    }
    ensure!(
        declared_visibility(op, ir).is_some(),
        "must have the visibility \"public\", \"private\" or \"nested\""
    );
    let may_hold_symbols = |parent: Op| parent.has_trait::<SymbolTable>(ir) || !parent.is_registered(ir);
    ensure!(
        op.parent(ir).is_none_or(may_hold_symbols),
        "defines a symbol, so it must stand in a symbol table"
    );
    Ok(())
}
