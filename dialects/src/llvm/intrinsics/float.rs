//! The intrinsics on floats, or on each lane of a vector.

use irdl_ir::prelude::*;

use crate::llvm::attributes::FastMathFields;
use crate::llvm::{FastMath, Lanes, StructType};

/// What an intrinsic computes whose operands and result are floats of one type.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[allow(missing_docs, reason = "each is the op of its name")]
pub enum FloatFunction {
    Abs,
    Sqrt,
    Ceil,
    Floor,
    Trunc,
    RoundEven,
    CopySign,
    Maximum,
    Minimum,
    MaxNum,
    MinNum,
    Fma,
    /// The function of this name in C's math library.
    Library(&'static str),
}

impl FloatFunction {
    /// What `op` computes from its operands, if it is such an intrinsic.
    pub fn of(op: Op, ir: &Ir) -> Option<Self> {
        if let Some(op) = op.cast::<FloatUnaryOp>(ir) {
            Some(*op.spec(ir))
        } else if let Some(op) = op.cast::<FloatBinaryOp>(ir) {
            Some(*op.spec(ir))
        } else {
            Some(*op.cast::<FloatTernaryOp>(ir)?.spec(ir))
        }
    }
}

/// A function of one float.
#[irdl_op(traits(Pure), spec_type = FloatFunction,
    format("(" operands ")" attr-dict ":" functional-type(operands, results)), family(
    /// The magnitude.
    FAbsOp(name = "llvm.intr.fabs", spec = FloatFunction::Abs),
    /// The square root.
    SqrtOp(name = "llvm.intr.sqrt", spec = FloatFunction::Sqrt),
    /// Rounds up.
    CeilOp(name = "llvm.intr.ceil", spec = FloatFunction::Ceil),
    /// Rounds down.
    FloorOp(name = "llvm.intr.floor", spec = FloatFunction::Floor),
    /// Rounds towards zero.
    FTruncOp(name = "llvm.intr.trunc", spec = FloatFunction::Trunc),
    /// Rounds to the nearest integer, and a half to the even one.
    RoundEvenOp(name = "llvm.intr.roundeven", spec = FloatFunction::RoundEven),
    /// Rounds to the nearest integer, and a half away from zero.
    RoundOp(name = "llvm.intr.round", spec = FloatFunction::Library("round")),
    /// The power of e.
    ExpOp(name = "llvm.intr.exp", spec = FloatFunction::Library("exp")),
    /// The power of 2.
    Exp2Op(name = "llvm.intr.exp2", spec = FloatFunction::Library("exp2")),
    /// The natural logarithm.
    LogOp(name = "llvm.intr.log", spec = FloatFunction::Library("log")),
    /// The logarithm to the base 2.
    Log2Op(name = "llvm.intr.log2", spec = FloatFunction::Library("log2")),
    /// The logarithm to the base 10.
    Log10Op(name = "llvm.intr.log10", spec = FloatFunction::Library("log10")),
    /// The sine.
    SinOp(name = "llvm.intr.sin", spec = FloatFunction::Library("sin")),
    /// The cosine.
    CosOp(name = "llvm.intr.cos", spec = FloatFunction::Library("cos")),
    /// The tangent.
    TanOp(name = "llvm.intr.tan", spec = FloatFunction::Library("tan")),
    /// The inverse sine.
    AsinOp(name = "llvm.intr.asin", spec = FloatFunction::Library("asin")),
    /// The inverse cosine.
    AcosOp(name = "llvm.intr.acos", spec = FloatFunction::Library("acos")),
    /// The inverse tangent.
    AtanOp(name = "llvm.intr.atan", spec = FloatFunction::Library("atan")),
    /// The hyperbolic sine.
    SinhOp(name = "llvm.intr.sinh", spec = FloatFunction::Library("sinh")),
    /// The hyperbolic cosine.
    CoshOp(name = "llvm.intr.cosh", spec = FloatFunction::Library("cosh")),
    /// The hyperbolic tangent.
    TanhOp(name = "llvm.intr.tanh", spec = FloatFunction::Library("tanh")),
))]
pub struct FloatUnaryOp<T: Lanes<AnyFloat>> {
    operand: Operand<T>,
    fastmath: Fields<FastMathFields>,
    res: Res<T>,
}

/// A function of two floats.
#[irdl_op(traits(Pure), spec_type = FloatFunction,
    format("(" operands ")" attr-dict ":" functional-type(operands, results)), family(
    /// The power.
    PowOp(name = "llvm.intr.pow", spec = FloatFunction::Library("pow")),
    /// The angle of the point whose y and x these are.
    Atan2Op(name = "llvm.intr.atan2", spec = FloatFunction::Library("atan2")),
    /// The first with the sign of the second.
    CopySignOp(name = "llvm.intr.copysign", spec = FloatFunction::CopySign),
    /// The greater, or a NaN if either is one.
    MaximumOp(name = "llvm.intr.maximum", spec = FloatFunction::Maximum),
    /// The lesser, or a NaN if either is one.
    MinimumOp(name = "llvm.intr.minimum", spec = FloatFunction::Minimum),
    /// The greater, where a NaN counts as missing.
    MaxNumOp(name = "llvm.intr.maxnum", spec = FloatFunction::MaxNum),
    /// The lesser, where a NaN counts as missing.
    MinNumOp(name = "llvm.intr.minnum", spec = FloatFunction::MinNum),
))]
pub struct FloatBinaryOp<T: Lanes<AnyFloat>> {
    a: Operand<T>,
    b: Operand<T>,
    fastmath: Fields<FastMathFields>,
    res: Res<T>,
}

/// A function of three floats.
#[irdl_op(traits(Pure), spec_type = FloatFunction,
    format("(" operands ")" attr-dict ":" functional-type(operands, results)), family(
    /// Multiplies and adds, with one rounding.
    FmaOp(name = "llvm.intr.fma", spec = FloatFunction::Fma),
    /// Multiplies and adds, with one rounding or two.
    FMulAddOp(name = "llvm.intr.fmuladd", spec = FloatFunction::Fma),
))]
pub struct FloatTernaryOp<T: Lanes<AnyFloat>> {
    a: Operand<T>,
    b: Operand<T>,
    c: Operand<T>,
    fastmath: Fields<FastMathFields>,
    res: Res<T>,
}

/// Raises a float to the power of an integer.
#[irdl_op(name = "llvm.intr.powi", traits(Pure), format("(" operands ")" attr-dict ":" functional-type(operands, results)))]
pub struct PowIOp<T: Lanes<AnyFloat>> {
    val: Operand<T>,
    power: Operand<SignlessInteger>,
    fastmath: Fields<FastMathFields>,
    res: Res<T>,
}

/// Gives the sine and the cosine, in a struct.
#[irdl_op(name = "llvm.intr.sincos", traits(Pure), require(res.fields() == [val, val]),
    format("(" operands ")" attr-dict ":" functional-type(operands, results)))]
pub struct SincosOp {
    val: Operand<Lanes<AnyFloat>>,
    fastmath: Fields<FastMathFields>,
    res: Res<StructType>,
}

/// Tells whether a float is in one of some classes.
#[irdl_op(name = "llvm.intr.is.fpclass", traits(Pure))]
pub struct IsFPClassOp<T: Lanes<AnyFloat>> {
    operand: Operand<T>,
    /// From the lowest bit: signalling NaN, quiet NaN, then the negative infinity, normals, subnormals and zero, and
    /// the positive ones in the reverse order.
    bit: Prop<i32>,
    res: Res<WithElement<T, I1>>,
}
