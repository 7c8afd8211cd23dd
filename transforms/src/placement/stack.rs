//! `--promote-buffers-to-stack`.

use irdl_dialects::memref::{AllocOp, AllocaOp, RankOp};
use irdl_ir::prelude::*;

use super::{Allocation, Frees, Placement};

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
        let bits = || spanned_elements(ir, ty)?.checked_mul(size_in_bits(ir, ty.element_type(ir))?);
        bits().is_some_and(|bits| bits.div_ceil(8) <= self.max_alloc_size_in_bytes)
    }
}

impl Pass for PromoteBuffersToStackPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        promote_buffers_to_stack(rewriter, root, |ir, allocation| self.is_small(ir, allocation));
        Ok(())
    }

    fn is_local(&self) -> bool {
        true
    }
}

/// Does the work of [`PromoteBuffersToStackPass`] within `root`, for the buffers that `is_small` picks.
pub fn promote_buffers_to_stack(
    rewriter: &mut Rewriter<'_>,
    root: impl Into<Op>,
    mut is_small: impl FnMut(&Ir, AllocOp) -> bool,
) {
    let placement = Placement::new(rewriter, root);
    // All are decided first, since the analysis refers to the ops that are replaced.
    let fitting = placement.allocations().iter().filter(|allocation| {
        allocation.frees == Frees::Nothing && ends_with_its_scope(rewriter, &placement, allocation)
    });
    let mut promoted: Vec<AllocOp> = fitting.filter_map(|allocation| allocation.op.cast(rewriter)).collect();
    promoted.retain(|&heap| is_small(rewriter, heap));
    for heap in promoted {
        rewriter.position_before(heap);
        let stack = AllocaOp::builder(&heap.dynamic_sizes(rewriter), &heap.symbol_operands(rewriter))
            .alignment(heap.alignment(rewriter))
            .build_as(rewriter, heap.memref_type(rewriter));
        rewriter.set_attributes(stack, heap.attributes(rewriter));
        rewriter.replace_with(heap, stack);
    }
}

/// Whether the buffer is allocated at most once in a run of the nearest allocation scope, and dead after it.
fn ends_with_its_scope(ir: &Ir, placement: &Placement, allocation: &Allocation) -> bool {
    let mut position = allocation.op;
    while position.block(ir).is_some_and(|block| placement.runs_at_most_once(block))
        && let Some((region, parent)) = position.parent_region(ir).zip(position.parent(ir))
    {
        if parent.has_trait::<AllocationScope>(ir) {
            return allocation.stays_in(ir, region);
        }
        if parent.cast::<AnyRegionBranch>(ir).is_none_or(|branch| branch.repeats(ir, region)) {
            break;
        }
        position = parent;
    }
    false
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
        let count = vector.element_count(cx).filter(|_| !vector.is_scalable(cx))?;
        count.checked_mul(size_in_bits(cx, vector.element_type(cx))?)
    } else if ty.is_index() {
        Some(64)
    } else {
        ty.bit_width(cx).map(u64::from)
    }
}
