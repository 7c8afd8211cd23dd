//! Finding the op that a reference to a symbol leads to.

use foldhash::HashMap;

use crate::context::{Diagnostic, DiagnosticKind, StringAttr, SymbolRefAttr};
use crate::definition::Verified;
use crate::definition::traits::SymbolTable;
use crate::storage::{Ir, Op};
use crate::support::brief_debug;

/// Finds symbols by name. Each table is indexed at the first lookup in it; tell [`Symbols::insert`] of a
/// symbol that is added later.
#[derive(Default)]
pub struct Symbols {
    tables: HashMap<Op, Table>,
}

brief_debug!(Symbols);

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
                let error = Diagnostic::error(format!("the symbol @{} is defined twice", name.as_str(ir)))
                    .with_kind(DiagnosticKind::InvalidIr);
                return Err(error.at(op.location(ir)).note(first.location(ir), "the first definition"));
            }
        }
        Ok(())
    }
}
