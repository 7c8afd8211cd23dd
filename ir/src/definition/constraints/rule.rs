//! A constraint with its Rust type erased, as a definition stores it.

use super::{Admissible, Bindings, Constraint, Inference, Kind, Subject, Term, Variables};
use crate::support::brief_debug;
use crate::text::{ParseResult, Parser, Printer};

/// The compiled form of one field's [`Constraint`].
#[derive(Clone, Copy)]
pub struct Rule {
    /// What the constraint is about.
    pub kind: Kind,
    /// See [`Constraint::BINDS`].
    pub binds: Variables,
    /// See [`Constraint::INFERS`].
    pub infers: Inference,
    pub(crate) admissible: Admissible,
    pub(crate) check: fn(&Bindings<'_>, Term) -> bool,
    pub(crate) bind: fn(&mut Bindings<'_>, Term),
    pub(crate) infer: fn(&Bindings<'_>) -> Option<Term>,
    pub(crate) describe: fn(&Bindings<'_>) -> String,
    pub(crate) bases: fn() -> Vec<String>,
    pub(crate) starts: fn(&Parser<'_>) -> bool,
    pub(crate) parse: fn(&mut Parser<'_>) -> ParseResult<Term>,
    pub(crate) print: fn(Term, &mut Printer<'_>),
}

brief_debug!(Rule { kind });

impl Rule {
    /// The rule of a constraint.
    pub const fn of<C: Constraint>() -> Self {
        Self {
            kind: C::Subject::KIND,
            binds: C::BINDS,
            infers: C::INFERS,
            admissible: C::ADMISSIBLE,
            check: |bindings, term| bindings.check::<C>(term),
            bind: |bindings, term| bindings.bind::<C>(term),
            infer: |bindings| bindings.infer_term::<C>(),
            describe: C::describe,
            bases: C::bases,
            starts: C::Subject::starts,
            parse: C::Subject::parse,
            print: C::Subject::print,
        }
    }

    /// Why `term` fails the rule: "must be ..., but is ...".
    #[cold]
    pub(crate) fn complaint(&self, bindings: &Bindings<'_>, term: Term) -> String {
        format!("must be {}, but is {}", (self.describe)(bindings), term.describe(bindings))
    }
}
