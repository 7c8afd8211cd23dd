//! Verifying an op whose surroundings may be anything that a script has built.
//!
//! Verifiers and printers trust the accessors of the ops around theirs, of those that define its operands, and of the
//! symbols that it names. So the fields of those are checked first.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use irdl_ir::traits::SymbolTable;
use irdl_ir::{AnySymbolUser, Ir, Op, Verified};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::store::{Object, Store, root};
use crate::tracked::Derived;

/// Checks the fields of all ops that can be reached from `op`.
fn verify_surroundings(ir: &Ir, op: Op) -> Verified {
    let mut pending = vec![root(ir, op)];
    let mut seen: HashSet<Op> = pending.iter().copied().collect();
    while let Some(top) = pending.pop() {
        for inner in top.walk::<Op>(ir) {
            inner.verify_fields(ir)?;
            let definers = inner.operands(ir).filter_map(|value| value.owner(ir));
            pending.extend(definers.map(|definer| root(ir, definer)).filter(|&other| seen.insert(other)));
        }
    }
    Ok(())
}

/// Checks the fields of the ops next to `op`, at a cost that does not grow with its module. A symbol table is checked
/// once for all ops that use it.
fn verify_neighbours(ir: &Ir, op: Op, derived: &mut Derived) -> Verified {
    let mut uses_symbols = false;
    for inner in op.walk::<Op>(ir) {
        inner.verify_fields(ir)?;
        uses_symbols |= inner.is::<AnySymbolUser>(ir);
        for definer in inner.operands(ir).filter_map(|value| value.defining_op(ir)) {
            if definer.block(ir) != inner.block(ir) || inner == op {
                definer.verify_fields(ir)?;
            }
        }
    }
    for outer in op.ancestors(ir) {
        outer.verify_fields(ir)?;
        if uses_symbols && outer.has_trait::<SymbolTable>(ir) {
            derived.tables.check(ir, outer)?;
        }
    }
    Ok(())
}

pub fn verify_with(ir: &Ir, op: Op, derived: &mut Derived) -> Verified {
    verify_neighbours(ir, op, derived)?;
    // A few verifiers follow longer chains of ops. If one of those is broken, only a full search finds it.
    catch_unwind(AssertUnwindSafe(|| op.verify_among(ir, &mut derived.tables.symbols))).unwrap_or_else(
        |panic| {
            verify_surroundings(ir, op)?;
            resume_unwind(panic)
        },
    )
}

pub fn verify(ir: &Ir, op: Op) -> Verified {
    verify_with(ir, op, &mut Derived::default())
}

impl Store {
    /// A hook that ran the verifier would be called again, without end.
    pub fn check_not_in_hook(&self) -> PyResult<()> {
        if self.ir.is_in_hook() {
            return Err(PyRuntimeError::new_err("a verifier or a fold cannot run the verifier"));
        }
        Ok(())
    }
}

#[pymethods]
impl Store {
    fn verify(&self, op: &Object<'_>) -> PyResult<()> {
        let op = self.get(op)?;
        self.check_not_in_hook()?;
        let outcome = self.ir.with_derived(|derived| verify_with(&self.ir, op, derived));
        outcome.map_err(|error| self.error(&error))
    }
}
