//! Finding a symbol in constant time, however the table is changed between two look-ups.

use std::collections::{HashMap, HashSet};

use irdl_ir::traits::SymbolTable;
use irdl_ir::{Change, Ir, Op, StringAttr, Symbols, Verified};
use pyo3::prelude::*;

use crate::store::{Id, Object, Store};

/// For each table that has been asked, the ops that have had each name in it. An op is added when it is created, moved
/// or modified. It is dropped when a look-up finds that it has gone or has another name.
#[derive(Default)]
pub struct SymbolIndex(HashMap<Op, HashMap<StringAttr, Vec<Op>>>);

impl SymbolIndex {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn update(&mut self, ir: &Ir, changes: &[Change]) {
        for &change in changes {
            if let Change::Created(op) | Change::Modified(op) = change
                && op.is_alive(ir)
                && let Some(members) = op.parent(ir).and_then(|table| self.0.get_mut(&table))
                && let Some(name) = op.symbol_name(ir)
            {
                let namesakes = members.entry(name).or_default();
                if !namesakes.contains(&op) {
                    namesakes.push(op);
                }
            }
        }
    }

    fn find(&mut self, ir: &Ir, table: Op, name: StringAttr) -> Vec<Op> {
        let members = self.0.entry(table).or_insert_with(|| {
            let mut members = HashMap::<_, Vec<_>>::new();
            for op in table.regions(ir).iter().flat_map(|region| region.ops(ir)) {
                if let Some(name) = op.symbol_name(ir) {
                    members.entry(name).or_default().push(op);
                }
            }
            members
        });
        let Some(namesakes) = members.get_mut(&name) else { return Vec::new() };
        namesakes
            .retain(|op| op.is_alive(ir) && op.parent(ir) == Some(table) && op.symbol_name(ir) == Some(name));
        namesakes.clone()
    }
}

/// The tables in which the verifier looks up symbols. They are kept while symbols are added and modified, so that a loop
/// which changes and verifies one op at a time does not go over the module each time.
#[derive(Default)]
pub struct CheckedTables {
    pub symbols: Symbols,
    tables: HashSet<Op>,
    /// The table and the name of each symbol, as `symbols` has them.
    places: HashMap<Op, (Op, StringAttr)>,
}

impl CheckedTables {
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// Checks the fields of the table's symbols, and of those in the tables inside it, unless that has been done.
    pub fn check(&mut self, ir: &Ir, outermost: Op) -> Verified {
        if self.tables.contains(&outermost) {
            return Ok(());
        }
        let mut tables = vec![outermost];
        let mut next = 0;
        while let Some(&table) = tables.get(next) {
            next += 1;
            for member in table.regions(ir).iter().flat_map(|region| region.ops(ir)) {
                let Some(name) = member.symbol_name(ir) else { continue };
                member.verify_fields(ir)?;
                self.places.insert(member, (table, name));
                if member.has_trait::<SymbolTable>(ir) {
                    tables.push(member);
                }
            }
        }
        self.tables.extend(tables);
        Ok(())
    }

    /// Forgets everything if a symbol has been renamed, moved or broken.
    pub fn update(&mut self, ir: &Ir, changes: &[Change]) {
        for &change in changes {
            let (Change::Created(op) | Change::Modified(op)) = change else { continue };
            if !op.is_alive(ir) {
                continue;
            }
            let place =
                op.parent(ir).zip(op.symbol_name(ir)).filter(|(table, _)| self.tables.contains(table));
            let known = self.places.get(&op).copied();
            if place.is_none() && known.is_none() {
                continue;
            }
            let is_new_table = known.is_none() && op.has_trait::<SymbolTable>(ir);
            if is_new_table
                || known.is_some_and(|known| Some(known) != place)
                || op.verify_fields(ir).is_err()
            {
                *self = Self::default();
                return;
            }
            self.places.extend(place.map(|place| (op, place)));
            self.symbols.insert(ir, op);
        }
    }
}

#[pymethods]
impl Store {
    fn is_symbol_table(&self, op: &Object<'_>) -> PyResult<bool> {
        Ok(self.get::<Op>(op)?.has_trait::<SymbolTable>(&self.ir))
    }

    /// The ops directly in `table` that have this name. A valid table has one at most.
    fn symbols(&self, table: &Object<'_>, name: &str) -> PyResult<Vec<Id>> {
        let table = self.get(table)?;
        let name = StringAttr::new(&self.ir, name);
        Ok(self.ids(self.ir.with_symbols(|index| index.find(&self.ir, table, name))))
    }
}
