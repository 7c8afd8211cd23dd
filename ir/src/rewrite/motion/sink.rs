//! Moves an op into the branch of a conditional that has all its uses, so that it runs only when it is needed.
//!
//! ```text
//! %root = math.sqrt %x     // goes to the start of the branch
//! scf.if %wanted { vector.print %root }
//! ```
//!
//! An op that touches no memory computes the same later, and the program can only gain if it runs less often. It never
//! enters a region that may repeat. Ops are taken from last to first, so that each finds its users in their final
//! places, and moves once.

use foldhash::HashMap;

use super::{exposes_tensor, is_border, is_tensor, try_move};
use crate::definition::traits::{AffineScope, ConstantLike, GraphRegions, Symbol};
use crate::interfaces::AnyRegionBranch;
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Block, Ir, Op, Region};
use crate::verify::moved::are_valid_with_users;

impl Rewriter<'_> {
    /// Moves ops inside `root` into the regions of the conditionals that alone use them.
    ///
    /// A conditional is a [`RegionBranch`](crate::RegionBranch) that can start in several ways, and runs at most one
    /// region once.
    pub fn sink_into_conditionals(&mut self, root: Op) {
        let ops: Vec<Op> = root.walk(self).skip(1).collect();
        let mut sinker = Sinker {
            runs: HashMap::default(),
            has_cycle: HashMap::default(),
            has_exposed_tensors: ops.iter().any(|&op| exposes_tensor(op, self)),
        };
        for op in ops.into_iter().rev() {
            sinker.sink(op, self);
        }
    }
}

/// How often an op runs each of its regions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Runs {
    Once,
    OnceOrNever,
    Unknown,
}

impl Runs {
    fn of(op: Op, ir: &Ir) -> Self {
        let Some(branch) = op.cast::<AnyRegionBranch>(ir) else { return Self::Unknown };
        let flows = branch.flows(ir);
        let may_repeat = flows.iter().any(|flow| flow.from.is_some() && flow.to.is_some());
        if may_repeat || branch.is_parallel(ir) || is_border(op, ir) || op.may_be_terminator(ir) {
            return Self::Unknown;
        }
        if flows.iter().filter(|flow| flow.from.is_none()).count() > 1 {
            Self::OnceOrNever
        } else {
            Self::Once
        }
    }
}

struct Sinker {
    runs: HashMap<Op, Runs>,
    has_cycle: HashMap<Region, bool>,
    has_exposed_tensors: bool,
}

impl Sinker {
    fn sink(&mut self, op: Op, rewriter: &mut Rewriter<'_>) {
        let Some(parent) = op.parent(rewriter) else { return };
        let Some(target) = self.target(op, rewriter) else { return };
        let is_fixed = op.has_trait::<Symbol>(rewriter)
            || parent.has_trait::<GraphRegions>(rewriter)
            || !op.has_no_effects(rewriter)
            || op.depends_on_position(rewriter);
        if is_fixed || !self.can_delay_tensors(op, target, rewriter) {
            return;
        }
        // Affine ops take what is defined directly in their scope as a symbol.
        let may_be_symbol =
            parent.has_trait::<AffineScope>(rewriter) && !op.has_trait::<ConstantLike>(rewriter);
        try_move(op, InsertionPoint::start(rewriter, target), rewriter, |ir| {
            !may_be_symbol || are_valid_with_users(op.result_uses(ir).map(|it| it.op()), ir) == Some(true)
        });
    }

    /// The first block of the innermost branch that holds all uses of `op`, and that runs no more often than `op`.
    fn target(&mut self, op: Op, ir: &Ir) -> Option<Block> {
        let mut target = None;
        let mut block = op.block(ir)?;
        for region in regions_around_uses(op, ir)? {
            let holder = region.parent(ir)?;
            let runs = *self.runs.entry(holder).or_insert_with(|| Runs::of(holder, ir));
            if runs == Runs::Unknown
                || (holder.block(ir) != Some(block) && self.has_cycle(block.region(ir)?, ir))
            {
                break;
            }
            block = region.entry(ir)?;
            if runs == Runs::OnceOrNever {
                target = Some(block);
            }
        }
        target
    }

    /// Whether the branches of `region` form a loop. One of them then leads back in reverse post-order.
    fn has_cycle(&mut self, region: Region, ir: &Ir) -> bool {
        *self.has_cycle.entry(region).or_insert_with(|| {
            let positions: HashMap<Block, usize> =
                region.reverse_post_order(ir).into_iter().zip(0..).collect();
            let leads_back = |(block, position): (&Block, &usize)| {
                block.successors(ir).any(|next| positions.get(&next).is_some_and(|next| next <= position))
            };
            positions.iter().any(leads_back)
        })
    }

    /// Whether the tensors that `op` reads still hold the same at the start of `target`.
    fn can_delay_tensors(&self, op: Op, target: Block, rewriter: &Rewriter<'_>) -> bool {
        let ir: &Ir = rewriter;
        let Some(later) = target.first_op(ir) else { return false };
        let operands = op.walk::<Op>(ir).flat_map(|op| op.operands(ir));
        let mut tensors = operands.filter(|&operand| is_tensor(operand, ir));
        tensors.all(|tensor| !self.has_exposed_tensors && rewriter.can_delay_read(tensor, op, later))
    }
}

/// The regions inside that of `op` that hold all its uses, from the outermost. It is `None` if there is none.
fn regions_around_uses(op: Op, ir: &Ir) -> Option<Vec<Region>> {
    let home = op.parent_region(ir)?;
    let mut common: Option<Vec<Region>> = None;
    for operand in op.result_uses(ir) {
        let around = std::iter::successors(operand.op().parent_region(ir), |region| region.parent_region(ir));
        let mut path: Vec<Region> = around.take_while(|&region| region != home).collect();
        path.reverse();
        if let Some(common) = &common {
            path.truncate(common.iter().zip(&path).take_while(|(left, right)| left == right).count());
        }
        if path.is_empty() {
            return None;
        }
        common = Some(path);
    }
    common
}
