//! Whether any op could tell that a destination is written before its insertion.
//!
//! Between tensors, the analysis that follows guards every write. A memref has no such guard:
//!
//! ```mlir
//! %new = linalg.fill ... outs(%empty)
//! %old = memref.load %m[0]             // would see %new, if the fill worked in %m
//! bufferization.materialize_in_destination %new in restrict writable %m
//! ```
//!
//! And afterwards `%new` and `%m` would change with each other. So no op may touch memory between the first write
//! and the insertion, and the insertion must be the last use of all that was computed on the way.

use foldhash::HashMap;
use irdl_dialects::bufferization::{AllocTensorOp, MaterializeInDestinationOp, ToTensorOp};
use irdl_ir::prelude::*;

use crate::bufferize::OneShotAnalysis;

/// Where the ops stand that touch memory.
pub(super) struct Observers {
    /// Where each op stands in the text.
    positions: HashMap<Op, usize>,
    /// In order.
    observers: Vec<usize>,
    /// For each alias set that was asked about, its last user.
    last_users: HashMap<Value, Option<Op>>,
}

impl Observers {
    pub fn new(ir: &Ir, root: Op) -> Self {
        let mut positions = HashMap::default();
        let mut observers = Vec::new();
        for (position, op) in root.walk::<Op>(ir).enumerate() {
            positions.insert(op, position);
            if observes_memory(ir, op) {
                observers.push(position);
            }
        }
        Self { positions, observers, last_users: HashMap::default() }
    }

    /// Whether `inserted` can be computed in its destination from `first_write` on, without anybody noticing.
    pub fn would_miss(
        &mut self,
        ir: &Ir,
        analysis: &OneShotAnalysis,
        first_write: Use,
        inserted: Use,
    ) -> bool {
        let insertion = inserted.op();
        let source = inserted.value(ir);
        // Otherwise a step of the chain works on a copy, since something still reads what it was given.
        let is_one_buffer = first_write == inserted
            || analysis.aliasing_values(first_write).all(|written| analysis.may_alias(written, source));
        if !is_one_buffer || self.last_user(ir, analysis, source) != Some(insertion) {
            return false;
        }
        // Within one block, positions give the order in time, also in a loop.
        let first = insertion.parent_region(ir).and_then(|region| first_write.op().ancestor_in(ir, region));
        let Some(first) = first.filter(|first| first.block(ir) == insertion.block(ir)) else { return false };
        let (Some(&start), Some(&end)) = (self.positions.get(&first), self.positions.get(&insertion)) else {
            return false;
        };
        let next = self.observers.get(self.observers.partition_point(|&position| position < start));
        next.is_none_or(|&position| position >= end)
    }

    fn last_user(&mut self, ir: &Ir, analysis: &OneShotAnalysis, tensor: Value) -> Option<Op> {
        *self.last_users.entry(analysis.alias_set(tensor)).or_insert_with(|| {
            let users = analysis.aliases(tensor).flat_map(|alias| alias.users(ir));
            users.max_by_key(|user| self.positions.get(user))
        })
    }
}

fn observes_memory(ir: &Ir, op: Op) -> bool {
    // `restrict` promises that these reach other memory.
    let is_restricted = op.cast::<ToTensorOp>(ir).is_some_and(|op| op.restrict(ir))
        || op.cast::<MaterializeInDestinationOp>(ir).is_some_and(|op| op.restrict(ir));
    let is_part_of_terminator = op.parent(ir).is_some_and(|parent| parent.has_trait::<Terminator>(ir));
    if is_restricted || is_part_of_terminator || op.has_trait::<Terminator>(ir) || op.is::<AllocTensorOp>(ir)
    {
        return false;
    }
    let allocates =
        |effect: &Effect| matches!(effect.kind, EffectKind::Allocate | EffectKind::AllocateOnStack);
    !op.own_effects(ir).is_some_and(|effects| effects.iter().all(allocates))
}
