//! `--inline`, and the erasing of the functions that it makes needless.

use foldhash::HashSet;
use irdl_ir::prelude::*;
use irdl_ir::{CallGraph, Inliner};

use super::pipelines::{PipelineText, Pipelines};
use crate::references::References;

/// Replaces calls with the bodies of their functions, and simplifies the outcome.
///
/// A private function is erased if nothing names it, from the start or once its calls are inlined.
#[irdl_pass(name = "inline", title = "Inliner")]
#[non_exhaustive]
pub struct InlinePass {
    /// The passes that simplify a function, before and after calls are inlined into it.
    #[irdl(default = "canonicalize")]
    pub default_pipeline: PipelineText,
    /// Other passes for some kinds of function, as in `func.func(cse)`.
    pub op_pipelines: Vec<PipelineText>,
    /// How often a function is simplified and then has its calls inlined.
    #[irdl(default = 4u32)]
    pub max_iterations: u32,
    /// The most ops that a callee may have, in percent of those of its caller. The default sets no limit.
    #[irdl(default = u32::MAX)]
    pub inlining_threshold: u32,
}

impl Pass for InlinePass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Result<(), Diagnostic> {
        if !root.has_trait::<SymbolTable>(rewriter) {
            return Err(root.error(rewriter, "is not a symbol table, so `inline` cannot run on it"));
        }
        let pipelines = Pipelines::read(&self.default_pipeline, &self.op_pipelines)?;
        let mut inliner = Inliner::default();
        inliner.max_iterations = self.max_iterations as usize;
        if self.inlining_threshold != u32::MAX {
            inliner.threshold = Some(self.inlining_threshold as usize);
        }

        let only_called = erase_unnamed_functions(root, rewriter);
        let inlined = rewriter.with_tensor_hazards_of(root, |rewriter| {
            inliner.apply(
                root,
                rewriter,
                |function| only_called.contains(&function),
                |functions, rewriter| pipelines.run(functions, rewriter, state),
            )
        })?;
        if let Some(call) = inlined.first_past_limit {
            let warning = Diagnostic::warning("inlining has made the program too large, so some calls stay");
            state.report(warning.at(call).help("mark a function `no_inline`, or set `inlining-threshold`"));
        }
        erase_unless_named(root, inlined.functions, rewriter);
        Ok(())
    }

    fn use_registry(&mut self, registry: &PassRegistry) {
        for pipeline in self.op_pipelines.iter_mut().chain([&mut self.default_pipeline]) {
            pipeline.registry = Some(registry.clone());
        }
    }
}

/// Whether only ops in `root` can name `function`.
fn is_hidden(function: Op, root: Op, ir: &Ir) -> bool {
    match function.visibility(ir) {
        Visibility::Private => true,
        Visibility::Nested => root.parent(ir).is_none(),
        Visibility::Public => false,
    }
}

/// Erases the hidden functions with a body that nothing names. Returns those that only calls name.
fn erase_unnamed_functions(root: Op, rewriter: &mut Rewriter<'_>) -> HashSet<Op> {
    let ir: &Ir = rewriter;
    let mut references = References::default();
    let named: HashSet<Op> =
        root.walk::<Op>(ir).flat_map(|op| references.newly_named_apart_from_callee(ir, op)).collect();
    let graph = CallGraph::new(ir, root);
    let definitions = root.walk::<AnyFunctionLike>(ir).filter(|it| !it.function_body(ir).is_empty(ir));
    let (uncalled, called): (Vec<Op>, Vec<Op>) = definitions
        .map(|function| *function)
        .filter(|&function| function != root && is_hidden(function, root, ir) && !named.contains(&function))
        .partition(|&function| graph.calls_of(function).is_empty());
    for function in uncalled {
        if function.is_alive(rewriter) && !function.is_used(rewriter) {
            rewriter.erase_op(function);
        }
    }
    called.into_iter().collect()
}

/// Erases the hidden ones among `functions`, but for those that an op which stays names.
fn erase_unless_named(root: Op, mut functions: HashSet<Op>, rewriter: &mut Rewriter<'_>) {
    let ir: &Ir = rewriter;
    functions.retain(|&function| is_hidden(function, root, ir) && !function.is_used(ir));
    if functions.is_empty() {
        return;
    }
    let mut references = References::default();
    let mut pending = vec![root];
    // The candidates that were passed over. Those inside them go with them.
    let mut skipped = Vec::new();
    while let Some(live) = pending.pop() {
        let mut walk = live.visits(ir);
        while let Some(visit) = walk.next() {
            let Visit::Enter(op) = visit else { continue };
            if functions.contains(&op) {
                walk.skip_regions();
                skipped.push(op);
                continue;
            }
            pending.extend(references.newly_named_by(ir, op).into_iter().filter(|it| functions.remove(it)));
        }
    }
    for function in skipped {
        if functions.remove(&function) && function.is_alive(rewriter) {
            rewriter.erase_op(function);
        }
    }
}
