//! Removes the blocks and block arguments that a region does not need.
//!
//! Erasing unused values one by one never finds a value that only feeds itself around a loop:
//!
//! ```text
//! ^loop(%count: i32):
//!   %next = arith.addi %count, %one : i32
//!   cf.cond_br %again, ^loop(%next : i32), ^exit
//! ```
//!
//! So the search goes the other way. It starts from the ops that must stay, and marks all that they need as live. An
//! operand of a branch is needed only if the argument that it becomes is. What is never marked cannot reach an effect
//! or a result, and is erased together.

use foldhash::{HashMap, HashMapExt, HashSet};
use irdl_macros::OptionValue;

use super::merge_blocks::merge_equal_blocks;
use crate::interfaces::AnyBranch;
use crate::rewrite::Rewriter;
use crate::storage::{Block, Ir, Op, Region, SideTable, Use, Value};
use crate::support::List;

/// How much is done to the blocks of a region.
#[derive(OptionValue, Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum RegionSimplification {
    /// Nothing.
    Disabled,
    /// Unreachable blocks go, and so do block arguments and ops that only feed one another.
    #[default]
    Normal,
    /// Also, blocks that do the same are merged, and a block argument that gets the same value from every branch gives way to that value.
    Aggressive,
}

impl RegionSimplification {
    /// Simplifies those of `regions` that still exist, and returns whether any changed.
    pub(super) fn apply(self, regions: &[Region], rewriter: &mut Rewriter<'_>) -> bool {
        if self == Self::Disabled {
            return false;
        }
        let revision = rewriter.revision();
        let mut live = Live::default();
        for &region in regions {
            if region.is_alive(rewriter) {
                rewriter.erase_unreachable_blocks(region);
                if self == Self::Aggressive {
                    merge_equal_blocks(region, rewriter);
                }
                let edges = Edges::of(region, rewriter);
                if self == Self::Aggressive {
                    edges.forward_sole_values(region, rewriter);
                }
                edges.erase_dead_cycles(region, &mut live, rewriter);
            }
        }
        rewriter.revision() != revision
    }

    /// Whether a second [`Self::apply`] is sure to change nothing. What goes in one region may have kept something
    /// alive in another, and merged blocks may make others equal.
    pub(super) fn settles_at_once(self, regions: &[Region]) -> bool {
        self == Self::Normal && regions.len() == 1
    }
}

impl Rewriter<'_> {
    /// Erases the blocks that control cannot reach from the region's first.
    pub fn erase_unreachable_blocks(&mut self, region: Region) {
        let reachable = region.reverse_post_order(self);
        if reachable.len() == region.blocks(self).count() {
            return;
        }
        let reachable: HashSet<Block> = reachable.into_iter().collect();
        let unreachable: Vec<Block> =
            region.blocks(self).filter(|block| !reachable.contains(block)).collect();
        self.erase_blocks(&unreachable);
    }
}

/// The ops and the removable arguments that are needed. Each is marked only by the search of its own region, so all
/// regions can share these tables.
#[derive(Default)]
struct Live {
    ops: SideTable<Op, ()>,
    arguments: SideTable<Value, ()>,
}

/// The block arguments of a region that could be removed, and the operands that are passed to them.
struct Edges {
    /// The operands that each argument can come from.
    sources: HashMap<Value, List<Use>>,
    /// The argument that each of those operands becomes.
    targets: HashMap<Use, Value>,
}

impl Edges {
    fn of(region: Region, ir: &Ir) -> Self {
        let count: usize = region.blocks(ir).skip(1).map(|block| block.argument_count(ir)).sum();
        let mut edges =
            Self { sources: HashMap::with_capacity(count), targets: HashMap::with_capacity(2 * count) };
        // The blocks whose arguments must all stay.
        let mut fixed = HashSet::default();
        for terminator in region.blocks(ir).filter_map(|block| block.last_op(ir)) {
            let Some(branch) = terminator.cast::<AnyBranch>(ir) else {
                fixed.extend(terminator.successors(ir));
                continue;
            };
            for (block, operands) in branch.successors(ir).zip(branch.all_forwarded_operands(ir)) {
                for (operand, argument) in operands.zip(block.arguments(ir)) {
                    edges.sources.entry(argument).or_default().push(operand);
                    // An operand that goes to two blocks can be taken from neither.
                    let other = edges.targets.insert(operand, argument).and_then(|other| other.block(ir));
                    if other.is_some() || !operand.is_erasable(ir) {
                        fixed.extend(other.into_iter().chain([block]));
                    }
                }
            }
        }
        if fixed.is_empty() {
            return edges;
        }
        let is_removable = |argument: Value| argument.block(ir).is_some_and(|block| !fixed.contains(&block));
        edges.sources.retain(|&argument, _| is_removable(argument));
        edges.targets.retain(|_, &mut argument| is_removable(argument));
        edges
    }

    /// Replaces each argument that gets one value from every branch. That value dominates all the branches, and so
    /// the block too.
    fn forward_sole_values(&self, region: Region, rewriter: &mut Rewriter<'_>) {
        for block in region.reverse_post_order(rewriter) {
            for argument in block.arguments(rewriter).collect::<List<_>>() {
                let passed =
                    self.sources.get(&argument).into_iter().flatten().map(|operand| operand.value(rewriter));
                let passed: List<Value> = passed.filter(|&value| value != argument).collect();
                if let Some(&first) = passed.first()
                    && passed.iter().all(|&value| value == first)
                {
                    rewriter.replace_all_uses(argument, first);
                }
            }
        }
    }

    /// Marks what the region's effects and exits depend on. All else in it is taken for dead, so that a
    /// value that only feeds itself around a loop is found.
    fn mark_live(&self, region: Region, live: &mut Live, ir: &Ir) {
        let add_inputs = |op: Op, pending: &mut Vec<Value>| {
            if op.regions(ir).is_empty() && op.successors(ir).len() == 0 {
                return pending.extend(op.operands(ir));
            }
            let operands = op.walk::<Op>(ir).flat_map(|op| op.operand_uses(ir));
            pending.extend(
                operands.filter(|operand| !self.targets.contains_key(operand)).map(|it| it.value(ir)),
            );
        };
        let mut pending = Vec::new();
        for op in region.ops(ir).filter(|op| !op.is_dead_if_unused(ir)) {
            live.ops.insert(op, ());
            add_inputs(op, &mut pending);
        }
        while let Some(value) = pending.pop() {
            match value.defining_op(ir) {
                Some(op) if !live.ops.contains(op) && op.parent_region(ir) == Some(region) => {
                    live.ops.insert(op, ());
                    add_inputs(op, &mut pending);
                }
                None if !live.arguments.contains(value) => {
                    let Some(sources) = self.sources.get(&value) else { continue };
                    live.arguments.insert(value, ());
                    pending.extend(sources.iter().map(|source| source.value(ir)));
                }
                _ => {}
            }
        }
    }

    /// Erases what is not live: first the operands of branches, then the ops, and last the arguments that they used.
    fn erase_dead_cycles(&self, region: Region, live: &mut Live, rewriter: &mut Rewriter<'_>) {
        if self.sources.is_empty() {
            return;
        }
        self.mark_live(region, live, rewriter);
        let is_dead =
            |argument: &Value| !live.arguments.contains(*argument) && self.sources.contains_key(argument);
        let blocks: Vec<Block> = region.blocks(rewriter).collect();
        for branch in blocks.iter().filter_map(|block| block.last_op(rewriter)).collect::<Vec<_>>() {
            let is_unneeded = |index| self.targets.get(&Use::new(branch, index)).is_some_and(is_dead);
            if (0..branch.operand_count(rewriter)).any(is_unneeded) {
                rewriter.erase_operands(branch, is_unneeded);
            }
        }
        let ir: &Ir = rewriter;
        let unneeded = region.ops(ir).filter(|&op| !live.ops.contains(op));
        let dead_ops: Vec<Op> = unneeded.flat_map(|op| op.walk_post_order(ir)).collect();
        rewriter.erase_together(&dead_ops);
        for block in blocks {
            let arguments: List<Value> = block.arguments(rewriter).collect();
            if arguments.iter().any(is_dead) {
                rewriter.erase_arguments(block, |index| is_dead(&arguments[index]));
            }
        }
    }
}
