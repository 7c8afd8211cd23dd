//! Arithmetic, comparisons and casts.

use irdl_ir::prelude::*;

use super::fold::*;
use crate::arith::CrossesIndex;
use crate::arith::evaluate::IntegerOperation;
use crate::arith::evaluate::Reading;

/// An op on two indices. A result that does not fit wraps around.
#[irdl_op(
    format($lhs "," $rhs attr-dict),
    spec_type = IntegerOperation,
    implements(InferRanges),
    fold = fold_binary,
    family(
        /// The sum.
        AddOp(name = "index.add", spec = IntegerOperation::Add, traits(Pure, Commutative)),
        /// The difference.
        SubOp(name = "index.sub", spec = IntegerOperation::Sub, traits(Pure)),
        /// The product.
        MulOp(name = "index.mul", spec = IntegerOperation::Mul, traits(Pure, Commutative)),
        /// The signed quotient, rounded toward zero.
        DivSOp(name = "index.divs", spec = IntegerOperation::DivS, traits(NoEffects), implements(Speculatable)),
        /// The unsigned quotient, rounded down.
        DivUOp(name = "index.divu", spec = IntegerOperation::DivU, traits(NoEffects), implements(Speculatable)),
        /// The signed quotient, rounded up.
        CeilDivSOp(name = "index.ceildivs", spec = IntegerOperation::CeilDivS, traits(NoEffects), implements(Speculatable)),
        /// The unsigned quotient, rounded up.
        CeilDivUOp(name = "index.ceildivu", spec = IntegerOperation::CeilDivU, traits(NoEffects), implements(Speculatable)),
        /// The signed quotient, rounded down.
        FloorDivSOp(name = "index.floordivs", spec = IntegerOperation::FloorDivS, traits(NoEffects), implements(Speculatable)),
        /// The signed remainder, with the sign of `lhs`.
        RemSOp(name = "index.rems", spec = IntegerOperation::RemS, traits(NoEffects), implements(Speculatable)),
        /// The unsigned remainder.
        RemUOp(name = "index.remu", spec = IntegerOperation::RemU, traits(NoEffects), implements(Speculatable)),
        /// The greater, read as signed.
        MaxSOp(name = "index.maxs", spec = IntegerOperation::MaxS, traits(Pure, Commutative)),
        /// The greater, read as unsigned.
        MaxUOp(name = "index.maxu", spec = IntegerOperation::MaxU, traits(Pure, Commutative)),
        /// The lesser, read as signed.
        MinSOp(name = "index.mins", spec = IntegerOperation::MinS, traits(Pure, Commutative)),
        /// The lesser, read as unsigned.
        MinUOp(name = "index.minu", spec = IntegerOperation::MinU, traits(Pure, Commutative)),
        /// Shifts left.
        ShlOp(name = "index.shl", spec = IntegerOperation::Shl, traits(Pure)),
        /// Shifts right, filling with the sign.
        ShrSOp(name = "index.shrs", spec = IntegerOperation::ShrS, traits(Pure)),
        /// Shifts right, filling with zeros.
        ShrUOp(name = "index.shru", spec = IntegerOperation::ShrU, traits(Pure)),
        /// The bits that are set in both.
        AndOp(name = "index.and", spec = IntegerOperation::And, traits(Pure, Commutative)),
        /// The bits that are set in either.
        OrOp(name = "index.or", spec = IntegerOperation::Or, traits(Pure, Commutative)),
        /// The bits that differ.
        XOrOp(name = "index.xor", spec = IntegerOperation::XOr, traits(Pure, Commutative)),
    )
)]
pub struct BinaryOp {
    lhs: Operand<Index>,
    rhs: Operand<Index>,
    result: Res<Index>,
}

/// How two indices are compared. A leading `s` reads them as signed, a `u` as unsigned.
#[irdl_attr(name = "index.cmp_predicate", bare)]
pub enum IndexCmpPredicate {
    Eq,
    Ne,
    Slt,
    Sle,
    Sgt,
    Sge,
    Ult,
    Ule,
    Ugt,
    Uge,
}

/// Compares two indices.
#[irdl_op(
    name = "index.cmp",
    fold = fold_comparison,
    traits(Pure),
    implements(InferRanges),
    format($pred "(" $lhs "," $rhs ")" attr-dict)
)]
pub struct CmpOp {
    pred: Prop<IndexCmpPredicate>,
    lhs: Operand<Index>,
    rhs: Operand<Index>,
    result: Res<I1>,
}

/// A conversion between `index` and an integer type.
#[irdl_op(
    traits(Pure, CrossesIndex),
    implements(InferRanges),
    format($input attr-dict ":" type($input) "to" type($output)),
    spec_type = Reading,
    fold = fold_cast,
    family(
        /// Converts to or from `index`, widening with the sign.
        CastSOp(name = "index.casts", spec = Reading::Signed),
        /// Converts to or from `index`, widening with zeros.
        CastUOp(name = "index.castu", spec = Reading::Unsigned),
    )
)]
pub struct CastOp {
    input: Operand<Or<AnyInteger, Index>>,
    output: Res<Or<AnyInteger, Index>>,
}
