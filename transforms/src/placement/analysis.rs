//! The allocations of a program, each with how far its buffer reaches and what frees it.
//!
//! A buffer is needed for as long as any *alias* of it is used, which is any value that it flows into:
//!
//! ```text
//! %m = memref.alloc()       // the first op
//! %view = memref.cast %m    // the last use of %m itself
//! memref.load %view[]       // the last op
//! ```
//!
//! All ops are numbered in an order in which the ops of each region, and those that a block dominates, are adjacent.
//! So the first and the last op of a buffer tell which regions hold all its uses, and which blocks dominate them. That
//! is the whole truth unless the buffer is returned or captured, so a pass must check those two flags.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use irdl_dialects::bufferization::DeallocOp;
use irdl_dialects::memref::ExtractAlignedPointerAsIndexOp;
use irdl_ir::prelude::*;

use super::dominators::{dominator_of_both, dominator_order, irregular_blocks};
use crate::buffer_flow::{Escapes, Origin, ViewFlow, freed_buffers, is_buffer};

/// What may free a buffer.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Frees {
    /// Nothing in the function.
    Nothing,
    /// This op, which takes the buffer itself, stands in the block that allocates it, and does nothing else.
    Paired(Op),
    /// Ops that stand elsewhere, or reach it through an alias.
    Scattered,
}

/// A new buffer, and what happens to it and to all values that it flows into.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Allocation {
    /// The op that allocates.
    pub op: Op,
    /// The new buffer.
    pub buffer: Value,
    /// Whether it is on the heap rather than on the stack.
    pub is_on_heap: bool,
    /// What may free it.
    pub frees: Frees,
    /// Whether it leaves its function, which its caller then owns.
    pub is_returned: bool,
    /// Whether it goes where its uses cannot be followed: into memory, a tensor, an address, a background
    /// transfer, an unknown op, or a function that keeps or frees it.
    pub is_captured: bool,
    /// The first op that defines or uses an alias, where a block comes before those that it dominates.
    pub first: Op,
    /// The last such op, leaving out frees of [`buffer`](Self::buffer) itself.
    pub last: Op,
}

impl Allocation {
    /// Whether the op does nothing but allocate, so that it may run at another time.
    pub fn is_movable(&self, ir: &Ir) -> bool {
        only_allocates(ir, self.op)
    }

    /// Whether no alias is defined or used outside `region`, or passed to a later run of it.
    pub fn stays_in(&self, ir: &Ir, region: Region) -> bool {
        let is_inside = |op: Op| op.ancestor_in(ir, region).is_some();
        !self.is_returned && !self.is_captured && is_inside(self.first) && is_inside(self.last)
    }
}

/// All that a pass needs to know to move allocations and frees. Building it takes near-linear time.
///
/// It stays valid while only allocations and their frees move. [`Escapes`] says what it makes of calls.
pub struct Placement {
    allocations: Vec<Allocation>,
    dominance: Dominance,
    irregular: HashSet<Block>,
    /// Asking an op for its flows costs as much as it has results, which is too much for each allocation in it.
    unconditional: HashSet<Region>,
}

impl Placement {
    /// Analyzes all ops in `root`.
    pub fn new(ir: &Ir, root: impl Into<Op>) -> Self {
        let root = root.into();
        Self::with_escapes(ir, root, &Escapes::new(ir, root))
    }

    /// Analyzes all ops in `root`, which is within the op that `escapes` was made for.
    pub(crate) fn with_escapes(ir: &Ir, root: Op, escapes: &Escapes) -> Self {
        let mut placement = Self {
            allocations: Vec::new(),
            dominance: Dominance::new(),
            irregular: HashSet::default(),
            unconditional: HashSet::default(),
        };
        if root.walk::<Op>(ir).any(|op| new_buffers(ir, op).next().is_some()) {
            let mut ops = Vec::new();
            placement.list_ops(ir, root, &mut ops);
            placement.allocations = allocations(ir, root, &ops, escapes);
        }
        placement
    }

    /// The allocations, in the order of the text.
    pub fn allocations(&self) -> &[Allocation] {
        &self.allocations
    }

    /// The nearest block that dominates all aliases of the buffer and their uses.
    pub fn common_dominator(&mut self, ir: &Ir, allocation: &Allocation) -> Option<Block> {
        dominator_of_both(ir, &mut self.dominance, allocation.first.block(ir)?, allocation.last.block(ir)?)
    }

    /// Whether `block` is reachable, and on no cycle of branches.
    pub fn runs_at_most_once(&self, block: Block) -> bool {
        !self.irregular.contains(&block)
    }

    /// Whether each run of its op starts with `region`.
    pub(super) fn always_runs(&self, region: Region) -> bool {
        self.unconditional.contains(&region)
    }

    /// Whether all paths to `later` lead through `earlier`, which may be the same block.
    pub fn dominates(&mut self, ir: &Ir, earlier: Block, later: Block) -> bool {
        earlier == later || self.dominance.block_dominates(ir, earlier, later)
    }

    fn list_ops(&mut self, ir: &Ir, op: Op, ops: &mut Vec<Op>) {
        ops.push(op);
        if let Some(branch) = op.cast(ir) {
            self.note_unconditional_region(ir, branch);
        }
        for &region in op.regions(ir) {
            self.irregular.extend(irregular_blocks(ir, region));
            for block in dominator_order(ir, &mut self.dominance, region) {
                block.ops(ir).for_each(|inner| self.list_ops(ir, inner, ops));
            }
        }
    }

    fn note_unconditional_region(&mut self, ir: &Ir, op: AnyRegionBranch) {
        let flows = op.flows(ir);
        let starts = || flows.iter().filter(|flow| flow.from.is_none()).map(|flow| flow.to);
        for &region in op.regions(ir) {
            if starts().all(|start| start == Some(region)) {
                self.unconditional.insert(region);
            }
        }
    }
}

/// What ops do to the memref values that they take, before any flow is followed.
#[derive(Default)]
struct DirectUses {
    frees: HashMap<Value, List<Op>>,
    /// The same, as pairs.
    is_free: HashSet<(Op, Value)>,
    returned: HashSet<Value>,
    captured: HashSet<Value>,
}

impl DirectUses {
    fn new(ir: &Ir, ops: &[Op], escapes: &Escapes) -> Self {
        let mut uses = Self::default();
        for &op in ops.iter().filter(|op| op.operands(ir).any(|operand| is_buffer(ir, operand))) {
            let freed = match op.cast::<DeallocOp>(ir) {
                Some(dealloc) => dealloc.memrefs(ir),
                None => freed_buffers(ir, op),
            };
            for buffer in freed {
                uses.frees.entry(buffer).or_default().push(op);
                uses.is_free.insert((op, buffer));
            }
            let is_in_function = op.parent(ir).is_some_and(|parent| parent.is::<AnyFunctionLike>(ir));
            if is_in_function && op.has_trait::<Terminator>(ir) && !op.is::<AnyBranch>(ir) {
                uses.returned.extend(op.operands(ir));
            }
            uses.captured.extend(escapes.captures(ir, op).iter().map(|capture| capture.operand.value(ir)));
        }
        uses
    }

    /// The ops for which the buffer of `value` must exist. The frees of an allocation itself are left out, as
    /// those are what a pass moves.
    fn ops_needing(&self, ir: &Ir, value: Value) -> List<Op> {
        let is_allocated = Origin::of(ir, value) == Origin::Heap;
        let mut ops: List<Op> = defining_position(ir, value).into_iter().collect();
        for user in value.users(ir) {
            if is_allocated && self.is_free.contains(&(user, value)) {
                continue;
            }
            ops.push(user);
            // Once the buffer is freed, another may get its address, and compare equal to it.
            if let Some(address) = user.cast::<ExtractAlignedPointerAsIndexOp>(ir) {
                ops.extend(address.aligned_pointer(ir).users(ir));
            }
        }
        ops
    }
}

fn allocations(ir: &Ir, root: Op, ops: &[Op], escapes: &Escapes) -> Vec<Allocation> {
    let positions: HashMap<Op, usize> = ops.iter().copied().zip(0..).collect();
    let uses = DirectUses::new(ir, ops, escapes);
    let needed_at =
        |value: Value| uses.ops_needing(ir, value).into_iter().filter_map(|op| positions.get(&op).copied());

    let flow = ViewFlow::new(ir, root);
    let firsts = flow.greatest_derived(|value| needed_at(value).min().map(Reverse));
    let lasts = flow.greatest_derived(|value| needed_at(value).max());
    let returned = flow.flowing_into(|value| uses.returned.contains(&value));
    let captured = flow.flowing_into(|value| uses.captured.contains(&value));
    let freed_as_alias =
        flow.flowing_into(|value| uses.frees.contains_key(&value) && Origin::of(ir, value) != Origin::Heap);

    let mut allocations = Vec::new();
    for op in root.walk::<Op>(ir).skip(1) {
        for buffer in new_buffers(ir, op) {
            let frees = match uses.frees.get(&buffer).map(|frees| &frees[..]) {
                _ if freed_as_alias.contains(&buffer) => Frees::Scattered,
                None => Frees::Nothing,
                Some(&[free]) if free.block(ir) == op.block(ir) && only_frees(ir, free) => {
                    Frees::Paired(free)
                }
                Some(_) => Frees::Scattered,
            };
            allocations.push(Allocation {
                op,
                buffer,
                is_on_heap: Origin::of(ir, buffer) == Origin::Heap,
                frees,
                is_returned: returned.contains(&buffer),
                is_captured: captured.contains(&buffer),
                first: firsts.get(&buffer).map_or(op, |first| ops[first.0]),
                last: lasts.get(&buffer).map_or(op, |&last| ops[last]),
            });
        }
    }
    allocations
}

/// A region's argument counts as defined outside it, since what flows there comes from another run.
fn defining_position(ir: &Ir, value: Value) -> Option<Op> {
    value.defining_op(ir).or_else(|| {
        let block = value.block(ir)?;
        if block.is_entry(ir) { block.parent(ir) } else { block.first_op(ir) }
    })
}

fn new_buffers(ir: &Ir, op: Op) -> impl Iterator<Item = Value> {
    op.result_values(ir).filter(|&result| is_buffer(ir, result) && Origin::of(ir, result).is_allocation())
}

/// Whether making its one result, a buffer, is all that `op` does.
pub(super) fn only_allocates(ir: &Ir, op: Op) -> bool {
    op.result_count(ir) == 1
        && op.regions(ir).is_empty()
        && new_buffers(ir, op).next().is_some()
        && op.own_effects(ir).is_some_and(|effects| effects.len() == 1)
}

/// Whether freeing its one operand is all that `op` does.
pub(super) fn only_frees(ir: &Ir, op: Op) -> bool {
    op.result_count(ir) == 0
        && op.operand_count(ir) == 1
        && op
            .own_effects(ir)
            .is_some_and(|effects| matches!(*effects, [Effect { kind: EffectKind::Free, .. }]))
}
