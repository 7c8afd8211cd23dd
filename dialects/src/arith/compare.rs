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
        ":" custom<SelectTypes>(type($condition), type($result)))
)]
pub struct SelectOp<T: AnyType> {
    /// One boolean, or one for each element.
    condition: Operand<And<Like<I1>, Or<I1, WithElement<T, I1>>>>,
    true_value: Operand<T>,
    false_value: Operand<T>,
    result: Res<T>,
}

/// The type of the result, after that of the condition unless it is `i1`.
struct SelectTypes;

impl SelectTypes {
    fn parse(parser: &mut OpParser<'_>, condition: TypeSlot, result: TypeSlot) -> ParseResult {
        let first = parser.ty()?;
        let types = if parser.eat(Token::Comma) { (first, parser.ty()?) } else { (Type::I1, first) };
        parser.push_type(condition, types.0);
        parser.push_type(result, types.1);
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, condition: TypeSlot, result: TypeSlot) {
        if *printer.field_types(condition) != [Type::I1] {
            printer.types_of(condition);
            printer.write(", ");
        }
        printer.types_of(result);
    }
}
