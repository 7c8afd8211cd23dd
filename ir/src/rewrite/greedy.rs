//! Applying patterns until none applies.
//!
//! A sweep puts every op on a worklist. A rewrite adds only the ops that it touched, so a sweep costs about
//! as much as its changes. Sweeps repeat until one changes nothing, which catches what a pattern can see
//! beyond its op's neighbours.

use super::constants::Constants;
use super::late_reads::TensorHazards;
use super::pattern::Rewrite;
use super::schedule::{PatternIndex, Worklist, rewrite_limit, runaway};
use crate::traits::{Commutative, ConstantLike};
use crate::*;

/// An op with more operands and results than this is not looked at after each change to one of them.
const WIDE: usize = 64;

/// How a [`PatternSet`] is applied. Dead ops are always erased.
///
/// The outcome depends only on the IR and the order of the patterns.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Greedy {
    /// Also fold ops, move constants to the right in commutative ops, and keep one of each constant at the
    /// start of its function.
    pub fold: bool,
    /// What is done to blocks after each sweep.
    pub simplify_regions: RegionSimplification,
    /// Start from the first op, and not from the last.
    pub top_down: bool,
    /// Stop after this many sweeps over the IR.
    pub max_sweeps: usize,
    /// End a sweep after this many rewrites.
    pub max_rewrites_per_sweep: usize,
}

/// What applying patterns came to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Rewritten {
    /// Nothing applied.
    Unchanged,
    /// The IR changed, and nothing applies any more.
    Changed,
    /// The last sweep that was allowed still changed the IR.
    Unfinished,
}

impl Default for Greedy {
    /// Only the patterns, from the top down, for as long as they apply.
    fn default() -> Self {
        Self {
            fold: false,
            simplify_regions: RegionSimplification::Disabled,
            top_down: true,
            max_sweeps: usize::MAX,
            max_rewrites_per_sweep: usize::MAX,
        }
    }
}

impl Greedy {
    /// Sets [`fold`](field@Self::fold).
    #[must_use]
    pub fn fold(self, fold: bool) -> Self {
        Self { fold, ..self }
    }

    /// Sets [`simplify_regions`](field@Self::simplify_regions).
    #[must_use]
    pub fn simplify_regions(self, simplify_regions: RegionSimplification) -> Self {
        Self { simplify_regions, ..self }
    }

    /// Sets [`top_down`](field@Self::top_down).
    #[must_use]
    pub fn top_down(self, top_down: bool) -> Self {
        Self { top_down, ..self }
    }

    /// Sets [`max_sweeps`](field@Self::max_sweeps).
    #[must_use]
    pub fn max_sweeps(self, max_sweeps: usize) -> Self {
        Self { max_sweeps, ..self }
    }

    /// Sets [`max_rewrites_per_sweep`](field@Self::max_rewrites_per_sweep).
    #[must_use]
    pub fn max_rewrites_per_sweep(self, max_rewrites_per_sweep: usize) -> Self {
        Self { max_rewrites_per_sweep, ..self }
    }

    /// The default, with folding and the simplification of regions.
    pub fn folding() -> Self {
        Self { fold: true, simplify_regions: RegionSimplification::Normal, ..Self::default() }
    }

    /// Rewrites the ops inside `root`. It fails only if the rewriting runs away: see
    /// [`limits::REWRITES_PER_ITEM`].
    pub fn apply(
        &self,
        patterns: &PatternSet<'_>,
        root: impl Into<Op>,
        rewriter: &mut Rewriter<'_>,
    ) -> Result<Rewritten, Diagnostic> {
        let root = root.into();
        let revision = rewriter.revision();
        let patterns = PatternIndex::new(&patterns.patterns);
        let limit = rewrite_limit(root, rewriter);
        let mut run = Run {
            options: *self,
            root,
            patterns,
            worklist: Worklist::default(),
            postponed: Worklist::default(),
            rewrites: 0,
            limit,
        };
        // The insertion point ends up before an op that may since be gone.
        let location = rewriter.location();
        let outer_hazards = rewriter.tensor_hazards;
        let is_settled =
            (0..self.max_sweeps).map(|_| run.sweep(rewriter)).find(|sweep| !matches!(sweep, Ok(true)));
        rewriter.set_insertion_point(InsertionPoint::Detached);
        rewriter.set_location(location);
        rewriter.tensor_hazards = outer_hazards;
        Ok(match is_settled.transpose()? {
            None => Rewritten::Unfinished,
            Some(_) if rewriter.revision() == revision => Rewritten::Unchanged,
            Some(_) => Rewritten::Changed,
        })
    }
}

struct Run<'a, 'p> {
    options: Greedy,
    root: Op,
    patterns: PatternIndex<'a, Rewrite<'p>>,
    worklist: Worklist,
    /// The ops that are costly to look at again, and so wait until all else is done: those around a change,
    /// and those with very many operands or results.
    postponed: Worklist,
    rewrites: usize,
    limit: usize,
}

impl Run<'_, '_> {
    /// Returns whether another sweep is needed.
    fn sweep(&mut self, rewriter: &mut Rewriter<'_>) -> Result<bool, Diagnostic> {
        let earlier = self.rewrites;
        let simplification = self.options.simplify_regions;
        let branching = self.fill_worklist(rewriter);
        // Unreachable code may use its own results, which folds and patterns do not expect.
        let mut is_simplified = simplification.apply(&branching, rewriter);
        let mut changes = Vec::new();
        while self.postponed.pop().is_some() {}
        while self.rewrites - earlier < self.options.max_rewrites_per_sweep
            && let Some(op) = self.worklist.pop().or_else(|| self.postponed.pop())
        {
            if !op.is_alive(rewriter) || op == self.root {
                continue;
            }
            if self.rewrites >= self.limit {
                return Err(runaway(op, rewriter, self.limit));
            }
            let parent = op.parent(rewriter);
            let outer = rewriter.start_record(changes);
            let matched = self.visit(op, rewriter);
            changes = rewriter.end_record(outer);
            if matched.is_some() {
                self.rewrites += 1;
                changes.iter().for_each(|&change| self.follow(change, rewriter));
                parent.into_iter().for_each(|parent| self.postponed.push(parent));
            }
        }
        if self.rewrites > earlier {
            is_simplified |= simplification.apply(&branching, rewriter);
        }
        Ok(is_simplified || self.rewrites > earlier)
    }

    /// Lists the ops, gathering constants on the way. Returns the regions that have several blocks.
    fn fill_worklist(&mut self, rewriter: &mut Rewriter<'_>) -> Vec<Region> {
        let mut ops: Vec<Op> = Vec::with_capacity(64);
        match self.options.top_down {
            true => ops.extend(self.root.walk::<Op>(rewriter)),
            false => ops.extend(self.root.walk_post_order::<Op>(rewriter)),
        }
        let mut constants = Constants::new(self.root);
        let mut branching = Vec::new();
        let mut hazards =
            rewriter.tensor_hazards.unwrap_or_else(|| TensorHazards::assumed_around(self.root, rewriter));
        while self.worklist.pop().is_some() {}
        for op in ops {
            hazards.note(op, rewriter);
            for &region in op.regions(rewriter) {
                if region.blocks(rewriter).nth(1).is_some() {
                    branching.push(region);
                }
            }
            self.worklist.push(op);
            if self.options.fold && op != self.root && op.has_trait::<ConstantLike>(rewriter) {
                constants.gather(op, rewriter);
            }
        }
        rewriter.tensor_hazards = Some(hazards);
        if self.options.top_down {
            self.worklist.reverse();
        }
        branching
    }

    fn visit(&mut self, op: Op, rewriter: &mut Rewriter<'_>) -> Matched {
        if op.is_dead(rewriter) {
            rewriter.erase_op(op);
            return Some(());
        }
        let folded =
            self.options.fold.then(|| rewriter.fold_op(op).or_else(|| move_constants_right(op, rewriter)));
        folded.flatten().or_else(|| {
            self.patterns.candidates(op, rewriter).iter().find_map(|rewrite| {
                rewriter.position_before(op);
                rewrite(op, rewriter)
            })
        })
    }

    /// Lists the op that a change may have made rewritable.
    fn follow(&mut self, change: Change, ir: &Ir) {
        let op = match change {
            Change::Created(op) | Change::Modified(op) => Some(op),
            // Patterns care whether a value has no use or one, and hardly about more.
            Change::Released(value) if value.is_alive(ir) && value.uses(ir).nth(1).is_none() => {
                value.defining_op(ir)
            }
            Change::Released(_) | Change::Erased(_) => None,
        };
        if let Some(op) = op.filter(|&op| !self.worklist.contains(op) && op.is_alive(ir)) {
            let is_wide = op.operand_count(ir) + op.result_count(ir) > WIDE;
            (if is_wide { &mut self.postponed } else { &mut self.worklist }).push_if_in(self.root, op, ir);
        }
    }
}

fn move_constants_right(op: Op, rewriter: &mut Rewriter<'_>) -> Matched {
    let is_constant =
        |value: &Value| value.defining_op(rewriter).is_some_and(|op| op.has_trait::<ConstantLike>(rewriter));
    if !op.has_trait::<Commutative>(rewriter)
        || op.operands(rewriter).is_sorted_by_key(|value| is_constant(&value))
    {
        return None;
    }
    let mut operands: List<Value> = op.operands(rewriter).collect();
    operands.sort_by_key(is_constant);
    op.operand_uses(rewriter).zip(operands).for_each(|(operand, value)| rewriter.set_operand(operand, value));
    Some(())
}
