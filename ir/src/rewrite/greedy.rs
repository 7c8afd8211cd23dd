//! Applies folds and patterns, and erases dead ops, until nothing changes.
//!
//! ```text
//! %a = arith.addi %x, %zero    // 1. folds to %x, which changes an operand of %b
//! %b = arith.subi %a, %x       // 2. so %b is visited again, and folds to 0
//! %c = arith.muli %b, %y       // 3. and then %c
//! ```
//!
//! A sweep puts every op on a worklist. The rewriter records what each rewrite changes, and only the ops that were
//! created or modified, or whose results lost a use, go back on the list. So a sweep costs about as much as its
//! changes. A pattern may look further than its op's neighbours, and such a match can be missed. That is why sweeps
//! repeat until one rewrites nothing: that last sweep has tried every pattern on every op.
//!
//! The driver relies on two promises of a pattern. It keeps the program valid and its meaning the same, so the IR is
//! right wherever the driver stops. And it changes nothing unless it reports a match. Nothing guarantees that the
//! patterns settle, so their rewrites are counted, and too many are an error.

use super::constants::Constants;
use super::late_reads::TensorHazards;
use super::pattern::Rewrite;
use super::schedule::{ErasedPattern, PatternIndex, Worklist, rewrite_limit, runaway};
use super::unreported::Attempt;
use crate::context::Diagnostic;
use crate::definition::traits::{Commutative, ConstantLike};
use crate::definition::{Matched, Verified};
use crate::rewrite::{Change, InsertionPoint, PatternSet, RegionSimplification, Rewriter};
use crate::storage::{Ir, Op, Region, Value};
use crate::support::List;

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
    /// [`limits::REWRITES_PER_ITEM`](crate::limits::REWRITES_PER_ITEM).
    pub fn apply(
        &self,
        patterns: &PatternSet<'_>,
        root: impl Into<Op>,
        rewriter: &mut Rewriter<'_>,
    ) -> Result<Rewritten, Diagnostic> {
        self.apply_while(patterns, root, rewriter, &|| Ok(()))
    }

    /// As [`Self::apply`], for patterns that can fail. `check` is asked after each op, and its error ends the rewriting.
    pub fn apply_while(
        &self,
        patterns: &PatternSet<'_>,
        root: impl Into<Op>,
        rewriter: &mut Rewriter<'_>,
        check: &dyn Fn() -> Verified,
    ) -> Result<Rewritten, Diagnostic> {
        let root = root.into();
        let revision = rewriter.revision();

        let limit = rewrite_limit(root, rewriter);
        let mut driver = Driver {
            options: *self,
            root,
            patterns: &patterns.patterns,
            index: PatternIndex::default(),
            check,
            worklist: Worklist::default(),
            postponed: Worklist::default(),
            rewrites: 0,
            limit,
        };
        // The insertion point ends up before an op that may since be gone.
        let location = rewriter.location();
        let outer_hazards = rewriter.tensor_hazards;
        let is_settled = driver.sweep_until_settled(rewriter);
        rewriter.set_insertion_point(InsertionPoint::Unset);
        rewriter.set_location(location);
        rewriter.tensor_hazards = outer_hazards;
        if !is_settled? {
            return Ok(Rewritten::Unfinished);
        }
        Ok(if rewriter.revision() == revision { Rewritten::Unchanged } else { Rewritten::Changed })
    }
}

/// The state of one call of [`Greedy::apply`].
struct Driver<'a, 'p> {
    options: Greedy,
    root: Op,
    patterns: &'a [ErasedPattern<Rewrite<'p>>],
    index: PatternIndex,
    check: &'a dyn Fn() -> Verified,
    worklist: Worklist,
    /// The ops that are costly to look at again, and so wait until all else is done: those around a change,
    /// and those with very many operands or results.
    postponed: Worklist,
    rewrites: usize,
    limit: usize,
}

impl Driver<'_, '_> {
    /// Returns whether one of the allowed sweeps left nothing to do.
    fn sweep_until_settled(&mut self, rewriter: &mut Rewriter<'_>) -> Result<bool, Diagnostic> {
        for _ in 0..self.options.max_sweeps {
            let needs_another = self.sweep(rewriter)?;
            if !needs_another {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether another sweep is needed.
    fn sweep(&mut self, rewriter: &mut Rewriter<'_>) -> Result<bool, Diagnostic> {
        let rewrites_before = self.rewrites;

        let mut ops = self.list_ops(rewriter);
        let branching = self.prepare(&ops, rewriter);
        // Unreachable code may use its own results, which folds and patterns do not expect.
        let simplification = self.options.simplify_regions;
        let is_simplified = simplification.apply(&branching, rewriter);
        let Greedy { fold, top_down, max_rewrites_per_sweep, .. } = self.options;
        // Later sweeps meet few new constants, and the worklist deals with those.
        if fold && top_down && max_rewrites_per_sweep == usize::MAX && rewrites_before == 0 {
            self.rewrites += rewriter.fold_constant_chains(&ops[1..]);
            (self.check)()?;
        }
        if top_down {
            ops.reverse();
        }
        ops.retain(|&op| op != self.root && op.is_alive(rewriter));
        self.worklist.fill(ops);

        let mut changes = Vec::new();
        self.postponed.clear();
        while self.rewrites - rewrites_before < self.options.max_rewrites_per_sweep
            && let Some(op) = self.worklist.pop().or_else(|| self.postponed.pop())
        {
            if !op.is_alive(rewriter) {
                continue;
            }
            // A pattern may have detached the op.
            let Some(parent) = op.parent(rewriter) else { continue };
            if self.rewrites >= self.limit {
                return Err(runaway(op, rewriter, self.limit));
            }
            let attempt = Attempt::on(op, rewriter);
            let outer = rewriter.start_record(changes);
            let matched = self.visit(op, rewriter);
            changes = rewriter.end_record(outer);
            (self.check)()?;
            if matched.is_some() {
                self.rewrites += 1;
                for &change in &changes {
                    self.revisit_after(change, rewriter);
                }
                if parent != self.root {
                    self.postponed.push(parent);
                }
            } else if let Some(attempt) = attempt {
                attempt.verify_unchanged(&changes, rewriter)?;
            }
        }
        if self.rewrites == rewrites_before {
            // Every op has been tried since the simplification, so only that could find more to do.
            return Ok(is_simplified && !simplification.settles_at_once(&branching));
        }
        simplification.apply(&branching, rewriter);
        Ok(true)
    }

    /// The root and the ops in it.
    fn list_ops(&mut self, ir: &Ir) -> Vec<Op> {
        let mut ops = self.worklist.take_stack();
        if self.root.definition(ir).is_isolated() {
            ops.reserve(ir.size_directly_inside(self.root));
        }
        if self.options.top_down {
            ops.extend(self.root.walk::<Op>(ir));
        } else {
            ops.extend(self.root.walk_post_order::<Op>(ir));
        }
        ops
    }

    /// Looks for hazards, and gathers the constants. Returns the regions that have several blocks.
    fn prepare(&self, ops: &[Op], rewriter: &mut Rewriter<'_>) -> Vec<Region> {
        let mut hazards =
            rewriter.tensor_hazards.unwrap_or_else(|| TensorHazards::assumed_around(self.root, rewriter));
        hazards.add_those_in(self.root, rewriter);
        rewriter.tensor_hazards = Some(hazards);

        let mut branching = Vec::new();
        let mut constants = Constants::new(self.root);
        for &op in ops {
            for &region in op.regions(rewriter) {
                if region.blocks(rewriter).nth(1).is_some() {
                    branching.push(region);
                }
            }
            if self.options.fold && op.has_trait::<ConstantLike>(rewriter) && op != self.root {
                constants.gather(op, rewriter);
            }
        }
        branching
    }

    /// Makes the first rewrite that applies: erasing the op, folding it, or one of the patterns.
    fn visit(&mut self, op: Op, rewriter: &mut Rewriter<'_>) -> Matched {
        if op.is_dead(rewriter) {
            rewriter.erase_op(op);
            return Some(());
        }
        if self.options.fold
            && (rewriter.fold_op(op).is_some() || move_constants_right(op, rewriter).is_some())
        {
            return Some(());
        }
        for rewrite in self.index.candidates(self.patterns, op.definition(rewriter)) {
            rewriter.position_before(op);
            if rewrite(op, rewriter).is_some() {
                return Some(());
            }
        }
        None
    }

    /// Lists the op that a change may have made rewritable.
    fn revisit_after(&mut self, change: Change, ir: &Ir) {
        let op = match change {
            Change::Created(op) | Change::Modified(op) => Some(op),
            // Patterns care whether a value has no use or one, and hardly about more.
            Change::Released(value) if value.is_alive(ir) && value.uses(ir).nth(1).is_none() => {
                value.defining_op(ir)
            }
            Change::Released(_) | Change::Erased(_) => None,
        };
        let Some(op) = op else { return };
        if self.worklist.contains(op) || !op.is_alive(ir) {
            return;
        }
        if op.operand_count(ir) + op.result_count(ir) > WIDE {
            self.postponed.push_if_in(self.root, op, ir);
        } else {
            self.worklist.push_if_in(self.root, op, ir);
        }
    }
}

/// Puts the constant operands of a commutative op last, so that patterns need to look on one side only.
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
