//! Converting between a position in a grid and its number in row-major order.

use irdl_ir::prelude::*;

use super::canonicalize::{basis, round_trips};

/// Splits a number into a position in a grid.
#[irdl_op(name = "affine.delinearize_index", fold = basis::fold_delinearize,
    canonicalize(basis::simplify_delinearize, round_trips::split_last_index_alone), traits(NoEffects), implements(Speculatable),
    require(
        count(multi_index) as indices >= count(basis),
        (count(multi_index) as indices) <= count(basis) + 1,
        each(basis) > 0,
    ), format(
    $linear_index "into" " " "(" $basis ")" attr-dict ":" type($multi_index)))]
pub struct DelinearizeIndexOp {
    /// The number.
    linear_index: Operand<Index>,
    /// The grid's positive sizes, with or without the outermost.
    basis: Vec<Mixed>,
    /// The position, outermost dimension first.
    multi_index: Vec<Res<Index>>,
}

/// Gives the number of a position in a grid.
#[irdl_op(name = "affine.linearize_index", fold = basis::fold_linearize,
    canonicalize(basis::simplify_linearize, round_trips::join_split_indices), traits(Pure),
    require(
        count(multi_index) as indices >= count(basis),
        (count(multi_index) as indices) <= count(basis) + 1,
    ), format(
    either($disjoint, "", "disjoint") " " "[" $multi_index "]" "by" " " "(" $basis ")"
    attr-dict ":" type($linear_index)))]
pub struct LinearizeIndexOp {
    /// The position, outermost dimension first.
    multi_index: Vec<Operand<Index>>,
    /// The grid's sizes, with or without the outermost.
    basis: Vec<Mixed>,
    /// Promises that each index is at least 0, and below its size.
    #[irdl(default = false)]
    disjoint: Prop<Disjoint>,
    /// The number.
    linear_index: Res<Index>,
}

/// Whether the keyword `disjoint` is there. Unlike a `Flag`, MLIR stores it as `false` when it is not set.
pub struct Disjoint;

impl Subject for Disjoint {
    type Value = bool;
    type Root = Attribute;

    fn name() -> String {
        "a unit attribute, true or false".into()
    }

    fn view(term: Term, cx: &Context) -> Option<bool> {
        if term == Attribute::UNIT.into() { Some(true) } else { bool::view(term, cx) }
    }

    fn to_term(is_set: bool, _: &Context) -> Term {
        if is_set { Attribute::UNIT } else { Attribute::FALSE }.into()
    }
}
