//! Stack buffers as slots that hold one value, and in scopes that end before their function does.

use irdl_ir::prelude::*;

use super::{AllocaOp, AllocaScopeOp, AllocaScopeReturnOp, LoadOp, StoreOp};
use crate::support::types_of;
use crate::ub::PoisonOp;

/// With one element, every index that is in bounds leads to it.
impl SlotAllocation for AllocaOp {
    fn slot_type(self, ir: &Ir) -> Option<Type> {
        let ty = self.memref_type(ir);
        if ty.element_count(ir) == Some(1) { Some(ty.element_type(ir)) } else { None }
    }

    fn create_initial_value(self, rewriter: &mut Rewriter<'_>, ty: Type) -> Value {
        PoisonOp::builder().build_as(rewriter, ty).result(rewriter)
    }
}

impl SlotLoad for LoadOp {
    fn load_address(self, ir: &Ir) -> Use {
        self.memref_use(ir)
    }
}

impl SlotStore for StoreOp {
    fn store_address(self, ir: &Ir) -> Use {
        self.memref_use(ir)
    }

    fn stored_value(self, ir: &Ir) -> Value {
        self.value(ir)
    }
}

impl ScopedAllocation for AllocaOp {
    fn enclose_in_scope(self, rewriter: &mut Rewriter<'_>, ops: &[Op], results: &[Value]) -> Op {
        let types = types_of(rewriter, results);
        let scope = AllocaScopeOp::builder().build_as(rewriter, &types);
        rewriter.build_block(scope.body_region(rewriter), &[], |rewriter, _| {
            for &op in ops {
                rewriter.move_op(op, rewriter.insertion_point());
            }
            AllocaScopeReturnOp::builder(results).build(rewriter);
        });
        *scope
    }
}
