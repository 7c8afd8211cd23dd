//! Arithmetic, comparisons and casts.

use irdl_ir::prelude::*;

use crate::arith::CrossesIndex;

/// An op on two indices. A result that does not fit wraps around.
#[irdl_op(
    format($lhs "," $rhs attr-dict),
    family(
        /// The sum.
        AddOp(name = "index.add", traits(Pure, Commutative)),
        /// The difference.
        SubOp(name = "index.sub", traits(Pure)),
        /// The product.
        MulOp(name = "index.mul", traits(Pure, Commutative)),
        /// The signed quotient, rounded toward zero.
        DivSOp(name = "index.divs", traits(NoEffects)),
        /// The unsigned quotient, rounded down.
        DivUOp(name = "index.divu", traits(NoEffects)),
        /// The signed quotient, rounded up.
        CeilDivSOp(name = "index.ceildivs", traits(NoEffects)),
        /// The unsigned quotient, rounded up.
        CeilDivUOp(name = "index.ceildivu", traits(NoEffects)),
        /// The signed quotient, rounded down.
        FloorDivSOp(name = "index.floordivs", traits(NoEffects)),
        /// The signed remainder, with the sign of `lhs`.
        RemSOp(name = "index.rems", traits(NoEffects)),
        /// The unsigned remainder.
        RemUOp(name = "index.remu", traits(NoEffects)),
        /// The greater, read as signed.
        MaxSOp(name = "index.maxs", traits(Pure, Commutative)),
        /// The greater, read as unsigned.
        MaxUOp(name = "index.maxu", traits(Pure, Commutative)),
        /// The lesser, read as signed.
        MinSOp(name = "index.mins", traits(Pure, Commutative)),
        /// The lesser, read as unsigned.
        MinUOp(name = "index.minu", traits(Pure, Commutative)),
        /// Shifts left.
        ShlOp(name = "index.shl", traits(Pure)),
        /// Shifts right, filling with the sign.
        ShrSOp(name = "index.shrs", traits(Pure)),
        /// Shifts right, filling with zeros.
        ShrUOp(name = "index.shru", traits(Pure)),
        /// The bits that are set in both.
        AndOp(name = "index.and", traits(Pure, Commutative)),
        /// The bits that are set in either.
        OrOp(name = "index.or", traits(Pure, Commutative)),
        /// The bits that differ.
        XOrOp(name = "index.xor", traits(Pure, Commutative)),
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
#[irdl_op(name = "index.cmp", traits(Pure), format($pred "(" $lhs "," $rhs ")" attr-dict))]
pub struct CmpOp {
    pred: Prop<IndexCmpPredicate>,
    lhs: Operand<Index>,
    rhs: Operand<Index>,
    result: Res<I1>,
}

/// A conversion between `index` and an integer type.
#[irdl_op(
    traits(Pure, CrossesIndex),
    format($input attr-dict ":" type($input) "to" type($output)),
    family(
        /// Converts to or from `index`, widening with the sign.
        CastSOp(name = "index.casts"),
        /// Converts to or from `index`, widening with zeros.
        CastUOp(name = "index.castu"),
    )
)]
pub struct CastOp {
    input: Operand<Or<AnyInteger, Index>>,
    output: Res<Or<AnyInteger, Index>>,
}
