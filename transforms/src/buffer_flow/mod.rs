//! The analyses that deallocation and placement share: where buffers flow, how long they are used, and which
//! of them get out of sight.
//!
//! They know ops through their interfaces, so that any dialect's views, branches and regions take part.
//!
//! ```
//! use irdl_dialects::memref::CastOp;
//! use irdl_ir::prelude::*;
//! use irdl_transforms::buffer_flow::{Origin, ViewFlow};
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = ir.parse(
//!     "func.func @main() {
//!        %buffer = memref.alloc() : memref<4xf32>
//!        %view = memref.cast %buffer : memref<4xf32> to memref<?xf32>
//!        return
//!      }",
//! )?;
//! let view = module.walk::<CastOp>(&ir).next().unwrap().dest(&ir);
//! assert_eq!(ViewFlow::new(&ir, module).origins().vaguest(view), Origin::Heap);
//! # Ok::<(), Diagnostic>(())
//! ```

mod escapes;
mod extremes;
mod graph;
mod liveness;
mod origins;
#[cfg(any(feature = "memref_stream", feature = "stencil"))]
pub(crate) mod overlap;

pub use escapes::Escapes;
#[cfg(feature = "dealloc")]
pub(crate) use escapes::is_awaited_in_function;
pub use graph::ViewFlow;
pub use irdl_ir::CallGraph;
use irdl_ir::prelude::*;
pub use liveness::Liveness;
pub use origins::{Origin, Origins};

/// Whether `value` is a memref.
pub fn is_buffer(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<BaseMemRefType>(ir)
}

/// The value whose memory `value` shows, through a chain of at most `longest` values.
#[cfg(any(feature = "memref_stream", feature = "pipeline", feature = "stencil"))]
pub(crate) fn viewed_base(ir: &Ir, value: Value, longest: usize) -> Value {
    let viewed = |view: &Value| Some(view.defined_by::<AnyViewLike>(ir)?.viewed(ir).value(ir));
    std::iter::successors(Some(value), viewed).take(longest).last().unwrap_or(value)
}

/// Whether the op that defines `value` says that it has the effect `kind` on it.
pub(crate) fn is_defined_with(ir: &Ir, value: Value, kind: EffectKind) -> bool {
    let effects = value.defining_op(ir).and_then(|op| op.own_effects(ir));
    effects.is_some_and(|effects| effects.contains(&Effect::on(kind, value)))
}

/// The buffers that `op` says it frees. One that does not say which may free any that it takes.
pub(crate) fn freed_buffers(ir: &Ir, op: Op) -> List<Value> {
    let buffers = || op.operands(ir).filter(|&operand| is_buffer(ir, operand));
    let mut freed = List::new();
    if buffers().next().is_none() {
        return freed;
    }
    for effect in op.own_effects(ir).unwrap_or_default() {
        match (effect.kind, effect.on) {
            (EffectKind::Free, Some(buffer)) if is_buffer(ir, buffer) => freed.push(buffer),
            (EffectKind::Free, None) => freed.extend(buffers()),
            _ => {}
        }
    }
    freed
}
