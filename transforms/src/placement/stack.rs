//! `--promote-buffers-to-stack`.
//!
//! A buffer can go on the stack if it is dead when the scope around it ends, and if the stack stays small:
//!
//! ```text
//! scf.for %i = 0 to 100000 {
//!   %row = memref.alloc() : memref<128xi64>   // stays: 100,000 of these would take 100 MB
//! }
//! ```
//!
//! The body of a loop is a scope by its definition, but once the loop is lowered to branches, the stack is given back
//! only when the function or a `memref.alloca_scope` ends. So all iterations count, and so do all levels of a recursion.

use irdl_dialects::memref::{AllocOp, AllocaOp, RankOp};
use irdl_ir::prelude::*;

use super::{Allocation, Frees, Placement};
use crate::buffer_flow::Escapes;

/// The most stack that one allocation may take over all iterations of the loops around it.
const MOST_BYTES_IN_LOOPS: u64 = 64 << 10;

/// Turns small heap allocations that nothing frees into stack allocations, where they outlive no scope.
#[irdl_pass(name = "promote-buffers-to-stack")]
#[non_exhaustive]
pub struct PromoteBuffersToStackPass {
    /// The size of the largest buffer to promote.
    #[irdl(default = 1024u64)]
    pub max_alloc_size_in_bytes: u64,
    /// The greatest rank of a buffer to promote whose dynamic sizes are all ranks of other buffers.
    #[irdl(default = 1u64)]
    pub max_rank_of_allocated_memref: u64,
}

impl PromoteBuffersToStackPass {
    /// Whether the buffer is within the pass's limits.
    pub fn is_small(&self, ir: &Ir, allocation: AllocOp) -> bool {
        let ty = allocation.memref_type(ir);
        if !ty.has_static_shape(ir) {
            return ty.rank(ir) as u64 <= self.max_rank_of_allocated_memref
                && allocation.operands(ir).all(|size| size.defined_by::<RankOp>(ir).is_some());
        }
        size_in_bytes(ir, ty).is_some_and(|bytes| bytes <= self.max_alloc_size_in_bytes)
    }
}

impl Pass for PromoteBuffersToStackPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        promote_buffers_to_stack(rewriter, root, |ir, allocation| self.is_small(ir, allocation));
        Ok(())
    }
}

/// Does the work of [`PromoteBuffersToStackPass`] within `root`, for the buffers that `is_small` picks.
pub fn promote_buffers_to_stack(
    rewriter: &mut Rewriter<'_>,
    root: impl Into<Op>,
    mut is_small: impl FnMut(&Ir, AllocOp) -> bool,
) {
    let root = root.into();
    let escapes = Escapes::new(rewriter, root);
    let placement = Placement::with_escapes(rewriter, root, &escapes);
    let recursive = escapes.calls().recursive_functions();
    // All are decided first, since the analysis refers to the ops that are replaced.
    let mut promoted = Vec::new();
    for allocation in placement.allocations() {
        if let Some(heap) = allocation.op.cast::<AllocOp>(rewriter)
            && allocation.frees == Frees::Nothing
            && !heap.ancestors(rewriter).any(|holder| recursive.contains(&holder))
            && let Some(count) = copies_on_stack(rewriter, &placement, allocation)
            && (count <= 1 || fit_together(rewriter, heap.memref_type(rewriter), count))
            && is_small(rewriter, heap)
        {
            promoted.push(heap);
        }
    }
    for heap in promoted {
        rewriter.position_before(heap);
        let stack = AllocaOp::builder(&heap.dynamic_sizes(rewriter), &heap.symbol_operands(rewriter))
            .alignment(heap.alignment(rewriter))
            .build_as(rewriter, heap.memref_type(rewriter));
        rewriter.set_attributes(stack, heap.attributes(rewriter));
        rewriter.replace_with(heap, stack);
    }
}

/// How often the buffer may be allocated before the stack is given back, if that is known and the buffer is dead
/// after the nearest allocation scope.
fn copies_on_stack(ir: &Ir, placement: &Placement, allocation: &Allocation) -> Option<u64> {
    let mut position = allocation.op;
    let mut count = 1_u64;
    let mut has_scope = false;
    while placement.runs_at_most_once(position.block(ir)?) {
        let region = position.parent_region(ir)?;
        let parent = position.parent(ir)?;
        let is_scope = parent.has_trait::<AllocationScope>(ir);
        if is_scope && !has_scope && !allocation.stays_in(ir, region) {
            return None;
        }
        has_scope |= is_scope;
        let branch = parent.cast::<AnyRegionBranch>(ir);
        if branch.is_some_and(|branch| branch.is_parallel(ir) || branch.repeats(ir, region)) {
            count = count.checked_mul(parent.cast::<AnyLoopLike>(ir)?.trip_count(ir).most?)?;
        } else if is_scope {
            return Some(count);
        } else if branch.is_none() {
            return None;
        }
        position = parent;
    }
    None
}

fn fit_together(cx: &Context, ty: MemRefType, count: u64) -> bool {
    // The stack pointer moves in steps of 16 bytes.
    size_in_bytes(cx, ty).is_some_and(|bytes| bytes.max(16).saturating_mul(count) <= MOST_BYTES_IN_LOOPS)
}

fn size_in_bytes(cx: &Context, ty: MemRefType) -> Option<u64> {
    let bits = spanned_elements(cx, ty)?.checked_mul(size_in_bits(cx, ty.element_type(cx))?)?;
    Some(bits.div_ceil(8))
}

/// How many elements the buffer has room for: with gaps in its layout, more than it holds.
fn spanned_elements(cx: &Context, ty: MemRefType) -> Option<u64> {
    let count = ty.element_count(cx)?;
    if ty.has_identity_layout(cx) || count == 0 {
        return Some(count);
    }
    let (strides, offset) = ty.strides_and_offset(cx)?;
    let mut steps = ty.shape(cx).iter().zip(strides).map(|(&size, stride)| (size - 1).checked_mul(stride));
    steps.try_fold(u64::try_from(offset).ok()? + 1, |end, step| end.checked_add(u64::try_from(step?).ok()?))
}

/// The size on a 64-bit target, if it is known.
fn size_in_bits(cx: &Context, ty: Type) -> Option<u64> {
    if let Some(complex) = ty.cast::<ComplexType>(cx) {
        size_in_bits(cx, complex.element_type(cx))?.checked_mul(2)
    } else if let Some(vector) = ty.cast::<VectorType>(cx) {
        if vector.is_scalable(cx) {
            return None;
        }
        vector.element_count(cx)?.checked_mul(size_in_bits(cx, vector.element_type(cx))?)
    } else if ty.is_index() {
        Some(64)
    } else {
        ty.bit_width(cx).map(u64::from)
    }
}
