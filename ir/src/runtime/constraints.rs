//! Constraints as data.

use std::fmt;
use std::sync::Arc;

use crate::context::Context;
use crate::definition::constraints::Term;

/// The most conditions in one constraint, where one that is used twice counts twice. It bounds the work of a check.
pub const MOST_CONDITIONS: usize = 1 << 14;

/// One of the [`Constraints`] of an op, a type or an attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ConstraintId(usize);

impl ConstraintId {
    /// Its position, in the order in which the constraints were added.
    pub fn index(self) -> usize {
        self.0
    }
}

/// What a type or an attribute must be. As in IRDL, a type and the attribute that holds it are the same thing.
#[derive(Clone)]
pub enum Condition {
    /// Anything.
    Any,
    /// Exactly what this text spells, such as `f32` or `1 : i64`.
    Is(String),
    /// Any of one kind, such as `!builtin.integer` or `#demo.tag`.
    Base(String),
    /// One of a dialect's kinds, whose parameters satisfy these.
    Parametric(String, Vec<ConstraintId>),
    /// One of these. The first that fits binds the variables.
    AnyOf(Vec<ConstraintId>),
    /// All of these.
    AllOf(Vec<ConstraintId>),
    /// What the function accepts. The text completes "must be ...".
    #[allow(clippy::type_complexity)]
    Predicate(String, Arc<dyn Fn(Term, &Context) -> bool + Send + Sync>),
}

impl Condition {
    /// The constraints that it is made of.
    pub fn parts(&self) -> &[ConstraintId] {
        match self {
            Self::Parametric(_, parts) | Self::AnyOf(parts) | Self::AllOf(parts) => parts,
            _ => &[],
        }
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => write!(formatter, "Any"),
            Self::Is(text) => write!(formatter, "Is({text:?})"),
            Self::Base(name) => write!(formatter, "Base({name:?})"),
            Self::Parametric(name, parts) => write!(formatter, "Parametric({name:?}, {parts:?})"),
            Self::AnyOf(parts) => write!(formatter, "AnyOf({parts:?})"),
            Self::AllOf(parts) => write!(formatter, "AllOf({parts:?})"),
            Self::Predicate(description, _) => write!(formatter, "Predicate({description:?})"),
        }
    }
}

/// The constraints of one op, type or attribute. Each may be made of those that were added before it.
#[derive(Clone, Default, Debug)]
pub struct Constraints {
    conditions: Vec<Condition>,
    variables: Vec<Option<String>>,
}

impl Constraints {
    /// Adds a constraint that each type or attribute meets by itself.
    pub fn add(&mut self, condition: Condition) -> ConstraintId {
        self.conditions.push(condition);
        self.variables.push(None);
        ConstraintId(self.conditions.len() - 1)
    }

    /// Adds a variable: all that is checked against it must meet the condition, and be the same.
    pub fn variable(&mut self, name: &str, condition: Condition) -> ConstraintId {
        let id = self.add(condition);
        self.variables[id.0] = Some(name.to_owned());
        id
    }

    /// All constraints, each after those that it is made of.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = ConstraintId> + DoubleEndedIterator + use<> {
        (0..self.conditions.len()).map(ConstraintId)
    }

    /// What the constraint asks for.
    pub fn condition(&self, id: ConstraintId) -> &Condition {
        &self.conditions[id.0]
    }

    /// The constraint's name, if it is a variable.
    pub fn variable_name(&self, id: ConstraintId) -> Option<&str> {
        self.variables[id.0].as_deref()
    }

    /// The constraint in words: its name, if it is a variable.
    pub fn describe(&self, id: ConstraintId) -> String {
        match self.variable_name(id) {
            Some(name) => name.to_owned(),
            None => self.describe_condition(id, &|part| self.describe(part)),
        }
    }

    pub(super) fn describe_condition(
        &self,
        id: ConstraintId,
        describe: &dyn Fn(ConstraintId) -> String,
    ) -> String {
        let joined = |parts: &[ConstraintId], separator: &str| {
            let bracketed = |&part: &ConstraintId| match self.condition(part) {
                Condition::AnyOf(_) | Condition::AllOf(_) if separator != ", " => {
                    format!("({})", describe(part))
                }
                _ => describe(part),
            };
            parts.iter().map(bracketed).collect::<Vec<_>>().join(separator)
        };
        match self.condition(id) {
            Condition::AnyOf(parts) if parts.is_empty() => "nothing".into(),
            Condition::AllOf(parts) if !parts.is_empty() => joined(parts, " and "),
            Condition::Any | Condition::AllOf(_) => "anything".into(),
            Condition::AnyOf(parts) => joined(parts, " or "),
            Condition::Is(text) | Condition::Predicate(text, _) => text.clone(),
            Condition::Base(name) => format!("a `{name}`"),
            Condition::Parametric(name, parts) => format!("{name}<{}>", joined(parts, ", ")),
        }
    }

    /// Whether the `targets` each have one possible value once the `known` constraints have been met.
    pub(super) fn determine(
        &self,
        known: impl Iterator<Item = ConstraintId>,
        targets: &[ConstraintId],
    ) -> bool {
        let mut is_met = vec![false; self.conditions.len()];
        known.for_each(|id| is_met[id.0] = true);
        for id in self.ids().rev() {
            // Which alternative is met is not known in advance.
            if is_met[id.0] && !matches!(self.condition(id), Condition::AnyOf(_)) {
                self.condition(id).parts().iter().for_each(|part| is_met[part.0] = true);
            }
        }
        let mut is_determined = Vec::with_capacity(is_met.len());
        for id in self.ids() {
            let follows = match self.condition(id) {
                Condition::Is(_) => true,
                Condition::Parametric(_, parts) => parts.iter().all(|part| is_determined[part.0]),
                Condition::AllOf(parts) => parts.iter().any(|part| is_determined[part.0]),
                _ => false,
            };
            is_determined.push(follows || (is_met[id.0] && self.variable_name(id).is_some()));
        }
        targets.iter().all(|id| is_determined[id.0])
    }
}
