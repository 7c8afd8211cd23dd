//! Where each tensor is used for the last time, so that it can be updated in place there and then dropped.
//!
//! ```text
//! %b = tensor.insert %x into %a[%i]    // the last use of %a: its elements move to %b, and are not copied
//! %c = tensor.insert %y into %b[%j]    // not the last use of %b, so this copies
//! return %b, %c
//! ```
//!
//! A use inside a nested region counts as a use by the op that holds the region. The last use in a block is the
//! last of all unless some block that can follow needs the value: the usual liveness, for one value at a time.

use foldhash::{HashMap, HashSet};

use crate::context::{TensorType, VectorType};
use crate::storage::{Block, Ir, Op, Region, Value};

/// The last op of a block that needs a value, on every path from there.
pub struct LastUse {
    pub op: Op,
    pub value: Value,
    /// How many of the op's own operands it is.
    pub as_operand: usize,
    /// Whether an op inside uses it.
    pub is_nested: bool,
}

/// The last uses of the arrays that `region` defines, and of those that were left to it.
pub fn last_uses(ir: &Ir, region: Region, inherited: &[Value]) -> Vec<LastUse> {
    let defined = region
        .blocks(ir)
        .flat_map(|block| block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.result_values(ir))));
    let is_array = |value: &Value| value.ty(ir).is::<TensorType>(ir) || value.ty(ir).is::<VectorType>(ir);
    let mut found = Vec::new();
    for value in defined.filter(is_array).chain(inherited.iter().copied()) {
        let by_block = last_in_each_block(ir, region, value);
        let live_out = live_out(ir, value, by_block.keys().copied());
        for (block, last) in by_block {
            if !live_out.contains(&block) {
                found.push(last);
            }
        }
        if !value.is_used(ir)
            && let Some(op) = value.defining_op(ir)
        {
            found.push(LastUse { op, value, as_operand: 0, is_nested: false });
        }
    }
    found
}

fn last_in_each_block(ir: &Ir, region: Region, value: Value) -> HashMap<Block, LastUse> {
    let mut by_block = HashMap::default();
    for user in value.users(ir) {
        let Some(op) = user.ancestor_in(ir, region) else { continue };
        let Some(block) = op.block(ir) else { continue };
        let unused = || LastUse { op, value, as_operand: 0, is_nested: false };
        let last = by_block.entry(block).or_insert_with(unused);
        if last.op != op && last.op.is_before(ir, op) {
            *last = unused();
        }
        if last.op == op {
            last.as_operand += usize::from(user == op);
            last.is_nested |= user != op;
        }
    }
    by_block
}

/// The blocks after which `value` is still needed by one of `users`.
fn live_out(ir: &Ir, value: Value, users: impl Iterator<Item = Block>) -> HashSet<Block> {
    let needs_it_on_entry = |block: &Block| value.block(ir) != Some(*block);
    let mut pending: Vec<Block> = users.filter(needs_it_on_entry).collect();
    let mut live_out = HashSet::default();
    while let Some(block) = pending.pop() {
        for predecessor in block.predecessors(ir) {
            if live_out.insert(predecessor) && needs_it_on_entry(&predecessor) {
                pending.push(predecessor);
            }
        }
    }
    live_out
}
