//! Jumps to one or two blocks, and assertions.

use irdl_ir::ExtendableBranch;
use irdl_ir::prelude::*;

use super::canonicalize::*;

/// Stops the program with a message unless a condition holds.
#[irdl_op(
    name = "cf.assert",
    canonicalize(erase_if_true),
    implements(MemoryEffects),
    format($arg "," $msg attr-dict)
)]
pub struct AssertOp {
    /// The condition.
    arg: Operand<I1>,
    /// The message.
    msg: Prop<StringAttr>,
}

impl MemoryEffects for AssertOp {
    /// Counting as a write keeps the op alive, and in order with other effects.
    fn memory_effects(self, _: &Ir) -> List<Effect> {
        [Effect::anywhere(EffectKind::Write)].into_iter().collect()
    }
}

/// Jumps to a block.
#[irdl_op(
    name = "cf.br",
    canonicalize(merge_successors, shorten_jump),
    traits(Pure, Terminator),
    implements(Branch, ExtendableBranch),
    format($dest ("(" $dest_operands^ ":" type($dest_operands) ")")? attr-dict)
)]
pub struct BranchOp {
    /// The block's arguments.
    dest_operands: Vec<Operand<AnyType>>,
    /// The block.
    dest: Successor,
}

impl ExtendableBranch for BranchOp {
    fn extend_forwarded_operands(self, rewriter: &mut Rewriter<'_>, added: &[List<Value>]) {
        self.set_dest_operands(rewriter, &[&*self.dest_operands(rewriter), &*added[0]].concat());
    }
}

impl Branch for BranchOp {
    fn forwarded_operands(self, ir: &Ir, _: usize) -> Uses {
        self.dest_operands_uses(ir)
    }
}

/// Jumps to one of two blocks.
#[irdl_op(name = "cf.cond_br", traits(Pure, Terminator), implements(Branch, ExtendableBranch),
    require(one_of(count(branch_weights?) as branch_weights, [0, 2]), branch_weights? != [0, 0]),
    canonicalize(follow_known_condition, shorten_branches, join_branches, propagate_condition, avoid_unreachable),
    format(
    $condition ("weights" "(" $branch_weights^ ")")? ","
    $true_dest ("(" $true_dest_operands^ ":" type($true_dest_operands) ")")? ","
    $false_dest ("(" $false_dest_operands^ ":" type($false_dest_operands) ")")? attr-dict))]
pub struct CondBranchOp {
    condition: Operand<I1>,
    /// The arguments of `true_dest`.
    true_dest_operands: Vec<Operand<AnyType>>,
    /// The arguments of `false_dest`.
    false_dest_operands: Vec<Operand<AnyType>>,
    /// How often each way is taken, relative to the other.
    branch_weights: Option<Prop<DenseArray<i32>>>,
    /// Where to go if the condition holds.
    true_dest: Successor,
    /// Where to go otherwise.
    false_dest: Successor,
}

impl ExtendableBranch for CondBranchOp {
    fn extend_forwarded_operands(self, rewriter: &mut Rewriter<'_>, added: &[List<Value>]) {
        self.set_true_dest_operands(rewriter, &[&*self.true_dest_operands(rewriter), &*added[0]].concat());
        self.set_false_dest_operands(rewriter, &[&*self.false_dest_operands(rewriter), &*added[1]].concat());
    }
}

impl Branch for CondBranchOp {
    fn forwarded_operands(self, ir: &Ir, index: usize) -> Uses {
        if index == 0 { self.true_dest_operands_uses(ir) } else { self.false_dest_operands_uses(ir) }
    }

    fn known_successor(self, ir: &Ir) -> Option<usize> {
        Some(if self.condition(ir).constant(ir)?.as_bool()? { 0 } else { 1 })
    }
}
