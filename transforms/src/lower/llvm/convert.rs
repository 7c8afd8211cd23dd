//! Runs the lowerings of single ops, on the conversion driver.

use std::cell::RefCell;
use std::rc::Rc;

use irdl_dialects::llvm::LlvmDialect;
use irdl_ir::builtin::UnrealizedConversionCastOp;
use irdl_ir::prelude::*;

use super::symbols::{self, Needs};
use super::{
    AnyLowerToLlvm, LlvmBuilder, LlvmOptions, arith, branches, complex, functions, math, memref, variables,
    vector,
};

/// The dialects whose ops a conversion replaces.
#[derive(Clone, Debug)]
pub enum Dialects {
    /// All that it can.
    All,
    /// Those of these names.
    Only(Vec<String>),
}

impl Dialects {
    pub(super) fn include(&self, op: Op, ir: &Ir) -> bool {
        match self {
            Self::All => !op.is_of_dialect(ir, LlvmDialect.definition().name),
            Self::Only(names) => names.iter().any(|name| op.is_of_dialect(ir, name)),
        }
    }
}

/// Replaces each op of `dialects` inside `root` that has a direct counterpart in `llvm`, and leaves the others. Casts
/// stand where the two kinds meet.
pub fn convert_to_llvm(
    rewriter: &mut Rewriter<'_>,
    root: Op,
    dialects: &Dialects,
    options: LlvmOptions,
) -> Verified {
    let mut needs = Needs::default();
    let old_inputs =
        functions::convert_symbols(&mut LlvmBuilder::new(rewriter, options, &mut needs), root, dialects)?;
    let parts = root.independent_parts(rewriter);
    let start = || {
        let mut lowerings = Lowerings::new(dialects, options);
        add_bundled(&mut lowerings);
        lowerings
    };
    let outcomes =
        rewriter.for_each_isolated_with(&parts, &mut start(), start, |lowerings, part, rewriter| {
            // Putting values together calls no function.
            let no_needs = &mut Needs::default();
            functions::convert_arguments_in(
                &mut LlvmBuilder::new(rewriter, options, no_needs),
                part,
                &old_inputs,
            )?;
            let needs = lowerings.apply(part, rewriter)?;
            tidy(rewriter, part).map(|()| needs)
        });
    let all = std::iter::once(Ok(needs)).chain(outcomes).collect::<Result<_, _>>()?;
    symbols::declare(rewriter, root, all)
}

fn add_bundled(lowerings: &mut Lowerings<'_>) {
    add_own(lowerings);
    memref::add_cast_to_pointer(lowerings);
    arith::add(lowerings);
    branches::add(lowerings);
    complex::add(lowerings);
    functions::add(lowerings);
    math::add(lowerings);
    memref::add(lowerings);
    variables::add(lowerings);
    vector::add(lowerings);
}

/// Runs only the lowerings that `add` adds.
pub(super) fn convert_some(rewriter: &mut Rewriter<'_>, root: Op, add: fn(&mut Lowerings<'_>)) -> Verified {
    let mut lowerings = Lowerings::new(&Dialects::All, LlvmOptions::default());
    memref::add_cast_to_pointer(&mut lowerings);
    add(&mut lowerings);
    let needs = lowerings.apply(root, rewriter)?;
    symbols::declare(rewriter, root, vec![needs])
}

/// Lets each op that implements [`LowerToLlvm`](super::LowerToLlvm) replace itself.
pub(super) fn add_own(lowerings: &mut Lowerings<'_>) {
    lowerings.add(AnyLowerToLlvm::lower_to_llvm);
}

/// Cancels casts, gathers constants, and erases dead blocks and the parts of descriptors that nothing reads.
fn tidy(rewriter: &mut Rewriter<'_>, part: Op) -> Verified {
    let casts: Vec<UnrealizedConversionCastOp> = part.walk(rewriter).collect();
    rewriter.reconcile_casts(&casts);
    Greedy::default()
        .fold(true)
        .simplify_regions(RegionSimplification::Normal)
        .apply(&PatternSet::new(), part, rewriter)
        .map(drop)
}

/// A conversion that is being put together.
pub(super) struct Lowerings<'a> {
    conversion: DialectConversion<'a>,
    dialects: &'a Dialects,
    options: LlvmOptions,
    /// What the lowerings have come to so far.
    outcome: Rc<RefCell<Result<Needs, Diagnostic>>>,
}

impl<'a> Lowerings<'a> {
    fn new(dialects: &'a Dialects, options: LlvmOptions) -> Self {
        let mut conversion = DialectConversion::new();
        conversion.keeps_structure = true;
        conversion.types.add(move |ty: Type, cx| Some(options.convert_type(cx, ty).unwrap_or(ty)));
        conversion.target.legal_dialect(LlvmDialect);
        if let Dialects::All = dialects {
            conversion.target.legal_if(|cast, ir| !memref::is_cast_to_pointer(cast, ir));
        }
        Self { conversion, dialects, options, outcome: Rc::new(RefCell::new(Ok(Needs::default()))) }
    }

    fn apply(&self, root: Op, rewriter: &mut Rewriter<'_>) -> Result<Needs, Diagnostic> {
        let verdict = self.conversion.apply(root, rewriter);
        let outcome = self.outcome.replace(Ok(Needs::default()));
        verdict.and(outcome)
    }

    /// Adds the lowering of the ops that are a `V`. It is not tried on an op with a type that cannot be lowered.
    pub fn add<V: OpView>(&mut self, lower: fn(V, &mut LlvmBuilder<'_, '_>) -> Verified) -> &mut Self {
        self.add_if(|_, _| true, lower)
    }

    /// As [`Self::add`], for the ops that `applies` accepts.
    pub fn add_if<V: OpView>(
        &mut self,
        applies: fn(V, &Ir) -> bool,
        lower: fn(V, &mut LlvmBuilder<'_, '_>) -> Verified,
    ) -> &mut Self {
        let Self { dialects, options, .. } = *self;
        let outcome = Rc::clone(&self.outcome);
        self.conversion.add_fn(move |view: V, converter| {
            if !dialects.include(view.into(), converter) || !applies(view, converter) {
                return None;
            }
            attempt(view.into(), converter, options, &outcome, &|builder| lower(view, builder))
        });
        self
    }
}

/// After an error, no further op is lowered.
fn attempt(
    op: Op,
    converter: &mut Converter<'_>,
    options: LlvmOptions,
    outcome: &RefCell<Result<Needs, Diagnostic>>,
    lower: &dyn Fn(&mut LlvmBuilder<'_, '_>) -> Verified,
) -> Matched {
    let mut outcome = outcome.borrow_mut();
    let needs = outcome.as_mut().ok()?;
    let can_lower =
        |ty: Type| converter.converted_type(ty) != ty || options.convert_type(converter, ty).is_ok();
    if !op.is::<AnyLowerToLlvm>(converter)
        && !op.operand_types(converter).chain(op.result_types(converter)).all(can_lower)
    {
        return None;
    }
    let definition = op.definition(converter);
    let location = op.location(converter);
    if let Err(error) = lower(&mut LlvmBuilder::new(converter, options, needs)) {
        *outcome = Err(at_op(error, definition.name, location));
    }
    Some(())
}

/// Puts an error that has no location at the op of this name.
pub(crate) fn at_op(error: Diagnostic, name: &str, location: Location) -> Diagnostic {
    if error.location() != Location::UNKNOWN {
        return error;
    }
    error.prefixed(&format!("'{name}' op ")).or_kind(DiagnosticKind::IllegalOp).at(location)
}
