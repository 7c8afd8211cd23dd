//! Simplifies arithmetic on floats, without changing any bit of a result that is not a NaN.

use irdl_ir::prelude::*;

use crate::arith::evaluate::FloatOperation::*;
use crate::arith::evaluate::{Float, Number, map_constants};
use crate::arith::{FastMath, FloatBinaryOp, NegFOp};

fn negated(ir: &Ir, value: Value) -> Option<Value> {
    Some(value.defined_by::<NegFOp>(ir)?.operand(ir))
}

pub fn fold_negation(op: NegFOp, ir: &Ir) -> Option<Folded> {
    let operand = op.operand(ir);
    negated(ir, operand)
        .map(Folded::Value)
        .or_else(|| map_constants(ir, [operand], op.result(ir), |[float]: [Float; 1], _| float.negated()))
}

pub fn fold_binary(op: FloatBinaryOp, ir: &Ir) -> Option<Folded> {
    let operation = *op.spec(ir);
    let lhs = op.lhs(ir);
    let rhs = op.rhs(ir);
    if lhs == rhs && matches!(operation, Maximum | Minimum | MaxNum | MinNum) {
        return Some(lhs.into());
    }
    if let Some(constant) = Float::uniform(ir, rhs) {
        let is_neutral = match operation {
            Add => constant.is(-0.0),
            Sub => constant.is(0.0),
            Mul | Div => constant.is(1.0),
            Maximum => constant.is(f64::NEG_INFINITY),
            Minimum => constant.is(f64::INFINITY),
            MaxNum | MinNum => constant.is_nan() && !constant.is_signalling(),
            Rem => false,
        };
        if is_neutral {
            return Some(lhs.into());
        }
        let zero_absorbs = operation == Mul && op.fastmath(ir).contains(FastMath::NNAN | FastMath::NSZ);
        if zero_absorbs && (constant.is(0.0) || constant.is(-0.0)) {
            return Some(rhs.into());
        }
    }
    map_constants(ir, [lhs, rhs], op.result(ir), |[lhs, rhs], _| operation.apply(lhs, rhs))
}

/// In a product or quotient of two negations, the signs cancel.
pub fn cancel_negations(
    op: impl std::ops::Deref<Target = FloatBinaryOp>,
    rewriter: &mut Rewriter<'_>,
) -> Matched {
    let lhs = negated(rewriter, op.lhs(rewriter))?;
    let rhs = negated(rewriter, op.rhs(rewriter))?;
    op.set_lhs(rewriter, lhs);
    op.set_rhs(rewriter, rhs);
    Some(())
}
