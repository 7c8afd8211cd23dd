//! Rewrites of allocations, their scopes, and copies.

use irdl_ir::prelude::*;

use super::{castable, replace_by_cast};
use crate::memref::*;
use crate::shape;

/// Erases a buffer that is only stored to and freed, since nothing can ever see its contents.
pub fn erase_unread_allocation(op: AllocLikeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let memref = op.memref(rewriter);
    let is_store_or_free = |operand: Use| {
        operand.op().is::<DeallocOp>(ir)
            || operand.op().cast::<StoreOp>(ir).is_some_and(|store| store.memref_use(ir) == operand)
    };
    if !memref.uses(ir).all(is_store_or_free) {
        return None;
    }
    let users: List<Op> = memref.users(ir).collect();
    for user in users {
        rewriter.erase_op(user);
    }
    rewriter.erase_op(op);
    Some(())
}

/// Moves constant sizes into the type.
pub fn refine_allocation(op: AllocLikeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = op.memref_type(rewriter);
    let (shape, sizes) =
        shape::with_constant_sizes(rewriter, old.shape(rewriter), &op.dynamic_sizes(rewriter))?;
    let ty = castable(rewriter, old.with_shape(rewriter, &shape), old)?;
    let new: AllocLikeOp = rewriter.clone_op(op, &mut Mapping::new()).cast(rewriter)?;
    new.set_dynamic_sizes(rewriter, &sizes);
    let memref = new.memref(rewriter);
    rewriter.set_type(memref, ty);
    replace_by_cast(rewriter, *op, memref)
}

/// Erases a copy of a buffer to itself, or of no elements.
pub fn erase_idle_copy(op: CopyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let is_empty = |ty: BaseMemRefType| ty.shape(rewriter).is_some_and(|shape| shape.contains(&0));
    let is_idle = op.source(rewriter) == op.target(rewriter)
        || is_empty(op.source_type(rewriter))
        || is_empty(op.target_type(rewriter));
    if !is_idle {
        return None;
    }
    rewriter.erase_op(op);
    Some(())
}

/// Removes a scope that frees nothing, or that ends together with the scope around it.
pub fn inline_scope(op: AllocaScopeOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let body = op.body_region(rewriter);
    let terminator = op.terminator(rewriter)?;
    if !ends_with_outer_scope(rewriter, *op) && may_allocate_on_stack(rewriter, op) {
        return None;
    }
    let results = terminator.results(rewriter);
    let block = body.entry(rewriter)?;
    rewriter.erase_op(terminator);
    rewriter.inline_block(block, InsertionPoint::Before(*op), &[]);
    rewriter.replace_op(op, &results);
    Some(())
}

/// Whether the stack is given back right after `op` anyway.
fn ends_with_outer_scope(ir: &Ir, op: Op) -> bool {
    op.parent(ir).is_some_and(|parent| restores_stack(ir, parent))
        && op.parent_region(ir).is_some_and(|region| region.single_block(ir).is_some())
        && op.next_op(ir).is_some_and(|next| next.has_trait::<Terminator>(ir))
}

/// Whether `op` frees its `alloca`s even in machine code. A loop is an [`AllocationScope`] too, but once it is
/// lowered to branches its `alloca`s pile up until the function or an `alloca_scope` ends.
fn restores_stack(ir: &Ir, op: Op) -> bool {
    op.is::<AllocaScopeOp>(ir) || (op.has_trait::<AllocationScope>(ir) && op.is::<AnyFunctionLike>(ir))
}

/// Whether the scope may have anything to free. An op that does not state its effects may allocate.
fn may_allocate_on_stack(ir: &Ir, scope: AllocaScopeOp) -> bool {
    let mut walk = scope.visits(ir);
    while let Some(visit) = walk.next() {
        let Visit::Enter(op) = visit else { continue };
        let allocates =
            |effects: List<Effect>| effects.iter().any(|effect| effect.kind == EffectKind::AllocateOnStack);
        if op.own_effects(ir).is_none_or(allocates) {
            return true;
        }
        if op != *scope && restores_stack(ir, op) {
            walk.skip_regions();
        }
    }
    false
}
