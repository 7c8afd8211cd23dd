//! The allocations of a program, each with how far its buffer reaches and what frees it.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use irdl_dialects::{arith, bufferization, memref};
use irdl_ir::prelude::*;

use super::dominators::{dominator_of_both, dominator_order, irregular_blocks};
use crate::buffer_flow::{ViewFlow, is_buffer, is_defined_with, stored_buffers};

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
    /// Whether it goes where its uses cannot be followed: into memory, a tensor, an address or an unknown op's exit.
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
/// It stays valid while only allocations and their frees move. It takes calls to keep MLIR's convention,
/// by which a function neither frees nor keeps its arguments.
pub struct Placement {
    allocations: Vec<Allocation>,
    dominance: Dominance,
    irregular: HashSet<Block>,
}

impl Placement {
    /// Analyzes all ops in `root`.
    pub fn new(ir: &Ir, root: impl Into<Op>) -> Self {
        let root = root.into();
        let mut placement =
            Self { allocations: Vec::new(), dominance: Dominance::new(), irregular: HashSet::default() };
        if root.walk::<Op>(ir).any(|op| new_buffers(ir, op).next().is_some()) {
            let mut ops = Vec::new();
            placement.list_ops(ir, root, &mut ops);
            placement.allocations = allocations(ir, root, &ops);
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

    /// Whether all paths to `later` lead through `earlier`, which may be the same block.
    pub fn dominates(&mut self, ir: &Ir, earlier: Block, later: Block) -> bool {
        earlier == later || self.dominance.block_dominates(ir, earlier, later)
    }

    fn list_ops(&mut self, ir: &Ir, op: Op, ops: &mut Vec<Op>) {
        ops.push(op);
        for &region in op.regions(ir) {
            self.irregular.extend(irregular_blocks(ir, region));
            for block in dominator_order(ir, &mut self.dominance, region) {
                block.ops(ir).for_each(|inner| self.list_ops(ir, inner, ops));
            }
        }
    }
}

/// `ops` is in an order in which the ops of each region, and those that a block dominates, are adjacent.
/// So the two ends of a set of ops tell which regions hold it and which blocks dominate it.
fn allocations(ir: &Ir, root: Op, ops: &[Op]) -> Vec<Allocation> {
    let positions: HashMap<Op, usize> = ops.iter().copied().zip(0..).collect();
    let position = |op: Op| positions.get(&op).copied();
    let mut freeing = HashSet::default();
    let mut returned = HashSet::default();
    let mut captured = HashSet::default();
    for &op in ops.iter().filter(|op| op.operands(ir).any(|operand| is_buffer(ir, operand))) {
        freeing.extend(freed_buffers(ir, op).into_iter().map(|buffer| (op, buffer)));
        captured.extend(stored_buffers(ir, op).into_iter().map(|(operand, _)| operand.value(ir)));
        if op.has_trait::<Terminator>(ir) && !op.is::<AnyBranch>(ir) && is_in::<AnyFunctionLike>(ir, op) {
            returned.extend(op.operands(ir));
        } else if captures_operands(ir, op) {
            captured.extend(op.operands(ir));
        }
    }
    let freeing = &freeing;
    let frees = |value: Value| value.users(ir).filter(move |&user| freeing.contains(&(user, value)));
    let is_new = |value: Value| is_defined_with(ir, value, EffectKind::Allocate);
    let mentions = |value: Value| {
        let is_new = is_new(value);
        let users = value.users(ir).filter(move |&user| !(is_new && freeing.contains(&(user, value))));
        users.chain(defining_position(ir, value)).filter_map(position)
    };

    let flow = ViewFlow::new(ir, root);
    let firsts = flow.greatest_derived(|value| mentions(value).min().map(Reverse));
    let lasts = flow.greatest_derived(|value| mentions(value).max());
    let returned = flow.greatest_derived(|value| returned.contains(&value).then_some(()));
    let captured = flow.greatest_derived(|value| captured.contains(&value).then_some(()));
    let freed_as_alias =
        flow.greatest_derived(|value| frees(value).next().filter(|_| !is_new(value)).map(drop));

    let describe = |op: Op, buffer: Value| {
        let is_pair = |free: Op| free.block(ir) == op.block(ir) && only_frees(ir, free);
        Allocation {
            op,
            buffer,
            is_on_heap: is_new(buffer),
            frees: match (&*frees(buffer).take(2).collect::<List<_>>(), freed_as_alias.get(&buffer)) {
                ([], None) => Frees::Nothing,
                (&[free], None) if is_pair(free) => Frees::Paired(free),
                _ => Frees::Scattered,
            },
            is_returned: returned.contains_key(&buffer),
            is_captured: captured.contains_key(&buffer),
            first: firsts.get(&buffer).map_or(op, |first| ops[first.0]),
            last: lasts.get(&buffer).map_or(op, |&last| ops[last]),
        }
    };
    let buffers =
        root.walk::<Op>(ir).skip(1).flat_map(|op| new_buffers(ir, op).map(move |buffer| (op, buffer)));
    buffers.map(|(op, buffer)| describe(op, buffer)).collect()
}

/// A region's argument counts as defined outside it, since what flows there comes from another run.
fn defining_position(ir: &Ir, value: Value) -> Option<Op> {
    value.defining_op(ir).or_else(|| {
        let block = value.block(ir)?;
        if block.is_entry(ir) { block.parent(ir) } else { block.first_op(ir) }
    })
}

fn new_buffers(ir: &Ir, op: Op) -> impl Iterator<Item = Value> {
    op.result_values(ir).filter(|&result| {
        let kinds = [EffectKind::Allocate, EffectKind::AllocateOnStack];
        is_buffer(ir, result) && kinds.into_iter().any(|kind| is_defined_with(ir, result, kind))
    })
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

fn freed_buffers(ir: &Ir, op: Op) -> List<Value> {
    if let Some(dealloc) = op.cast::<bufferization::DeallocOp>(ir) {
        return dealloc.memrefs(ir);
    }
    let effects = op.own_effects(ir).unwrap_or_default();
    let frees = effects.into_iter().filter(|effect| effect.kind == EffectKind::Free);
    frees
        .flat_map(|free| free.on.map_or_else(|| op.operands(ir).collect(), |buffer| List::from([buffer])))
        .collect()
}

fn is_in<Parent: OpView>(ir: &Ir, op: Op) -> bool {
    op.parent(ir).is_some_and(|parent| parent.is::<Parent>(ir))
}

/// Whether the buffers that `op` takes may be reached afterwards in a way that the view flow does not show.
fn captures_operands(ir: &Ir, op: Op) -> bool {
    if let Some(address) = op.cast::<memref::ExtractAlignedPointerAsIndexOp>(ir) {
        return !address.aligned_pointer(ir).users(ir).all(|user| user.is::<arith::CmpIOp>(ir));
    }
    if op.may_be_terminator(ir) && op.next_op(ir).is_none() {
        let is_followed = op.has_trait::<Terminator>(ir) && is_in::<AnyRegionBranch>(ir, op);
        return !is_followed && !op.is::<AnyBranch>(ir);
    }
    let is_data = |ty: Type| {
        ty.is_index() || ty.bit_width(ir).is_some() || ty.is::<VectorType>(ir) || ty.is::<ComplexType>(ir)
    };
    let may_refer = |ty: Type| !is_data(ty) && !ty.is::<BaseMemRefType>(ir);
    // An op that says how it touches memory, as a load does, gives data rather than a reference.
    let accesses_memory = || op.own_effects(ir).is_some_and(|effects| !effects.is_empty());
    op.is::<bufferization::ToTensorOp>(ir)
        || (op.result_types(ir).any(may_refer) && !op.is::<AnyRegionBranch>(ir) && !accesses_memory())
}
