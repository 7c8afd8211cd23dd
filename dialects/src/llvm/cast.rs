//! The instructions that give a value another type.

use irdl_ir::prelude::*;

use super::{Lanes, Overflow, PointerType, bit_width};

/// What a cast does.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[allow(missing_docs, reason = "each is the op of its name")]
pub enum CastKind {
    Trunc,
    ZExt,
    SExt,
    FPTrunc,
    FPExt,
    FPToUI,
    FPToSI,
    UIToFP,
    SIToFP,
    PtrToInt,
    IntToPtr,
    Bitcast,
    AddrSpaceCast,
}

impl CastKind {
    /// What `op` does and to which value, if it is a cast.
    pub fn of(op: Op, ir: &Ir) -> Option<(Self, Value)> {
        if let Some(op) = op.cast::<CastOp>(ir) {
            Some((*op.spec(ir), op.arg(ir)))
        } else if let Some(op) = op.cast::<UnsignedCastOp>(ir) {
            Some((*op.spec(ir), op.arg(ir)))
        } else if let Some(op) = op.cast::<TruncOp>(ir) {
            Some((Self::Trunc, op.arg(ir)))
        } else {
            Some((Self::Bitcast, op.cast::<BitcastOp>(ir)?.arg(ir)))
        }
    }
}

type Integers = Lanes<SignlessInteger>;
type Floats = Lanes<AnyFloat>;
type Pointers = Lanes<PointerType>;
type Bits = Lanes<Or<SignlessInteger, AnyFloat, PointerType>>;

fn lane_width(cx: &Context, ty: Type) -> Option<u64> {
    bit_width(cx, ty.element_type_or_self(cx))
}

/// A cast of each lane that has no flags.
#[irdl_op(traits(Pure, Elementwise), spec_type = CastKind, format($arg attr-dict ":" type($arg) "to" type($res)),
    family(
        /// Widens an integer, and keeps its sign.
        SExtOp(name = "llvm.sext", spec = CastKind::SExt, variables(In: Integers, Out: Integers),
            require(lane_width(res) > lane_width(arg))),
        /// Widens a float.
        FPExtOp(name = "llvm.fpext", spec = CastKind::FPExt, variables(In: Floats, Out: Floats),
            require(lane_width(res) > lane_width(arg))),
        /// Rounds a float to a narrower format.
        FPTruncOp(name = "llvm.fptrunc", spec = CastKind::FPTrunc, variables(In: Floats, Out: Floats),
            require(lane_width(res) < lane_width(arg))),
        /// Rounds a float towards zero, to an unsigned integer.
        FPToUIOp(name = "llvm.fptoui", spec = CastKind::FPToUI, variables(In: Floats, Out: Integers)),
        /// Rounds a float towards zero, to a signed integer.
        FPToSIOp(name = "llvm.fptosi", spec = CastKind::FPToSI, variables(In: Floats, Out: Integers)),
        /// Rounds a signed integer to a float.
        SIToFPOp(name = "llvm.sitofp", spec = CastKind::SIToFP, variables(In: Integers, Out: Floats)),
        /// Gives an address as a number.
        PtrToIntOp(name = "llvm.ptrtoint", spec = CastKind::PtrToInt, variables(In: Pointers, Out: Integers)),
        /// Gives a number as an address.
        IntToPtrOp(name = "llvm.inttoptr", spec = CastKind::IntToPtr, variables(In: Integers, Out: Pointers)),
        /// Gives the address of the same place in another address space.
        AddrSpaceCastOp(name = "llvm.addrspacecast", spec = CastKind::AddrSpaceCast,
            variables(In: Pointers, Out: Pointers)),
    )
)]
pub struct CastOp<In: AnyType, Out: AnyType> {
    arg: Operand<In>,
    res: Res<Out>,
}

/// A cast of an unsigned integer.
#[irdl_op(traits(Pure, Elementwise), spec_type = CastKind,
    format(("nneg" $is_non_negative^)? $arg attr-dict ":" type($arg) "to" type($res)),
    family(
        /// Widens an integer with zeros.
        ZExtOp(name = "llvm.zext", spec = CastKind::ZExt, variables(Out: Integers),
            require(lane_width(res) > lane_width(arg))),
        /// Rounds an unsigned integer to a float.
        UIToFPOp(name = "llvm.uitofp", spec = CastKind::UIToFP, variables(Out: Floats)),
    )
)]
pub struct UnsignedCastOp<Out: AnyType> {
    arg: Operand<Integers>,
    /// Promises that the highest bit is clear.
    #[irdl(name = "nonNeg")]
    is_non_negative: Flag,
    res: Res<Out>,
}

/// Drops the high bits of an integer.
#[irdl_op(name = "llvm.trunc", traits(Pure, Elementwise), require(lane_width(res) < lane_width(arg)),
    format($arg ("overflow" "<" $overflow^ ">")? attr-dict ":" type($arg) "to" type($res)))]
pub struct TruncOp {
    arg: Operand<Integers>,
    /// The promises that the number stays the same.
    #[irdl(name = "overflowFlags", default = Overflow::NONE)]
    overflow: Prop<Overflow>,
    res: Res<Integers>,
}

/// Gives the same bits another type. The first lane of a vector has the lowest.
#[irdl_op(name = "llvm.bitcast", traits(Pure), require(bit_width(res)? == bit_width(arg)?),
    format($arg attr-dict ":" type($arg) "to" type($res)))]
pub struct BitcastOp {
    arg: Operand<Bits>,
    res: Res<Bits>,
}
