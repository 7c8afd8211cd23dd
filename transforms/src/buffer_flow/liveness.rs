//! Which buffers are still to be used at the start and at the end of each block.
//!
//! ```text
//! ^a: %m = memref.alloc()  cf.br ^b   // %m is live out
//! ^b: cf.br ^c                        // live in and live out, though nothing here uses it
//! ^c: memref.load %m[]                // live in
//! ```
//!
//! A value is live wherever a path leads to one of its uses without passing its definition. Walking backwards from
//! each use until the defining block finds just those blocks, so no fixed point has to be searched for.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use super::is_buffer;

/// The liveness of memref values. The cost is that of the lists, which hold values in the order of the text.
///
/// A value is live only in blocks of the region that defines it: a use in a nested region counts as a use by
/// the op that holds it.
#[derive(Default)]
pub struct Liveness {
    live_in: HashMap<Block, Vec<Value>>,
    live_out: HashMap<Block, Vec<Value>>,
    /// For each value and block in which it is live or used: the op that uses it last, or the terminator.
    ends: HashMap<(Value, Block), Op>,
}

impl Liveness {
    /// Analyzes all regions in `root`.
    pub fn new(ir: &Ir, root: impl Into<Op>) -> Self {
        Self::of_some(ir, root.into(), |_| true)
    }

    /// As [`Self::new`], for only the buffers that are wanted.
    pub(crate) fn of_some(ir: &Ir, root: Op, is_wanted: impl Fn(Value) -> bool) -> Self {
        let mut liveness = Self::default();
        let regions = root.walk::<Op>(ir).flat_map(|op| op.regions(ir));
        for block in regions.flat_map(|region| region.blocks(ir)) {
            let values = block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.result_values(ir)));
            values
                .filter(|&value| is_buffer(ir, value) && is_wanted(value))
                .for_each(|value| liveness.add(ir, value, block));
        }
        liveness
    }

    /// The buffers from other blocks of the region that may be used in `block` or after it.
    pub fn live_in(&self, block: Block) -> &[Value] {
        self.live_in.get(&block).map_or(&[], Vec::as_slice)
    }

    /// The buffers that are live at the start of some successor of `block`.
    pub fn live_out(&self, block: Block) -> &[Value] {
        self.live_out.get(&block).map_or(&[], Vec::as_slice)
    }

    /// The last op of `block` that needs `value`: the terminator if it is live after the block.
    pub fn last_use(&self, value: Value, block: Block) -> Option<Op> {
        self.ends.get(&(value, block)).copied()
    }

    /// Walks back from each use to the definition in `home`.
    fn add(&mut self, ir: &Ir, value: Value, home: Block) {
        let Some(region) = home.region(ir) else { return };
        let mut pending = Vec::new();
        for user in value.users(ir).filter_map(|user| user.ancestor_in(ir, region)) {
            let Some(block) = user.block(ir) else { continue };
            let end = self.ends.entry((value, block)).or_insert(user);
            if end.is_before(ir, user) {
                *end = user;
            }
            pending.push(block);
        }
        while let Some(block) = pending.pop() {
            if block == home || !append(self.live_in.entry(block).or_default(), value) {
                continue;
            }
            for predecessor in block.predecessors(ir) {
                append(self.live_out.entry(predecessor).or_default(), value);
                self.ends.extend(predecessor.last_op(ir).map(|last| ((value, predecessor), last)));
                pending.push(predecessor);
            }
        }
    }
}

/// Adds `value` unless it is there, and tells whether it did.
/// Values are added one at a time, so one that is in the list already is its last.
fn append(list: &mut Vec<Value>, value: Value) -> bool {
    let is_new = list.last() != Some(&value);
    if is_new {
        list.push(value);
    }
    is_new
}
