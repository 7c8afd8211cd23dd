//! Rewrites of one op at a time, and sets of them.

use foldhash::HashMap;

use crate::*;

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
    patterns: Vec<Untyped<'a>>,
}

type Rewrite<'a> = dyn Fn(Op, &mut Rewriter<'_>) -> Matched + 'a;

struct Untyped<'a> {
    admits: fn(&'static OpDefinition) -> bool,
    rewrite: Box<Rewrite<'a>>,
}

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
        self.patterns.push(Untyped { admits: Root::admits, rewrite });
        self
    }

    /// Adds the patterns that each op lists under `canonicalize(...)`.
    pub fn add_canonicalizations(&mut self) -> &mut Self {
        fn canonicalize(op: Op, rewriter: &mut Rewriter<'_>) -> Matched {
            op.definition(rewriter).hooks.canonicalize.iter().find_map(|rewrite| rewrite(op, rewriter))
        }
        let admits = |definition: &OpDefinition| !definition.hooks.canonicalize.is_empty();
        self.patterns.push(Untyped { admits, rewrite: Box::new(canonicalize) });
        self
    }

    /// Rewrites the ops inside `root` until no pattern applies, and erases dead ops. [`Greedy`] has more
    /// options, such as folding.
    pub fn apply(&self, root: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Result<Rewritten, Diagnostic> {
        Greedy::default().apply(self, root, rewriter)
    }
}

/// The patterns of a set by the kind of op that they can apply to, found as each kind is first met.
pub(super) struct PatternIndex<'a> {
    set: &'a PatternSet<'a>,
    by_kind: HashMap<*const OpDefinition, Vec<&'a Rewrite<'a>>>,
}

impl<'a> PatternIndex<'a> {
    pub fn new(set: &'a PatternSet<'a>) -> Self {
        Self { set, by_kind: HashMap::default() }
    }

    /// Lets the first pattern that applies rewrite `op`.
    pub fn rewrite(&mut self, op: Op, rewriter: &mut Rewriter<'_>) -> Matched {
        let definition = op.definition(rewriter);
        let candidates = self.by_kind.entry(definition).or_insert_with(|| {
            let admitted = self.set.patterns.iter().filter(|pattern| (pattern.admits)(definition));
            admitted.map(|pattern| &*pattern.rewrite).collect()
        });
        candidates.iter().find_map(|rewrite| {
            rewriter.position_before(op);
            rewrite(op, rewriter)
        })
    }
}

/// How many rewrites inside `root` show that the patterns will never settle.
pub(super) fn rewrite_limit(root: Op, ir: &Ir) -> usize {
    let items: usize = root.walk::<Op>(ir).map(|op| 1 + op.operand_count(ir)).sum();
    items.saturating_mul(limits::REWRITES_PER_ITEM).saturating_add(limits::REWRITES)
}

/// The error for passing that limit at `op`.
pub(super) fn runaway(op: Op, ir: &Ir, limit: usize) -> Diagnostic {
    op.error(ir, format!("is still being rewritten after {limit} rewrites"))
        .help("look for patterns that undo one another, or one that returns `Some` without making progress")
}
