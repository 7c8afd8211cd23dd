//! The ops that make, place and free tensors, and turn them into buffers and back.

use irdl_ir::prelude::*;

use super::TensorFromMemRefConstraint;
use super::canonicalize;
use crate::sizes::ResultSizes;

/// Makes a new tensor that aliases no other.
#[irdl_op(name = "bufferization.alloc_tensor",
    require(if has(copy) {
        !has(dynamic_sizes)
    } else {
        has(tensor.rank());
        count(dynamic_sizes) == tensor.dynamic_dim_count()
    }), implements(ResultSizes, Inlinable),
    canonicalize(canonicalize::refine_alloc_tensor),
    format("(" $dynamic_sizes ")" ("copy" "(" $copy^ ")")? ("size_hint" "" "=" "" $size_hint^)? attr-dict ":"
        type($tensor)))]
pub struct AllocTensorOp<T: AnyTensor> {
    /// One size for each `?` of the type, unless `copy` gives them.
    dynamic_sizes: Vec<Operand<Index>>,
    /// The contents. Without it they are undefined.
    copy: Option<Operand<T>>,
    /// For a sparse tensor, how many elements are expected not to be zero.
    size_hint: Option<Operand<Index>>,
    /// Where the buffer goes.
    memory_space: Option<Prop<AnyAttr>>,
    /// The new tensor.
    tensor: Res<T>,
}

/// Frees the buffer that a tensor will have.
#[irdl_op(name = "bufferization.dealloc_tensor", traits(FreesTensors), implements(Inlinable),
    format($tensor attr-dict ":" type($tensor)))]
pub struct DeallocTensorOp {
    /// The tensor, which must not be used afterwards.
    tensor: Operand<AnyTensor>,
}

/// Reads a buffer as a tensor.
#[irdl_op(name = "bufferization.to_tensor", traits(ViewsMemoryAsTensor), implements(ResultSizes), fold,
    format($memref ("restrict" $restrict^)? ("writable" $writable^)? attr-dict ":" type($memref) "to"
        type($tensor)),
    also_parse($memref ("restrict" $restrict^)? ("writable" $writable^)? attr-dict ":" type($memref)))]
pub struct ToTensorOp<T: AnyMemRef> {
    /// The buffer.
    #[irdl(read)]
    memref: Operand<T>,
    /// Its contents.
    tensor: Res<TensorFromMemRefConstraint<T>>,
    /// Promises that no other `to_tensor` gives access to this memory.
    restrict: Flag,
    /// Lets bufferization write into the buffer.
    writable: Flag,
}

/// Gives the buffer that a tensor will have.
#[irdl_op(name = "bufferization.to_buffer", aliases("bufferization.to_memref"), traits(Pure),
    implements(ResultSizes),
    canonicalize(canonicalize::skip_tensor, canonicalize::buffer_before_cast, canonicalize::load_from_tensor),
    format($tensor ("read_only" $read_only^)? attr-dict ":" type($tensor) "to" type($memref)),
    also_parse($tensor ("read_only" $read_only^)? ":" attr-dict type($tensor) "to" type($memref)),
    also_parse($tensor ("read_only" $read_only^)? attr-dict ":" type($memref)))]
pub struct ToBufferOp<T: AnyMemRef> {
    /// The tensor.
    tensor: Operand<TensorFromMemRefConstraint<T>>,
    /// Its buffer.
    memref: Res<T>,
    /// Promises that nothing is written through the buffer.
    read_only: Flag,
}

/// Makes sure that a tensor's contents end up in a given tensor's buffer, or in a given buffer.
#[irdl_op(name = "bufferization.materialize_in_destination", implements(MemoryEffects),
    require(
        compatible(shape(dest), shape(source)),
        if self.writes_a_memref() { has(writable) } else { !has(restrict); !has(writable) },
    ),
    format($source "in" ("restrict" $restrict^)? ("writable" $writable^)? $dest attr-dict ":"
        functional-type(operands, results)))]
pub struct MaterializeInDestinationOp<Element: AnyType, Dest: ShapedOf<Element, Or<AnyTensor, AnyMemRef>>> {
    /// The contents.
    source: Operand<TensorOf<Element>>,
    /// Where they go. Its sizes must be the source's at run time.
    #[irdl(destination)]
    dest: Operand<Dest>,
    /// Promises that no other op of this dialect gives access to a memref destination.
    restrict: Flag,
    /// States that a memref destination may be written. Every one must say so.
    writable: Flag,
    /// The updated destination, if that is a tensor.
    result: Option<Res<And<AnyTensor, Dest>>>,
}

fn shape(cx: &Context, ty: impl Into<Type>) -> Option<&[i64]> {
    ty.into().cast::<ShapedType>(cx)?.shape(cx)
}

impl MaterializeInDestinationOp {
    fn writes_a_memref(self, ir: &Ir) -> bool {
        self.dest_type(ir).is::<BaseMemRefType>(ir)
    }
}

impl MemoryEffects for MaterializeInDestinationOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        self.writes_a_memref(ir).then(|| Effect::on(EffectKind::Write, self.dest(ir))).into_iter().collect()
    }
}
