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
//! And afterwards `%new` would change with `%m`. So from the first write to the last use of what was written,
//! no op may touch memory.

use foldhash::HashMap;
use irdl_dialects::bufferization::{AllocTensorOp, MaterializeInDestinationOp, ToTensorOp};
use irdl_ir::prelude::*;

use crate::bufferize::OneShotAnalysis;

/// Where the ops stand that touch memory.
pub(super) struct Observers {
    /// The positions at which each op is entered and left.
    positions: HashMap<Op, (usize, usize)>,
    /// In order.
    observers: Vec<usize>,
    /// For each alias set that was asked about, its last user.
    last_users: HashMap<Value, Option<Op>>,
}

impl Observers {
    pub fn new(ir: &Ir, root: Op) -> Self {
        let mut positions: HashMap<Op, (usize, usize)> = HashMap::default();
        let mut observers = Vec::new();
        for (position, visit) in root.visits(ir).enumerate() {
            match visit {
                Visit::Enter(op) => {
                    positions.insert(op, (position, position));
                    if observes_memory(ir, op) {
                        observers.push(position);
                    }
                }
                Visit::Leave(op) => positions.entry(op).or_default().1 = position,
            }
        }
        Self { positions, observers, last_users: HashMap::default() }
    }

    /// Whether `inserted` can be computed in its destination from `first_writer` on, without anybody noticing.
    pub fn would_miss(
        &mut self,
        ir: &Ir,
        analysis: &OneShotAnalysis,
        first_writer: Op,
        inserted: Use,
    ) -> bool {
        let insertion = inserted.op();
        let Some(region) = insertion.parent_region(ir) else { return false };
        // Within one block, positions give the order in time, also in a loop.
        let beside_insertion =
            |op: Op| op.ancestor_in(ir, region).filter(|it| it.block(ir) == insertion.block(ir));
        let last_user = self.last_user(ir, analysis, inserted.value(ir));
        let (Some(first), Some(last)) =
            (beside_insertion(first_writer), last_user.and_then(beside_insertion))
        else {
            return false;
        };
        if last.has_trait::<Terminator>(ir) {
            return false;
        }
        let (Some(&(start, _)), Some(&(_, end))) = (self.positions.get(&first), self.positions.get(&last))
        else {
            return false;
        };
        let own = self.positions.get(&insertion).map(|&(entered, _)| entered);
        let later = &self.observers[self.observers.partition_point(|&position| position < start)..];
        later.iter().find(|&&position| Some(position) != own).is_none_or(|&position| position > end)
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
