//! What the tensors of a function have to do with memory, which their values do not tell.

use irdl_dialects::bufferization::{AllocTensorOp, ToBufferOp, ToTensorOp};
use irdl_ir::prelude::*;

#[derive(Clone, Copy, Default)]
pub(in crate::pipeline) struct Hazards {
    /// A tensor may show a memref. No read of it may then be put off, and no write to it brought forward.
    pub(super) shares_memory: bool,
    /// A copy may take a tensor to another memory space, which its users then count on.
    pub(super) has_memory_spaces: bool,
}

impl Hazards {
    /// Those that the ops in `root` bring about.
    pub fn within(ir: &Ir, root: Op) -> Self {
        let is_far = |ty: Type| ty.cast::<BaseMemRefType>(ir).is_some_and(|it| it.memory_space(ir).is_some());
        let mut hazards = Self::default();
        for op in root.walk::<Op>(ir) {
            if op.is::<ToTensorOp>(ir) || op.is::<ToBufferOp>(ir) {
                hazards.shares_memory = true;
                hazards.has_memory_spaces |= op.operands(ir).any(|operand| is_far(operand.ty(ir)));
            } else if let Some(alloc) = op.cast::<AllocTensorOp>(ir) {
                hazards.has_memory_spaces |= alloc.memory_space(ir).is_some();
            }
        }
        hazards
    }

    /// Those of one function of a program that has these. A call may hand it a tensor that shows a memref.
    pub(super) fn for_function(self, ir: &Ir, function: AnyFunctionLike) -> Self {
        if !self.shares_memory && !self.has_memory_spaces {
            return self;
        }
        let mut own = Self::within(ir, *function);
        let mut ops = function.function_body(ir).ops(ir);
        own.shares_memory |= self.shares_memory && ops.any(|op| !op.has_no_effects(ir));
        own
    }
}
