//! Simplifies branches whose way is known, and those that lead through blocks that do nothing.

use irdl_ir::prelude::*;

use super::{AssertOp, BranchOp, CondBranchOp, SwitchOp};
use crate::arith::{ConstantOp, SelectOp};
use crate::ub::UnreachableOp;

/// How many empty blocks one step looks through. A cycle of them, which has no end, is thus left alone.
const LONGEST_DETOUR: usize = 16;

/// A successor with its arguments.
#[derive(Clone, PartialEq)]
struct Edge {
    block: Block,
    arguments: List<Value>,
}

impl Edge {
    fn all_of(ir: &Ir, branch: impl Branch + Into<Op> + Copy) -> Vec<Self> {
        let edges = branch.into().successors(ir).zip(branch.all_forwarded_operands(ir));
        edges.map(|(block, operands)| Self { block, arguments: operands.values(ir).collect() }).collect()
    }

    fn taken_by(ir: &Ir, branch: CondBranchOp, condition: bool) -> Self {
        if condition {
            Self { block: branch.true_dest(ir), arguments: branch.true_dest_operands(ir) }
        } else {
            Self { block: branch.false_dest(ir), arguments: branch.false_dest_operands(ir) }
        }
    }

    /// Where the block leads, if it only jumps on and nothing else needs its arguments.
    fn next(&self, ir: &Ir) -> Option<Self> {
        let jump = self.block.first_op(ir)?.cast::<BranchOp>(ir)?;
        let mut users = self.block.arguments(ir).flat_map(|argument| argument.users(ir));
        if users.any(|user| user != *jump) {
            return None;
        }
        let passed = |value: Value| match value.definition(ir) {
            Definition::Argument(block, index) if block == self.block => self.arguments[index],
            _ => value,
        };
        Some(Self {
            block: jump.dest(ir),
            arguments: jump.dest_operands(ir).into_iter().map(passed).collect(),
        })
    }

    /// Moves on to the first block that does something, and tells whether that is another.
    fn skip_empty_blocks(&mut self, ir: &Ir) -> bool {
        let detour = std::iter::successors(self.next(ir), |edge| edge.next(ir));
        let Some(end) = detour.take(LONGEST_DETOUR).last() else { return false };
        if end.next(ir).is_some() {
            return false;
        }
        *self = end;
        true
    }

    /// Replaces `terminator` with a jump along this edge.
    fn jump_instead_of(&self, rewriter: &mut Rewriter<'_>, terminator: impl Into<Op>) -> Matched {
        BranchOp::builder(&self.arguments, self.block).build(rewriter);
        rewriter.erase_op(terminator);
        Some(())
    }
}

/// The branch and the successor's position in it, if there is only one way into `block`.
fn only_way_into(ir: &Ir, block: Block) -> Option<(Op, usize)> {
    let mut ways = block.incoming(ir);
    let first = ways.next()?;
    ways.next().is_none().then_some(first)
}

/// An assertion of `true` never stops the program.
pub fn erase_if_true(op: AssertOp, rewriter: &mut Rewriter<'_>) -> Matched {
    if op.arg(rewriter).constant(rewriter) != Some(Attribute::TRUE) {
        return None;
    }
    rewriter.erase_op(op);
    Some(())
}

/// A block takes in the blocks that only it jumps to. A chain is merged from its head, so that each op moves once.
pub fn merge_successors(op: BranchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let block = op.block(rewriter)?;
    if only_way_into(rewriter, block).is_some_and(|(branch, _)| branch.is::<BranchOp>(rewriter)) {
        return None;
    }
    let mut merged = None;
    while let Some(jump) = block.last_op(rewriter).and_then(|last| last.cast::<BranchOp>(rewriter)) {
        let next = jump.dest(rewriter);
        let arguments = jump.dest_operands(rewriter);
        let is_circular = next == block || arguments.iter().any(|value| value.block(rewriter) == Some(next));
        if is_circular || only_way_into(rewriter, next).is_none() {
            break;
        }
        rewriter.erase_op(jump);
        rewriter.inline_block(next, InsertionPoint::End(block), &arguments);
        merged = Some(());
    }
    merged
}

/// Jumps past the blocks that only jump on.
pub fn shorten_jump(op: BranchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut edge = Edge { block: op.dest(rewriter), arguments: op.dest_operands(rewriter) };
    if !edge.skip_empty_blocks(rewriter) {
        return None;
    }
    edge.jump_instead_of(rewriter, op)
}

/// A condition is known if it is constant, or if the only way here was a branch on it.
pub fn follow_known_condition(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let condition = op.condition(rewriter);
    let known = condition.constant(rewriter).and_then(Attribute::as_bool).or_else(|| {
        let (earlier, position) = only_way_into(rewriter, op.block(rewriter)?)?;
        (earlier.cast::<CondBranchOp>(rewriter)?.condition(rewriter) == condition).then_some(position == 0)
    })?;
    Edge::taken_by(rewriter, op, known).jump_instead_of(rewriter, op)
}

/// A way that leads straight to `ub.unreachable` is never taken.
pub fn avoid_unreachable(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let is_unreachable =
        |block: Block| block.first_op(rewriter).is_some_and(|op| op.is::<UnreachableOp>(rewriter));
    let avoided = [op.true_dest(rewriter), op.false_dest(rewriter)].into_iter().position(is_unreachable)?;
    Edge::taken_by(rewriter, op, avoided == 1).jump_instead_of(rewriter, op)
}

/// Lets each way lead past the blocks that only jump on.
pub fn shorten_branches(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut if_true = Edge::taken_by(rewriter, op, true);
    let mut if_false = Edge::taken_by(rewriter, op, false);
    let is_true_shorter = if_true.skip_empty_blocks(rewriter);
    let is_false_shorter = if_false.skip_empty_blocks(rewriter);
    if !is_true_shorter && !is_false_shorter {
        return None;
    }
    op.set_true_dest(rewriter, if_true.block);
    op.set_true_dest_operands(rewriter, &if_true.arguments);
    op.set_false_dest(rewriter, if_false.block);
    op.set_false_dest_operands(rewriter, &if_false.arguments);
    Some(())
}

/// Two ways to one block become a jump. Arguments that differ are selected, if nothing else leads there.
pub fn join_branches(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let block = op.true_dest(rewriter);
    if block != op.false_dest(rewriter) {
        return None;
    }
    let if_true = op.true_dest_operands(rewriter);
    let if_false = op.false_dest_operands(rewriter);
    if if_true != if_false && block.incoming(rewriter).any(|(branch, _)| branch != *op) {
        return None;
    }
    let condition = op.condition(rewriter);
    let mut arguments = List::new();
    for (if_true, if_false) in if_true.into_iter().zip(if_false) {
        if if_true == if_false {
            arguments.push(if_true);
        } else {
            arguments.push(SelectOp::builder(condition, if_true, if_false).build(rewriter).result(rewriter));
        }
    }
    Edge { block, arguments }.jump_instead_of(rewriter, op)
}

/// In a block that only one way of the branch leads to, the condition is a constant.
pub fn propagate_condition(op: CondBranchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let condition = op.condition(rewriter);
    let mut changed = None;
    for (block, known) in [(op.true_dest(rewriter), true), (op.false_dest(rewriter), false)] {
        if only_way_into(rewriter, block).is_none() || op.block(rewriter) == Some(block) {
            continue;
        }
        // The block is searched rather than the condition's uses, which many branches may share.
        let operands = block.ops(rewriter).flat_map(|user| user.operand_uses(rewriter));
        let uses: List<Use> = operands.filter(|operand| operand.value(rewriter) == condition).collect();
        if !uses.is_empty() {
            let constant = ConstantOp::boolean(rewriter, known);
            uses.into_iter().for_each(|operand| rewriter.set_operand(operand, constant));
            changed = Some(());
        }
    }
    changed
}

/// A flag is known if it is constant, or if the only way here was a case of a switch on it.
pub fn follow_known_case(op: SwitchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let flag = op.flag(rewriter);
    let known = flag.constant(rewriter).filter(|known| known.is::<IntegerAttr>(rewriter)).or_else(|| {
        let (earlier, position) = only_way_into(rewriter, op.block(rewriter)?)?;
        let earlier = earlier.cast::<SwitchOp>(rewriter).filter(|earlier| earlier.flag(rewriter) == flag)?;
        Some(earlier.case_values(rewriter)?.element(rewriter, position.checked_sub(1)?))
    })?;
    let case = op.case_constants(rewriter).position(|constant| constant == known);
    Edge::all_of(rewriter, op)[case.map_or(0, |case| case + 1)].jump_instead_of(rewriter, op)
}

/// The cases of an earlier switch on the same flag, if the only way here is its default.
fn excluded_flags(ir: &Ir, op: SwitchOp) -> Option<foldhash::HashSet<Attribute>> {
    let (earlier, position) = only_way_into(ir, op.block(ir)?)?;
    let earlier: SwitchOp = earlier.cast(ir)?;
    (position == 0 && earlier.flag(ir) == op.flag(ir)).then(|| earlier.case_constants(ir).collect())
}

/// Skips empty blocks, and drops the cases that are never taken or that do as the default does.
pub fn prune_cases(op: SwitchOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut edges = Edge::all_of(rewriter, op);
    let mut is_shortened = false;
    for edge in &mut edges {
        is_shortened |= edge.skip_empty_blocks(rewriter);
    }
    let (default, cases) = edges.split_first()?;
    let mut seen = excluded_flags(rewriter, op).unwrap_or_default();
    let is_needed = |&(constant, edge): &(Attribute, &Edge)| seen.insert(constant) && edge != default;
    let (constants, kept): (Vec<_>, Vec<_>) =
        op.case_constants(rewriter).zip(cases).filter(is_needed).unzip();
    if kept.is_empty() {
        return default.jump_instead_of(rewriter, op);
    }
    if !is_shortened && kept.len() == cases.len() {
        return None;
    }
    let (blocks, arguments): (Vec<_>, Vec<_>) =
        kept.iter().map(|case| (case.block, case.arguments.clone())).unzip();
    let ty = VectorType::new(rewriter, &[constants.len() as i64], op.flag_type(rewriter));
    SwitchOp::builder(op.flag(rewriter), &default.arguments, &arguments, default.block, &blocks)
        .case_values(DenseElementsAttr::from_elements(rewriter, ty, &constants))
        .build(rewriter);
    rewriter.erase_op(op);
    Some(())
}
