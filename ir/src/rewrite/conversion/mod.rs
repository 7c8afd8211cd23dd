//! Lowers ops, and the types of their values with them.
//!
//! A pattern replaces one op at a time, so a new value may have a type that its users do not expect yet. A cast then
//! joins the two. With `index` becoming `i64`, after the producer's pattern has run:
//!
//! ```text
//! %new = low.make : i64
//! %old = unrealized_conversion_cast %new : i64 to index
//! high.use %old : index    // its pattern will ask for %old as an i64, and gets %new
//! ```
//!
//! A type may also become several types, or none. The new values are then the parts of the old one, and a cast joins
//! them or splits it:
//!
//! ```text
//! %pair = unrealized_conversion_cast %first, %second : i32, f32 to tuple<i32, f32>
//! ```
//!
//! The invariant is that an op which is not converted yet sees exactly the operand types that it had. Every change can
//! therefore be made at once, the patterns can run in any order, and nothing ever needs to be rolled back.
//!
//! A conversion has four steps:
//!
//! 1. The patterns run on each op that is not legal, and on the ops that they create.
//! 2. The ops that only pass values along, such as functions and branches, get their new types.
//! 3. Casts that cancel are removed. Those that are left mark where converted code meets the rest.
//! 4. An illegal op that is left is an error.

mod converter;
mod seams;
mod signatures;
mod structure;
mod target;
mod types;

use std::cell::Cell;

pub(super) use converter::Conversion;
pub use converter::Converter;
pub use target::ConversionTarget;
use target::Legality;
pub use types::TypeConverter;

use super::schedule::{ErasedPattern, PatternIndex, Worklist, rewrite_limit, runaway};
use super::unreported::Attempt;
use crate::builtin::UnrealizedConversionCastOp as CastOp;
use crate::context::{Diagnostic, DiagnosticKind};
use crate::definition::{Matched, Verified};
use crate::interfaces::AnyRegionBranch;
use crate::rewrite::{Change, InsertionPoint, Rewriter};
use crate::storage::{Ir, Op, OpView};
use crate::support::{List, brief_debug};

/// How many kinds of illegal op one error names.
const NAMED_KINDS: usize = 10;

/// A lowering of the ops that are a `Root`. One that needs no data can be a plain function: see
/// [`DialectConversion::add_fn`].
pub trait ConversionPattern {
    /// The op, family or interface that the pattern starts from.
    type Root: OpView;

    /// Rewrites `op`, or returns `None` having changed nothing but through [`Rewriter::converted`] and its
    /// like. New ops go before `op`, whose operands still have their old types.
    fn rewrite(&self, op: Self::Root, converter: &mut Converter<'_>) -> Matched;
}

type Rewrite<'a> = dyn Fn(Op, &mut Converter<'_>) -> Matched + 'a;

/// A lowering: which types change, which ops must go, and the patterns that replace them.
///
/// Functions, calls, returns, branches and ops with a [`RegionBranch`](crate::RegionBranch) need no pattern: they get the new
/// types through their interfaces.
#[derive(Default)]
pub struct DialectConversion<'a> {
    /// What each type becomes.
    pub types: TypeConverter<'a>,
    /// Which ops may stay.
    pub target: ConversionTarget<'a>,
    /// Whether functions, calls, branches and loops keep their types unless a pattern changes them. A conversion that is one
    /// of several steps sets this.
    pub keeps_structure: bool,
    patterns: Vec<ErasedPattern<Rewrite<'a>>>,
    /// It is kept, since one conversion may be applied to each of many functions.
    index: Cell<PatternIndex>,
}

brief_debug!(DialectConversion<'_>);

impl<'a> DialectConversion<'a> {
    /// A conversion that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern, to be tried after the earlier ones.
    pub fn add<P: ConversionPattern + 'a>(&mut self, pattern: P) -> &mut Self {
        self.add_fn(move |op: P::Root, converter| pattern.rewrite(op, converter))
    }

    /// Adds a function or a closure that does what [`ConversionPattern::rewrite`] does.
    pub fn add_fn<Root: OpView>(
        &mut self,
        rewrite: impl Fn(Root, &mut Converter<'_>) -> Matched + 'a,
    ) -> &mut Self {
        let rewrite =
            Box::new(move |op: Op, converter: &mut Converter<'_>| rewrite(op.cast(converter)?, converter));
        self.patterns.push(ErasedPattern { admits: Root::admits, rewrite });
        self.index.take();
        self
    }

    /// Converts the ops inside `root` from the top down, and so too the ops that patterns create.
    ///
    /// It fails if an illegal op is left, if the patterns never settle, or if a call or a return has no room for the
    /// parts of a value. What was converted stays so.
    pub fn apply(&self, root: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Result<(), Diagnostic> {
        let root = root.into();

        let mut converter = Rewriter::converting(rewriter.ir, &self.types);
        let outcome = self.convert_ops(root, &mut converter);
        let structure_outcome = self.convert_structures(root, &mut converter);
        let created = converter.history().iter().filter_map(|change| match change {
            Change::Created(op) if op.is_alive(&converter) => op.cast(&converter),
            _ => None,
        });
        let casts: Vec<CastOp> = created.collect();
        converter.settle_casts(&casts);
        let history = converter.changes.take().unwrap_or_default();

        // The converter has a rewriter of its own, so the caller's learns of the changes only now.
        for change in history {
            rewriter.note(change);
        }
        rewriter.set_insertion_point(InsertionPoint::Unset);
        outcome?;
        structure_outcome?;
        self.check_legality(root, rewriter)
    }

    /// Runs the patterns.
    fn convert_ops(&self, root: Op, converter: &mut Converter<'_>) -> Verified {
        let mut index = self.index.take();
        let mut worklist = Worklist::default();
        root.walk(converter).skip(1).for_each(|op| worklist.push(op));
        worklist.reverse();
        let limit = rewrite_limit(root, converter);
        let mut rewrites = 0;
        while let Some(op) = worklist.pop() {
            if !op.is_alive(converter) {
                continue;
            }
            if rewrites >= limit {
                return Err(runaway(op, converter, limit));
            }
            if self.target.legality(op, converter) == Legality::Legal {
                continue;
            }
            let attempt = Attempt::on(op, converter);
            let first_change = converter.history().len();
            let matched = index.candidates(&self.patterns, op.definition(converter)).find_map(|rewrite| {
                converter.position_before(op);
                rewrite(op, converter)
            });
            let changes = &converter.history()[first_change..];
            if matched.is_some() {
                rewrites += 1;
                // The worklist is a stack, so this visits the new ops in the order in which they were made.
                for change in changes.iter().rev() {
                    if let Change::Created(op) | Change::Modified(op) = *change {
                        worklist.push_if_in(root, op, converter);
                    }
                }
            } else if let Some(attempt) = attempt {
                attempt.verify_unchanged(changes, converter)?;
            }
        }
        self.index.set(index);
        Ok(())
    }

    /// Gives the new types to the ops that only pass values along. An op comes after those inside it, since it may have
    /// to be made anew.
    fn convert_structures(&self, root: Op, converter: &mut Converter<'_>) -> Verified {
        if self.types.is_empty() || self.keeps_structure {
            return Ok(());
        }
        let ops: Vec<Op> =
            root.walk_post_order(converter).filter(|&op| self.has_own_terminators(op, converter)).collect();
        ops.into_iter().try_for_each(|op| converter.convert_structure(op, root))
    }

    /// Whether `op` can be asked about its regions: none was left with the terminator of a lowered op.
    fn has_own_terminators(&self, op: Op, ir: &Ir) -> bool {
        let mut terminators = op.regions(ir).iter().flat_map(|&region| structure::terminators(region, ir));
        !op.is::<AnyRegionBranch>(ir)
            || terminators.all(|last| {
                last.dialect(ir) == op.dialect(ir) || self.target.legality(last, ir) != Legality::Illegal
            })
    }

    /// Points at the first illegal op, and at the first of each other kind.
    fn check_legality(&self, root: Op, ir: &Ir) -> Verified {
        let mut firsts: List<Op> = List::new();
        for op in root.walk::<Op>(ir).skip(1).filter(|&op| self.target.legality(op, ir) == Legality::Illegal)
        {
            if firsts.len() < NAMED_KINDS && firsts.iter().all(|first| first.name(ir) != op.name(ir)) {
                firsts.push(op);
            }
        }
        let [first, others @ ..] = &firsts[..] else { return Ok(()) };
        let mut error = first
            .error(ir, "is illegal after the conversion, but no pattern applies to it")
            .with_kind(DiagnosticKind::IllegalOp);
        for other in others {
            error = error.note(other.location(ir), format!("'{}' is left too", other.name(ir)));
        }
        Err(error)
    }
}
