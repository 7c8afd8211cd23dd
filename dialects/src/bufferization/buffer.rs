//! The ops with which deallocation copies and frees buffers.

use irdl_ir::NoCapture;
use irdl_ir::prelude::*;

use super::canonicalize;

/// Gives a buffer with the same contents, which may be freed apart from the original.
#[irdl_op(name = "bufferization.clone",
    require(compatible(output.shape()?, input.shape()?), output.element_type() == input.element_type()),
    canonicalize(canonicalize::absorb_cast_into_clone, canonicalize::reuse_cloned_buffer),
    format($input attr-dict ":" type($input) "to" type($output)))]
pub struct CloneOp {
    /// The original. Neither buffer may be written afterwards.
    #[irdl(read)]
    input: Operand<AnyMemRef>,
    /// The copy.
    #[irdl(allocate, write)]
    output: Res<AnyMemRef>,
}

/// Frees each buffer whose condition holds, once, unless it aliases a retained one.
#[irdl_op(name = "bufferization.dealloc", traits(NoCapture), implements(Inlinable),
    canonicalize(canonicalize::prune_freed, canonicalize::merge_retained, canonicalize::erase_empty_dealloc),
    format((" " "" "(" $memrefs^ ":" type($memrefs) ")" "if" " " "(" $conditions ")")?
        ("retain" " " "(" $retained^ ":" type($retained) ")")? attr-dict))]
pub struct DeallocOp<Freed: AnyCount, Kept: AnyCount> {
    /// The buffers to free, each as it was allocated.
    memrefs: Operands<RangeOf<AnyMemRef, Freed>>,
    /// For each buffer, whether it is this op's to free.
    conditions: Operands<RangeOf<I1, Freed>>,
    /// The buffers that must live on.
    retained: Operands<RangeOf<AnyMemRef, Kept>>,
    /// For each retained buffer, whether the duty to free it has passed to it.
    updated_conditions: Results<RangeOf<I1, Kept>>,
}
