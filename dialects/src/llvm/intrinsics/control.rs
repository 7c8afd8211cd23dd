//! The intrinsics that stop the program, make promises, and give stack memory back.

use irdl_ir::prelude::*;

use crate::llvm::PointerType;
use crate::llvm::syntax::Bundles;

/// Stops the program.
#[irdl_op(name = "llvm.intr.trap", format(attr-dict))]
pub struct TrapOp;

/// Promises that a condition holds, and what its bundles say, such as that an address is aligned.
#[irdl_op(name = "llvm.intr.assume", format(
    $cond (" " "[" custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^ "]")?
    ":" type($cond) attr-dict))]
pub struct AssumeOp {
    cond: Operand<I1>,
    #[irdl(segments = "op_bundle_sizes")]
    op_bundle_operands: Vec<Vec<Operand<AnyType>>>,
    op_bundle_tags: Option<Prop<Vec<StringAttr>>>,
}

/// Notes how much of the stack is in use.
#[irdl_op(name = "llvm.intr.stacksave", format(attr-dict ":" qualified(type($res))))]
pub struct StackSaveOp {
    res: Res<PointerType>,
}

/// Frees what `llvm.alloca` has reserved since an `llvm.intr.stacksave`.
#[irdl_op(name = "llvm.intr.stackrestore", format($ptr attr-dict ":" qualified(type($ptr))))]
pub struct StackRestoreOp {
    ptr: Operand<PointerType>,
}
