//! The verifier. It stops at the first op that breaks one of these invariants:
//!
//! 1. Shape. Regions nest no deeper than the limit. Each op's operands, results, regions and successors
//!    divide into its fields, and satisfy their constraints. A block ends with a terminator, and has none
//!    elsewhere. Branches stay in their region and never go to its first block. The parameters of types and
//!    attributes are valid.
//! 2. Semantics. Each op's traits, interfaces and hand-written verifiers accept it. Since all ops have the
//!    right shape by then, those can use any op's accessors.
//! 3. Symbols. Names in a table are distinct, and references lead to what their ops expect.
//! 4. Dominance. Every value is defined before each use, on every path.
//!
//! Programs repeat themselves, so some checks are skipped for an op that has the *form* of one that has passed: the
//! same kind, types, properties and attributes.
//!
//! ```text
//! %b = arith.addi %a, %a : i32    checked in full
//! %c = arith.addi %b, %a : i32    the same form, so its fields are not checked again
//! ```
//!
//! That is sound because a check is skipped only if it reads nothing but the form. The constraints on fields do so,
//! apart from those on regions, which are always checked. A hand-written verifier may read anything, so it is skipped
//! only if its op has the trait [`ContextFree`], and its regions take the same arguments too. A trait's check is
//! skipped only if the trait says that it reads no more. Symbols and dominance are checked for every op.
//!
//! The check of the shapes lists the ops that have any check left, and only those are visited a second time.

mod arguments;
pub(crate) mod fields;
pub(crate) mod moved;
mod parameters;
mod settled;
mod shared;
mod structure;

use std::borrow::BorrowMut;

use foldhash::HashSet;
use smallvec::SmallVec;
use structure::ShapeChecker;

use crate::analysis::Dominance;
use crate::analysis::repeats::Repeats;
use crate::context::{Diagnostic, DiagnosticKind, Location, Type, ensure};
use crate::definition::interface::Verifier;
use crate::definition::traits::{ContextFree, SymbolTable};
use crate::definition::{InterfaceModel, Verified};
use crate::interfaces::{AnySymbolUser, Symbols};
use crate::storage::{Ir, Op, Region, Value, Visit};
use crate::support::List;
use crate::text::display_types;

/// Puts an error that has no location at `op`, after the op's name. A message that opens with a quote has a name already.
#[cold]
pub(crate) fn locate_at_op(op: Op, ir: &Ir, error: Diagnostic) -> Diagnostic {
    if error.location() == Location::UNKNOWN && !error.message().starts_with('\'') {
        error.prefixed(&format!("'{}' op ", op.name(ir))).at(op.location(ir))
    } else {
        error
    }
}

/// An error that a verifier has given for `op`, with its place and its kind.
#[cold]
pub(crate) fn invalid_op(op: Op, ir: &Ir, error: Diagnostic) -> Diagnostic {
    locate_at_op(op, ir, error).or_kind(DiagnosticKind::InvalidIr)
}

impl Op {
    /// Checks this op and all that it holds.
    pub fn verify_all(self, ir: &Ir) -> Verified {
        let mut symbols = Symbols::new();
        let users = self.verify_locally(ir, &mut symbols)?;
        if shared::verify_symbol_uses(&users, ir).is_some() {
            return Ok(());
        }
        users.into_iter().try_for_each(|user| {
            user.verify_symbol_uses(ir, &mut symbols).map_err(|error| invalid_op(*user, ir, error))
        })
    }

    /// As [`Self::verify_all`], for checking many ops of one module: `symbols` keeps the tables around them.
    pub fn verify_among(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        self.verify_locally(ir, &mut Symbols::new())?.into_iter().try_for_each(|user| {
            user.verify_symbol_uses(ir, symbols).map_err(|error| invalid_op(*user, ir, error))
        })
    }

    /// Checks only that the op has the fields that it declares, which is what its accessors rely on.
    pub fn verify_fields(self, ir: &Ir) -> Verified {
        if !self.is_registered(ir) {
            return Ok(());
        }
        fields::verify_fields(self, ir).map_err(|error| invalid_op(self, ir, error))
    }

    /// Checks all but the references to symbols, which may lead out of this op. Returns the ops that have some.
    pub(crate) fn verify_locally(
        self,
        ir: &Ir,
        symbols: &mut Symbols,
    ) -> Result<Vec<AnySymbolUser>, Diagnostic> {
        parameters::verify_parameters(self, ir)?;
        // Threads can only tell that all is well. Any error is found again below.
        if let Some(symbol_users) = shared::verify(self, ir, symbols) {
            return Ok(symbol_users);
        }
        let mut shapes = ShapeChecker::default();
        if let Err((culprit, error)) = shapes.verify(self, ir, 0, None) {
            return Err(earlier_fault(self, ir, culprit).unwrap_or(error));
        }
        SemanticChecker::new(self, symbols).verify(ir, &shapes.unsettled)
    }
}

/// Checks the semantics, the symbol tables and the dominance of ops that have the right shape.
struct SemanticChecker<Index> {
    /// The op whose own operands are not looked at.
    root: Op,
    symbols: Index,
    dominance: Dominance,
    /// A context-free op of each form that has passed.
    passed: Repeats<Op>,
}

impl<Index: BorrowMut<Symbols>> SemanticChecker<Index> {
    fn new(root: Op, symbols: Index) -> Self {
        Self { root, symbols, dominance: Dominance::new(), passed: Repeats::default() }
    }

    /// Checks the ops of a walk. Returns the users of symbols.
    fn verify(&mut self, ir: &Ir, walk: &[Visit]) -> Result<Vec<AnySymbolUser>, Diagnostic> {
        let mut symbol_users = Vec::new();
        // An error of dominance waits until all else has passed, since another fault is often its cause.
        let mut first_undominated = None;
        // For each op that is entered and not left, whether it is like one that has passed.
        let mut repeats = SmallVec::<[bool; 16]>::new();
        for &visit in walk {
            match visit {
                Visit::Enter(op) => {
                    ir.load_inside(op);
                    let is_repeat = op.has_trait::<ContextFree>(ir) && self.has_passed(ir, op);
                    repeats.push(is_repeat);
                    verify_on_entry(op, ir, is_repeat).map_err(|error| invalid_op(op, ir, error))?;
                    if op != self.root && first_undominated.is_none() {
                        first_undominated = structure::verify_dominance(op, ir, &mut self.dominance).err();
                    }
                    if let Some(user) = op.cast(ir) {
                        symbol_users.push(user);
                    }
                }
                Visit::Leave(op) => {
                    let is_repeat = repeats.pop() == Some(true);
                    verify_on_exit(op, ir, is_repeat).map_err(|error| invalid_op(op, ir, error))?;
                    if !is_repeat && op.has_trait::<ContextFree>(ir) {
                        self.passed.note(ir, op, op);
                    }
                    if op.has_trait::<SymbolTable>(ir) {
                        self.symbols.borrow_mut().verify_table(ir, op)?;
                    }
                }
            }
        }
        first_undominated.map_or(Ok(symbol_users), Err)
    }

    /// Whether an op of the same form has passed, whose regions take the same arguments.
    fn has_passed(&mut self, ir: &Ir, op: Op) -> bool {
        let take_the_same = |(own, other): (&Region, &Region)| match (own.entry(ir), other.entry(ir)) {
            (Some(own), Some(other)) => {
                own.arguments(ir).map(|it| it.ty(ir)).eq(other.arguments(ir).map(|it| it.ty(ir)))
            }
            _ => false,
        };
        self.passed
            .get(ir, op)
            .is_some_and(|earlier| op.regions(ir).iter().zip(earlier.regions(ir)).all(take_the_same))
    }
}

#[inline]
fn verify_on_entry(op: Op, ir: &Ir, is_repeat: bool) -> Verified {
    let definition = op.definition(ir);
    definition.traits.iter().try_for_each(|model| (model.verify)(op, ir))?;
    if is_repeat {
        return Ok(());
    }
    definition.hooks.verify.iter().try_for_each(|verify| verify(op, ir))?;
    definition.hooks.infer_result_types.map_or(Ok(()), |infer| verify_result_types(op, ir, infer(op, ir)?))
}

fn verify_result_types(op: Op, ir: &Ir, inferred: List<Type>) -> Verified {
    let actual: List<Type> = op.result_types(ir).collect();
    ensure!(
        inferred == actual,
        "must have the result types {}, but has {}",
        display_types(ir, &inferred),
        display_types(ir, &actual)
    );
    Ok(())
}

#[inline]
fn verify_on_exit(op: Op, ir: &Ir, is_repeat: bool) -> Verified {
    let definition = op.definition(ir);
    // `ContextFree` speaks only for the interfaces that the op's own declaration lists.
    for attached in ir.registry.models.to_verify(definition) {
        verify_interfaces(op, ir, attached)?;
    }
    if !is_repeat {
        verify_interfaces(op, ir, definition.interfaces)?;
        definition.interfaces.iter().try_for_each(|model| verify_interfaces(op, ir, model.implied))?;
    }
    definition.hooks.verify_regions.iter().try_for_each(|verify| verify(op, ir))
}

#[inline]
fn verify_interfaces(op: Op, ir: &Ir, models: &[InterfaceModel]) -> Verified {
    for model in models {
        if let Some(Verifier::Op(verify)) = model.verify {
            verify(op, ir)?;
        }
    }
    Ok(())
}

/// A malformed op is often the victim of a wrong one before it, which is the better place to point at. The
/// search stops where a verifier could get to look at an op whose shape is unchecked.
#[cold]
fn earlier_fault(root: Op, ir: &Ir, culprit: Op) -> Option<Diagnostic> {
    let mut checked = HashSet::default();
    for visit in root.visits(ir) {
        let (Visit::Enter(op) | Visit::Leave(op)) = visit;
        let is_checked =
            |value: Value| value.defining_op(ir).is_none_or(|definer| checked.contains(&definer));
        if op == culprit || !op.operands(ir).all(is_checked) {
            return None;
        }
        checked.insert(op);
        let verdict = match visit {
            Visit::Enter(_) if !op.regions(ir).is_empty() && op.contains(ir, culprit) => continue,
            Visit::Enter(_) => verify_on_entry(op, ir, false),
            Visit::Leave(_) => verify_on_exit(op, ir, false),
        };
        if let Err(error) = verdict {
            return Some(invalid_op(op, ir, error));
        }
    }
    None
}
