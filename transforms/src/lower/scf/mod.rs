//! Lowering structured control flow to blocks and branches.
//!
//! An op is lowered by cutting its block in two behind it, and putting the blocks of its regions between the halves:
//!
//! ```text
//! ^a: A; scf.if %c { B }; C    =>    ^a: A; cf.cond_br %c, ^b, ^c    ^b: B; cf.br ^c    ^c: C
//! ```
//!
//! A cut moves the ops behind it. So all cuts of a block are made at once and from its end, and outer ops are lowered
//! before inner ones. Each op then moves a bounded number of times, however long the block or deep the nest is.

mod branches;
mod grids;
mod increment;
mod stack;

use std::collections::VecDeque;

use branches::Construct;
pub use grids::{convert_forall_to_for, forall_to_for, parallel_to_for};
use irdl_dialects::scf::{ExecuteRegionOp, ParallelOp, YieldOp};
use irdl_ir::prelude::*;

/// Replaces the loops and conditionals of `scf` inside `root` with the branches of `cf`.
///
/// Where a region must have a single block, as the body of an `affine.for` must, the new blocks go into an
/// `scf.execute_region`. Another call removes that, once the op around it is lowered too.
///
/// It fails where [`forall_to_for`] does.
pub fn convert_scf_to_cf(rewriter: &mut Rewriter<'_>, root: Op) -> Result<(), Diagnostic> {
    convert_forall_to_for(rewriter, root)?;
    for parallel in root.walk::<ParallelOp>(rewriter).collect::<Vec<_>>() {
        parallel_to_for(rewriter, parallel);
    }
    stack::keep_stack_bounded(rewriter, root);
    let mut pending = root.regions(rewriter).to_vec();
    while let Some(region) = pending.pop() {
        lower_region(rewriter, region, &mut pending);
    }
    Ok(())
}

/// Flattens `region`, and adds the regions of the ops that stay to `pending`.
fn lower_region(rewriter: &mut Rewriter<'_>, region: Region, pending: &mut Vec<Region>) {
    let mut blocks: VecDeque<Block> = region.blocks(rewriter).collect();
    let mut may_branch = None;
    while let Some(block) = blocks.pop_front() {
        let mut constructs = Vec::new();
        for op in block.ops(rewriter) {
            match Construct::of(op, rewriter) {
                Some(construct) => constructs.push((op, construct)),
                None => pending.extend(op.regions(rewriter)),
            }
        }
        if constructs.is_empty() {
            continue;
        }
        if !*may_branch.get_or_insert_with(|| allows_branches(rewriter, region)) {
            pending.extend(constructs.into_iter().map(|(op, _)| enclose(rewriter, op).region(rewriter)));
            continue;
        }
        let mut exits = Vec::new();
        for (op, _) in constructs.iter().rev() {
            let next = op.next_op(rewriter).expect("a block that may branch ends with a terminator");
            exits.push(rewriter.split_block_before(next));
        }
        for ((_, construct), exit) in constructs.into_iter().zip(exits.into_iter().rev()) {
            blocks.extend(construct.lower(rewriter, exit));
        }
    }
}

/// Whether `region` may have more blocks than it has. Its op is asked by giving it one for a moment.
fn allows_branches(rewriter: &mut Rewriter<'_>, region: Region) -> bool {
    let Some(parent) = region.parent(rewriter) else { return true };
    let has_terminators = region.blocks(rewriter).all(|block| block.terminator(rewriter).is_some());
    if !has_terminators || parent.has_trait::<GraphRegions>(rewriter) {
        return false;
    }
    let trial = rewriter.create_block(region, &[]);
    let is_allowed = parent.verify_fields(rewriter).is_ok();
    rewriter.erase_block(trial);
    is_allowed
}

/// Moves `op` into an `scf.execute_region` that gives its results, unless it is one.
fn enclose(rewriter: &mut Rewriter<'_>, op: Op) -> ExecuteRegionOp {
    if let Some(wrapper) = op.cast(rewriter) {
        return wrapper;
    }
    let results: List<Value> = op.result_values(rewriter).collect();
    let types: List<Type> = op.result_types(rewriter).collect();
    rewriter.position_before(op);
    let wrapper = ExecuteRegionOp::builder().build_as(rewriter, &types);
    for (&inner, outer) in results.iter().zip(wrapper.results(rewriter)) {
        rewriter.replace_all_uses(inner, outer);
    }
    let terminator = YieldOp::build_block(rewriter, wrapper.region(rewriter), &[], |_, _| results);
    rewriter.move_op(op, InsertionPoint::Before(*terminator));
    wrapper
}
