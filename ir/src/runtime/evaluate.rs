//! Checks types and attributes against [`Constraints`], and infers them.
//!
//! The fields are checked in order. A variable is bound by the first thing that meets it, and all later ones must be
//! the same. An alternative that fails takes back what it has bound, so it never decides a variable.

use super::{Condition, ConstraintId, Constraints, bases};
use crate::context::{Attribute, Context, TypeAttr, ensure};
use crate::definition::Verified;
use crate::definition::constraints::{self, Term};
use crate::definition::parametric::schema_and_values;

pub(super) struct Evaluator<'a> {
    cx: &'a Context,
    constraints: &'a Constraints,
    /// Each variable's value, with the field that bound it.
    values: Vec<Option<(Term, &'a str)>>,
    /// The variables, in the order in which they were bound.
    trail: Vec<ConstraintId>,
    field: &'a str,
}

/// The attribute, or the type that it holds.
pub(super) fn term_of(attribute: Attribute, cx: &Context) -> Term {
    attribute.cast::<TypeAttr>(cx).map_or(Term::Attribute(attribute), |held| Term::Type(held.value(cx)))
}

fn constant(text: &str, cx: &Context) -> Option<Term> {
    Some(term_of(constraints::constant(text, cx)?, cx))
}

impl<'a> Evaluator<'a> {
    pub fn new(cx: &'a Context, constraints: &'a Constraints) -> Self {
        Self { cx, constraints, values: vec![None; constraints.ids().len()], trail: Vec::new(), field: "" }
    }

    /// Checks one item of a field. `noun` says what sort of field it is.
    pub fn check(&mut self, noun: &str, field: &'a str, id: ConstraintId, term: Term) -> Verified {
        self.field = field;
        ensure!(
            self.meets(id, term),
            "{noun} `{field}` must be {}, but is {}",
            self.describe(id),
            term.describe(self.cx)
        );
        Ok(())
    }

    fn meets(&mut self, id: ConstraintId, term: Term) -> bool {
        if let Some((value, _)) = self.values[id.index()] {
            return value == term;
        }
        let start = self.trail.len();
        let holds = self.holds(self.constraints.condition(id), term);
        if !holds {
            self.trail.drain(start..).for_each(|bound| self.values[bound.index()] = None);
        } else if self.constraints.variable_name(id).is_some() {
            self.values[id.index()] = Some((term, self.field));
            self.trail.push(id);
        }
        holds
    }

    fn holds(&mut self, condition: &Condition, term: Term) -> bool {
        let cx = self.cx;
        match condition {
            Condition::Any => true,
            Condition::Is(text) => constant(text, cx) == Some(term),
            Condition::Base(name) => bases::is_of(term, name, cx),
            Condition::AnyOf(parts) => parts.iter().any(|&part| self.meets(part, term)),
            Condition::AllOf(parts) => parts.iter().all(|&part| self.meets(part, term)),
            Condition::Predicate(_, accepts) => accepts(term, cx),
            Condition::Parametric(name, parts) => {
                let Some((_, values)) = schema_and_values(term, cx) else { return false };
                let fits = |(&part, value): (_, &Option<Attribute>)| {
                    value.is_some_and(|value| self.meets(part, term_of(value, cx)))
                };
                bases::is_of(term, name, cx)
                    && values.len() == parts.len()
                    && parts.iter().zip(values).all(fits)
            }
        }
    }

    /// The one value that can meet the constraint, if there is one.
    pub fn infer(&self, id: ConstraintId) -> Option<Term> {
        if let Some((value, _)) = self.values[id.index()] {
            return Some(value);
        }
        match self.constraints.condition(id) {
            Condition::Is(text) => constant(text, self.cx),
            Condition::AllOf(parts) => parts.iter().find_map(|&part| self.infer(part)),
            Condition::Parametric(name, parts) => {
                let parameters = parts.iter().map(|&part| Some(self.infer(part)?.to_attribute(self.cx)));
                super::member(self.cx, name, &parameters.collect::<Option<Vec<_>>>()?).ok()
            }
            _ => None,
        }
    }

    fn describe(&self, id: ConstraintId) -> String {
        match (self.values[id.index()], self.constraints.variable_name(id)) {
            (Some((value, field)), Some(name)) => {
                format!("{} (`{name}`, bound by `{field}`)", value.describe(self.cx))
            }
            _ => self.constraints.describe_condition(id, &|part| self.describe(part)),
        }
    }
}
