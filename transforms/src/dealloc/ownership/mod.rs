//! Ownership-based deallocation: each block frees what it owns, but for what it passes on.
//!
//! A buffer that passes between blocks or regions is followed by an `i1` that says whether the receiver must
//! free it. A region never owns a buffer from outside, a function never owns its arguments, and a caller owns
//! what it gets back.

mod flags;
mod frees;
mod functions;
mod state;
mod stored;
mod terminators;

use foldhash::HashSet;
use irdl_dialects::arith::SelectOp;
use irdl_dialects::{bufferization, cf, memref};
use irdl_ir::prelude::*;
pub use state::{DeallocationState, Ownership};

use self::flags::Flags;
use self::functions::DynamicFunctions;
use super::{expand_realloc, not};
use crate::buffer_flow::{Liveness, ViewFlow, is_buffer, stored_buffers};

/// The attribute that marks an allocation or a free as the program's own business.
pub const MANUAL_DEALLOCATION: &str = "bufferization.manual_deallocation";

/// The choices of [`deallocate_buffers`].
#[derive(Clone, Copy, Default, Debug)]
#[non_exhaustive]
pub struct DeallocationOptions {
    /// A private function that is only called by name returns an `i1` with each buffer, which says whether the
    /// caller must free it. It then never has to copy a result.
    pub private_function_dynamic_ownership: bool,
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
    let verdicts = rewriter.for_each_isolated(&parts, |part, rewriter| {
        let mut dynamic = DynamicFunctions::new(rewriter, part, options);
        let functions: Vec<AnyFunctionLike> = part.walk(rewriter).collect();
        functions.into_iter().try_for_each(|function| deallocate_function(rewriter, function, &mut dynamic))
    });
    verdicts.into_iter().collect()
}

fn deallocate_function(
    rewriter: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    dynamic: &mut DynamicFunctions,
) -> Verified {
    for op in own_ops(rewriter, function) {
        match op.cast::<memref::ReallocOp>(rewriter) {
            Some(realloc) if !is_manual(rewriter, op) => expand_realloc(rewriter, realloc, false),
            _ => verify_is_understood(rewriter, op)?,
        }
    }
    let flags = Flags::add(rewriter, function, dynamic);
    let ops = own_ops(rewriter, function);
    let is_special =
        |&op: &Op| !frees::freed_buffers(rewriter, op).is_empty() || !stored_buffers(rewriter, op).is_empty();
    let special: Vec<Op> = ops.iter().copied().filter(is_special).collect();
    let (mut unmanaged, mut pinned) = Default::default();
    if !special.is_empty() {
        let origins = ViewFlow::new(rewriter, *function).origins();
        let needless;
        (unmanaged, needless) = frees::survey(rewriter, &special, &origins)?;
        pinned = stored::pin(rewriter, &special, &origins, &unmanaged)?;
        needless.into_iter().for_each(|free| rewriter.erase_op(free));
    }
    let holders = ops.into_iter().filter(|op| op.is_alive(rewriter)).chain([*function]);
    let regions: Vec<Region> = holders.flat_map(|op| op.regions(rewriter)).copied().collect();
    let is_dynamic = dynamic.contains(rewriter, *function);
    let liveness = Liveness::new(rewriter, *function);
    let mut walk = Deallocator { state: DeallocationState::default(), flags, liveness, pinned, unmanaged };
    for region in regions {
        // A definition must come before its uses, which matters only where control can get.
        let mut blocks = region.reverse_post_order(rewriter);
        let reachable: HashSet<Block> = blocks.iter().copied().collect();
        blocks.extend(region.blocks(rewriter).filter(|block| !reachable.contains(block)));
        blocks.into_iter().try_for_each(|block| walk.block(rewriter, block, is_dynamic))?;
    }
    if is_dynamic {
        functions::add_flag_results(rewriter, function);
    }
    Ok(())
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

fn buffers(ir: &Ir, values: impl IntoIterator<Item = Value>) -> List<Value> {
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

/// The walk over one function's blocks.
struct Deallocator {
    state: DeallocationState,
    flags: Flags,
    liveness: Liveness,
    pinned: stored::Pinned,
    /// The allocations that the program frees itself.
    unmanaged: HashSet<Value>,
}

impl Deallocator {
    fn block(&mut self, rewriter: &mut Rewriter<'_>, block: Block, is_dynamic: bool) -> Verified {
        let ops: Vec<Op> = block.ops(rewriter).collect();
        let Some(&last) = ops.last() else { return Ok(()) };
        self.state.enter(block);
        rewriter.set_location(last.location(rewriter));
        // Whether a region owns a buffer does not change while that is live, so no flag has to be passed for it.
        for buffer in self.live_in(rewriter, block) {
            self.state.free_at_end(buffer);
        }
        for (argument, flag) in self.flags.of_arguments(rewriter, block) {
            self.state.take(argument, flag);
        }
        for op in ops {
            self.op(rewriter, op)?;
        }
        rewriter.position_before(last);
        self.terminator(rewriter, last, is_dynamic)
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
            results.into_iter().zip(flags).for_each(|(result, flag)| self.state.take(result, flag));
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

    fn assert_not_owned(&mut self, rewriter: &mut Rewriter<'_>, free: Op) {
        for buffer in frees::freed_buffers(rewriter, free) {
            if let Ownership::Unique(owned) = self.state.ownership(rewriter, buffer) {
                rewriter.position_before(free);
                let message = StringAttr::new(rewriter, "expected that the block does not have ownership");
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
