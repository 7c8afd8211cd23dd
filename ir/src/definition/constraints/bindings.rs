//! The values of an op's variables while it is verified, parsed or built.
//!
//! A variable says that several fields have the same type, attribute or count:
//!
//! ```text
//! struct AddOp<T: AnyInteger> { lhs: Operand<T>, rhs: Operand<T>, sum: Res<T> }
//!
//! add(i32, i64) -> i32      `lhs` binds T to i32, and then `rhs` fails its check
//! ```
//!
//! The work has two rounds. First every field *binds*: it gives a value to each of its variables that has none. Then every
//! field is *checked* against those values. The invariant is that a variable, once bound, keeps its value.
//!
//! Binding accepts nothing by itself, so an op passes only if one value for each variable satisfies all fields. And if
//! there are such values, the first field to bind a variable finds that very one. So the order of the fields decides only
//! which field an error names. To *infer* a type that the text leaves out, the fields that are known bind, and the missing
//! one reads its type from the variables.

use std::ops::Deref;

use super::{Constraint, Subject, Term, ValueOf, bracketed};
use crate::context::Context;
use crate::support::brief_debug;

/// A variable's value, with the name of the field that bound it. A reference to a name is half the size of one.
type Binding = Option<(Term, &'static &'static str)>;

/// Few ops have more variables than this.
const USUAL_VARIABLES: usize = 4;

/// What each constraint variable stands for, and which field decided it.
///
/// It derefs to the [`Context`], and applies the constraints that another one is made of.
pub struct Bindings<'a> {
    context: &'a Context,
    names: &'static [&'static str],
    first: [Binding; USUAL_VARIABLES],
    further: Vec<Binding>,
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
        Self { context, names, first: [None; USUAL_VARIABLES], further: Vec::new(), field: &"" }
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
        format!("{}{relation} {}", value.unwrap_or_default(), self.describe_part::<Source>())
    }

    /// What `C` expects, as a part of a longer description: in brackets, if it has parts of its own.
    pub fn describe_part<C: Constraint>(&self) -> String {
        bracketed(C::describe(self))
    }

    #[inline]
    fn binding(&self, index: usize) -> Binding {
        match index.checked_sub(USUAL_VARIABLES) {
            None => self.first[index],
            Some(index) => *self.further.get(index)?,
        }
    }

    #[inline]
    pub(super) fn variable(&self, index: usize) -> Option<Term> {
        self.binding(index).map(|(term, _)| term)
    }

    #[inline]
    pub(super) fn set_variable(&mut self, index: usize, term: Term) {
        let binding = Some((term, self.field));
        match index.checked_sub(USUAL_VARIABLES) {
            None => self.first[index] = binding,
            Some(index) => {
                self.further.resize(self.further.len().max(index + 1), None);
                self.further[index] = binding;
            }
        }
    }

    /// The variable's value and origin, unless it is the present field that binds it.
    pub(super) fn describe_variable(&self, index: usize) -> Option<String> {
        let (term, field) = self.binding(index).filter(|(_, field)| *field != self.field)?;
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
