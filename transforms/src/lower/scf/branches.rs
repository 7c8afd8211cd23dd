//! The blocks and branches that each loop and conditional becomes.

use irdl_dialects::arith::{CmpIOp, CmpIPredicate, IndexCastOp};
use irdl_dialects::cf::{BranchOp, CondBranchOp, SwitchOp};
use irdl_dialects::scf::{ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp};
use irdl_ir::prelude::*;

use super::increment::next_index;

/// An op that is lowered straight to branches.
#[derive(Clone, Copy)]
pub(super) enum Construct {
    ExecuteRegion(ExecuteRegionOp),
    For(ForOp),
    If(IfOp),
    Switch(IndexSwitchOp),
    While(WhileOp),
}

impl Construct {
    pub fn of(op: Op, ir: &Ir) -> Option<Self> {
        if op.regions(ir).is_empty() {
            return None;
        }
        (op.cast(ir).map(Self::For))
            .or_else(|| op.cast(ir).map(Self::If))
            .or_else(|| op.cast(ir).map(Self::While))
            .or_else(|| op.cast(ir).map(Self::Switch))
            .or_else(|| op.cast(ir).map(Self::ExecuteRegion))
    }

    /// Replaces the op, which ends its block, with branches that lead to `exit`. Returns the blocks that its regions
    /// had, which now stand before `exit`.
    pub fn lower(self, rewriter: &mut Rewriter<'_>, exit: Block) -> List<Block> {
        match self {
            Self::ExecuteRegion(op) => lower_execute_region(rewriter, op, exit),
            Self::For(op) => lower_for(rewriter, op, exit),
            Self::If(op) => lower_if(rewriter, op, exit),
            Self::Switch(op) => lower_switch(rewriter, op, exit),
            Self::While(op) => lower_while(rewriter, op, exit),
        }
    }
}

fn lower_execute_region(rewriter: &mut Rewriter<'_>, op: ExecuteRegionOp, exit: Block) -> List<Block> {
    let blocks = inline_alternative(rewriter, op.region(rewriter), exit);
    rewriter.position_before(op);
    BranchOp::builder(&[], blocks[0]).build(rewriter);
    replace_with_arguments(rewriter, *op, exit);
    blocks
}

fn lower_if(rewriter: &mut Rewriter<'_>, op: IfOp, exit: Block) -> List<Block> {
    let then_block = op.then_block(rewriter);
    let else_block = op.else_block(rewriter).unwrap_or(exit);
    let mut blocks = inline_alternative(rewriter, op.then_region(rewriter), exit);
    blocks.extend(inline_alternative(rewriter, op.else_region(rewriter), exit));
    rewriter.position_before(op);
    CondBranchOp::builder(op.condition(rewriter), &[], &[], then_block, else_block).build(rewriter);
    replace_with_arguments(rewriter, *op, exit);
    blocks
}

fn lower_switch(rewriter: &mut Rewriter<'_>, op: IndexSwitchOp, exit: Block) -> List<Block> {
    let mut blocks = List::new();
    for region in op.case_regions(rewriter) {
        blocks.extend(inline_alternative(rewriter, region, exit));
    }
    let default = inline_alternative(rewriter, op.default_region(rewriter), exit)[0];
    rewriter.position_before(op);
    let cases = op.cases(rewriter);
    if cases.is_empty() {
        BranchOp::builder(&[], default).build(rewriter);
    } else {
        // A narrower type would take a large index for one of the cases.
        let flag = IndexCastOp::builder(op.arg(rewriter)).build_as(rewriter, Type::I64).out(rewriter);
        let ty = VectorType::new(rewriter, &[cases.len() as i64], Type::I64);
        let values = DenseElementsAttr::from_integers(rewriter, ty, &cases);
        let operands = vec![List::new(); cases.len()];
        SwitchOp::builder(flag, &[], &operands, default, &blocks).case_values(values).build(rewriter);
    }
    replace_with_arguments(rewriter, *op, exit);
    blocks.push(default);
    blocks
}

/// A header block takes the induction variable and the carried values, and tests the bound.
fn lower_for(rewriter: &mut Rewriter<'_>, op: ForOp, exit: Block) -> List<Block> {
    let header = op.body_block(rewriter);
    let terminator = op.terminator(rewriter);
    let index = op.induction_variable(rewriter);
    let carried = op.iteration_arguments(rewriter);
    let body = rewriter.split_block_before(header.first_op(rewriter).unwrap_or(*terminator));
    move_before(rewriter, op.region(rewriter), exit);

    rewriter.position_before(op);
    let mut first = op.init_args(rewriter);
    first.insert(0, op.lower_bound(rewriter));
    BranchOp::builder(&first, header).build(rewriter);

    rewriter.set_insertion_point(InsertionPoint::End(header));
    let below = if op.unsigned_cmp(rewriter) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let goes_on = CmpIOp::builder(below, index, op.upper_bound(rewriter)).build(rewriter).result(rewriter);
    CondBranchOp::builder(goes_on, &[], &[], body, exit).build(rewriter);

    rewriter.set_insertion_point(InsertionPoint::End(body));
    let mut next = terminator.results(rewriter);
    next.insert(0, next_index(rewriter, op, index));
    let back_edge = BranchOp::builder(&next, header).build(rewriter);
    copy_loop_hints(rewriter, *op, *back_edge);
    rewriter.erase_op(terminator);
    rewriter.replace_op(op, &carried);
    [body].into()
}

/// If `after` only hands its arguments back, `before` branches to itself.
fn lower_while(rewriter: &mut Rewriter<'_>, op: WhileOp, exit: Block) -> List<Block> {
    let before = op.before_block(rewriter);
    let after = op.after_block(rewriter);
    let test = op.condition_op(rewriter);
    let terminator = op.yield_op(rewriter);
    let yielded = terminator.results(rewriter);
    let is_after_idle = after.first_op(rewriter) == Some(*terminator)
        && after.arguments(rewriter).eq(yielded.iter().copied());

    let mut blocks = move_before(rewriter, op.before(rewriter), exit);
    rewriter.position_before(op);
    BranchOp::builder(&op.inits(rewriter), before).build(rewriter);

    let passed = test.args(rewriter);
    let next = if is_after_idle { before } else { after };
    rewriter.position_before(test);
    let decision = CondBranchOp::builder(test.condition(rewriter), &passed, &[], next, exit).build(rewriter);
    rewriter.erase_op(test);

    let mut back_edge = *decision;
    if !is_after_idle {
        blocks.extend(move_before(rewriter, op.after(rewriter), exit));
        rewriter.position_before(terminator);
        back_edge = *BranchOp::builder(&yielded, before).build(rewriter);
        rewriter.erase_op(terminator);
    }
    copy_loop_hints(rewriter, *op, back_edge);
    // Only `before` leads to `exit`, so its values are in scope there.
    rewriter.replace_op(op, &passed);
    blocks
}

/// Moves the blocks of `region` before `exit`, and returns them.
fn move_before(rewriter: &mut Rewriter<'_>, region: Region, exit: Block) -> List<Block> {
    let outer = exit.region(rewriter).expect("the exit was cut off a block of a region");
    let blocks: List<Block> = region.blocks(rewriter).collect();
    for &block in &blocks {
        rewriter.move_block(block, outer, Some(exit));
    }
    blocks
}

/// As [`move_before`], and each `scf.yield` becomes a branch to `exit`.
fn inline_alternative(rewriter: &mut Rewriter<'_>, region: Region, exit: Block) -> List<Block> {
    let blocks = move_before(rewriter, region, exit);
    for &block in &blocks {
        if let Some(terminator) = block.last_op(rewriter).and_then(|last| last.cast::<YieldOp>(rewriter)) {
            rewriter.position_before(terminator);
            BranchOp::builder(&terminator.results(rewriter), exit).build(rewriter);
            rewriter.erase_op(terminator);
        }
    }
    blocks
}

/// Replaces the results of `op` with new arguments of `exit`.
fn replace_with_arguments(rewriter: &mut Rewriter<'_>, op: Op, exit: Block) {
    let types: List<Type> = op.result_types(rewriter).collect();
    let arguments: List<Value> = types.into_iter().map(|ty| rewriter.add_argument(exit, ty)).collect();
    rewriter.replace_op(op, &arguments);
}

/// LLVM looks for hints such as `llvm.loop_annotation` on the branch that starts the next iteration.
fn copy_loop_hints(rewriter: &mut Rewriter<'_>, from: Op, back_edge: Op) {
    let mut hints = from.attributes(rewriter).entries(rewriter).to_vec();
    hints.retain(|(name, _)| name.as_bytes(rewriter).starts_with(b"llvm."));
    if !hints.is_empty() {
        rewriter.set_attributes(back_edge, DictionaryAttr::new(rewriter, hints));
    }
}
