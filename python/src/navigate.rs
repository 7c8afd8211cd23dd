//! Reading ops, values, blocks and regions.

use irdl_ir::{Attribute, Block, Definition, DictionaryAttr, Op, Region, Value};
use pyo3::prelude::*;

use crate::build::known_terminator;
use crate::store::{Id, Object, Store, require};

#[pymethods]
impl Store {
    fn op_name(&self, op: &Object<'_>) -> PyResult<String> {
        Ok(self.get::<Op>(op)?.name(&self.ir).to_owned())
    }

    fn op_location(&self, op: &Object<'_>) -> PyResult<Id> {
        Ok(self.id(Attribute::from(self.get::<Op>(op)?.location(&self.ir).to_attribute(&self.ir))))
    }

    fn op_block(&self, op: &Object<'_>) -> PyResult<Option<Id>> {
        Ok(self.get::<Op>(op)?.block(&self.ir).map(|block| self.id(block)))
    }

    fn next_op(&self, op: &Object<'_>) -> PyResult<Option<Id>> {
        Ok(self.get::<Op>(op)?.next_op(&self.ir).map(|next| self.id(next)))
    }

    fn is_alive(&self, op: &Object<'_>) -> PyResult<bool> {
        self.check_not_busy()?;
        Ok(self.get::<Op>(op).is_ok())
    }

    /// Whether both still exist, and the one is directly in the other.
    fn is_in(&self, op: &Object<'_>, block: &Object<'_>) -> PyResult<bool> {
        self.check_not_busy()?;
        let (Ok(op), Ok(block)) = (self.get::<Op>(op), self.get(block)) else { return Ok(false) };
        Ok(op.block(&self.ir) == Some(block))
    }

    /// There is none in a block that has been erased.
    fn first_op(&self, block: &Object<'_>) -> Option<Id> {
        self.get::<Block>(block).ok()?.first_op(&self.ir).map(|op| self.id(op))
    }

    fn is_before(&self, op: &Object<'_>, other: &Object<'_>) -> PyResult<bool> {
        let op: Op = self.get(op)?;
        let other: Op = self.get(other)?;
        let block = op.block(&self.ir);
        require(block.is_some() && block == other.block(&self.ir), "the operations are not in one block")?;
        Ok(op.is_before(&self.ir, other))
    }

    /// One operand and whether it is a result, if the op has `count` operands.
    fn operand(&self, op: &Object<'_>, index: usize, count: usize) -> PyResult<Option<(Id, bool)>> {
        let op: Op = self.get(op)?;
        if op.operand_count(&self.ir) != count || index >= count {
            return Ok(None);
        }
        let value = op.operand(&self.ir, index);
        Ok(Some((self.id(value), value.defining_op(&self.ir).is_some())))
    }

    /// The block of each branch to this one.
    fn predecessors(&self, block: &Object<'_>) -> PyResult<Vec<Id>> {
        let branches = self.get::<Block>(block)?.incoming(&self.ir);
        Ok(self.ids(branches.filter_map(|(branch, _)| branch.block(&self.ir))))
    }

    fn operands(&self, op: &Object<'_>) -> PyResult<Vec<Id>> {
        Ok(self.ids(self.get::<Op>(op)?.operands(&self.ir)))
    }

    fn results(&self, op: &Object<'_>) -> PyResult<Vec<Id>> {
        Ok(self.ids(self.get::<Op>(op)?.result_values(&self.ir)))
    }

    fn regions(&self, op: &Object<'_>) -> PyResult<Vec<Id>> {
        Ok(self.ids(self.get::<Op>(op)?.regions(&self.ir).iter().copied()))
    }

    fn successors(&self, op: &Object<'_>) -> PyResult<Vec<Id>> {
        Ok(self.ids(self.get::<Op>(op)?.successors(&self.ir)))
    }

    /// The properties that are set and the other attributes, as Python sees no difference.
    fn attributes(&self, op: &Object<'_>) -> PyResult<Vec<(String, Id)>> {
        let op = self.get::<Op>(op)?;
        let ir = &self.ir;
        // The slots of an unregistered op hold its name and its `<{...}>`, which are no attributes.
        if !op.is_registered(ir) {
            return Ok(self.entries(op.attributes(ir)));
        }
        let fields = op.definition(ir).properties.iter().zip(op.properties(ir));
        let properties = fields.filter_map(|(field, &value)| Some((field.name.to_owned(), self.id(value?))));
        Ok(properties.chain(self.entries(op.attributes(ir))).collect())
    }

    fn parent_of_block(&self, block: &Object<'_>) -> PyResult<Option<Id>> {
        Ok(self.get::<Block>(block)?.region(&self.ir).map(|region| self.id(region)))
    }

    fn parent_of_region(&self, region: &Object<'_>) -> PyResult<Option<Id>> {
        Ok(self.get::<Region>(region)?.parent(&self.ir).map(|op| self.id(op)))
    }

    fn blocks(&self, region: &Object<'_>) -> PyResult<Vec<Id>> {
        Ok(self.ids(self.get::<Region>(region)?.blocks(&self.ir)))
    }

    fn arguments(&self, block: &Object<'_>) -> PyResult<Vec<Id>> {
        Ok(self.ids(self.get::<Block>(block)?.arguments(&self.ir)))
    }

    fn ops(&self, block: &Object<'_>) -> PyResult<Vec<Id>> {
        Ok(self.ids(self.get::<Block>(block)?.ops(&self.ir)))
    }

    fn op_count(&self, block: &Object<'_>) -> PyResult<usize> {
        Ok(self.get::<Block>(block)?.ops(&self.ir).count())
    }

    /// A negative index counts from the end.
    fn op_at(&self, block: &Object<'_>, index: isize) -> PyResult<Option<Id>> {
        let block: Block = self.get(block)?;
        let op = match usize::try_from(index) {
            Ok(index) => block.ops(&self.ir).nth(index),
            Err(_) => block.ops_reversed(&self.ir).nth(index.unsigned_abs() - 1),
        };
        Ok(op.map(|op| self.id(op)))
    }

    fn terminator(&self, block: &Object<'_>) -> PyResult<Option<Id>> {
        Ok(known_terminator(&self.ir, self.get(block)?).map(|op| self.id(op)))
    }

    fn value_type(&self, value: &Object<'_>) -> PyResult<Id> {
        Ok(self.id(self.get::<Value>(value)?.ty(&self.ir)))
    }

    fn value_location(&self, value: &Object<'_>) -> PyResult<Id> {
        Ok(self.id(Attribute::from(self.get::<Value>(value)?.location(&self.ir).to_attribute(&self.ir))))
    }

    /// Whether the value is a result, its op or block, and its position there.
    fn definition(&self, value: &Object<'_>) -> PyResult<(bool, Id, usize)> {
        Ok(match self.get::<Value>(value)?.definition(&self.ir) {
            Definition::Result(op, index) => (true, self.id(op), index),
            Definition::Argument(block, index) => (false, self.id(block), index),
        })
    }

    fn uses(&self, value: &Object<'_>) -> PyResult<Vec<(Id, usize)>> {
        let uses = self.get::<Value>(value)?.uses(&self.ir);
        Ok(uses.map(|operand| (self.id(operand.op()), operand.index())).collect())
    }
}

impl Store {
    pub fn entries(&self, dictionary: DictionaryAttr) -> Vec<(String, Id)> {
        let entries = dictionary.entries(&self.ir).iter();
        entries.map(|&(name, value)| (name.as_str(&self.ir).into_owned(), self.id(value))).collect()
    }
}
