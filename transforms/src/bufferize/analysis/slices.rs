//! Compares the positions of slices, as far as the ops that compute them tell. No arithmetic is proved.

use irdl_dialects::mixed::Mixed;
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

use super::program::{Point, Program};

/// How many ops are looked at for one offset, size or stride. Index arithmetic is short.
const MOST_OPS: usize = 16;

/// Whether two slices are sure to have the same offsets, sizes and strides.
pub(super) fn are_same_slices(ir: &Ir, left: &Slice, right: &Slice) -> bool {
    let lists =
        [(&left.offsets, &right.offsets), (&left.sizes, &right.sizes), (&left.strides, &right.strides)];
    let mut pairs = lists.into_iter().flat_map(|(left, right)| left.iter().zip(right));
    pairs.all(|(&left, &right)| match (left, right) {
        (Mixed::Dynamic(left), Mixed::Dynamic(right)) => {
            let mut budget = MOST_OPS;
            are_computed_alike(ir, left, right, &mut budget)
        }
        _ => left.is_same(ir, right),
    })
}

/// Whether the slice stays the same in all iterations of the loops that start after `defined`.
pub(super) fn is_loop_invariant(ir: &Ir, program: &Program, slice: &Slice, defined: Point) -> bool {
    slice.dynamic_values().all(|value| {
        let mut budget = MOST_OPS;
        never_varies(ir, program, value, defined, &mut budget)
    })
}

/// Whether a slice is sure to have its elements in the order of the whole, and each of them once.
pub(in crate::bufferize) fn keeps_order(ir: &Ir, slice: &Slice) -> bool {
    let mut dimensions = slice.sizes.iter().zip(&slice.strides);
    dimensions.all(|(size, stride)| {
        matches!(size.constant(ir), Some(0 | 1)) || stride.constant(ir).is_some_and(|stride| stride > 0)
    })
}

/// The op that defines `value`, if its results follow from its operands and properties alone.
fn pure_definition(ir: &Ir, value: Value) -> Option<Op> {
    let op = value.defining_op(ir)?;
    let is_pure =
        op.has_trait::<NoEffects>(ir) && op.regions(ir).is_empty() && op.enclosing_dependency(ir).is_none();
    is_pure.then_some(op)
}

/// Whether two values are the same, or would be after merging equal ops.
fn are_computed_alike(ir: &Ir, left: Value, right: Value, budget: &mut usize) -> bool {
    if left == right {
        return true;
    }
    let (Some(first), Some(second)) = (pure_definition(ir, left), pure_definition(ir, right)) else {
        return false;
    };
    if *budget == 0 {
        return false;
    }
    *budget -= 1;
    let outline = |op: Op, result: Value| {
        (op.name(ir), op.properties(ir), op.operand_count(ir), result.index(ir), result.ty(ir))
    };
    let mut operands = first.operands(ir).zip(second.operands(ir));
    outline(first, left) == outline(second, right)
        && operands.all(|(left, right)| are_computed_alike(ir, left, right, budget))
}

fn never_varies(ir: &Ir, program: &Program, value: Value, defined: Point, budget: &mut usize) -> bool {
    // A block that the program lacks lies around the analysed op.
    let block = value.block(ir).and_then(|block| program.block_ids.get(block));
    if block.is_none_or(|&block| !program.repeats_after(block, defined)) {
        return true;
    }
    let Some(op) = pure_definition(ir, value) else { return false };
    if *budget == 0 {
        return false;
    }
    *budget -= 1;
    op.operands(ir).all(|operand| never_varies(ir, program, operand, defined, budget))
}
