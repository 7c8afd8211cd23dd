//! The intrinsics on integers, or on each lane of a vector.

use irdl_ir::prelude::*;

use crate::llvm::{ICmpPredicate, Lanes, Opcode, Row, StructType};

/// The first of two integers if a comparison holds, and else the second.
#[irdl_op(traits(Pure, Commutative), spec_type = ICmpPredicate,
    format("(" operands ")" attr-dict ":" functional-type(operands, results)), family(
    /// The greater of two signed integers.
    SMaxOp(name = "llvm.intr.smax", spec = ICmpPredicate::Sgt),
    /// The lesser of two signed integers.
    SMinOp(name = "llvm.intr.smin", spec = ICmpPredicate::Slt),
    /// The greater of two unsigned integers.
    UMaxOp(name = "llvm.intr.umax", spec = ICmpPredicate::Ugt),
    /// The lesser of two unsigned integers.
    UMinOp(name = "llvm.intr.umin", spec = ICmpPredicate::Ult),
))]
pub struct ExtremeOp<T: Lanes<SignlessInteger>> {
    a: Operand<T>,
    b: Operand<T>,
    res: Res<T>,
}

/// The magnitude of a signed integer.
#[irdl_op(name = "llvm.intr.abs", traits(Pure))]
pub struct AbsOp<T: Lanes<SignlessInteger>> {
    operand: Operand<T>,
    /// Whether the least integer gives poison, rather than itself.
    is_int_min_poison: Prop<bool>,
    res: Res<T>,
}

/// Counts the zero bits at one end of an integer.
#[irdl_op(traits(Pure), family(
    /// Counts the zeros above the highest one.
    CountLeadingZerosOp(name = "llvm.intr.ctlz"),
    /// Counts the zeros below the lowest one.
    CountTrailingZerosOp(name = "llvm.intr.cttz"),
))]
pub struct CountZerosOp<T: Lanes<SignlessInteger>> {
    operand: Operand<T>,
    /// Whether 0 gives poison, rather than the width.
    is_zero_poison: Prop<bool>,
    res: Res<T>,
}

/// Counts the bits that are set.
#[irdl_op(name = "llvm.intr.ctpop", traits(Pure), format("(" operands ")" attr-dict ":" functional-type(operands, results)))]
pub struct CtPopOp<T: Lanes<SignlessInteger>> {
    operand: Operand<T>,
    res: Res<T>,
}

/// Gives the result of an instruction, and whether it wrapped, in a struct. Its `spec` is the instruction, and whether
/// the numbers are signed.
#[irdl_op(traits(Pure), spec_type = (Opcode, bool), infer_result_types, family(
    /// Adds signed integers.
    SAddWithOverflowOp(name = "llvm.intr.sadd.with.overflow", spec = (Opcode::Add, true)),
    /// Adds unsigned integers.
    UAddWithOverflowOp(name = "llvm.intr.uadd.with.overflow", spec = (Opcode::Add, false)),
    /// Subtracts signed integers.
    SSubWithOverflowOp(name = "llvm.intr.ssub.with.overflow", spec = (Opcode::Sub, true)),
    /// Subtracts unsigned integers.
    USubWithOverflowOp(name = "llvm.intr.usub.with.overflow", spec = (Opcode::Sub, false)),
))]
pub struct WithOverflowOp<T: Lanes<SignlessInteger>> {
    a: Operand<T>,
    b: Operand<T>,
    res: Res<StructType>,
}

impl WithOverflowOp {
    fn infer_result_types(self, ir: &Ir) -> Result<List<Type>, Diagnostic> {
        let ty = self.a(ir).ty(ir);
        Ok([*StructType::of(ir, &[ty, ty.with_element_type_or_self(ir, Type::I1)])].into())
    }
}

/// The vector 0, 1, 2 and so on.
#[irdl_op(name = "llvm.intr.stepvector", traits(Pure), format(attr-dict ":" type($res)))]
pub struct StepVectorOp {
    res: Res<Row<SignlessInteger>>,
}
