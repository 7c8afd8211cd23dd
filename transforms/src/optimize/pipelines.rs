//! The pipelines with which `--inline` simplifies functions.

use irdl_ir::prelude::*;

/// An option that holds the text of a pipeline. It may name the passes of the tool that read it, and else the bundled
/// ones.
#[derive(Clone, Debug, Default)]
pub struct PipelineText {
    text: String,
    pub(super) registry: Option<PassRegistry>,
}

impl From<&str> for PipelineText {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), registry: None }
    }
}

impl OptionValue for PipelineText {
    fn expected() -> String {
        "pipeline".into()
    }

    fn parse(text: &str) -> Option<Self> {
        Some(text.into())
    }

    fn spelling(&self) -> String {
        self.text.clone()
    }
}

impl PipelineText {
    /// Reads `passes`, which is all of the text or a part. The inliner's own pipeline verifies the outcome.
    fn read(&self, passes: &str) -> Result<PassManager, Diagnostic> {
        let mut manager = match &self.registry {
            Some(registry) => PassManager::parse(registry, passes)?,
            None => PassManager::parse(&crate::passes(), passes)?,
        };
        manager.verify_each(false);
        Ok(manager)
    }
}

/// The pipeline for each kind of function.
pub(super) struct Pipelines {
    default: PassManager,
    by_op_name: Vec<(String, PassManager)>,
}

impl Pipelines {
    pub fn read(default: &PipelineText, for_ops: &[PipelineText]) -> Result<Self, Diagnostic> {
        let mut by_op_name = Vec::new();
        for pipeline in for_ops {
            let text = &pipeline.text;
            let Some((name, passes)) = text.strip_suffix(')').and_then(|text| text.split_once('(')) else {
                return Err(Diagnostic::error(format!("cannot read `{text}` in the option `op-pipelines`"))
                    .with_kind(DiagnosticKind::BadOption)
                    .help("write an op's name and its passes, as in `func.func(canonicalize,cse)`"));
            };
            by_op_name.push((name.trim().to_owned(), pipeline.read(passes)?));
        }
        Ok(Self { default: default.read(&default.text)?, by_op_name })
    }

    fn for_function(&self, function: Op, ir: &Ir) -> &PassManager {
        let own = self.by_op_name.iter().find(|(name, _)| name == function.name(ir));
        own.map_or(&self.default, |(_, pipeline)| pipeline)
    }

    /// Runs its pipeline on each of `functions`, on several threads if all passes allow that.
    pub fn run(&self, functions: &[Op], rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Verified {
        let run = |function: Op, rewriter: &mut Rewriter<'_>| {
            let mut state = PassState::new();
            let verdict = self.for_function(function, rewriter).run(function, rewriter, &mut state);
            (verdict, state.take_diagnostics())
        };
        let is_local = self.default.is_local() && self.by_op_name.iter().all(|(_, passes)| passes.is_local());
        let outcomes = if is_local {
            rewriter.for_each_isolated(functions, run)
        } else {
            functions.iter().map(|&function| run(function, rewriter)).collect()
        };
        for (verdict, diagnostics) in outcomes {
            diagnostics.into_iter().for_each(|diagnostic| state.report(diagnostic));
            verdict?;
        }
        Ok(())
    }
}
