//! `--canonicalize`.

use irdl_ir::Rewritten;
use irdl_ir::prelude::*;

use super::selection::Selection;

/// Folds ops, applies their canonicalization patterns, and erases dead code.
#[irdl_pass(name = "canonicalize", title = "Canonicalizer")]
#[non_exhaustive]
pub struct CanonicalizePass {
    /// Start from the first op, and not from the last.
    #[irdl(default = true)]
    pub top_down: bool,
    /// What is done to blocks and their arguments.
    pub region_simplify: RegionSimplification,
    /// The most sweeps over the IR, or -1 for no limit.
    #[irdl(default = 10)]
    pub max_iterations: i64,
    /// The most rewrites in one sweep, or -1 for no limit.
    #[irdl(default = -1)]
    pub max_num_rewrites: i64,
    /// Fail if the IR is still changing when a limit is reached.
    pub test_convergence: bool,
    /// Apply only these patterns, each named as `merge_nested`, `scf.if.merge_nested` or, for all of an op's, `scf.if`.
    pub enable_patterns: Vec<String>,
    /// Do not apply these patterns, even if they are enabled.
    pub disable_patterns: Vec<String>,
}

impl Pass for CanonicalizePass {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Result<(), Diagnostic> {
        let selection = Selection { enabled: &self.enable_patterns, disabled: &self.disable_patterns };
        selection.verify(rewriter)?;
        let greedy = Greedy::folding()
            .simplify_regions(self.region_simplify)
            .top_down(self.top_down)
            .max_sweeps(self.max_iterations.try_into().unwrap_or(usize::MAX))
            .max_rewrites_per_sweep(self.max_num_rewrites.try_into().unwrap_or(usize::MAX));
        let parts = op.independent_parts(rewriter);
        let outcomes = rewriter.with_tensor_hazards_of(op, |rewriter| {
            rewriter.for_each_isolated(&parts, |part, rewriter| {
                let mut patterns = PatternSet::new();
                if selection.is_everything() {
                    patterns.add_canonicalizations();
                } else {
                    patterns.add_canonicalizations_if(|op, pattern| selection.contains(op, pattern));
                }
                greedy.apply(&patterns, part, rewriter)
            })
        });
        for outcome in outcomes {
            match outcome {
                Ok(Rewritten::Unfinished) if self.test_convergence => {
                    return Err(
                        op.error(rewriter, format!("still changes after {} sweeps", self.max_iterations))
                    );
                }
                Ok(_) => {}
                Err(error) if self.test_convergence => return Err(error),
                // Each rewrite keeps the meaning, so the IR is right wherever they stop.
                Err(error) => state.report(Diagnostic::warning(error.message()).at(error.location())),
            }
        }
        Ok(())
    }

    fn is_local(&self) -> bool {
        true
    }
}
