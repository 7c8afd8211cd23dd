//! What an op says apart from its values, its location and the contents of its regions.

use smallvec::SmallVec;

use super::pool::Run;
use super::{Ir, Op};

/// An op's kind, properties and attributes, the types of its operands and results, and how many regions and successors
/// it has.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Form {
    hash: u64,
    /// The address of the op's definition.
    kind: usize,
    /// The numbers of operands, regions and successors.
    counts: [u32; 3],
    /// The ids of the attributes and the types.
    ids: SmallVec<[u32; 10]>,
}

impl Clone for Form {
    fn clone(&self) -> Self {
        Self { ids: SmallVec::from_slice(&self.ids), ..*self }
    }
}

impl Form {
    /// Becomes the form of `op`.
    #[inline]
    pub fn describe(&mut self, ir: &Ir, op: Op) {
        let (unit, op) = op.data(ir);
        let properties =
            unit.properties.run(Run { start: op.properties, len: op.definition.properties.len() as u32 });
        let operands = unit.uses.run(op.operands);
        self.kind = std::ptr::from_ref(op.definition).addr();
        self.counts = [op.operands.len, op.regions.len, op.successors.len];
        self.ids.resize(1 + properties.len() + operands.len() + op.results.len as usize, 0);

        let mut hash = self.kind as u64;
        let mut ids = self.ids.iter_mut();
        let mut add = |id: u32| {
            hash = (hash.rotate_left(5) ^ u64::from(id)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            if let Some(place) = ids.next() {
                *place = id;
            }
        };
        add(op.attributes.0.0.get());
        for property in properties {
            add(property.map_or(0, |value| value.0.get()));
        }
        for operand in operands {
            add(unit.values[operand.target].ty.0.get());
        }
        for result in op.results.slots() {
            add(unit.values[result].ty.0.get());
        }
        self.hash = hash;
    }

    /// The best mixed bits of the hash.
    #[inline]
    pub fn digest(&self) -> u32 {
        (self.hash >> 40) as u32
    }
}
