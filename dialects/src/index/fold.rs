//! Folds whose result is right for indices of 32 and of 64 bits.
//!
//! The target's width is not known yet. So each op is computed at both widths, and folded only if the low 32 bits
//! of the wide result are the narrow result.

use std::cmp::Ordering;

use irdl_ir::prelude::*;

use super::{BinaryOp, CastOp, CmpOp, IndexCmpPredicate};
use crate::arith::CmpIPredicate;
use crate::arith::evaluate::IntegerOperation::{Add, Mul, Sub};
use crate::arith::evaluate::{Integer, Number, map_constants};

pub const NARROW_WIDTH: u32 = 32;

fn narrowed(index: &Integer) -> Integer {
    index.resize_signed(NARROW_WIDTH)
}

impl From<IndexCmpPredicate> for CmpIPredicate {
    fn from(predicate: IndexCmpPredicate) -> Self {
        use CmpIPredicate::*;
        [Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge][predicate as usize]
    }
}

pub fn fold_binary(op: BinaryOp, ir: &Ir) -> Option<Folded> {
    let operation = *op.spec(ir);
    let lhs = op.lhs(ir);
    let rhs = op.rhs(ir);
    match (operation, rhs.constant_integer(ir)) {
        (Add | Sub, Some(0)) | (Mul, Some(1)) => Some(lhs.into()),
        (Mul, Some(0)) => Some(rhs.into()),
        _ => map_constants(ir, [lhs, rhs], op.result(ir), |[lhs, rhs], _| {
            let narrow = operation.apply(&narrowed(&lhs), &narrowed(&rhs))?;
            operation.apply(&lhs, &rhs).filter(|wide| narrowed(wide) == narrow)
        }),
    }
}

pub fn fold_comparison(op: CmpOp, ir: &Ir) -> Option<Folded> {
    let predicate = CmpIPredicate::from(op.pred(ir));
    let lhs = op.lhs(ir);
    let rhs = op.rhs(ir);
    if lhs == rhs {
        return Some(Attribute::from_bool(predicate.accepts(Ordering::Equal)).into());
    }
    map_constants(ir, [lhs, rhs], op.result(ir), |[lhs, rhs], _| {
        let holds = predicate.holds(&lhs, &rhs);
        (holds == predicate.holds(&narrowed(&lhs), &narrowed(&rhs))).then(|| Integer::from_bool(holds))
    })
}

pub fn fold_cast(op: CastOp, ir: &Ir) -> Option<Folded> {
    let reading = *op.spec(ir);
    let input = Integer::uniform(ir, op.input(ir))?;
    let ty = op.output_type(ir);
    let width = Integer::format(ir, ty)?;
    let output = reading.resize(&input, width);
    (ty.is_index() || output == reading.resize(&narrowed(&input), width))
        .then(|| output.to_attribute(ir, ty).into())
}
