//! Keeping the stack from growing in a loop that becomes branches.
//!
//! ```text
//! scf.for %i = %c0 to %n step %c1 {
//!   %scratch = memref.alloca() : memref<128xi64>
//! }
//! ```
//!
//! The loop is an allocation scope: `%scratch` lives for one iteration. A branch frees nothing, so once lowered the loop
//! would take another KiB in each iteration. There are two remedies.
//!
//! A buffer of static size that is made at most once in an iteration is moved before the loops. Its lives in different
//! iterations do not overlap, and it starts with undefined contents, so one buffer serves for all of them. For any other
//! buffer, the body is put in a `memref.alloca_scope`.
//!
//! A loop that carries a memref gets neither. It may hand the buffer to the next iteration, which works in compiled code.

use irdl_dialects::memref::{AllocaOp, AllocaScopeOp, AllocaScopeReturnOp};
use irdl_dialects::scf::{ForOp, IfOp, IndexSwitchOp, WhileOp};
use irdl_ir::prelude::*;

use super::branches::Construct;

/// Hoists or scopes each `alloca` inside `root` that belongs to an `scf.for`.
pub(super) fn keep_stack_bounded(rewriter: &mut Rewriter<'_>, root: Op) {
    let allocas: Vec<AllocaOp> = root.walk(rewriter).collect();
    let mut carries_memref = foldhash::HashMap::default();
    for alloca in allocas {
        // Once a body is in a scope, its other buffers belong to that.
        let Some(owner) = owning_loop(alloca, root, rewriter) else { continue };
        let find_out = || owner.result_types(rewriter).any(|ty| ty.is::<BaseMemRefType>(rewriter));
        if *carries_memref.entry(*owner).or_insert_with(find_out) {
            continue;
        }
        match hoisting_target(alloca, owner, root, rewriter) {
            Some(outermost) => drop(rewriter.move_op(alloca, InsertionPoint::Before(outermost))),
            None => enclose_body(rewriter, owner),
        }
    }
}

/// The nearest allocation scope, if that is a loop inside `root`.
fn owning_loop(alloca: AllocaOp, root: Op, ir: &Ir) -> Option<ForOp> {
    let may_be_scope = |op: &Op| op.has_trait::<AllocationScope>(ir) || !op.is_registered(ir);
    alloca.ancestors(ir).take_while(|&op| op != root).find(may_be_scope)?.cast(ir)
}

/// The outermost loop around `alloca`, if the buffer can be made once before that.
fn hoisting_target(alloca: AllocaOp, owner: ForOp, root: Op, ir: &Ir) -> Option<Op> {
    let is_conditional = |op: Op| op.is::<IfOp>(ir) || op.is::<IndexSwitchOp>(ir);
    let runs_at_most_once = alloca.ancestors(ir).take_while(|&op| op != *owner).all(is_conditional);
    if alloca.operand_count(ir) > 0 || !runs_at_most_once {
        return None;
    }
    let around = alloca.ancestors(ir).take_while(|&op| op != root && Construct::of(op, ir).is_some());
    let outermost = around.filter(|op| op.is::<ForOp>(ir) || op.is::<WhileOp>(ir)).last()?;
    // Any block but the first may be part of a loop of branches.
    if outermost.block(ir)?.is_entry(ir) { Some(outermost) } else { None }
}

fn enclose_body(rewriter: &mut Rewriter<'_>, op: ForOp) {
    let terminator = op.terminator(rewriter);
    let ops: Vec<Op> = op.body_block(rewriter).ops(rewriter).take_while(|&op| op != *terminator).collect();
    let types: List<Type> = op.result_types(rewriter).collect();
    rewriter.position_before(terminator);
    let scope = AllocaScopeOp::builder().build_as(rewriter, &types);
    rewriter.build_block(scope.body_region(rewriter), &[], |rewriter, _| {
        for op in ops {
            rewriter.move_op(op, rewriter.insertion_point());
        }
        AllocaScopeReturnOp::builder(&terminator.results(rewriter)).build(rewriter);
    });
    rewriter.set_operands(terminator, &scope.results(rewriter));
}
