//! The intrinsics that combine the lanes of a vector.

use irdl_ir::prelude::*;

use crate::llvm::attributes::FastMathFields;
use crate::llvm::{FastMath, FloatFunction, ICmpPredicate, Opcode, Row};

/// How a reduction combines two numbers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Combiner {
    /// As this instruction does.
    Instruction(Opcode),
    /// It takes the first if this comparison holds, and else the second.
    Extreme(ICmpPredicate),
    /// As this intrinsic does.
    Float(FloatFunction),
}

/// A reduction of integers.
#[irdl_op(traits(Pure), spec_type = Combiner, family(
    /// Of the lanes, the sum.
    ReduceAddOp(name = "llvm.intr.vector.reduce.add", spec = Combiner::Instruction(Opcode::Add)),
    /// Of the lanes, the product.
    ReduceMulOp(name = "llvm.intr.vector.reduce.mul", spec = Combiner::Instruction(Opcode::Mul)),
    /// Of the lanes, the bits that all have.
    ReduceAndOp(name = "llvm.intr.vector.reduce.and", spec = Combiner::Instruction(Opcode::And)),
    /// Of the lanes, the bits that any has.
    ReduceOrOp(name = "llvm.intr.vector.reduce.or", spec = Combiner::Instruction(Opcode::Or)),
    /// Of the lanes, the exclusive or.
    ReduceXOrOp(name = "llvm.intr.vector.reduce.xor", spec = Combiner::Instruction(Opcode::XOr)),
    /// Of the lanes, the signed maximum.
    ReduceSMaxOp(name = "llvm.intr.vector.reduce.smax", spec = Combiner::Extreme(ICmpPredicate::Sgt)),
    /// Of the lanes, the signed minimum.
    ReduceSMinOp(name = "llvm.intr.vector.reduce.smin", spec = Combiner::Extreme(ICmpPredicate::Slt)),
    /// Of the lanes, the unsigned maximum.
    ReduceUMaxOp(name = "llvm.intr.vector.reduce.umax", spec = Combiner::Extreme(ICmpPredicate::Ugt)),
    /// Of the lanes, the unsigned minimum.
    ReduceUMinOp(name = "llvm.intr.vector.reduce.umin", spec = Combiner::Extreme(ICmpPredicate::Ult)),
))]
pub struct IntegerReductionOp<T: Row<SignlessInteger>> {
    vector: Operand<T>,
    res: Res<ElementOf<T>>,
}

/// The greatest or the least of some floats.
#[irdl_op(traits(Pure), spec_type = Combiner,
    format("(" operands ")" attr-dict ":" functional-type(operands, results)), family(
    /// Of the lanes, the maximum, without NaNs.
    ReduceFMaxOp(name = "llvm.intr.vector.reduce.fmax", spec = Combiner::Float(FloatFunction::MaxNum)),
    /// Of the lanes, the minimum, without NaNs.
    ReduceFMinOp(name = "llvm.intr.vector.reduce.fmin", spec = Combiner::Float(FloatFunction::MinNum)),
    /// Of the lanes, the maximum.
    ReduceFMaximumOp(name = "llvm.intr.vector.reduce.fmaximum", spec = Combiner::Float(FloatFunction::Maximum)),
    /// Of the lanes, the minimum.
    ReduceFMinimumOp(name = "llvm.intr.vector.reduce.fminimum", spec = Combiner::Float(FloatFunction::Minimum)),
))]
pub struct FloatExtremeOp<T: Row<AnyFloat>> {
    vector: Operand<T>,
    fastmath: Fields<FastMathFields>,
    res: Res<ElementOf<T>>,
}

/// A reduction of floats in their order, unless the flags allow another.
#[irdl_op(traits(Pure), spec_type = Combiner, family(
    /// Of a start and the lanes, the sum.
    ReduceFAddOp(name = "llvm.intr.vector.reduce.fadd", spec = Combiner::Instruction(Opcode::FAdd)),
    /// Of a start and the lanes, the product.
    ReduceFMulOp(name = "llvm.intr.vector.reduce.fmul", spec = Combiner::Instruction(Opcode::FMul)),
))]
pub struct OrderedReductionOp<T: Row<AnyFloat>> {
    start: Operand<ElementOf<T>>,
    vector: Operand<T>,
    fastmath: Fields<FastMathFields>,
    res: Res<ElementOf<T>>,
}

/// A reduction of the lanes that a mask picks among the first `length`.
#[irdl_op(traits(Pure), spec_type = Combiner, family(
    /// Of a start and the picked lanes, the sum.
    MaskedReduceAddOp(name = "llvm.intr.vp.reduce.add", spec = Combiner::Instruction(Opcode::Add)),
    /// Of a start and the picked lanes, the product.
    MaskedReduceMulOp(name = "llvm.intr.vp.reduce.mul", spec = Combiner::Instruction(Opcode::Mul)),
    /// Of a start and the picked lanes, the bits that all have.
    MaskedReduceAndOp(name = "llvm.intr.vp.reduce.and", spec = Combiner::Instruction(Opcode::And)),
    /// Of a start and the picked lanes, the bits that any has.
    MaskedReduceOrOp(name = "llvm.intr.vp.reduce.or", spec = Combiner::Instruction(Opcode::Or)),
    /// Of a start and the picked lanes, the exclusive or.
    MaskedReduceXOrOp(name = "llvm.intr.vp.reduce.xor", spec = Combiner::Instruction(Opcode::XOr)),
    /// Of a start and the picked lanes, the signed maximum.
    MaskedReduceSMaxOp(name = "llvm.intr.vp.reduce.smax", spec = Combiner::Extreme(ICmpPredicate::Sgt)),
    /// Of a start and the picked lanes, the signed minimum.
    MaskedReduceSMinOp(name = "llvm.intr.vp.reduce.smin", spec = Combiner::Extreme(ICmpPredicate::Slt)),
    /// Of a start and the picked lanes, the unsigned maximum.
    MaskedReduceUMaxOp(name = "llvm.intr.vp.reduce.umax", spec = Combiner::Extreme(ICmpPredicate::Ugt)),
    /// Of a start and the picked lanes, the unsigned minimum.
    MaskedReduceUMinOp(name = "llvm.intr.vp.reduce.umin", spec = Combiner::Extreme(ICmpPredicate::Ult)),
    /// Of a start and the picked lanes, the sum.
    MaskedReduceFAddOp(name = "llvm.intr.vp.reduce.fadd", spec = Combiner::Instruction(Opcode::FAdd)),
    /// Of a start and the picked lanes, the product.
    MaskedReduceFMulOp(name = "llvm.intr.vp.reduce.fmul", spec = Combiner::Instruction(Opcode::FMul)),
    /// Of a start and the picked lanes, the maximum, without NaNs.
    MaskedReduceFMaxOp(name = "llvm.intr.vp.reduce.fmax", spec = Combiner::Float(FloatFunction::MaxNum)),
    /// Of a start and the picked lanes, the minimum, without NaNs.
    MaskedReduceFMinOp(name = "llvm.intr.vp.reduce.fmin", spec = Combiner::Float(FloatFunction::MinNum)),
))]
pub struct MaskedReductionOp<T: Row<Or<SignlessInteger, AnyFloat>>> {
    start: Operand<ElementOf<T>>,
    vector: Operand<T>,
    mask: Operand<WithElement<T, I1>>,
    length: Operand<I32>,
    res: Res<ElementOf<T>>,
}
