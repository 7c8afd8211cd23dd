//! Comparisons, and the choice that they feed.

use irdl_ir::prelude::*;

use super::fold::compare::*;
use super::fold::converted::compare_as_integers;
use super::{CmpFPredicate, CmpIPredicate, FastMath, FastMathFields, FloatLike, IntegerLike};

/// Compares two integers.
#[irdl_op(
    name = "arith.cmpi",
    fold = fold_integer_comparison,
    canonicalize(move_constant_right, narrow_equality),
    traits(Pure, Elementwise),
    implements(InferRanges),
    format($predicate "," $lhs "," $rhs attr-dict ":" type($lhs))
)]
pub struct CmpIOp<T: IntegerLike> {
    predicate: Prop<CmpIPredicate>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: Res<WithElement<T, I1>>,
}

/// Compares two floats.
#[irdl_op(
    name = "arith.cmpf",
    fold = fold_float_comparison,
    canonicalize(compare_as_integers),
    traits(Pure, Elementwise),
    format($predicate "," $lhs "," $rhs $fastmath attr-dict ":" type($lhs))
)]
pub struct CmpFOp<T: FloatLike> {
    predicate: Prop<CmpFPredicate>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    fastmath: Fields<FastMathFields>,
    result: Res<WithElement<T, I1>>,
}

/// Chooses one of two values, as a whole or element by element.
#[irdl_op(
    name = "arith.select",
    fold = fold_selection,
    canonicalize(skip_inner_selection, swap_on_negated_condition, widen_condition),
    traits(Pure, Elementwise),
    implements(InferRanges),
    format($condition "," $true_value "," $false_value attr-dict
        ":" leading-type($condition, $result))
)]
pub struct SelectOp<T: AnyType> {
    /// One boolean, or one for each element.
    #[irdl(implied_type = Type::I1)]
    condition: Operand<And<Like<I1>, Or<I1, WithElement<T, I1>>>>,
    true_value: Operand<T>,
    false_value: Operand<T>,
    result: Res<T>,
}
