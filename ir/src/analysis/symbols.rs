//! Symbols, and the lookup of references to them.

use foldhash::HashMap;

use crate::traits::SymbolTable;
use crate::*;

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

pub(crate) fn verify_symbol(op: Op, ir: &Ir) -> Verified {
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

/// Finds symbols by name. Each table is indexed at the first lookup in it; tell [`Symbols::insert`] of a
/// symbol that is added later.
#[derive(Default)]
pub struct Symbols {
    tables: HashMap<Op, Table>,
}

#[derive(Default)]
struct Table {
    symbols: HashMap<StringAttr, Op>,
    next_suffix: usize,
}

fn members(table: Op, ir: &Ir) -> impl Iterator<Item = (StringAttr, Op)> {
    table
        .regions(ir)
        .iter()
        .flat_map(|region| region.ops(ir))
        .filter_map(|op| Some((op.symbol_name(ir)?, op)))
}

impl Symbols {
    /// An index that has looked at no table yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn table(&mut self, ir: &Ir, table: Op) -> &mut Table {
        self.tables
            .entry(table)
            .or_insert_with(|| Table { symbols: members(table, ir).collect(), next_suffix: 0 })
    }

    /// The symbol called `name` in the symbol table nearest to `from`.
    pub fn lookup(&mut self, ir: &Ir, from: Op, name: StringAttr) -> Option<Op> {
        self.table(ir, from.symbol_table(ir)?).symbols.get(&name).copied().filter(|op| op.is_alive(ir))
    }

    /// The symbol that a reference such as `@outer::@inner` leads to, from the table nearest to `from`.
    pub fn resolve(&mut self, ir: &Ir, from: Op, reference: SymbolRefAttr) -> Option<Op> {
        let root = self.lookup(ir, from, reference.root(ir))?;
        reference.nested(ir).iter().try_fold(root, |table, &name| {
            if table.has_trait::<SymbolTable>(ir) { self.lookup(ir, table, name) } else { None }
        })
    }

    /// `wanted` if no symbol of the table nearest to `from` has that name, and else `wanted` with a number.
    pub fn unused_name(&mut self, ir: &Ir, from: Op, wanted: &str) -> StringAttr {
        let mut name = StringAttr::new(ir, wanted);
        if let Some(table) = from.symbol_table(ir).map(|table| self.table(ir, table)) {
            while table.symbols.contains_key(&name) {
                name = StringAttr::new(ir, &format!("{wanted}_{}", table.next_suffix));
                table.next_suffix += 1;
            }
        }
        name
    }

    /// Notes a symbol that was just put in a table.
    pub fn insert(&mut self, ir: &Ir, symbol: Op) {
        if let Some((name, table)) = symbol.symbol_name(ir).zip(symbol.parent(ir)) {
            self.table(ir, table).symbols.insert(name, symbol);
        }
    }

    /// Indexes a table, and refuses a name that it defines twice.
    pub(crate) fn verify_table(&mut self, ir: &Ir, table: Op) -> Verified {
        let symbols = &mut self.tables.entry(table).insert_entry(Table::default()).into_mut().symbols;
        for (name, op) in members(table, ir) {
            if let Some(first) = symbols.insert(name, op) {
                let error = Diagnostic::error(format!("the symbol @{} is defined twice", name.as_str(ir)));
                return Err(error.at(op.location(ir)).note(first.location(ir), "the first definition"));
            }
        }
        Ok(())
    }
}
