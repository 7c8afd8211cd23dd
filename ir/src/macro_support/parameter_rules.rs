//! Constraints on the parameters of a dialect's type or attribute.

use crate::context::{Attribute, Context, TupleType, TypeAttr};
use crate::definition::Multiplicity;
use crate::definition::constraints::{Bindings, Inference, Kind, Rule, Subject, Term, Variables, bracketed};
use crate::definition::parametric::{Handle, Parameter, Schema, list_of, values};
use crate::support::List;

/// The routines behind a constraint such as `PtrTypeOf<A, B>`, which has one rule for each parameter.
pub struct ParameterRules(pub &'static Schema, pub &'static [Rule]);

/// Whether a rule sees a parameter as one term: the item itself, or a whole list of types.
const fn sees_whole(multiplicity: Multiplicity, rule: &Rule) -> bool {
    matches!((multiplicity, rule.kind), (Multiplicity::One, _) | (Multiplicity::Variadic, Kind::TypeRange))
}

pub const fn binds(multiplicities: &[Multiplicity], rules: &[Rule]) -> Variables {
    let mut bound = Variables::NONE;
    let mut index = 0;
    while index < rules.len() {
        if sees_whole(multiplicities[index], &rules[index]) {
            bound = bound.union(rules[index].binds);
        }
        index += 1;
    }
    bound
}

pub const fn infers(multiplicities: &[Multiplicity], rules: &[Rule]) -> Inference {
    let mut infers = Inference::ALWAYS;
    let mut index = 0;
    while index < rules.len() {
        if !sees_whole(multiplicities[index], &rules[index]) {
            return Inference::NEVER;
        }
        infers = infers.and(rules[index].infers);
        index += 1;
    }
    infers
}

impl ParameterRules {
    fn pairs(&self) -> impl Iterator<Item = (&'static Parameter, &'static Rule)> {
        self.0.parameters.iter().zip(self.1)
    }

    /// What `rule` is applied to, unless the parameter is of another kind.
    fn terms(
        parameter: &Parameter,
        rule: &Rule,
        value: &Option<Attribute>,
        cx: &Context,
    ) -> Option<List<Term>> {
        let items = parameter.items(value, cx).iter();
        if parameter.multiplicity == Multiplicity::Variadic && rule.kind == Kind::TypeRange {
            let types = items.map(|item| Some(item.cast::<TypeAttr>(cx)?.value(cx)));
            return Some([Term::TypeRange(TupleType::new(cx, &types.collect::<Option<List<_>>>()?))].into());
        }
        items.map(|&item| Term::from_attribute(rule.kind, item, cx)).collect()
    }

    pub fn verify(&self, term: impl Into<Term>, bindings: &Bindings<'_>) -> bool {
        self.pairs().zip(values(term, bindings)).all(|((parameter, rule), value)| {
            Self::terms(parameter, rule, value, bindings)
                .is_some_and(|terms| terms.iter().all(|&term| (rule.check)(bindings, term)))
        })
    }

    pub fn bind(&self, term: impl Into<Term>, bindings: &mut Bindings<'_>) {
        let cx = bindings.context();
        for ((parameter, rule), value) in self.pairs().zip(values(term, cx)) {
            if sees_whole(parameter.multiplicity, rule) {
                let terms = Self::terms(parameter, rule, value, cx).unwrap_or_default();
                terms.into_iter().for_each(|term| (rule.bind)(bindings, term));
            }
        }
    }

    pub fn infer<H: Handle>(&self, bindings: &Bindings<'_>) -> Option<H> {
        let cx = bindings.context();
        let value = |(parameter, rule): (&Parameter, &Rule)| match (
            parameter.multiplicity,
            (rule.infer)(bindings)?,
        ) {
            (Multiplicity::Variadic, Term::TypeRange(types)) => {
                let items: List<Attribute> =
                    types.types(cx).iter().map(|&ty| TypeAttr::new(cx, ty).into()).collect();
                Some(list_of(&items, cx))
            }
            (Multiplicity::One, term) => Some(Some(term.to_attribute(cx))),
            _ => None,
        };
        let inferred: H = self.0.intern(&self.pairs().map(value).collect::<Option<List<_>>>()?, cx);
        self.0.check(inferred, cx).is_ok().then_some(inferred)
    }

    pub fn describe(&self, bindings: &Bindings<'_>) -> String {
        let unconstrained = Attribute::name();
        let clauses: Vec<String> = self
            .pairs()
            .map(|(parameter, rule)| (parameter.name, (rule.describe)(bindings)))
            .filter(|(_, expected)| *expected != unconstrained)
            .map(|(name, expected)| format!(" whose `{name}` is {}", bracketed(expected)))
            .collect();
        format!("a `{}{}`{}", self.0.sigil(), self.0.name, clauses.join(" and"))
    }
}
