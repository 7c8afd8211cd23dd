//! Running passes in order, on an op and on the ops directly inside it.

use crate::traits::IsolatedFromAbove;
use crate::*;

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
    steps: Vec<Step>,
    verifies_each: bool,
}

enum Step {
    Pass(&'static PassDefinition, Box<dyn Pass>),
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
        self.steps.push(Step::Pass(P::DEFINITION, Box::new(pass)));
        self
    }

    /// Appends the pass called `name`, with options as the command line writes them.
    pub fn add_named(
        &mut self,
        registry: &PassRegistry,
        name: &str,
        options: &str,
    ) -> Result<&mut Self, Diagnostic> {
        let (definition, create) = registry.entry(name)?;
        self.steps.push(Step::Pass(definition, create(options)?));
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
            Self::Pass(_, pass) => pass.is_local(),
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
        // A function then goes through all of the group while it is in the cache.
        let parts = (group.len() > 1 && state.observers.is_empty()).then(|| op.independent_parts(rewriter));
        if let Some(parts) = parts.filter(|parts| parts.len() > 1) {
            run_inside(op, group, &parts, rewriter, state, [checks, checks])?;
            continue;
        }
        for step in group {
            match step {
                Step::Pass(definition, pass) => run_pass(definition, &**pass, op, rewriter, state, checks)?,
                Step::Nested(name, nested) => {
                    let inner = if nested.verifies_each { checks } else { Checks::None };
                    run_inside(
                        op,
                        &nested.steps,
                        &anchors(op, rewriter, name)?,
                        rewriter,
                        state,
                        [checks, inner],
                    )?;
                }
            }
        }
    }
    Ok(())
}

/// Runs `steps` on each of some ops that stand directly in `op`.
fn run_inside(
    op: Op,
    steps: &[Step],
    members: &[Op],
    rewriter: &mut Rewriter<'_>,
    state: &mut PassState,
    [outer, inner]: [Checks; 2],
) -> Verified {
    let revision = rewriter.revision();
    let inner = inner.min(Checks::Local);
    // Observers see the whole IR, and one pass at a time.
    if steps.iter().all(Step::is_local) && state.observers.is_empty() {
        state.invalidate_analyses();
        let outcomes = rewriter.with_tensor_hazards_of(op, |rewriter| {
            rewriter.for_each_isolated(members, |member, rewriter| {
                let mut state = PassState::new();
                (run_steps(steps, member, rewriter, &mut state, inner), state.take_diagnostics())
            })
        });
        for (verdict, diagnostics) in outcomes {
            diagnostics.into_iter().for_each(|diagnostic| state.report(diagnostic));
            verdict?;
        }
    } else {
        rewriter.with_tensor_hazards_of(op, |rewriter| {
            members.iter().try_for_each(|&member| run_steps(steps, member, rewriter, state, inner))
        })?;
    }
    if rewriter.revision() == revision { Ok(()) } else { outer.verify(op, rewriter) }
}

impl Pass for PassManager {
    fn run(&self, op: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Result<(), Diagnostic> {
        // The caller may have changed the IR since an analysis was made.
        state.invalidate_analyses();
        run_steps(
            &self.steps,
            op,
            rewriter,
            state,
            if self.verifies_each { Checks::All } else { Checks::None },
        )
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
    let dialect = crate::definition::dialect_of(name);
    if definition.is_none() && (dialect.is_empty() || ir.registry.has_dialect(dialect)) {
        return Err(Diagnostic::error(format!(
            "the pipeline runs passes on `{name}`, but there is no such op"
        ))
        .suggest(name, ir.dialects().flat_map(DialectDefinition::ops).map(|known| known.name)));
    }
    let name = definition.map_or(name, |definition| definition.name);
    Ok(children.filter(|child| child.name(ir) == name).collect())
}

fn run_pass(
    definition: &'static PassDefinition,
    pass: &dyn Pass,
    op: Op,
    rewriter: &mut Rewriter<'_>,
    state: &mut PassState,
    checks: Checks,
) -> Verified {
    state.observers.iter_mut().for_each(|observer| observer.before_pass(definition, op, rewriter));
    let revision = rewriter.revision();
    let reported = state.reported_count();
    rewriter.set_insertion_point(InsertionPoint::Detached);
    rewriter.set_location(op.location(rewriter));
    let mut verdict =
        pass.run(op, rewriter, state).and_then(|()| state.take_error(reported).map_or(Ok(()), Err));
    let mut outcome = PassOutcome::Unchanged;
    if rewriter.revision() != revision {
        outcome = PassOutcome::Changed;
        state.invalidate_analyses();
        verdict = verdict.and_then(|()| {
            checks.verify(op, rewriter).map_err(|error| {
                error.note(Location::UNKNOWN, format!("the pass `{}` left the IR like this", definition.name))
            })
        });
    }
    let outcome = if verdict.is_ok() { outcome } else { PassOutcome::Failed };
    state
        .observers
        .iter_mut()
        .rev()
        .for_each(|observer| observer.after_pass(definition, op, rewriter, outcome));
    verdict
}
