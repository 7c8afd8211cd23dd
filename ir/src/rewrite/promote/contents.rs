//! Finds what a slot holds at each of its loads, without changing anything.
//!
//! Different stores can meet only in the iterated dominance frontier of the blocks that store. Call those blocks, and
//! the ones that store, *defining*. At the end of any other block, the slot holds what it holds at the end of the
//! nearest defining block that dominates it. A meeting gets a block argument only if some load needs it.
//!
//! The cost is that of the slot's accesses and their frontiers, however many blocks lie between them.

use std::cmp::Ordering;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::analysis::frontiers::Frontiers;
use crate::context::Type;
use crate::interfaces::{AnySlotAllocation, AnySlotLoad, AnySlotStore};
use crate::rewrite::AnyExtendableBranch;
use crate::storage::{Block, Ir, Op, Use};

/// What a slot holds at some point.
#[derive(Clone, Copy)]
pub(super) enum Contents {
    /// Nothing has been stored. This also serves for code that is never reached.
    Initial,
    /// What this op stores.
    Stored(AnySlotStore),
    /// The new argument of this block.
    Merged(Block),
}

/// A branch to a block that gets an argument, with what it must pass.
pub(super) struct Edge {
    pub branch: AnyExtendableBranch,
    pub successor: usize,
    pub contents: Contents,
}

/// A slot that can be promoted.
pub(super) struct Slot {
    pub allocation: AnySlotAllocation,
    pub block: Block,
    pub ty: Type,
    pub loads: Vec<(Op, Contents)>,
    pub stores: Vec<AnySlotStore>,
    /// The blocks that need an argument.
    pub merges: Vec<Block>,
    pub edges: Vec<Edge>,
}

/// Orders ops of one region so that each comes after those that dominate it. Those that are never reached come first.
pub(super) fn dominance_order(left: Op, right: Op, frontiers: &Frontiers, ir: &Ir) -> Ordering {
    let number = |op: Op| Some(frontiers.subtree(op.block(ir)?)?.start);
    match (number(left), number(right)) {
        (Some(own), Some(other)) if own == other => left.cmp_position(ir, right),
        (own, other) => own.cmp(&other),
    }
}

/// Whether `operand` is the address of a load or a store of a whole `ty`.
fn is_access(operand: Use, ty: Type, ir: &Ir) -> bool {
    let op = operand.op();
    if let Some(store) = op.cast::<AnySlotStore>(ir) {
        return store.store_address(ir) == operand && store.stored_value(ir).ty(ir) == ty && !op.is_used(ir);
    }
    op.cast::<AnySlotLoad>(ir).is_some_and(|load| load.load_address(ir) == operand)
        && op.result_types(ir).eq([ty])
}

impl Slot {
    pub fn of(allocation: AnySlotAllocation, frontiers: &Frontiers, ir: &Ir) -> Option<Self> {
        let ty = allocation.slot_type(ir)?;
        let block = allocation.block(ir)?;
        let mut accesses = Vec::new();
        for operand in allocation.result_uses(ir) {
            if !is_access(operand, ty, ir) || operand.op().parent_region(ir) != block.region(ir) {
                return None;
            }
            accesses.push(operand.op());
        }
        accesses.sort_by(|&left, &right| dominance_order(left, right, frontiers, ir));

        let mut slot = Self {
            allocation,
            block,
            ty,
            loads: Vec::new(),
            stores: Vec::new(),
            merges: Vec::new(),
            edges: Vec::new(),
        };
        // What the slot holds in each block after the accesses so far. Each run of the allocation starts afresh.
        let mut latest = HashMap::from_iter([(block, Contents::Initial)]);
        // The loads that no store precedes in their block.
        let mut exposed = Vec::new();
        for access in accesses {
            let block = access.block(ir)?;
            if let Some(store) = access.cast(ir) {
                slot.stores.push(store);
                latest.insert(block, Contents::Stored(store));
            } else if frontiers.subtree(block).is_none() {
                slot.loads.push((access, Contents::Initial));
            } else if let Some(&contents) = latest.get(&block) {
                slot.loads.push((access, contents));
            } else {
                exposed.push(access);
            }
        }
        if !exposed.is_empty() {
            slot.follow_paths(&exposed, &Definitions::new(&latest, frontiers), ir)?;
        }
        Some(slot)
    }

    /// Finds what reaches `loads` from other blocks. It fails if a branch cannot pass a value that is needed.
    fn follow_paths(&mut self, loads: &[Op], definitions: &Definitions<'_>, ir: &Ir) -> Option<()> {
        let mut needed = Vec::new();
        for &load in loads {
            let contents = definitions.at_start(load.block(ir)?);
            self.loads.push((load, contents));
            needed.push(contents);
        }
        let mut seen = HashSet::default();
        while let Some(contents) = needed.pop() {
            let Contents::Merged(block) = contents else { continue };
            if !seen.insert(block) {
                continue;
            }
            self.merges.push(block);
            for (branch, successor) in block.incoming(ir) {
                let contents = definitions.at_end(branch.block(ir)?);
                self.edges.push(Edge { branch: branch.cast(ir)?, successor, contents });
                needed.push(contents);
            }
        }
        Some(())
    }
}

/// What one slot holds at the start and at the end of each block.
struct Definitions<'a> {
    frontiers: &'a Frontiers,
    meetings: HashSet<Block>,
    /// What it holds at the end of the blocks from each number on, up to the next number that is listed.
    changes: Vec<(u32, Contents)>,
}

impl<'a> Definitions<'a> {
    fn new(stored: &HashMap<Block, Contents>, frontiers: &'a Frontiers) -> Self {
        let meetings = frontiers.iterated(stored.keys().copied());
        let merged = meetings.iter().filter(|block| !stored.contains_key(block));
        let merged = merged.map(|&block| (block, Contents::Merged(block)));
        let defining = stored.iter().map(|(&block, &contents)| (block, contents)).chain(merged);
        let mut subtrees: Vec<(Range<u32>, Contents)> =
            defining.filter_map(|(block, contents)| Some((frontiers.subtree(block)?, contents))).collect();
        subtrees.sort_by_key(|(subtree, _)| subtree.start);
        // This one closes all others.
        subtrees.push((u32::MAX..u32::MAX, Contents::Initial));

        // Subtrees nest. Where one ends, the contents are again those of the one around it.
        let mut changes = vec![(0, Contents::Initial)];
        let mut open: Vec<(u32, Contents)> = Vec::new();
        for (subtree, contents) in subtrees {
            while let Some((end, _)) = open.pop_if(|(end, _)| *end <= subtree.start) {
                changes.push((end, open.last().map_or(Contents::Initial, |&(_, outer)| outer)));
            }
            changes.push((subtree.start, contents));
            open.push((subtree.end, contents));
        }
        Self { frontiers, meetings, changes }
    }

    fn at_start(&self, block: Block) -> Contents {
        if self.meetings.contains(&block) {
            return Contents::Merged(block);
        }
        self.frontiers.dominator(block).map_or(Contents::Initial, |dominator| self.at_end(dominator))
    }

    fn at_end(&self, block: Block) -> Contents {
        let Some(subtree) = self.frontiers.subtree(block) else { return Contents::Initial };
        let count = self.changes.partition_point(|&(number, _)| number <= subtree.start);
        self.changes[count - 1].1
    }
}
