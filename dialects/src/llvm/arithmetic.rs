//! The instructions that compute with numbers, or with each lane of a vector.

use irdl_ir::prelude::*;

use super::attributes::FastMathFields;
use super::{FCmpPredicate, FastMath, ICmpPredicate, Lanes, Overflow, PointerType};

/// What an instruction on two numbers computes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[allow(missing_docs, reason = "each is the op of its name")]
pub enum Opcode {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    And,
    Or,
    XOr,
    Shl,
    LShr,
    AShr,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FRem,
}

/// An instruction whose two operands and result have one type.
#[derive(Clone, Copy, Debug)]
pub struct Binary {
    /// What it computes.
    pub opcode: Opcode,
    /// The first operand.
    pub lhs: Value,
    /// The second operand.
    pub rhs: Value,
}

impl Binary {
    /// The parts of `op`, if it is such an instruction.
    pub fn of(op: Op, ir: &Ir) -> Option<Self> {
        let (opcode, lhs, rhs) = if let Some(op) = op.cast::<WrappingOp>(ir) {
            (*op.spec(ir), op.lhs(ir), op.rhs(ir))
        } else if let Some(op) = op.cast::<FloatOp>(ir) {
            (*op.spec(ir), op.lhs(ir), op.rhs(ir))
        } else if let Some(op) = op.cast::<TruncatingOp>(ir) {
            (*op.spec(ir), op.lhs(ir), op.rhs(ir))
        } else if let Some(op) = op.cast::<IntegerOp>(ir) {
            (*op.spec(ir), op.lhs(ir), op.rhs(ir))
        } else {
            let op = op.cast::<OrOp>(ir)?;
            (Opcode::Or, op.lhs(ir), op.rhs(ir))
        };
        Some(Self { opcode, lhs, rhs })
    }
}

/// An op on two integers that wraps, unless its flags promise that it need not.
#[irdl_op(traits(Pure), spec_type = Opcode,
    format($lhs "," $rhs ("overflow" "<" $overflow^ ">")? attr-dict ":" type($res)),
    family(
        /// Adds integers.
        AddOp(name = "llvm.add", spec = Opcode::Add, traits(Commutative)),
        /// Subtracts integers.
        SubOp(name = "llvm.sub", spec = Opcode::Sub),
        /// Multiplies integers.
        MulOp(name = "llvm.mul", spec = Opcode::Mul, traits(Commutative)),
        /// Shifts to the left.
        ShlOp(name = "llvm.shl", spec = Opcode::Shl),
    )
)]
pub struct WrappingOp<T: Lanes<SignlessInteger>> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    /// The promises that the result does not wrap.
    #[irdl(name = "overflowFlags", default = Overflow::NONE)]
    overflow: Prop<Overflow>,
    res: Res<T>,
}

/// An op on two integers that drops a remainder.
#[irdl_op(spec_type = Opcode, format(("exact" $is_exact^)? $lhs "," $rhs attr-dict ":" type($res)), family(
    /// Divides unsigned integers.
    UDivOp(name = "llvm.udiv", spec = Opcode::UDiv, traits(NoEffects)),
    /// Divides signed integers, rounding towards zero.
    SDivOp(name = "llvm.sdiv", spec = Opcode::SDiv, traits(NoEffects)),
    /// Shifts to the right, and fills with zeros.
    LShrOp(name = "llvm.lshr", spec = Opcode::LShr, traits(Pure)),
    /// Shifts to the right, and fills with the sign.
    AShrOp(name = "llvm.ashr", spec = Opcode::AShr, traits(Pure)),
))]
pub struct TruncatingOp<T: Lanes<SignlessInteger>> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    /// Promises that there is no remainder.
    #[irdl(name = "isExact")]
    is_exact: Flag,
    res: Res<T>,
}

/// An op on two integers that has no flags.
#[irdl_op(spec_type = Opcode, format($lhs "," $rhs attr-dict ":" type($res)), family(
    /// The remainder of unsigned integers.
    URemOp(name = "llvm.urem", spec = Opcode::URem, traits(NoEffects)),
    /// The remainder of signed integers, which has the sign of the first.
    SRemOp(name = "llvm.srem", spec = Opcode::SRem, traits(NoEffects)),
    /// The bits that both integers have.
    AndOp(name = "llvm.and", spec = Opcode::And, traits(Pure, Commutative)),
    /// The bits that only one of the integers has.
    XOrOp(name = "llvm.xor", spec = Opcode::XOr, traits(Pure, Commutative)),
))]
pub struct IntegerOp<T: Lanes<SignlessInteger>> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    res: Res<T>,
}

/// The bits that either integer has.
#[irdl_op(name = "llvm.or", traits(Pure, Commutative),
    format(("disjoint" $is_disjoint^)? $lhs "," $rhs attr-dict ":" type($res)))]
pub struct OrOp<T: Lanes<SignlessInteger>> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    /// Promises that they share no bit.
    #[irdl(name = "isDisjoint")]
    is_disjoint: Flag,
    res: Res<T>,
}

/// An op on two floats.
#[irdl_op(traits(Pure), spec_type = Opcode, format($lhs "," $rhs attr-dict ":" type($res)), family(
    /// Adds floats.
    FAddOp(name = "llvm.fadd", spec = Opcode::FAdd),
    /// Subtracts floats.
    FSubOp(name = "llvm.fsub", spec = Opcode::FSub),
    /// Multiplies floats.
    FMulOp(name = "llvm.fmul", spec = Opcode::FMul),
    /// Divides floats.
    FDivOp(name = "llvm.fdiv", spec = Opcode::FDiv),
    /// The remainder of floats, as C's `fmod`.
    FRemOp(name = "llvm.frem", spec = Opcode::FRem),
))]
pub struct FloatOp<T: Lanes<AnyFloat>> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    fastmath: Fields<FastMathFields>,
    res: Res<T>,
}

/// Flips the sign of a float.
#[irdl_op(name = "llvm.fneg", traits(Pure), format($operand attr-dict ":" type($res)))]
pub struct FNegOp<T: Lanes<AnyFloat>> {
    operand: Operand<T>,
    fastmath: Fields<FastMathFields>,
    res: Res<T>,
}

/// Compares integers or pointers.
#[irdl_op(name = "llvm.icmp", traits(Pure),
    format(custom<Quoted>($predicate) $lhs "," $rhs attr-dict ":" type($lhs)))]
pub struct ICmpOp<T: Lanes<Or<SignlessInteger, PointerType>>> {
    predicate: Prop<ICmpPredicate>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    res: Res<WithElement<T, I1>>,
}

/// Compares floats.
#[irdl_op(name = "llvm.fcmp", traits(Pure),
    format(custom<Quoted>($predicate) $lhs "," $rhs attr-dict ":" type($lhs)))]
pub struct FCmpOp<T: Lanes<AnyFloat>> {
    predicate: Prop<FCmpPredicate>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    fastmath: Fields<FastMathFields>,
    res: Res<WithElement<T, I1>>,
}

/// A predicate between quotes.
struct Quoted;

impl Quoted {
    fn parse<P>(parser: &mut OpParser<'_>, slot: PropertySlot<P>) -> ParseResult {
        parser.property(slot)
    }

    fn print<P>(printer: &mut OpPrinter<'_>, slot: PropertySlot<P>) {
        printer.write("\"");
        printer.property(slot);
        printer.write("\"");
    }
}

/// Chooses between two values, or between the lanes of two vectors.
#[irdl_op(name = "llvm.select", traits(Pure),
    format($condition "," $true_value "," $false_value attr-dict ":" type($condition) "," type($res)))]
pub struct SelectOp<T: AnyType> {
    condition: Operand<And<Lanes<I1>, Or<I1, WithElement<T, I1>>>>,
    true_value: Operand<T>,
    false_value: Operand<T>,
    fastmath: Fields<FastMathFields>,
    res: Res<T>,
}

/// Gives its operand, or some fixed value if that is poison.
#[irdl_op(name = "llvm.freeze", traits(Pure), format($val attr-dict ":" type($val)))]
pub struct FreezeOp<T: AnyType> {
    val: Operand<T>,
    res: Res<T>,
}
