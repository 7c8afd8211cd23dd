//! The steps that the patterns of loops and conditionals share.

use irdl_ir::prelude::*;

/// Whether a block holds nothing but its terminator.
pub(crate) fn has_only_terminator(block: Block, ir: &Ir) -> bool {
    block.first_op(ir) == block.last_op(ir)
}

/// Whether `value` is defined in one of the regions of `op`, at any depth.
pub(crate) fn is_defined_inside(value: Value, op: Op, ir: &Ir) -> bool {
    value.region(ir).and_then(|region| region.parent(ir)).is_some_and(|owner| op.contains(ir, owner))
}

/// Whether the initial values of a loop may stand for what it carries. The loop may be what copies a tensor before
/// the memory that it shows changes.
pub(crate) fn can_forward_inits(op: Op, rewriter: &Rewriter<'_>) -> bool {
    op.operands(rewriter).all(|operand| rewriter.can_read_later(operand))
}

/// Whether a loop that runs once may give way to its body.
///
/// No op in the body may depend on the loop. And since the loop frees the body's `alloca`s, those must not end up
/// in an outer loop that does not, such as an `scf.while`.
pub(crate) fn can_inline_loop(op: Op, ir: &Ir) -> bool {
    if op.has_nested_dependents(ir) {
        return false;
    }
    let mut regions = std::iter::successors(op.parent_region(ir), |region| region.parent_region(ir));
    let scope = regions.find(|region| region.parent(ir).is_none_or(|op| op.has_trait::<AllocationScope>(ir)));
    let runs_once = scope.and_then(|scope| scope.entry(ir)).is_some_and(|entry| !op.may_repeat_in(ir, entry));
    runs_once || !op.walk::<Op>(ir).any(|op| allocates_on_stack(op, ir))
}

fn allocates_on_stack(op: Op, ir: &Ir) -> bool {
    let effects = op.own_effects(ir).unwrap_or_default();
    effects.iter().any(|effect| effect.kind == EffectKind::AllocateOnStack)
}

/// Moves the ops of `block` to `to`, but for its terminator, and returns what that one passed on.
pub(crate) fn inline_body(
    rewriter: &mut Rewriter<'_>,
    block: Block,
    to: InsertionPoint,
    arguments: &[Value],
) -> List<Value> {
    let Some(terminator) = rewriter.inline_block(block, to, arguments) else { return List::new() };
    let values = terminator.operands(rewriter).collect();
    rewriter.erase_op(terminator);
    values
}

/// Replaces `op` with one run of one of its blocks.
pub(crate) fn replace_with_body(rewriter: &mut Rewriter<'_>, op: Op, block: Block, arguments: &[Value]) {
    let values = inline_body(rewriter, block, InsertionPoint::Before(op), arguments);
    rewriter.replace_op(op, &values);
}

/// Removes the `else` of a conditional if it does nothing.
pub(crate) fn remove_idle_else(rewriter: &mut Rewriter<'_>, op: Op, otherwise: Region) -> Matched {
    if op.result_count(rewriter) > 0 || !has_only_terminator(otherwise.entry(rewriter)?, rewriter) {
        return None;
    }
    rewriter.clear_region(otherwise);
    Some(())
}

/// Replaces a conditional with the region that it is known to run, which may have no block.
pub(crate) fn replace_with_branch(rewriter: &mut Rewriter<'_>, op: Op, taken: Region) {
    match taken.entry(rewriter) {
        Some(block) => replace_with_body(rewriter, op, block, &[]),
        None => rewriter.erase_op(op),
    }
}

/// How often a loop runs from `lower` up to `upper`, if its step is positive.
pub(crate) fn trip_count(lower: i128, upper: i128, step: i128) -> Option<i128> {
    (step > 0).then(|| ((upper - lower).max(0) + step - 1) / step)
}

/// Replaces the uses of `old` with what `new` gives, and says whether there were any. If not, `new` is not called.
pub(crate) fn replace_uses_with(
    rewriter: &mut Rewriter<'_>,
    old: Value,
    new: impl FnOnce(&mut Rewriter<'_>) -> Value,
) -> bool {
    if !old.is_used(rewriter) {
        return false;
    }
    let new = new(rewriter);
    rewriter.replace_all_uses(old, new);
    true
}

/// Replaces `op` with one that lacks some unused results, and returns that.
pub(crate) fn remove_results(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    is_removed: impl Fn(&Ir, Value) -> bool,
) -> Op {
    let kept: List<Value> =
        op.result_values(rewriter).filter(|&result| !is_removed(rewriter, result)).collect();
    if kept.len() == op.result_count(rewriter) {
        return op;
    }
    let new = rewriter.rebuild_with_results(op, crate::support::types_of(rewriter, &kept));
    for (index, old) in kept.into_iter().enumerate() {
        rewriter.replace_all_uses(old, new.result_at(rewriter, index));
    }
    rewriter.erase_op(op);
    new
}
