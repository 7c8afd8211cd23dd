//! The analyses that deallocation and placement share: where buffers flow, and how long they are used.
//!
//! Both know ops through their interfaces, so that any dialect's views, branches and regions take part.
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

mod extremes;
mod graph;
mod liveness;
mod origins;

pub use graph::ViewFlow;
use irdl_ir::prelude::*;
pub use liveness::Liveness;
pub use origins::{Origin, Origins};

/// Whether `value` is a memref.
pub fn is_buffer(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<BaseMemRefType>(ir)
}

/// Whether the op that defines `value` says that it has the effect `kind` on it.
pub(crate) fn is_defined_with(ir: &Ir, value: Value, kind: EffectKind) -> bool {
    let effects = value.defining_op(ir).and_then(|op| op.own_effects(ir));
    effects.is_some_and(|effects| effects.contains(&Effect::on(kind, value)))
}

/// The operands of `op` that it may put into another of its operands, a memref of memrefs, each with that one.
pub(crate) fn stored_buffers(ir: &Ir, op: Op) -> List<(Use, Value)> {
    let element = |value: Value| Some(value.ty(ir).cast::<BaseMemRefType>(ir)?.element_type(ir));
    let holds_buffers = |&value: &Value| element(value).is_some_and(|ty| ty.is::<BaseMemRefType>(ir));
    let mut containers: List<Value> = op.operands(ir).filter(holds_buffers).collect();
    if containers.is_empty() || op.has_trait::<Terminator>(ir) {
        return List::new();
    }
    if let Some(effects) = op.own_effects(ir) {
        containers.retain(|&container| effects.contains(&Effect::on(EffectKind::Write, container)));
    }
    let container_of = |operand: Use| {
        let fits = |&&container: &&Value| element(container) == Some(operand.value(ir).ty(ir));
        Some((operand, *containers.iter().find(fits)?))
    };
    op.operand_uses(ir).filter_map(container_of).collect()
}
