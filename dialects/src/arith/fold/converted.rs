//! Simplifies what is done to a float that holds an integer exactly.
//!
//! ```text
//! %f = arith.uitofp %x : i32 to f64
//! arith.cmpf oge, %f, 3.2              // is arith.cmpi ugt, %x, 3
//! ```

use std::cmp::Ordering::{Equal, Greater, Less};

use irdl_ir::prelude::*;

use super::replace;
use crate::arith::evaluate::{Float, Integer, Number, Reading};
use crate::arith::*;

/// The integer that `float` is converted from and how it is read, if the conversion never rounds.
fn exact_source(ir: &Ir, float: Value) -> Option<(Value, Reading)> {
    use FloatKind::{BF16, F16, F32, F64, F80, F128};
    let cast: CastOp = float.defined_by(ir)?;
    let Conversion::ToFloat(reading) = *cast.spec(ir) else { return None };
    let integer = cast.r#in(ir);
    let width = Integer::format(ir, integer.ty(ir).element_type_or_self(ir))?;
    let kind = Float::format(ir, float.ty(ir).element_type_or_self(ir))?;
    let digits = width - u32::from(reading == Reading::Signed);
    // The smaller formats may run out of exponents before they run out of digits.
    let is_exact = matches!(kind, BF16 | F16 | F32 | F64 | F80 | F128) && digits <= kind.precision();
    is_exact.then_some((integer, reading))
}

/// Converts an integer straight to the narrower float, which rounds once just as the two ops did.
pub fn convert_to_narrower_float(op: TruncFOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let (integer, reading) = exact_source(rewriter, op.r#in(rewriter))?;
    if op.roundingmode(rewriter).is_some() {
        return None;
    }
    let ty = op.out_type(rewriter);
    replace(rewriter, op, |rewriter| match reading {
        Reading::Signed => *SIToFPOp::builder(integer).build_as(rewriter, ty),
        Reading::Unsigned => *UIToFPOp::builder(integer).build_as(rewriter, ty),
    })
}

/// The predicate that gives these answers for a lesser, an equal and a greater integer, unless they are all the same.
fn predicate_answering(answers: [bool; 3], reading: Reading) -> Option<CmpIPredicate> {
    use CmpIPredicate::*;
    let candidates = match reading {
        Reading::Signed => [Eq, Ne, Slt, Sle, Sgt, Sge],
        Reading::Unsigned => [Eq, Ne, Ult, Ule, Ugt, Uge],
    };
    candidates
        .into_iter()
        .find(|predicate| [Less, Equal, Greater].map(|order| predicate.accepts(order)) == answers)
}

/// Compares the integer itself, with the constant rounded toward zero. No other integer lies between the constant and
/// its rounding, so only the answer for that one can change.
pub fn compare_as_integers(op: CmpFOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let (integer, reading) = exact_source(rewriter, op.lhs(rewriter))?;
    let ty = integer.ty(rewriter);
    let width = Integer::format(rewriter, ty)?;
    let constant = Float::uniform(rewriter, op.rhs(rewriter)).filter(|constant| !constant.is_nan())?;
    let rounded = reading.to_integer(constant, width);
    let orders = match &rounded {
        Some(rounded) => [Less, reading.to_float(rounded, constant.kind)?.compare(constant)?, Greater],
        None if constant.is_negative() => [Greater; 3],
        None => [Less; 3],
    };
    let answers = orders.map(|order| op.predicate(rewriter).accepts(Some(order)));
    let result = match predicate_answering(answers, reading) {
        Some(predicate) => {
            let bound = rounded?.to_attribute(rewriter, ty);
            let bound = ConstantOp::materialize(rewriter, bound, ty)?;
            CmpIOp::builder(predicate, integer, bound).build(rewriter).result(rewriter)
        }
        None => ConstantOp::boolean(rewriter, answers[0]),
    };
    rewriter.replace_op(op, &[result]);
    Some(())
}
