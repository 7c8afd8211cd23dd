//! Rewrites of one op at a time, and sets of them.

use super::schedule::ErasedPattern;
use crate::context::Diagnostic;
use crate::definition::{Matched, OpDefinition};
use crate::rewrite::{Greedy, Rewriter, Rewritten};
use crate::storage::{Op, OpView};
use crate::support::brief_debug;

/// A rewrite of the ops that are a `Root`. One that needs no data can be a plain function: see
/// [`PatternSet::add_fn`].
pub trait Pattern {
    /// The op, family or interface that the pattern starts from.
    type Root: OpView;

    /// Rewrites `op`, or returns `None` without changing anything. New ops go before `op`.
    fn rewrite(&self, op: Self::Root, rewriter: &mut Rewriter<'_>) -> Matched;
}

/// Patterns, to be tried in the order in which they were added.
///
/// ```
/// use irdl_ir::builtin::UnrealizedConversionCastOp;
/// use irdl_ir::prelude::*;
///
/// fn forward_input(cast: UnrealizedConversionCastOp, rewriter: &mut Rewriter<'_>) -> Matched {
///     let inputs = cast.inputs(rewriter);
///     (inputs.len() == cast.result_count(rewriter)).then(|| rewriter.replace_op(cast, &inputs))
/// }
///
/// let mut ir = Ir::new(Context::new());
/// let text = r#"%0 = "a.source"() : () -> i1
///               %1 = unrealized_conversion_cast %0 : i1 to i8
///               "a.sink"(%1) : (i8) -> ()"#;
/// let module = ir.parse(text)?;
/// PatternSet::new().add_fn(forward_input).apply(module, &mut Rewriter::new(&mut ir))?;
/// assert!(module.to_text(&ir).contains(r#""a.sink"(%0) : (i1) -> ()"#));
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Default)]
pub struct PatternSet<'a> {
    pub(super) patterns: Vec<ErasedPattern<Rewrite<'a>>>,
}

brief_debug!(PatternSet<'_>);

pub(super) type Rewrite<'a> = dyn Fn(Op, &mut Rewriter<'_>) -> Matched + 'a;

impl<'a> PatternSet<'a> {
    /// A set with no pattern.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern.
    pub fn add<P: Pattern + 'a>(&mut self, pattern: P) -> &mut Self {
        self.add_fn(move |op: P::Root, rewriter| pattern.rewrite(op, rewriter))
    }

    /// Adds a function or a closure that does what [`Pattern::rewrite`] does.
    pub fn add_fn<Root: OpView>(
        &mut self,
        rewrite: impl Fn(Root, &mut Rewriter<'_>) -> Matched + 'a,
    ) -> &mut Self {
        let rewrite =
            Box::new(move |op: Op, rewriter: &mut Rewriter<'_>| rewrite(op.cast(rewriter)?, rewriter));
        self.patterns.push(ErasedPattern { admits: Root::admits, rewrite });
        self
    }

    /// Adds the patterns that each op lists under `canonicalize(...)`.
    pub fn add_canonicalizations(&mut self) -> &mut Self {
        fn canonicalize(op: Op, rewriter: &mut Rewriter<'_>) -> Matched {
            if !rewriter.can_canonicalize(op) {
                return None;
            }
            op.definition(rewriter).hooks.canonicalize.iter().find_map(|rewrite| rewrite(op, rewriter))
        }
        let admits = |definition: &OpDefinition| !definition.hooks.canonicalize.is_empty();
        self.patterns.push(ErasedPattern { admits, rewrite: Box::new(canonicalize) });
        self
    }

    /// As [`Self::add_canonicalizations`], for the patterns that `accept` agrees to. It gets the name of the op and
    /// [that of the pattern](OpDefinition::pattern_names).
    pub fn add_canonicalizations_if(&mut self, accept: impl Fn(&str, &str) -> bool + 'a) -> &mut Self {
        let canonicalize = move |op: Op, rewriter: &mut Rewriter<'_>| {
            if !rewriter.can_canonicalize(op) {
                return None;
            }
            let definition = op.definition(rewriter);
            let named = definition.hooks.canonicalize.iter().zip(definition.pattern_names());
            named
                .filter(|(_, name)| accept(definition.name, name))
                .find_map(|(rewrite, _)| rewrite(op, rewriter))
        };
        let admits = |definition: &OpDefinition| !definition.hooks.canonicalize.is_empty();
        self.patterns.push(ErasedPattern { admits, rewrite: Box::new(canonicalize) });
        self
    }

    /// Rewrites the ops inside `root` until no pattern applies, and erases dead ops. [`Greedy`] has more
    /// options, such as folding.
    pub fn apply(&self, root: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Result<Rewritten, Diagnostic> {
        Greedy::default().apply(self, root, rewriter)
    }
}
