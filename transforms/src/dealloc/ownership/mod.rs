//! Ownership-based deallocation: each block frees what it owns, but for what it passes on.
//!
//! A buffer that passes between blocks or regions is followed by an `i1` that says whether the receiver must free it:
//!
//! ```text
//! %m, %owned = scf.if %c { yield %new, %true } else { yield %argument, %false }
//! use(%m)
//! bufferization.dealloc (%m) if (%owned)
//! ```
//!
//! The invariant is that each live heap allocation is owned by exactly one running block. A block owns what it
//! allocates, what a call returns, and what arrives with a true flag. At its end, one `bufferization.dealloc` frees
//! each owned allocation once, unless a buffer that is passed on or still live shows it; then the flag of that buffer
//! becomes true. A region never owns a buffer from outside, and a function never owns its arguments. So every
//! allocation is freed once, and only when no memref can reach it. `captured.rs` deals with other references, and
//! `early.rs` frees buffers before the end of their block.

mod captured;
mod early;
pub(super) mod flags;
mod frees;
mod functions;
pub(super) mod globals;
mod lives;
mod state;
mod terminators;

use foldhash::HashSet;
use irdl_dialects::arith::SelectOp;
use irdl_dialects::{bufferization, cf, memref};
use irdl_ir::prelude::*;
pub use state::{DeallocationState, Ownership};

use self::early::EarlyFrees;
use self::flags::Flags;
use self::functions::DynamicFunctions;
use self::globals::GlobalReaders;
use super::addresses::shifted_views;
use super::aliases::AliasIndex;
use super::{expand_realloc, not};
use crate::buffer_flow::{Escapes, Liveness, ViewFlow, is_buffer};

/// The attribute that marks an allocation or a free as the program's own business.
pub const MANUAL_DEALLOCATION: &str = "bufferization.manual_deallocation";

/// The choices of [`deallocate_buffers`].
#[derive(Clone, Copy, Default, Debug)]
#[non_exhaustive]
pub struct DeallocationOptions {
    /// A private function that is only called by name returns an `i1` with each buffer, which says whether the
    /// caller must free it. It then never has to copy a result.
    pub private_function_dynamic_ownership: bool,
    /// A buffer is freed after its last use, and not at the end of that block.
    pub(crate) frees_early: bool,
}

/// An op that says itself who owns its results, where its effects do not tell.
#[irdl_interface]
pub trait CustomOwnership {
    /// Records in `state` the ownership of each memref result. New ops go after this one, which must stay.
    fn assign_ownership(self, rewriter: &mut Rewriter<'_>, state: &mut DeallocationState) -> Verified;
}

/// Adds the `bufferization.dealloc` ops that free the buffers of each function in `root`, itself included.
pub fn deallocate_buffers(
    rewriter: &mut Rewriter<'_>,
    root: impl Into<Op>,
    options: DeallocationOptions,
) -> Result<(), Diagnostic> {
    let root: Op = root.into();
    // Dynamic ownership makes a call depend on its function's body.
    let parts = if options.private_function_dynamic_ownership {
        vec![root]
    } else {
        root.independent_parts(rewriter)
    };
    let escapes = Escapes::new(rewriter, root);
    let readers = GlobalReaders::new(rewriter, root, escapes.calls());
    let verdicts = rewriter.for_each_isolated(&parts, |part, rewriter| {
        let mut dynamic = DynamicFunctions::new(rewriter, part, options);
        let functions: Vec<AnyFunctionLike> = part.walk(rewriter).collect();
        functions.into_iter().try_for_each(|function| {
            deallocate_function(rewriter, function, options, &mut dynamic, &escapes, &readers)
        })
    });
    verdicts.into_iter().collect()
}

fn deallocate_function(
    rewriter: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    options: DeallocationOptions,
    dynamic: &mut DynamicFunctions,
    escapes: &Escapes,
    readers: &GlobalReaders,
) -> Verified {
    for op in own_ops(rewriter, function) {
        match op.cast::<memref::ReallocOp>(rewriter) {
            Some(realloc) if !is_manual(rewriter, op) => expand_realloc(rewriter, realloc, false),
            _ => verify_is_understood(rewriter, op)?,
        }
    }
    let is_dynamic = dynamic.contains(rewriter, *function);
    copy_shifted_results(rewriter, function, is_dynamic);
    let flags = Flags::add(rewriter, function, dynamic);
    let returns = if is_dynamic { Returns::Flagged } else { Returns::Owned };
    let mut deallocator = Deallocator::new(flags, returns);

    let ops = own_ops(rewriter, function);
    let existing_frees: Vec<Op> =
        ops.iter().copied().filter(|&op| !frees::freed_buffers(rewriter, op).is_empty()).collect();
    // A terminator is checked when its block ends, and an op with custom ownership answers for itself.
    let is_exempt = |op: Op| op.has_trait::<Terminator>(rewriter) || op.is::<AnyCustomOwnership>(rewriter);
    let captures: Vec<_> =
        ops.iter().filter(|&&op| !is_exempt(op)).flat_map(|&op| escapes.captures(rewriter, op)).collect();
    if options.frees_early {
        deallocator.early = Some(EarlyFrees::new(rewriter, function, &ops));
    }
    if !existing_frees.is_empty() || !captures.is_empty() {
        let origins = ViewFlow::new(rewriter, *function).origins();
        if let Some(early) = &mut deallocator.early {
            early.keep_captured(rewriter, &captures, origins.flow());
        }
        let existing = frees::classify(rewriter, &existing_frees, &origins)?;
        deallocator.unmanaged = existing.certain;
        deallocator.pinned = captured::keep_alive(
            rewriter,
            function,
            &captures,
            &origins,
            readers,
            &mut deallocator.unmanaged,
        )?;
        for free in existing.replaced {
            rewriter.erase_op(free);
        }
    }
    deallocator.function(rewriter, function)?;
    if is_dynamic {
        functions::add_flag_results(rewriter, function);
    }
    Ok(())
}

/// Adds the `bufferization.dealloc` ops for only the `selected` allocations and call results of `function`, none of
/// which may be captured. The caller comes to own the results at the positions `owned_results`.
#[cfg(feature = "stencil")]
pub(crate) fn deallocate_selected(
    rewriter: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    selected: &HashSet<Value>,
    owned_results: HashSet<usize>,
) -> Verified {
    let mut dynamic = DynamicFunctions::new(rewriter, *function, DeallocationOptions::default());
    let flags = Flags::add(rewriter, function, &mut dynamic);
    let mut deallocator = Deallocator::new(flags, Returns::OwnedAt(owned_results));
    let results = function.walk::<Op>(rewriter).flat_map(|op| op.result_values(rewriter));
    deallocator.unmanaged = results.filter(|result| !selected.contains(result)).collect();
    deallocator.function(rewriter, function)
}

/// A caller tells by their addresses which of the buffers that it has are one allocation, and the address of a
/// shifted view is not that of its allocation. So such a view is copied if the caller may have its allocation under
/// another name: as another result, or as an argument that a function with dynamic ownership gives back.
fn copy_shifted_results(rewriter: &mut Rewriter<'_>, function: AnyFunctionLike, is_dynamic: bool) {
    let shifted = shifted_views(rewriter, *function);
    if shifted.is_empty() {
        return;
    }
    let origins = ViewFlow::new(rewriter, *function).origins();
    for exit in function.returns(rewriter).collect::<Vec<_>>() {
        let results = buffers(rewriter, exit.operands(rewriter));
        let index = AliasIndex::new(&origins, &results);
        rewriter.position_before(exit);
        for operand in exit.operand_uses(rewriter) {
            let buffer = operand.value(rewriter);
            let has_other_name =
                || is_dynamic || index.matches(buffer).any(|alias| results[alias.position] != buffer);
            if shifted.contains(&buffer) && has_other_name() {
                let copy = state::copy(rewriter, buffer);
                rewriter.set_operand(operand, copy);
            }
        }
    }
}

/// The ops in `function`, without the functions in it.
fn own_ops(ir: &Ir, function: AnyFunctionLike) -> Vec<Op> {
    let mut ops = Vec::new();
    let mut walk = function.visits(ir);
    while let Some(visit) = walk.next() {
        match visit {
            Visit::Enter(op) if op == *function => {}
            Visit::Enter(op) if op.is::<AnyFunctionLike>(ir) => walk.skip_regions(),
            Visit::Enter(op) => ops.push(op),
            _ => {}
        }
    }
    ops
}

fn is_manual(ir: &Ir, op: Op) -> bool {
    op.attribute(ir, MANUAL_DEALLOCATION).is_some()
}

/// Whether the buffers that `op` gives belong to the function that it is in.
pub(crate) fn is_new_buffer(ir: &Ir, op: Op) -> bool {
    op.is::<memref::AllocOp>(ir) || op.is::<AnyCallLike>(ir)
}

pub(super) fn buffers(ir: &Ir, values: impl IntoIterator<Item = Value>) -> List<Value> {
    values.into_iter().filter(|&value| is_buffer(ir, value)).collect()
}

fn verify_is_understood(ir: &Ir, op: Op) -> Verified {
    if op.is::<bufferization::DeallocOp>(ir) {
        return Err(op.error(ir, "is here already").help("run ownership-based deallocation only once"));
    }
    let is_understood = !op.operands(ir).chain(op.result_values(ir)).any(|value| is_buffer(ir, value))
        || op.own_effects(ir).is_some()
        || op.is::<AnyCallLike>(ir)
        || op.is::<AnyRegionBranch>(ir)
        || op.is::<AnyCustomOwnership>(ir)
        || op.has_trait::<Terminator>(ir);
    if is_understood {
        return Ok(());
    }
    Err(op
        .error(ir, "has unknown memory effects, so it may allocate or free its buffers")
        .help("declare the op's effects, or implement `CustomOwnership` for it"))
}

/// What a function's caller is told of the buffers that it gets back.
enum Returns {
    /// It owns them all.
    Owned,
    /// It owns those at these positions.
    #[cfg(feature = "stencil")]
    OwnedAt(HashSet<usize>),
    /// A flag comes with each.
    Flagged,
}

/// The walk over one function's blocks.
struct Deallocator {
    state: DeallocationState,
    flags: Flags,
    returns: Returns,
    liveness: Liveness,
    pinned: captured::Pinned,
    /// The allocations that are not this pass's to free.
    unmanaged: HashSet<Value>,
    early: Option<EarlyFrees>,
}

impl Deallocator {
    fn new(flags: Flags, returns: Returns) -> Self {
        Self {
            state: DeallocationState::default(),
            flags,
            returns,
            liveness: Liveness::default(),
            pinned: captured::Pinned::default(),
            unmanaged: HashSet::default(),
            early: None,
        }
    }

    fn function(&mut self, rewriter: &mut Rewriter<'_>, function: AnyFunctionLike) -> Verified {
        // No block ever owns a manual allocation, so none has to keep it for a later one.
        let is_managed = |buffer: Value| {
            !buffer
                .defining_op(rewriter)
                .is_some_and(|op| is_manual(rewriter, op) && is_new_buffer(rewriter, op))
        };
        self.liveness = Liveness::of_some(rewriter, *function, is_managed);
        let holders = own_ops(rewriter, function).into_iter().chain([*function]);
        let regions: Vec<Region> = holders.flat_map(|op| op.regions(rewriter)).copied().collect();
        for region in regions {
            // A definition must come before its uses, which matters only where control can get.
            let mut blocks = region.reverse_post_order(rewriter);
            let reachable: HashSet<Block> = blocks.iter().copied().collect();
            blocks.extend(region.blocks(rewriter).filter(|block| !reachable.contains(block)));
            for block in blocks {
                self.block(rewriter, block)?;
            }
        }
        Ok(())
    }

    fn block(&mut self, rewriter: &mut Rewriter<'_>, block: Block) -> Verified {
        let ops: Vec<Op> = block.ops(rewriter).collect();
        let Some(&last) = ops.last() else { return Ok(()) };
        self.state.enter(block);
        rewriter.set_location(last.location(rewriter));
        // Whether a region owns a buffer does not change while that is live, so no flag has to be passed for it.
        let live_in = self.live_in(rewriter, block);
        for &buffer in &live_in {
            self.state.free_at_end(buffer);
        }
        for (argument, flag) in self.flags.of_arguments(rewriter, block) {
            self.state.take(argument, flag);
        }
        if let Some(early) = &mut self.early {
            early.enter(rewriter, block, &live_in, &self.liveness, &self.flags);
        }
        let mut taken_count = 0;
        let mut previous = None;
        for op in ops {
            if let Some(early) = &mut self.early {
                let taken = List::from(&self.state.to_free()[taken_count..]);
                taken_count += taken.len();
                rewriter.position_before(op);
                early.pass(rewriter, &mut self.state, previous, &taken);
            }
            self.op(rewriter, op)?;
            previous = Some(op);
        }
        if let Some(early) = &self.early {
            self.state.forget(|buffer| early.has_freed(buffer));
        }
        rewriter.position_before(last);
        self.terminator(rewriter, last)
    }

    /// The buffers that `block` gets from earlier blocks without an argument, in MLIR's order.
    fn live_in(&self, ir: &Ir, block: Block) -> Vec<Value> {
        let pinned = self.pinned.get(&block).into_iter().flatten();
        in_retained_order(ir, self.liveness.live_in(block).iter().chain(pinned).copied())
    }

    fn op(&mut self, rewriter: &mut Rewriter<'_>, op: Op) -> Verified {
        if let Some(custom) = op.cast::<AnyCustomOwnership>(rewriter) {
            rewriter.position_after(op);
            return custom.assign_ownership(rewriter, &mut self.state);
        }
        if is_manual(rewriter, op) {
            self.assert_not_owned(rewriter, op);
        }
        let results = buffers(rewriter, op.result_values(rewriter));
        if results.is_empty() {
            return Ok(());
        }
        if self.flags.has_results(op) {
            let flags = op.result_values(rewriter).skip(op.result_count(rewriter) - results.len());
            // A result that is never owned must not be listed at the end, when its allocation may be gone.
            if self.early.as_ref().is_none_or(|early| early.may_own_results(op)) {
                results.into_iter().zip(flags).for_each(|(result, flag)| self.state.take(result, flag));
            }
            return Ok(());
        }
        let effects = op.own_effects(rewriter).unwrap_or_default();
        for result in results {
            let has = |kind| effects.contains(&Effect::on(kind, result));
            let is_new = has(EffectKind::Allocate) || op.is::<AnyCallLike>(rewriter);
            if is_new && !is_manual(rewriter, op) && !self.unmanaged.contains(&result) {
                let always = self.state.constant(rewriter, true);
                self.state.take(result, always);
            } else if !is_new && !has(EffectKind::AllocateOnStack) {
                let inherited = self.inherited(rewriter, op);
                self.state.set_ownership(result, inherited);
            }
        }
        Ok(())
    }

    /// The ownership of a result of `op` that is no new buffer.
    fn inherited(&mut self, rewriter: &mut Rewriter<'_>, op: Op) -> Ownership {
        let operands = buffers(rewriter, op.operands(rewriter));
        let is_an_operand = op.is::<AnyViewLike>(rewriter) || op.is::<SelectOp>(rewriter);
        let takes_buffers = !operands.is_empty() || !op.regions(rewriter).is_empty();
        if takes_buffers && !is_an_operand {
            return Ownership::Unknown;
        }
        operands.into_iter().fold(Ownership::Uninitialized, |all, operand| {
            let own = self.state.ownership(rewriter, operand);
            all.combine(rewriter, own)
        })
    }

    /// A free that is marked as manual would be a second one if the block owned its buffer.
    fn assert_not_owned(&mut self, rewriter: &mut Rewriter<'_>, free: Op) {
        for buffer in frees::freed_buffers(rewriter, free) {
            if let Ownership::Unique(owned) = self.state.ownership(rewriter, buffer) {
                rewriter.position_before(free);
                let message = "expected that the block does not have ownership";
                cf::AssertOp::builder(not(rewriter, owned), message).build(rewriter);
            }
        }
    }
}

/// `values`, each once, in the order in which a `dealloc` retains live buffers: block arguments by their
/// position, and then results. Values that this does not tell apart keep their order.
pub fn in_retained_order(ir: &Ir, values: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let mut seen = HashSet::default();
    let mut values: Vec<Value> = values.into_iter().filter(|&value| seen.insert(value)).collect();
    values.sort_by_key(|value| if value.defining_op(ir).is_some() { usize::MAX } else { value.index(ir) });
    values
}
