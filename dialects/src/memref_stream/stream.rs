//! Streams, and the ops that open and use them.

use irdl_ir::prelude::*;

use super::StridePattern;
use super::syntax::{ExtraAttributes, Patterns};

/// A source of elements.
#[irdl_type(name = "memref_stream.readable")]
pub struct ReadableStreamType {
    /// What each read gives.
    element_type: AnyType,
}

/// A sink for elements.
#[irdl_type(name = "memref_stream.writable")]
pub struct WritableStreamType {
    /// What each write takes.
    element_type: AnyType,
}

/// Whether `value` is a stream, in either direction.
pub fn is_stream(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<ReadableStreamType>(ir) || value.ty(ir).is::<WritableStreamType>(ir)
}

/// Runs its body with a stream over each memref. The body must not reach those memrefs in any other way.
#[irdl_op(
    name = "memref_stream.streaming_region",
    traits(NoTerminator, RecursiveEffects),
    format(
        custom<Patterns>($patterns)
        ("ins" "(" $inputs^ ":" type($inputs) ")")? ("outs" "(" $outputs^ ":" type($outputs) ")")?
        "" custom<ExtraAttributes>(attr-dict) $body
    )
)]
pub struct StreamingRegionOp {
    /// What the readable streams read.
    #[irdl(read)]
    inputs: Vec<Operand<AnyRankedMemRef>>,
    /// What the writable streams write.
    #[irdl(write)]
    outputs: Vec<Operand<AnyRankedMemRef>>,
    /// For each memref, the order of its elements.
    patterns: Prop<Vec<StridePattern>>,
    /// The code, which takes the streams.
    body: Region<SingleBlock>,
}

/// Takes the next element from a stream.
#[irdl_op(name = "memref_stream.read", format("from" $stream attr-dict ":" type($res)))]
pub struct ReadOp<T: AnyType> {
    /// The stream, which moves on.
    #[irdl(read, write)]
    stream: Operand<ReadableStreamTypeOf<T>>,
    /// The element.
    res: Res<T>,
}

/// Gives a stream its next element.
#[irdl_op(name = "memref_stream.write", format($value "to" $stream attr-dict ":" type($value)))]
pub struct WriteOp<T: AnyType> {
    /// The element.
    value: Operand<T>,
    /// The stream, which moves on.
    #[irdl(write)]
    stream: Operand<WritableStreamTypeOf<T>>,
}
