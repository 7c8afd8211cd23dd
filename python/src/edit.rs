//! Changing and erasing what exists.

use irdl_ir::{Attribute, Block, Definition, Handle, Ir, List, Op, Rewriter, Type, Use, Value};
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

fn drop_operands(rewriter: &mut Rewriter<'_>, op: Op) {
    let ops: Vec<Op> = op.walk(rewriter).collect();
    ops.into_iter().for_each(|inner| rewriter.set_operands(inner, &[]));
}

impl Store {
    fn erase_unused(&mut self, op: Op) -> PyResult<()> {
        if let Some(user) = outer_user(&self.ir, op) {
            let name = op.name(&self.ir);
            let user = user.name(&self.ir);
            return Err(PyValueError::new_err(format!(
                "cannot erase '{name}': it is still used by '{user}'"
            )));
        }
        self.evacuate(op)?;
        self.ir.edit(|rewriter| {
            // In a graph region, an op may use its own result.
            drop_operands(rewriter, op);
            rewriter.erase_op(op);
        });
        Ok(())
    }

    fn replace(&mut self, op: Op, values: &[Value]) -> PyResult<()> {
        let ir: &Ir = &self.ir;
        let count = op.result_count(ir);
        if values.len() != count {
            let message = format!("'{}' has {count} results, but got {} values", op.name(ir), values.len());
            return Err(PyValueError::new_err(message));
        }
        let is_own = |value: &Value| value.owner(ir).is_some_and(|owner| op.contains(ir, owner));
        require(!values.iter().any(is_own), "an operation cannot be replaced with a value of its own")?;
        require(values.iter().all(|value| value.shares_storage(op)), crate::relocate::CROSSES_ISOLATION)?;
        // Nothing but its results can keep an op without regions alive.
        if op.regions(ir).is_empty() {
            self.ir.edit(|rewriter| rewriter.replace_op(op, values));
            return Ok(());
        }
        self.ir.edit(|rewriter| {
            for (index, &value) in values.iter().enumerate() {
                rewriter.replace_all_uses(op.result_at(rewriter, index), value);
            }
        });
        self.erase_unused(op)
    }

    /// The block of an argument, and its position there.
    fn argument(&self, argument: &Object<'_>) -> PyResult<(Block, usize)> {
        match self.get::<Value>(argument)?.definition(&self.ir) {
            Definition::Argument(block, index) => Ok((block, index)),
            Definition::Result(..) => Err(PyValueError::new_err("the value is not a block's argument")),
        }
    }
}

#[pymethods]
impl Store {
    fn erase(&mut self, op: &Object<'_>) -> PyResult<()> {
        self.erase_unused(self.get(op)?)
    }

    /// Gives the uses of each result to the value at its position, and erases the op.
    fn replace_op(&mut self, op: &Object<'_>, values: Vec<Object<'_>>) -> PyResult<()> {
        for value in &values {
            self.unite(Place::Value(self.get(value)?), Place::Op(self.get(op)?))?;
        }
        self.replace(self.get(op)?, &self.get_all(&values)?)
    }

    /// The same with the results of another op.
    fn replace_op_with(&mut self, op: &Object<'_>, other: &Object<'_>) -> PyResult<()> {
        self.unite(Place::Op(self.get(other)?), Place::Op(self.get(op)?))?;
        let values: List<Value> = self.get::<Op>(other)?.result_values(&self.ir).collect();
        self.replace(self.get(op)?, &values)
    }

    fn set_op_location(&mut self, op: &Object<'_>, location: &Object<'_>) -> PyResult<()> {
        let op: Op = self.get(op)?;
        let location = self.location(location)?;
        self.ir.edit(|rewriter| rewriter.set_op_location(op, location));
        Ok(())
    }

    fn set_argument_location(&mut self, argument: &Object<'_>, location: &Object<'_>) -> PyResult<()> {
        let (block, index) = self.argument(argument)?;
        let location = self.location(location)?;
        self.ir.edit(|rewriter| rewriter.set_argument_location(block, index, location));
        Ok(())
    }

    /// Frees those of the ops that are still detached. Python can reach neither them nor their users.
    fn release(&mut self, ops: Vec<Object<'_>>) {
        let detached = |store: &Self, op: &Object<'_>| {
            store.get::<Op>(op).ok().filter(|op| op.block(&store.ir).is_none())
        };
        for op in &ops {
            if let Some(op) = detached(self, op) {
                self.ir.edit(|rewriter| drop_operands(rewriter, op));
            }
        }
        // The first round erases the branches that keep a block of another op alive.
        for op in ops.iter().rev().chain(&ops) {
            if let Some(op) = detached(self, op)
                && outer_user(&self.ir, op).is_none()
                && self.evacuate(op).is_ok()
            {
                self.ir.edit(|rewriter| rewriter.erase_op(op));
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
        self.ir.edit(|rewriter| rewriter.set_operand(Use::new(op, index), value));
        Ok(())
    }

    fn set_successor(&mut self, op: &Object<'_>, index: usize, block: &Object<'_>) -> PyResult<()> {
        let op = self.get::<Op>(op)?;
        let block = self.get::<Block>(block)?;
        if index >= op.successors(&self.ir).len() {
            return Err(PyIndexError::new_err("successor index out of range"));
        }
        require(op.shares_storage(block), crate::relocate::CROSSES_ISOLATION)?;
        self.ir.edit(|rewriter| rewriter.set_successor(op, index, block));
        Ok(())
    }

    fn replace_uses(&mut self, old: &Object<'_>, new: &Object<'_>, spared: Vec<Object<'_>>) -> PyResult<()> {
        self.unite(Place::Value(self.get(new)?), Place::Value(self.get(old)?))?;
        let old = self.get(old)?;
        let new = self.get(new)?;
        let spared = self.get_all::<Op>(&spared)?;
        self.ir.edit(|rewriter| {
            rewriter.replace_uses_if(old, new, |_, operand| !spared.contains(&operand.op()))
        });
        Ok(())
    }

    fn set_type(&mut self, value: &Object<'_>, ty: &Object<'_>) -> PyResult<()> {
        let value = self.get::<Value>(value)?;
        let ty = self.get::<Type>(ty)?;
        self.ir.edit(|rewriter| rewriter.set_type(value, ty));
        Ok(())
    }

    fn set_attribute(&mut self, op: &Object<'_>, name: &str, value: &Object<'_>) -> PyResult<()> {
        require(!name.is_empty(), "an attribute needs a name")?;
        let op = self.get::<Op>(op)?;
        let value = self.get::<Attribute>(value)?;
        self.ir.edit(|rewriter| rewriter.set_attribute(op, name, value));
        Ok(())
    }

    fn remove_attribute(&mut self, op: &Object<'_>, name: &str) -> PyResult<()> {
        let op: Op = self.get(op)?;
        self.ir.edit(|rewriter| rewriter.remove_attribute(op, name));
        Ok(())
    }

    fn erase_argument(&mut self, argument: &Object<'_>) -> PyResult<()> {
        let (block, index) = self.argument(argument)?;
        require(
            !self.get::<Value>(argument)?.is_used(&self.ir),
            "cannot erase the argument: it is still used",
        )?;
        self.ir.edit(|rewriter| rewriter.erase_arguments(block, |position| position == index));
        Ok(())
    }
}
