//! Replaces slots of memory with the values that they hold.
//!
//! ```text
//! memref.store %x, %slot[]
//! cf.cond_br %c, ^then, ^join           // becomes ^join(%x)
//! ^then:  memref.store %y, %slot[]
//!         cf.br ^join                   // becomes ^join(%y)
//! ^join:  %z = memref.load %slot[]      // becomes the block's argument
//! ```
//!
//! If a slot's address is used only by its loads and stores, nothing else can reach the memory. Each load then gives
//! what the last store before it has put there. Where that depends on the path, a block argument carries the value.

mod contents;

use foldhash::{HashMap, HashSet};

use self::contents::{Contents, Slot};
use crate::analysis::frontiers::Frontiers;
use crate::definition::traits::GraphRegions;
use crate::interfaces::AnySlotAllocation;
use crate::rewrite::{AnyExtendableBranch, InsertionPoint, Rewriter};
use crate::storage::{Block, Op, Region, Value};
use crate::support::List;

impl Rewriter<'_> {
    /// Promotes the [slots](crate::SlotAllocation) inside `root` that are only loaded and stored, all in the region of
    /// their allocation.
    pub fn promote_slots(&mut self, root: Op) {
        let is_ordered = |op: &Op| op.is_registered(self) && !op.has_trait::<GraphRegions>(self);
        let holders = root.walk::<Op>(self).filter(is_ordered);
        let regions: Vec<Region> = holders.flat_map(|op| op.regions(self)).copied().collect();
        for region in regions {
            let mut candidates: Vec<AnySlotAllocation> =
                region.ops(self).filter_map(|op| op.cast(self)).collect();
            if candidates.is_empty() {
                continue;
            }
            let frontiers = Frontiers::of(self, region);
            while !candidates.is_empty() {
                let slots: Vec<Slot> =
                    candidates.into_iter().filter_map(|op| Slot::of(op, &frontiers, self)).collect();
                candidates = promote(&slots, &frontiers, self);
                candidates.retain(|candidate| candidate.parent_region(self) == Some(region));
            }
        }
    }
}

/// The values that are made for one slot.
#[derive(Default)]
struct NewValues {
    initial: Option<Value>,
    arguments: HashMap<Block, Value>,
}

impl NewValues {
    fn value(&mut self, slot: &Slot, contents: Contents, rewriter: &mut Rewriter<'_>) -> Value {
        match contents {
            Contents::Stored(store) => store.stored_value(rewriter),
            Contents::Merged(block) => self.arguments[&block],
            Contents::Initial => *self.initial.get_or_insert_with(|| {
                rewriter.position_before(slot.allocation);
                let start = InsertionPoint::start(rewriter, slot.block);
                rewriter.at(start, |rewriter| slot.allocation.create_initial_value(rewriter, slot.ty))
            }),
        }
    }
}

/// Promotes slots of one region together, so that each branch changes once. Returns the allocations whose addresses
/// were stored in them, which may be promoted next.
fn promote(slots: &[Slot], frontiers: &Frontiers, rewriter: &mut Rewriter<'_>) -> Vec<AnySlotAllocation> {
    let mut values: Vec<NewValues> = slots.iter().map(|slot| add_arguments(slot, rewriter)).collect();

    // A stored value may be the result of a load. In the order of dominance that one is replaced first, so that no
    // use moves twice.
    let mut loads: Vec<(usize, Op, Contents)> = Vec::new();
    for (index, slot) in slots.iter().enumerate() {
        loads.extend(slot.loads.iter().map(|&(load, contents)| (index, load, contents)));
    }
    loads.sort_by(|left, right| contents::dominance_order(left.1, right.1, frontiers, rewriter));
    for (index, load, contents) in loads {
        let value = values[index].value(&slots[index], contents, rewriter);
        rewriter.replace_op(load, &[value]);
    }
    extend_branches(slots, &mut values, rewriter);

    let mut seen = HashSet::default();
    let mut freed_up = Vec::new();
    for slot in slots {
        for &store in &slot.stores {
            let stored = store.stored_value(rewriter).defined_by::<AnySlotAllocation>(rewriter);
            freed_up.extend(stored.into_iter().filter(|allocation| seen.insert(**allocation)));
            rewriter.erase_op(store);
        }
        rewriter.erase_op(slot.allocation);
    }
    freed_up
}

fn add_arguments(slot: &Slot, rewriter: &mut Rewriter<'_>) -> NewValues {
    rewriter.set_location(slot.allocation.location(rewriter));
    let arguments = slot.merges.iter().map(|&block| (block, rewriter.add_argument(block, slot.ty))).collect();
    NewValues { initial: None, arguments }
}

/// Passes a value for each new argument, in the order in which those were added.
fn extend_branches(slots: &[Slot], values: &mut [NewValues], rewriter: &mut Rewriter<'_>) {
    let mut positions: HashMap<Op, usize> = HashMap::default();
    let mut additions: Vec<(AnyExtendableBranch, Vec<List<Value>>)> = Vec::new();
    for (slot, values) in slots.iter().zip(values) {
        for edge in &slot.edges {
            let value = values.value(slot, edge.contents, rewriter);
            let position = *positions.entry(*edge.branch).or_insert_with(|| {
                additions.push((edge.branch, vec![List::new(); edge.branch.successors(rewriter).len()]));
                additions.len() - 1
            });
            additions[position].1[edge.successor].push(value);
        }
    }
    for (branch, lists) in additions {
        branch.extend_forwarded_operands(rewriter, &lists);
    }
}
