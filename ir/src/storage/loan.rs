//! Lending the insides of isolated ops to other threads, and taking them back.
//!
//! Each thread works in a *fork*: an `Ir` of its own, in which the handles of the main one mean the same.
//!
//! ```text
//! main:    module's unit                   the bodies of @f and @g are packed, and gone for now
//! fork 1:  frozen copy of module's unit    body of @f
//! fork 2:  frozen copy of module's unit    body of @g
//! ```
//!
//! The invariant is that a unit can be changed in only one `Ir` at a time. A lent unit is moved, not copied. The units
//! around it are copied, so that a thread can read the names and signatures of other functions, but they are frozen: a
//! change there would be lost, so it panics. Reading inside another function panics too, since its unit is missing.
//!
//! No link leads into or out of a lent unit but those to its own op, so putting it back restores a whole program. That
//! op's properties, attributes and location may change as well, and travel back with the units. Forks number new units
//! from one shared counter, so those never collide.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::unit::Unit;
use super::{Ir, Op, OpParts, Region, UnitId};
use crate::context::{Attribute, Context, DictionaryAttr, Location};
use crate::definition::OpDefinition;
use crate::support::List;

/// What makes an `Ir` a fork.
pub(super) struct Loan {
    /// Shared by all forks, so that the units which they create can be put together.
    unit_count: Arc<AtomicUsize>,
    /// The op whose inside is here now.
    op: Option<Op>,
}

impl Loan {
    pub(super) fn next_unit(&self) -> usize {
        self.unit_count.fetch_add(1, Ordering::Relaxed)
    }
}

/// What the forks of one `Ir` start from. That one must create no unit while they are in use.
pub(crate) struct ForkPoint {
    context: Arc<Context>,
    surroundings: Vec<Unit>,
    unit_count: Arc<AtomicUsize>,
}

impl ForkPoint {
    /// Forks in which `around` and its ancestors can be read, with the ops beside them.
    pub fn new(ir: &Ir, around: Option<Op>) -> Self {
        let frozen = |id| Unit { is_frozen: true, ..ir.unit(id).clone() };
        Self {
            context: Arc::clone(&ir.context),
            surroundings: around.into_iter().flat_map(|op| ir.units_around(op)).map(frozen).collect(),
            unit_count: Arc::new(ir.units.len().into()),
        }
    }

    pub fn fork(&self) -> Ir {
        let mut ir = Ir::new(Arc::clone(&self.context));
        ir.loan = Some(Loan { unit_count: Arc::clone(&self.unit_count), op: None });
        self.surroundings.iter().for_each(|unit| ir.put_unit(Box::new(unit.clone())));
        ir
    }
}

/// What an op says of itself, with the units inside it, on the way from one `Ir` to another.
pub(crate) struct PackedOp {
    pub op: Op,
    definition: &'static OpDefinition,
    location: Location,
    properties: List<Option<Attribute>>,
    attributes: DictionaryAttr,
    regions: List<Region>,
    units: List<Box<Unit>>,
}

impl Ir {
    /// The units of `op` and of its ancestors, from the inside out.
    fn units_around(&self, op: Op) -> List<UnitId> {
        let mut units = List::new();
        for id in std::iter::once(op).chain(op.ancestors(self)).map(|op| op.0.unit()) {
            if units.last() != Some(&id) {
                units.push(id);
            }
        }
        units
    }

    /// About how many ops a fork has to copy in order to work inside `op`.
    pub(crate) fn size_around(&self, op: Op) -> usize {
        let copied_ops: usize = self.units_around(op).into_iter().map(|id| self.unit(id).ops.len()).sum();
        // A fork also has a table with an entry for each unit, and an entry costs far less than an op.
        copied_ops + self.units.len() / 8
    }

    /// Whether forks can stand in for this `Ir`. They have no share in the names that the input gave.
    pub(crate) fn can_fork(&self) -> bool {
        self.loan.is_none() && self.value_names.is_empty() && self.block_names.is_empty()
    }

    /// Takes out all that is inside an op whose regions, if it has any, are isolated from above.
    pub(crate) fn pack(&mut self, op: Op) -> PackedOp {
        let regions = List::from(op.regions(self));
        let mut units = List::new();
        let mut pending = List::from_iter(regions.first().map(|it| it.0.unit()));
        while let Some(id) = pending.pop() {
            if let Some(unit) = self.units.get_mut(id.index()).and_then(Option::take) {
                pending.extend(unit.inner.iter().copied());
                units.push(unit);
            }
        }
        PackedOp {
            op,
            definition: op.definition(self),
            location: op.location(self),
            properties: op.properties(self).into(),
            attributes: op.attributes(self),
            regions,
            units,
        }
    }

    /// Puts a packed op's contents into the op that it came from.
    pub(crate) fn unpack(&mut self, packed_op: PackedOp) {
        let PackedOp { op, location, properties, attributes, units, .. } = packed_op;
        if let Some(loan) = &mut self.loan {
            loan.op = Some(op);
        }
        units.into_iter().for_each(|unit| self.put_unit(unit));
        self.write_location(op, location);
        self.write_attributes(op, attributes);
        properties.iter().enumerate().for_each(|(slot, &value)| self.write_property(op, slot, value));
    }

    /// Makes a detached op in `unit`, with no operands or results, from a packed op that a fork has made.
    pub(crate) fn adopt(&mut self, unit: UnitId, packed_op: PackedOp) -> Op {
        let PackedOp { definition, location, ref properties, attributes, ref regions, units, .. } = packed_op;
        units.into_iter().for_each(|unit| self.put_unit(unit));
        let parts =
            OpParts { definition, location, operands: &[], properties, attributes, regions, successors: &[] };
        self.create_op(unit, parts)
    }

    /// The unit that holds an op's properties, attributes and location, which go with a loan of its inside.
    pub(super) fn unit_of_header(&mut self, op: Op) -> &mut Unit {
        match &self.loan {
            Some(loan) if loan.op == Some(op) => self.unit_even_if_frozen(op.0.unit()),
            _ => self.unit_mut(op.0.unit()),
        }
    }
}

#[cold]
pub(super) fn changed_frozen_unit() -> ! {
    panic!("the work on one function changes something outside it, which other threads may be reading")
}
