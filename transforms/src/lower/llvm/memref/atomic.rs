//! Changing an element in one step.

use irdl_dialects::arith::AtomicRmwKind;
use irdl_dialects::llvm::{self, AtomicOperation, AtomicOrdering};
use irdl_dialects::memref::{AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp};
use irdl_dialects::scf::ExecuteRegionOp;
use irdl_ir::builtin::UnrealizedConversionCastOp;
use irdl_ir::prelude::*;

use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::{self, Lowerings};
use crate::lower::llvm::numbers::build;
use crate::lower::llvm::types::small_float;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings.add(combine).add(apply_region);
}

/// Replaces the atomic ops inside `root` that have a region, and no others.
pub fn expand_atomic_regions(rewriter: &mut Rewriter<'_>, root: Op) -> Verified {
    convert::convert_some(rewriter, root, |lowerings| {
        lowerings.add(apply_region);
    })
}

fn combine(op: AtomicRMWOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let ty = op.value(b).ty(b);
    let address = b.element_address(op.memref(b), &op.indices(b));
    let value = b.converted(op.value(b));
    verify_size(value.ty(b), b)?;
    ensure!(small_float(b, ty).is_none(), "cannot be lowered to LLVM, which has no {}", ty.display(b));
    let operation = match op.kind(b) {
        AtomicRmwKind::Addf => AtomicOperation::Fadd,
        AtomicRmwKind::Addi => AtomicOperation::Add,
        AtomicRmwKind::Andi => AtomicOperation::And,
        AtomicRmwKind::Assign => AtomicOperation::Xchg,
        AtomicRmwKind::Maximumf => AtomicOperation::Fmaximum,
        AtomicRmwKind::Maxnumf => AtomicOperation::Fmax,
        AtomicRmwKind::Maxs => AtomicOperation::Max,
        AtomicRmwKind::Maxu => AtomicOperation::Umax,
        AtomicRmwKind::Minimumf => AtomicOperation::Fminimum,
        AtomicRmwKind::Minnumf => AtomicOperation::Fmin,
        AtomicRmwKind::Mins => AtomicOperation::Min,
        AtomicRmwKind::Minu => AtomicOperation::Umin,
        AtomicRmwKind::Ori => AtomicOperation::Or,
        AtomicRmwKind::Xori => AtomicOperation::Xor,
        _ => {
            return retry(*op, address, b, |b, old| {
                if ty.is_float(b) { build!(b, FMulOp(old, value)) } else { build!(b, MulOp(old, value)) }
            });
        }
    };
    let old = build!(b, AtomicRMWOp(operation, address, value, AtomicOrdering::AcqRel));
    b.replace(op, &[old])
}

fn apply_region(op: GenericAtomicRMWOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let address = b.element_address(op.memref(b), &op.indices(b));
    let body = op.atomic_body(b).entry(b).expect("the region has one block");
    let exit: AtomicYieldOp =
        body.last_op(b).and_then(|last| last.cast(b)).expect("the region ends with its yield");
    retry(*op, address, b, |b, old| {
        let ty = op.current(b).ty(b);
        let current = UnrealizedConversionCastOp::builder(&[old]).build_as(b, &[ty]).outputs(b);
        let point = b.insertion_point();
        b.inline_block(body, point, &current);
        let new = b.converted(exit.result(b));
        b.erase_op(exit);
        new
    })
}

fn verify_size(ty: Type, b: &LlvmBuilder<'_, '_>) -> Verified {
    let has_size = matches!(ty.bit_width(b), Some(8 | 16 | 32 | 64));
    ensure!(has_size, "cannot be lowered to LLVM: an atomic number has 8, 16, 32 or 64 bits");
    Ok(())
}

/// Replaces `op` with a loop that stores what `compute` makes of the element, if no other thread has changed it meanwhile.
fn retry<'a, 'ir>(
    op: Op,
    address: Value,
    b: &mut LlvmBuilder<'a, 'ir>,
    compute: impl FnOnce(&mut LlvmBuilder<'a, 'ir>, Value) -> Value,
) -> Verified {
    let ty = b.type_for(op.result_at(b, 0));
    verify_size(ty, b)?;
    let may_branch =
        op.parent(b).is_some_and(|parent| parent.is::<AnyFunctionLike>(b) || parent.is::<ExecuteRegionOp>(b));
    if !may_branch {
        return Err(Diagnostic::error("needs a loop of branches").help("run `--convert-scf-to-cf` first"));
    }
    let bits_type = *IntegerType::new(b, b.width(ty));
    let first = b.load(address, bits_type);
    let before = op.block(b).expect("the op has a parent");
    let region = before.region(b).expect("the op has a parent");
    let after = b.split_block_before(op);
    let attempt = b.create_block(region, &[bits_type]);
    b.move_block(attempt, region, Some(after));
    b.set_insertion_point(InsertionPoint::End(before));
    llvm::BranchOp::builder(&[first], attempt).build(b);

    b.set_insertion_point(InsertionPoint::End(attempt));
    let expected = attempt.argument(b, 0);
    let old = b.bitcast(expected, ty);
    let new = compute(b, old);
    let new = b.bitcast(new, bits_type);
    let outcome = build!(
        b,
        CompareExchangeOp(address, expected, new, AtomicOrdering::AcqRel, AtomicOrdering::Monotonic)
    );
    let found = b.member(outcome, &[0]);
    let has_stored = b.member(outcome, &[1]);
    llvm::CondBranchOp::builder(has_stored, &[], &[found], after, attempt).build(b);
    b.position_before(op);
    b.replace(op, &[old])
}
