//! Running passes in order, on an op and on the ops directly inside it.
//!
//! Passes that are [local](Pass::is_local) run on several functions at once. That gives the result of running them
//! one by one, because such a pass neither changes nor reads the inside of another function, and because the
//! diagnostics are put back in the order of the functions.

use super::definition::DeclaredPass;
use crate::context::{Diagnostic, DiagnosticKind, Location};
use crate::definition::traits::IsolatedFromAbove;
use crate::definition::{DialectDefinition, Verified};
use crate::interfaces::Symbols;
use crate::pass::{Pass, PassDeclaration, PassOutcome, PassRegistry, PassState};
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Ir, Op};
use crate::support::brief_debug;

/// A pipeline of passes. It is a [`Pass`] itself, so a pass can run one as a part of its work.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// /// Marks the op that it runs on.
/// #[irdl_pass(name = "mark")]
/// pub struct MarkPass {}
///
/// impl Pass for MarkPass {
///     fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
///         rewriter.set_attribute(op, "demo.marked", Attribute::UNIT);
///         Ok(())
///     }
/// }
///
/// let mut ir = Ir::new(Context::new());
/// let outer = ir.parse("module { module @inner {} }")?;
/// let mut passes = PassManager::new();
/// passes.nest("builtin.module").add(MarkPass {});
/// passes.run(*outer, &mut Rewriter::new(&mut ir), &mut PassState::default())?;
/// assert!(outer.to_text(&ir).contains("module @inner attributes {demo.marked}"));
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct PassManager {
    pub(super) steps: Vec<Step>,
    verifies_each: bool,
}

brief_debug!(PassManager);

pub(super) enum Step {
    Pass(Box<dyn DeclaredPass>),
    /// A pipeline for the ops of this name that stand directly in the op.
    Nested(String, PassManager),
}

impl Default for PassManager {
    fn default() -> Self {
        Self::new()
    }
}

impl PassManager {
    /// In place of an op's name, every op that is isolated from above.
    pub const ANY: &'static str = "any";

    /// An empty pipeline, which verifies the IR after each pass that changes it.
    pub fn new() -> Self {
        Self { steps: Vec::new(), verifies_each: true }
    }

    /// The number of passes and nested pipelines, without the passes inside those.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there is nothing to run.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Sets whether the IR is verified after each pass, in nested pipelines too.
    pub fn verify_each(&mut self, verifies_each: bool) -> &mut Self {
        self.verifies_each = verifies_each;
        self
    }

    /// Appends a pass.
    pub fn add<P: Pass + PassDeclaration>(&mut self, pass: P) -> &mut Self {
        self.steps.push(Step::Pass(Box::new(pass)));
        self
    }

    /// Appends the pass called `name`, with options as the command line writes them.
    pub fn add_named(
        &mut self,
        registry: &PassRegistry,
        name: &str,
        options: &str,
    ) -> Result<&mut Self, Diagnostic> {
        let (_, create) = registry.entry(name)?;
        let mut pass = create(options)?;
        pass.use_registry(registry);
        self.steps.push(Step::Pass(pass));
        Ok(self)
    }

    /// Appends a pipeline that runs on each op called `op_name` directly inside, and returns it to be filled.
    pub fn nest(&mut self, op_name: &str) -> &mut Self {
        self.steps.push(Step::Nested(op_name.to_owned(), Self::new()));
        let Some(Step::Nested(_, nested)) = self.steps.last_mut() else { unreachable!("it was just pushed") };
        nested
    }
}

impl Step {
    fn is_local(&self) -> bool {
        match self {
            Self::Pass(pass) => pass.is_local(),
            Self::Nested(..) => false,
        }
    }
}

fn run_steps(
    steps: &[Step],
    op: Op,
    rewriter: &mut Rewriter<'_>,
    state: &mut PassState,
    checks: Checks,
) -> Verified {
    for group in steps.chunk_by(|step, next| step.is_local() && next.is_local()) {
        if group.len() > 1 && state.observers.is_empty() {
            // Each function then goes through all passes of the group while it is in the cache.
            let parts = op.independent_parts(rewriter);
            if parts.len() > 1 {
                let revision = rewriter.revision();
                run_on_each(&parts, group, rewriter, state, checks)?;
                checks.verify_if_changed(op, rewriter, revision)?;
                continue;
            }
        }
        for step in group {
            match step {
                Step::Pass(pass) => run_pass(&**pass, op, rewriter, state, checks)?,
                Step::Nested(name, nested) => {
                    let members = anchors(op, rewriter, name)?;
                    let nested_checks = if nested.verifies_each { checks } else { Checks::None };
                    let revision = rewriter.revision();
                    run_on_each(&members, &nested.steps, rewriter, state, nested_checks)?;
                    checks.verify_if_changed(op, rewriter, revision)?;
                }
            }
        }
    }
    Ok(())
}

/// Runs `steps` on each of some ops that have one parent. References to symbols are left for the caller to verify.
fn run_on_each(
    members: &[Op],
    steps: &[Step],
    rewriter: &mut Rewriter<'_>,
    state: &mut PassState,
    checks: Checks,
) -> Verified {
    let checks = checks.min(Checks::Local);
    // Observers see the whole IR, and one pass at a time.
    let may_run_at_once = steps.iter().all(Step::is_local) && state.observers.is_empty();
    if !may_run_at_once {
        return members.iter().try_for_each(|&member| run_steps(steps, member, rewriter, state, checks));
    }
    state.invalidate_analyses();
    let outcomes = rewriter.for_each_isolated(members, |member, rewriter| {
        let mut state = PassState::new();
        let verdict = run_steps(steps, member, rewriter, &mut state, checks);
        (verdict, state.take_diagnostics())
    });
    for (verdict, diagnostics) in outcomes {
        diagnostics.into_iter().for_each(|diagnostic| state.report(diagnostic));
        verdict?;
    }
    Ok(())
}

impl Pass for PassManager {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Result<(), Diagnostic> {
        // The caller may have changed the IR since an analysis was made.
        state.invalidate_analyses();
        let checks = if self.verifies_each { Checks::All } else { Checks::None };
        run_steps(&self.steps, op, rewriter, state, checks)
    }

    fn is_local(&self) -> bool {
        self.steps.iter().all(Step::is_local)
    }
}

/// How much is verified after a pass.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Checks {
    None,
    /// All but references to symbols: indexing the module once for each function would be quadratic.
    Local,
    All,
}

impl Checks {
    fn verify_if_changed(self, op: Op, rewriter: &Rewriter<'_>, since_revision: u64) -> Verified {
        if rewriter.revision() == since_revision { Ok(()) } else { self.verify(op, rewriter) }
    }

    fn verify(self, op: Op, ir: &Ir) -> Verified {
        match self {
            Self::None => Ok(()),
            Self::Local => op.verify_locally(ir, &mut Symbols::new()).map(drop),
            Self::All => op.verify_all(ir),
        }
    }
}

/// The ops directly inside `op` that a nested pipeline runs on.
fn anchors(op: Op, ir: &Ir, name: &str) -> Result<Vec<Op>, Diagnostic> {
    let children = op.regions(ir).iter().flat_map(|region| region.ops(ir));
    if name == PassManager::ANY {
        return Ok(children.filter(|child| child.has_trait::<IsolatedFromAbove>(ir)).collect());
    }
    let definition = ir.op_definition(name);
    let dialect = crate::context::dialect_of(name);
    if definition.is_none() && (dialect.is_empty() || ir.registry.has_dialect(dialect)) {
        return Err(Diagnostic::error(format!(
            "the pipeline runs passes on `{name}`, but there is no such op"
        ))
        .with_kind(DiagnosticKind::Unregistered)
        .suggest(name, ir.dialects().flat_map(DialectDefinition::ops).map(|known| known.name)));
    }
    let name = definition.map_or(name, |definition| definition.name);
    Ok(children.filter(|child| child.name(ir) == name).collect())
}

fn run_pass(
    pass: &dyn DeclaredPass,
    op: Op,
    rewriter: &mut Rewriter<'_>,
    state: &mut PassState,
    checks: Checks,
) -> Verified {
    let definition = pass.definition();
    for observer in &mut state.observers {
        observer.before_pass(definition, op, rewriter);
    }
    let revision = rewriter.revision();
    let reported = state.reported_count();
    rewriter.set_insertion_point(InsertionPoint::Unset);
    rewriter.set_location(op.location(rewriter));

    let mut verdict =
        pass.run(op, rewriter, state).map_err(|error| error.or_kind(DiagnosticKind::PassFailed));
    // A pass that reports an error and goes on has failed too.
    if verdict.is_ok()
        && let Some(error) = state.take_error(reported)
    {
        verdict = Err(error);
    }
    let has_changed = rewriter.revision() != revision;
    if has_changed {
        state.invalidate_analyses();
    }
    if has_changed && verdict.is_ok() {
        verdict = checks.verify(op, rewriter).map_err(|error| {
            error.note(Location::UNKNOWN, format!("the pass `{}` left the IR like this", definition.name))
        });
    }

    let outcome = match verdict {
        Err(_) => PassOutcome::Failed,
        Ok(()) if has_changed => PassOutcome::Changed,
        Ok(()) => PassOutcome::Unchanged,
    };
    for observer in state.observers.iter_mut().rev() {
        if outcome == PassOutcome::Changed && pass.specializes_functions() {
            observer.after_specializing(op, rewriter);
        }
        observer.after_pass(definition, op, rewriter, outcome);
    }
    verdict
}
