//! Creating ops and blocks, and putting ops in their place.

use irdl_ir::{
    Attribute, Block, Handle, InsertionPoint, Ir, List, Location, LocationAttr, Mapping, Op, OpState, Region,
    Rewriter, Type, Value,
};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::relocate::{CROSSES_ISOLATION, Place, has_outer_branches};
use crate::store::{Id, Object, Store, require};

/// A block, and the op in it to go before.
type Position<'py> = (Object<'py>, Option<Object<'py>>);

/// An op's attributes, its successors and the number of its regions.
type Extras<'py> = (Vec<(String, Object<'py>)>, Vec<Object<'py>>, u16);

/// The block's last op, if it is declared to be a terminator. An unregistered op may be anything.
pub fn known_terminator(ir: &Ir, block: Block) -> Option<Op> {
    block.terminator(ir).filter(|op| op.is_registered(ir))
}

impl Store {
    pub fn location(&self, object: &Object<'_>) -> PyResult<Location> {
        let attribute = self.get::<Attribute>(object)?.cast::<LocationAttr>(&self.ir);
        attribute.map(Location::from).ok_or_else(|| PyTypeError::new_err("expected Location"))
    }

    fn point(&self, (block, next): &Position<'_>) -> PyResult<(Block, InsertionPoint)> {
        let block = self.get(block)?;
        let Some(next) = next else { return Ok((block, InsertionPoint::End(block))) };
        let next: Op = self.get(next)?;
        require(next.block(&self.ir) == Some(block), "the operation to insert before has left its block")?;
        Ok((block, InsertionPoint::Before(next)))
    }

    /// The operands, after they have been brought together with one another and with `block`.
    fn gather(&mut self, operands: &[Object<'_>], block: Option<&Object<'_>>) -> PyResult<List<Value>> {
        let anchor = |store: &Self| match (block, operands.first()) {
            (Some(block), _) => store.get(block).map(|block| Some(Place::Block(block))),
            (None, first) => first.map(|value| store.get(value).map(Place::Value)).transpose(),
        };
        // The anchor itself may have to move, and then the operands before that have to follow it.
        for _ in 0..3 {
            let values = self.get_all::<Value>(operands)?;
            let place = anchor(self)?;
            if place.is_none_or(|place| values.iter().all(|&value| place.is_beside(value))) {
                return Ok(values);
            }
            for operand in operands {
                if let Some(place) = anchor(self)? {
                    self.unite(Place::Value(self.get(operand)?), place)?;
                }
            }
        }
        Err(PyValueError::new_err(CROSSES_ISOLATION))
    }
}

#[pymethods]
impl Store {
    /// Without `results`, the types of the results are inferred.
    fn create<'py>(
        &mut self,
        name: &str,
        operands: Vec<Object<'py>>,
        results: Option<Vec<Object<'py>>>,
        extras: Option<Extras<'py>>,
        location: &Object<'py>,
        position: Option<Position<'py>>,
    ) -> PyResult<Id> {
        let (attributes, successors, regions) = extras.unwrap_or_default();
        let registered = self.ir.op_definition(name).is_some();
        if !registered {
            let dialect = name.split_once('.').and_then(|(dialect, _)| self.ir.dialect(dialect));
            if name.is_empty() || !self.allow_unregistered || dialect.is_some_and(|known| !known.partial) {
                let hint = if dialect.is_none() {
                    ": load its dialect, or set allow_unregistered_dialects"
                } else {
                    ""
                };
                return Err(PyValueError::new_err(format!("there is no operation '{name}'{hint}")));
            }
        }
        if let Some((block, None)) = &position {
            self.check_open_end(block)?;
        }
        let mut state = OpState::named(&self.ir, name);
        for (name, value) in &attributes {
            require(!name.is_empty(), "an attribute needs a name")?;
            state.set_attribute(&self.ir, name, self.get::<Attribute>(value)?);
        }
        state.result_types = self.get_all(results.as_deref().unwrap_or_default())?;
        state.region_count = regions.into();
        let location = self.location(location)?;
        // An op is stored with the block that it goes into. A detached branch is stored with its successors.
        let home = position.as_ref().map(|(block, _)| block).or(successors.first());
        state.operands = self.gather(&operands, home)?;
        state.successors = self.get_all(&successors)?;
        let home = home.map(|block| self.get::<Block>(block)).transpose()?;
        let together = |home: Block| state.successors.iter().all(|block| block.shares_storage(home));
        require(home.is_none_or(together), CROSSES_ISOLATION)?;
        let point = match &position {
            Some(position) => self.point(position)?.1,
            None => home.map_or(InsertionPoint::Detached, InsertionPoint::End),
        };

        let created = self.ir.edit(|rewriter| {
            rewriter.set_insertion_point(point);
            rewriter.set_location(location);
            if registered && results.is_none() {
                rewriter.create_inferred(&state)
            } else {
                Ok(rewriter.create(&state))
            }
        });
        if let (Ok(op), None) = (&created, &position) {
            self.ir.edit(|rewriter| rewriter.move_op(*op, InsertionPoint::Detached));
            self.note_detached(*op);
        }
        created.map(|op| self.id(op)).map_err(|error| self.error(&error))
    }

    /// Refuses a block that a new op could only be appended to after its terminator.
    fn check_open_end(&self, block: &Object<'_>) -> PyResult<()> {
        let Some(terminator) = known_terminator(&self.ir, self.get(block)?) else { return Ok(()) };
        Err(PyIndexError::new_err(format!(
            "the block already ends with '{}': use InsertionPoint.at_block_terminator to insert before it",
            terminator.name(&self.ir)
        )))
    }

    /// Moves an op, whether it is detached or not.
    fn place(&mut self, op: &Object<'_>, position: Position<'_>) -> PyResult<()> {
        let mut moved: Op = self.get(op)?;
        let (block, _) = self.point(&position)?;
        let is_inside = block.parent(&self.ir).is_some_and(|parent| moved.contains(&self.ir, parent));
        require(!is_inside, "an operation cannot be moved into itself")?;
        if !moved.shares_storage(block) {
            self.evacuate(moved)?;
        }
        // Each step may move either side, so the handles are looked up again.
        let (block, _) = self.point(&position)?;
        if !moved.shares_storage(block) && self.relocate(moved, block).is_none() {
            self.unite(Place::Block(block), Place::Op(moved))?;
        }
        moved = self.get(op)?;
        let (block, point) = self.point(&position)?;
        require(moved.shares_storage(block), CROSSES_ISOLATION)?;
        self.ir.edit(|rewriter| rewriter.move_op(moved, point));
        Ok(())
    }

    fn detach(&mut self, op: &Object<'_>) -> PyResult<()> {
        let op: Op = self.get(op)?;
        require(op.block(&self.ir).is_some(), "the operation is already detached")?;
        self.ir.edit(|rewriter| rewriter.move_op(op, InsertionPoint::Detached));
        self.note_detached(op);
        Ok(())
    }

    /// A detached copy.
    fn clone_op(&mut self, op: &Object<'_>) -> PyResult<Id> {
        let op: Op = self.get(op)?;
        let copy_at = |store: &mut Self, point| {
            store.ir.edit(|rewriter| {
                let copy = rewriter.at(point, |rewriter| rewriter.clone_op(op, &mut Mapping::new()));
                rewriter.move_op(copy, InsertionPoint::Detached)
            })
        };
        let ir = &self.ir;
        let holds = |owner: Option<Op>| owner.is_some_and(|owner| op.contains(ir, owner));
        let is_closed = |inner: Op| {
            inner.operands(ir).all(|value| holds(value.owner(ir)))
                && inner.successors(ir).all(|block| holds(block.parent(ir)))
        };
        let can_copy = op.walk::<Op>(ir).all(|inner| inner.shares_storage(op) || is_closed(inner));
        require(can_copy, "the operation uses a value or block of a detached one")?;
        // The copy is made where the values that it uses are stored, and is then detached.
        let anchor =
            op.walk::<Op>(ir).flat_map(|inner| inner.operands(ir)).find(|value| value.shares_storage(op));
        let copy = if op.block(ir).is_some() {
            copy_at(self, InsertionPoint::Before(op))
        } else if let Some(anchor) = anchor {
            self.beside(anchor, |store, block| copy_at(store, InsertionPoint::End(block)))
        } else {
            require(!has_outer_branches(ir, op), "a branch must be inserted before it can be cloned")?;
            copy_at(self, InsertionPoint::Detached)
        };
        self.note_detached(copy);
        Ok(self.id(copy))
    }

    fn create_block(&mut self, region: &Object<'_>, next: Option<Object<'_>>) -> PyResult<Id> {
        let region = self.get(region)?;
        let next = next.map(|block| self.get::<Block>(&block)).transpose()?;
        require(
            next.is_none_or(|block| block.region(&self.ir) == Some(region)),
            "the block is in another region",
        )?;
        let block = self.ir.edit(|rewriter| rewriter.create_block(region, &[]));
        self.ir.edit(|rewriter| rewriter.move_block(block, region, next));
        Ok(self.id(block))
    }

    /// Moves a block to the end of a region.
    fn move_block(&mut self, block: &Object<'_>, region: &Object<'_>) -> PyResult<()> {
        let block: Block = self.get(block)?;
        let region: Region = self.get(region)?;
        let ir: &Ir = &self.ir;
        require(block.shares_storage(region), CROSSES_ISOLATION)?;
        let mut around = std::iter::successors(region.parent(ir), |op| op.parent(ir));
        require(!around.any(|op| op.block(ir) == Some(block)), "a block cannot be moved into itself")?;
        // The block brings its symbols along, of which no change tells the index.
        Rewriter::new(&mut self.ir).move_block(block, region, None);
        Ok(())
    }

    /// Fills the empty region of a named `linalg` op.
    #[cfg(feature = "bundled")]
    fn fill_payload(&mut self, op: &Object<'_>) -> PyResult<()> {
        let op: Op = self.get(op)?;
        let outcome = self.ir.edit(|rewriter| {
            rewriter.set_location(op.location(rewriter));
            irdl_dialects::linalg::fill_payload(op, rewriter)
        });
        outcome.map_err(|error| self.error(&op.error(&self.ir, error.message())))
    }

    fn add_argument(&mut self, block: &Object<'_>, ty: &Object<'_>, location: &Object<'_>) -> PyResult<Id> {
        let block = self.get(block)?;
        let ty = self.get::<Type>(ty)?;
        let location = self.location(location)?;
        let argument = self.ir.edit(|rewriter| {
            rewriter.set_location(location);
            rewriter.add_argument(block, ty)
        });
        Ok(self.id(argument))
    }
}
