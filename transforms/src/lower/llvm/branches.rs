//! Lowers `cf`.

use irdl_dialects::{cf, llvm};
use irdl_ir::prelude::*;

use super::LlvmBuilder;
use super::convert::Lowerings;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings.add(jump).add(branch).add(switch).add(assertion);
}

/// Gives the arguments of `block` their new types, and converts the `operands` that become those.
fn forwarded(block: Block, operands: &[Value], b: &mut LlvmBuilder<'_, '_>) -> List<Value> {
    b.retype_arguments(block);
    b.all_converted(operands)
}

fn jump(op: cf::BranchOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let target = op.dest(b);
    let operands = forwarded(target, &op.dest_operands(b), b);
    llvm::BranchOp::builder(&operands, target).build(b);
    b.replace(op, &[])
}

fn branch(op: cf::CondBranchOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let then = op.true_dest(b);
    let otherwise = op.false_dest(b);
    let then_operands = forwarded(then, &op.true_dest_operands(b), b);
    let other_operands = forwarded(otherwise, &op.false_dest_operands(b), b);
    llvm::CondBranchOp::builder(op.condition(b), &then_operands, &other_operands, then, otherwise)
        .branch_weights(op.branch_weights(b))
        .build(b);
    b.replace(op, &[])
}

fn switch(op: cf::SwitchOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let flag = b.converted(op.flag(b));
    let default = op.default_destination(b);
    let default_operands = forwarded(default, &op.default_operands(b), b);

    // The first case of a number counts, and LLVM allows no second.
    let mut seen = foldhash::HashSet::default();
    let mut constants = Vec::new();
    let mut blocks = Vec::new();
    let mut operands = Vec::new();
    let numbers: Vec<IntegerAttr> = op.case_constants(b).filter_map(|constant| constant.cast(b)).collect();
    for ((number, block), given) in numbers.into_iter().zip(op.case_destinations(b)).zip(op.case_operands(b))
    {
        if seen.insert(number) {
            constants.push(*IntegerAttr::from_big(b, flag.ty(b), number.value(b)));
            blocks.push(block);
            operands.push(forwarded(block, &given, b));
        }
    }
    let values = (!constants.is_empty()).then(|| {
        DenseElementsAttr::from_elements(
            b,
            VectorType::new(b, &[constants.len() as i64], flag.ty(b)),
            &constants,
        )
    });
    llvm::SwitchOp::builder(flag, &default_operands, &operands, default, &blocks)
        .case_values(values)
        .build(b);
    b.replace(op, &[])
}

fn assertion(op: cf::AssertOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let message = op.msg(b).as_bytes(b).to_vec();
    let message = b.c_string(&message);
    b.call("irdl.assert", &[op.arg(b), message]);
    b.replace(op, &[])
}
