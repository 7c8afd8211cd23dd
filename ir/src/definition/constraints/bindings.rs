//! The values of an op's variables while it is verified, parsed or built.

use std::ops::Deref;

use super::{Constraint, Subject, Term, ValueOf, Variables};
use crate::context::Context;
use crate::support::brief_debug;

/// What each constraint variable stands for, and which field decided it.
///
/// It derefs to the [`Context`], and applies the constraints that another one is made of.
pub struct Bindings<'a> {
    context: &'a Context,
    names: &'static [&'static str],
    bound: [Option<(Term, &'static &'static str)>; Variables::LIMIT],
    /// The field whose constraint is being applied.
    pub(crate) field: &'static &'static str,
}

brief_debug!(Bindings<'_>);

impl<'a> Bindings<'a> {
    /// Bindings in which nothing is bound.
    #[inline]
    pub fn new(context: &'a Context) -> Self {
        Self::named(context, &[])
    }

    #[inline]
    pub(crate) fn named(context: &'a Context, names: &'static [&'static str]) -> Self {
        Self { context, names, bound: [None; Variables::LIMIT], field: &"" }
    }

    /// The context, for as long as it lives.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// Whether `term` satisfies `C`.
    #[inline]
    pub fn check<C: Constraint>(&self, term: impl Into<Term>) -> bool {
        C::Subject::view(term.into(), self).is_some_and(|value| C::verify(value, self))
    }

    /// Lets `C` bind its variables from `term`.
    #[inline]
    pub fn bind<C: Constraint>(&mut self, term: impl Into<Term>) {
        if let Some(value) = C::Subject::view(term.into(), self) {
            C::bind(value, self);
        }
    }

    /// What `C` infers, seen as an `S`.
    #[inline]
    pub fn infer<C: Constraint, S: Subject>(&self) -> Option<S::Value> {
        S::view(self.infer_term::<C>()?, self)
    }

    #[inline]
    pub(super) fn infer_term<C: Constraint>(&self) -> Option<Term> {
        C::infer(self).map(|value| C::Subject::to_term(value, self))
    }

    /// Whether `value` is what `C` infers. It is the `verify` of a constraint that computes its one value.
    #[inline]
    pub fn is_inferred<C: Constraint>(&self, value: ValueOf<C>) -> bool {
        self.infer_term::<C>() == Some(C::Subject::to_term(value, self))
    }

    /// The `describe` of a constraint `C` that computes its one value from `Source`, in the way that
    /// `relation` names: "f32, the element type of tensor<4xf32> (`T`, bound by `source`)".
    pub fn describe_inferred<C: Constraint, Source: Constraint>(&self, relation: &str) -> String {
        let value = self.infer_term::<C>().map(|term| term.describe(self) + ", ");
        format!("{}{relation} {}", value.unwrap_or_default(), Source::describe(self))
    }

    #[inline]
    pub(super) fn variable(&self, index: usize) -> Option<Term> {
        self.bound[index].map(|(term, _)| term)
    }

    #[inline]
    pub(super) fn set_variable(&mut self, index: usize, term: Term) {
        self.bound[index] = Some((term, self.field));
    }

    /// The variable's value and origin, unless it is the present field that binds it.
    pub(super) fn describe_variable(&self, index: usize) -> Option<String> {
        let (term, field) = self.bound[index].filter(|(_, field)| *field != self.field)?;
        let name = self.names.get(index)?;
        Some(format!("{} (`{name}`, bound by `{field}`)", term.describe(self)))
    }
}

impl Deref for Bindings<'_> {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        self.context
    }
}
