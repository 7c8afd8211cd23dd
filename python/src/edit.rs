//! Changing and erasing what exists.

use irdl_ir::{Attribute, Block, Handle, Ir, Op, Rewriter, Type, Use, Value};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use crate::relocate::{Place, defined_values};
use crate::store::{Object, Store, require};

/// An op outside `op` that uses a value or a block of it.
pub fn outer_user(ir: &Ir, op: Op) -> Option<Op> {
    op.walk::<Op>(ir).find_map(|inner| {
        let blocks = inner.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let users = defined_values(ir, inner).flat_map(|value| value.users(ir));
        let branches = blocks.flat_map(|block| block.incoming(ir).map(|(branch, _)| branch));
        users.chain(branches).find(|&user| !op.contains(ir, user))
    })
}

fn drop_operands(ir: &mut Ir, op: Op) {
    let ops: Vec<Op> = op.walk(ir).collect();
    let mut rewriter = Rewriter::new(ir);
    ops.into_iter().for_each(|inner| rewriter.set_operands(inner, &[]));
}

#[pymethods]
impl Store {
    fn erase(&mut self, op: &Object<'_>) -> PyResult<()> {
        let op: Op = self.get(op)?;
        if let Some(user) = outer_user(&self.ir, op) {
            let name = op.name(&self.ir);
            let user = user.name(&self.ir);
            return Err(PyValueError::new_err(format!(
                "cannot erase '{name}': it is still used by '{user}'"
            )));
        }
        self.evacuate(op)?;
        // In a graph region, an op may use its own result.
        drop_operands(&mut self.ir, op);
        Rewriter::new(&mut self.ir).erase_op(op);
        Ok(())
    }

    /// Frees those of the ops that are still detached. Python can reach neither them nor their users.
    fn release(&mut self, ops: Vec<Object<'_>>) {
        let detached = |store: &Self, op: &Object<'_>| {
            store.get::<Op>(op).ok().filter(|op| op.block(&store.ir).is_none())
        };
        for op in &ops {
            if let Some(op) = detached(self, op) {
                drop_operands(&mut self.ir, op);
            }
        }
        // The first round erases the branches that keep a block of another op alive.
        for op in ops.iter().rev().chain(&ops) {
            if let Some(op) = detached(self, op)
                && outer_user(&self.ir, op).is_none()
                && self.evacuate(op).is_ok()
            {
                Rewriter::new(&mut self.ir).erase_op(op);
            }
        }
    }

    fn set_operand(&mut self, op: &Object<'_>, index: usize, value: &Object<'_>) -> PyResult<()> {
        if index >= self.get::<Op>(op)?.operand_count(&self.ir) {
            return Err(PyIndexError::new_err("operand index out of range"));
        }
        self.unite(Place::Value(self.get(value)?), Place::Op(self.get(op)?))?;
        let op = self.get(op)?;
        let value = self.get(value)?;
        Rewriter::new(&mut self.ir).set_operand(Use::new(op, index), value);
        Ok(())
    }

    fn set_successor(&mut self, op: &Object<'_>, index: usize, block: &Object<'_>) -> PyResult<()> {
        let op = self.get::<Op>(op)?;
        let block = self.get::<Block>(block)?;
        if index >= op.successors(&self.ir).len() {
            return Err(PyIndexError::new_err("successor index out of range"));
        }
        require(op.shares_storage(block), crate::relocate::CROSSES_ISOLATION)?;
        Rewriter::new(&mut self.ir).set_successor(op, index, block);
        Ok(())
    }

    fn replace_uses(&mut self, old: &Object<'_>, new: &Object<'_>, spared: Vec<Object<'_>>) -> PyResult<()> {
        self.unite(Place::Value(self.get(new)?), Place::Value(self.get(old)?))?;
        let old = self.get(old)?;
        let new = self.get(new)?;
        let spared = self.get_all::<Op>(&spared)?;
        Rewriter::new(&mut self.ir).replace_uses_if(old, new, |_, operand| !spared.contains(&operand.op()));
        Ok(())
    }

    fn set_type(&mut self, value: &Object<'_>, ty: &Object<'_>) -> PyResult<()> {
        let value = self.get::<Value>(value)?;
        let ty = self.get::<Type>(ty)?;
        Rewriter::new(&mut self.ir).set_type(value, ty);
        Ok(())
    }

    fn set_attribute(&mut self, op: &Object<'_>, name: &str, value: &Object<'_>) -> PyResult<()> {
        require(!name.is_empty(), "an attribute needs a name")?;
        let op = self.get::<Op>(op)?;
        let value = self.get::<Attribute>(value)?;
        Rewriter::new(&mut self.ir).set_attribute(op, name, value);
        Ok(())
    }

    fn remove_attribute(&mut self, op: &Object<'_>, name: &str) -> PyResult<()> {
        let op: Op = self.get(op)?;
        Rewriter::new(&mut self.ir).remove_attribute(op, name);
        Ok(())
    }

    fn erase_argument(&mut self, argument: &Object<'_>) -> PyResult<()> {
        let argument: Value = self.get(argument)?;
        require(!argument.is_used(&self.ir), "cannot erase the argument: it is still used")?;
        let irdl_ir::Definition::Argument(block, index) = argument.definition(&self.ir) else {
            return Err(PyValueError::new_err("the value is not a block's argument"));
        };
        Rewriter::new(&mut self.ir).erase_arguments(block, |position| position == index);
        Ok(())
    }
}
