//! When a call may give way to its function's body.

use irdl_ir::prelude::*;

use super::{CallIndirectOp, CallOp, FuncOp, ReturnOp};

/// The attributes with which an argument is a copy that the call makes.
const COPIED: [&str; 3] = ["llvm.byval", "llvm.inalloca", "llvm.preallocated"];
const WRITABLE: &str = "bufferization.writable";

impl InlinableCall for CallOp {
    fn allows_inlining(self, ir: &Ir) -> bool {
        !self.no_inline(ir)
    }
}

impl InlinableCall for CallIndirectOp {}

impl InlinableFunction for FuncOp {
    fn is_return(self, ir: &Ir, terminator: Op) -> bool {
        terminator.is::<ReturnOp>(ir)
    }

    fn allows_inlining_at(self, ir: &Ir, _: AnyCallLike) -> bool {
        let arguments = self.body(ir).arguments(ir);
        let mut attributes = arguments.into_iter().zip(self.argument_attributes(ir));
        !self.no_inline(ir) && !attributes.any(|(argument, attributes)| needs_call(ir, argument, attributes))
    }
}

/// Whether an argument's attributes ask for something that would be lost with the call. Others are promises and hints.
fn needs_call(ir: &Ir, argument: Value, attributes: DictionaryAttr) -> bool {
    if COPIED.iter().any(|name| attributes.get(ir, name).is_some()) {
        return true;
    }
    let is_protected = attributes.get(ir, WRITABLE) == Some(Attribute::FALSE);
    is_protected && argument.users(ir).any(|user| may_write_in_place(ir, user))
}

/// Whether bufferization may let `op`, or a user of its results, write into the buffer of a tensor operand.
fn may_write_in_place(ir: &Ir, op: Op) -> bool {
    let is_array = |ty: Type| ty.is::<TensorType>(ir) || ty.is::<BaseMemRefType>(ir);
    op.result_types(ir).any(is_array) || op.may_be_terminator(ir) || op.is::<AnyCallLike>(ir)
}
