//! What an op says apart from its values, its location and the contents of its regions.

use super::pool::Run;
use super::{Ir, Op};

/// The most operands, results and present properties that a form has room for.
const MOST_IDS: usize = 12;

/// An op's kind, properties and attributes, the types of its operands and results, and how many regions and successors
/// it has. Its size is fixed, so that comparing two takes only a few instructions.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    /// The address of the op's definition.
    kind: usize,
    /// A bit for each property, which is set if the op has it.
    present: u64,
    /// The numbers of operands, results, regions and successors.
    counts: [u8; 4],
    attributes: u32,
    /// The ids of the types and of the properties, and then zeros.
    ids: [u32; MOST_IDS],
}

impl Form {
    /// The form of `op` and a hash of it, unless the op is too large to have one.
    #[inline(always)]
    pub fn of(op: Op, ir: &Ir) -> Option<(Self, u32)> {
        let (unit, op) = op.data(ir);
        let counts = [op.operands.len, op.results.len, op.regions.len, op.successors.len];
        let property_count = op.definition.properties.len() as u32;
        if counts.iter().any(|&count| count > MOST_IDS as u32) || property_count > u64::BITS {
            return None;
        }
        let mut form = Self {
            kind: std::ptr::from_ref(op.definition).addr(),
            present: 0,
            counts: counts.map(|count| count as u8),
            attributes: op.attributes.0.0.get(),
            ids: [0; MOST_IDS],
        };

        let mut hash = mix(form.kind as u64, form.attributes);
        let mut places = form.ids.iter_mut();
        let mut add = |id: u32| {
            hash = mix(hash, id);
            places.next().map(|place| *place = id)
        };
        for operand in unit.uses.run(op.operands) {
            add(unit.values[operand.target].ty.0.get())?;
        }
        for result in op.results.slots() {
            add(unit.values[result].ty.0.get())?;
        }
        for property in unit.properties.run(Run { start: op.properties, len: property_count }) {
            form.present <<= 1;
            if let Some(value) = property {
                form.present |= 1;
                add(value.0.get())?;
            }
        }
        // These are the best mixed bits.
        let digest = (hash >> 40) as u32;
        Some((form, digest ^ form.present as u32))
    }
}

impl PartialEq for Form {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        // Comparing the arrays with `==` would call the C library.
        let differences = self.ids.iter().zip(&other.ids).fold(0, |all, (own, other)| all | (own ^ other));
        differences == 0
            && self.kind == other.kind
            && self.present == other.present
            && self.counts == other.counts
            && self.attributes == other.attributes
    }
}

#[inline]
fn mix(hash: u64, id: u32) -> u64 {
    (hash.rotate_left(5) ^ u64::from(id)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
