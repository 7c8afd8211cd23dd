//! The `transform.bufferization` ops.

use irdl_ir::prelude::*;

use super::{ConsumesOperands, OpHandle, OperationType};

/// Changes what is inside each target, and leaves the handle valid.
#[irdl_op(format($target attr-dict ":" type($target)), family(
    /// Moves allocations out of the loops in each target.
    BufferLoopHoistingOp(name = "transform.bufferization.buffer_loop_hoisting"),
    /// Replaces `tensor.empty` ops in each target with the slices that their contents end up in.
    EliminateEmptyTensorsOp(name = "transform.bufferization.eliminate_empty_tensors"),
))]
pub struct InPlaceTransformOp {
    /// The ops to work in.
    target: Operand<OpHandle>,
}

/// Replaces `tensor.empty` ops with `bufferization.alloc_tensor` ops.
#[irdl_op(name = "transform.bufferization.empty_tensor_to_alloc_tensor", traits(ConsumesOperands),
    require(
        one_of(target.operation_name(), ["tensor.empty"]),
        one_of(transformed.operation_name(), ["bufferization.alloc_tensor"]),
    ),
    format($target attr-dict ":" functional-type($target, $transformed)))]
pub struct EmptyTensorToAllocTensorOp {
    /// The old ops.
    target: Operand<OperationType>,
    /// The new ops.
    transformed: Res<OperationType>,
}

/// The layout of the buffers in the signatures of functions.
#[irdl_attr(integer = i32)]
pub enum LayoutMapOption {
    /// Arguments are fully dynamic, and results have the layout of what is returned.
    #[irdl(keyword = "InferLayoutMap")]
    Infer,
    /// Contiguous and row-major.
    #[irdl(keyword = "IdentityLayoutMap")]
    Identity,
    /// Any offset and strides.
    #[irdl(keyword = "FullyDynamicLayoutMap")]
    FullyDynamic,
}

/// Runs One-Shot Bufferize on modules or functions. Most properties are options of `--one-shot-bufferize`.
#[irdl_op(name = "transform.bufferization.one_shot_bufferize", traits(ConsumesOperands),
    require(
        if has(print_conflicts) { has(test_analysis_only) },
        if has(dump_alias_sets) { has(test_analysis_only) },
        one_of(memcpy_op, ["memref.copy", "linalg.copy"]),
    ),
    format(
    ("layout" "{" $function_boundary_type_conversion^ "}")?
    $target attr-dict ":" functional-type($target, $transformed)))]
pub struct OneShotBufferizeOp {
    /// The modules or functions.
    target: Operand<OpHandle>,
    function_boundary_type_conversion: Option<Prop<LayoutMapOption>>,
    #[irdl(default = false)]
    allow_return_allocs_from_loops: Prop<bool>,
    #[irdl(default = false)]
    allow_unknown_ops: Prop<bool>,
    #[irdl(default = false)]
    bufferize_function_boundaries: Prop<bool>,
    #[irdl(default = false)]
    dump_alias_sets: Prop<bool>,
    #[irdl(default = false)]
    test_analysis_only: Prop<bool>,
    #[irdl(default = false)]
    print_conflicts: Prop<bool>,
    #[irdl(default = true)]
    check_parallel_regions: Prop<bool>,
    /// The op that copies buffers: `memref.copy` or `linalg.copy`.
    #[irdl(default = "memref.copy")]
    memcpy_op: Prop<StringAttr>,
    /// The same modules or functions.
    transformed: Res<OpHandle>,
}

impl OneShotBufferizeOp {
    /// Whether buffers are copied with `linalg.copy`.
    pub fn copies_with_linalg(self, ir: &Ir) -> bool {
        self.memcpy_op(ir).as_str(ir) == "linalg.copy"
    }
}
