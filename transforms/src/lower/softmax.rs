//! Replaces `linalg.softmax` on memrefs with loops.
//!
//! Each row is gone through three times: for its maximum, for the powers and their sum, and to divide by that.

use irdl_dialects::arith::{AddFOp, ConstantOp, DivFOp, MaxNumFOp, SubFOp};
use irdl_dialects::linalg::SoftmaxOp;
use irdl_dialects::math::ExpOp;
use irdl_dialects::memref::{DimOp, LoadOp, StoreOp};
use irdl_dialects::mixed::ToValue;
use irdl_dialects::scf::ForOp;
use irdl_ir::prelude::*;

use super::nest::{Bounds, Nest};

/// Replaces `op`, unless it works on tensors or on something other than floats.
pub(super) fn softmax_to_loops(rw: &mut Rewriter<'_>, op: SoftmaxOp) -> Matched {
    let input = op.input(rw);
    let output = op.output(rw);
    let ty = input.ty(rw).cast::<MemRefType>(rw)?;
    let element = ty.element_type(rw);
    if !element.is_float(rw) || !output.ty(rw).is::<MemRefType>(rw) {
        return None;
    }
    rw.position_before(op);
    let dimension = op.dimension(rw) as usize;
    let lower = ConstantOp::index(rw, 0);
    let step = ConstantOp::index(rw, 1);
    let mut bounds: List<Bounds> = (0..ty.rank(rw))
        .map(|at| Bounds { lower, upper: DimOp::size(rw, input, at).to_value(rw), step })
        .collect();
    let length = bounds.remove(dimension).upper;
    let [missing, zero] =
        [f64::NAN, 0.0].map(|value| ConstantOp::create(rw, FloatAttr::new(rw, element, value)));

    let row = Nest::open(rw, &bounds, &[]).variables;
    let sweep =
        |rw: &mut Rewriter<'_>, start: Value, next: &dyn Fn(&mut Rewriter<'_>, &[Value], Value) -> Value| {
            let sweep = ForOp::create(rw, lower, length, step, &[start], |rw, index, carried| {
                let mut indices = row.clone();
                indices.insert(dimension, index);
                [next(rw, &indices, carried[0])].into()
            });
            sweep.results(rw)[0]
        };
    let maximum = sweep(rw, missing, &|rw, indices, maximum| {
        let number = LoadOp::builder(input, indices).build(rw).result(rw);
        MaxNumFOp::builder(maximum, number).build(rw).result(rw)
    });
    let sum = sweep(rw, zero, &|rw, indices, sum| {
        let number = LoadOp::builder(input, indices).build(rw).result(rw);
        let shifted = SubFOp::builder(number, maximum).build(rw).result(rw);
        let power = ExpOp::builder(shifted).build(rw).result(rw);
        StoreOp::builder(power, output, indices).build(rw);
        AddFOp::builder(sum, power).build(rw).result(rw)
    });
    sweep(rw, sum, &|rw, indices, sum| {
        let power = LoadOp::builder(output, indices).build(rw).result(rw);
        let share = DivFOp::builder(power, sum).build(rw).result(rw);
        StoreOp::builder(share, output, indices).build(rw);
        sum
    });
    rw.erase_op(op);
    Some(())
}
