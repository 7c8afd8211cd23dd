//! How the types and attributes that are declared as structs are stored, checked and viewed.

use crate::context::membership::MemberList;
use crate::context::parameters::identified_by_name;
use crate::context::{
    ArrayAttr, Attribute, AttributeDefinition, Context, Diagnostic, DiagnosticKind, Type, TypeAttr,
    TypeDefinition, ensure,
};
use crate::definition::constraints::{Bindings, Rule, Term};
use crate::definition::{Multiplicity, Verified};
use crate::support::List;
use crate::text::ParseResult;

/// The parameters of one kind of type or attribute.
pub struct Schema {
    pub name: &'static str,
    pub owner: Owner,
    pub parameters: &'static [Parameter],
    /// The parameter that is the attribute's own type.
    pub self_type: Option<usize>,
    /// The first token after the name, by which a format knows the spelling that leaves the name out.
    pub opening: Option<&'static str>,
    pub verify: Option<fn(Term, &Context) -> Verified>,
}

identified_by_name!(Schema);

#[derive(Clone, Copy)]
pub enum Owner {
    Type(&'static TypeDefinition),
    Attribute(&'static AttributeDefinition),
}

pub struct Parameter {
    pub name: &'static str,
    pub multiplicity: Multiplicity,
    /// For a list, the rule of each item.
    pub rule: Rule,
    pub default: Option<fn(&Context) -> Option<Attribute>>,
}

/// Each parameter as an attribute. A list is an array, and absent when it is empty.
pub type Values = [Option<Attribute>];

#[derive(PartialEq, Eq, Hash)]
struct Stored {
    schema: &'static Schema,
    values: List<Option<Attribute>>,
}

fn stored(term: Term, cx: &Context) -> Option<&Stored> {
    match term {
        Term::Type(ty) => ty.parameters(cx),
        Term::Attribute(attribute) => attribute.parameters(cx),
        _ => None,
    }
}

/// The parameters of a view's term.
pub fn values(term: impl Into<Term>, cx: &Context) -> &Values {
    &stored(term.into(), cx).expect("a view is used only with the context that made it").values
}

/// The schema and the parameters, if the type or attribute is declared as a struct.
pub(crate) fn schema_and_values(term: Term, cx: &Context) -> Option<(&'static Schema, &Values)> {
    stored(term, cx).map(|stored| (stored.schema, &stored.values[..]))
}

pub(crate) fn list_items(list: Option<Attribute>, cx: &Context) -> &[Attribute] {
    list.and_then(|list| list.cast::<ArrayAttr>(cx)).map_or(&[], |list| list.elements(cx))
}

pub(crate) fn list_of(items: &[Attribute], cx: &Context) -> Option<Attribute> {
    (!items.is_empty()).then(|| ArrayAttr::new(cx, items).into())
}

impl Parameter {
    /// The one item, the optional one, or those of the list.
    pub(crate) fn items<'a>(&self, value: &'a Option<Attribute>, cx: &'a Context) -> &'a [Attribute] {
        if self.multiplicity == Multiplicity::Variadic { list_items(*value, cx) } else { value.as_slice() }
    }

    pub(crate) fn is_required(&self) -> bool {
        self.multiplicity == Multiplicity::One && self.default.is_none()
    }

    /// The value that the parameter has when the text leaves it out.
    pub(crate) fn implied(&self, cx: &Context) -> Option<Attribute> {
        self.default.and_then(|default| default(cx))
    }

    pub(crate) fn check(&self, term: Term, cx: &Context) -> Verified {
        let bindings = Bindings::new(cx);
        ensure!(
            (self.rule.check)(&bindings, term),
            "`{}` {}",
            self.name,
            self.rule.complaint(&bindings, term)
        );
        Ok(())
    }

    pub(crate) fn term(&self, item: Attribute, cx: &Context) -> Term {
        Term::from_attribute(self.rule.kind, item, cx).unwrap_or(Term::Attribute(item))
    }
}

impl Schema {
    pub(crate) fn sigil(&self) -> char {
        if matches!(self.owner, Owner::Type(_)) { '!' } else { '#' }
    }

    #[inline]
    pub fn owns(&'static self, term: impl Into<Term>, cx: &Context) -> bool {
        stored(term.into(), cx).is_some_and(|stored| std::ptr::eq(stored.schema, self))
    }

    pub fn intern<H: Handle>(&'static self, values: &Values, cx: &Context) -> H {
        H::of(self.term(values, cx))
    }

    /// What `new` makes. It cannot fail, since a hand-written parser calls it on any input, so the verifier checks later.
    #[track_caller]
    pub fn make<H: Handle>(&'static self, values: &Values, cx: &Context) -> H {
        let term = self.member(values, cx);
        if !self.parameters.is_empty() || self.verify.is_some() {
            cx.unchecked.add(term.to_attribute(cx), std::panic::Location::caller());
        }
        H::of(term)
    }

    /// What `try_new` makes.
    #[track_caller]
    pub fn try_make<H: Handle>(&'static self, values: &Values, cx: &Context) -> Result<H, Diagnostic> {
        let term = self.member(values, cx);
        self.check(term, cx).map(|()| H::of(term))
    }

    #[track_caller]
    fn member(&'static self, values: &Values, cx: &Context) -> Term {
        let list =
            if matches!(self.owner, Owner::Type(_)) { MemberList::Types } else { MemberList::Attributes };
        cx.require_member(self.name, list);
        self.term(values, cx)
    }

    pub(crate) fn term(&'static self, values: &Values, cx: &Context) -> Term {
        let stored = Stored { schema: self, values: values.into() };
        match self.owner {
            Owner::Type(definition) => Type::from_parameters(cx, definition, stored).into(),
            Owner::Attribute(definition) => Attribute::from_parameters(cx, definition, stored).into(),
        }
    }

    /// Checks each parameter's constraint, and then runs the hook and the checks of the interfaces.
    pub fn check(&self, term: impl Into<Term>, cx: &Context) -> Verified {
        let term = term.into();
        let check = || {
            for (parameter, value) in self.parameters.iter().zip(values(term, cx)) {
                ensure!(value.is_some() || !parameter.is_required(), "needs `{}`", parameter.name);
                for &item in parameter.items(value, cx) {
                    parameter.check(parameter.term(item, cx), cx)?;
                }
            }
            self.verify.map_or(Ok(()), |verify| verify(term, cx))?;
            match term {
                Term::Type(ty) => cx.registry.models.verify_type(ty, cx),
                _ => cx.registry.models.verify_attribute(term.to_attribute(cx), cx),
            }
        };
        check().map_err(|error| self.name_in_error(error))
    }

    /// Puts the name of the type or attribute before the message.
    pub(crate) fn name_in_error(&self, error: Diagnostic) -> Diagnostic {
        error.prefixed(&format!("'{}{}' ", self.sigil(), self.name)).or_kind(DiagnosticKind::InvalidIr)
    }

    /// The type of an attribute that has a `self_type`.
    pub fn type_of(attribute: Attribute, cx: &Context) -> Type {
        let held = stored(attribute.into(), cx).and_then(|stored| stored.values[stored.schema.self_type?]);
        held.and_then(|held| held.cast::<TypeAttr>(cx)).map_or(Type::NONE, |held| held.value(cx))
    }
}

/// Whether the attribute was read without its own type, which the text gives after it.
pub(crate) fn awaits_type(attribute: Attribute, cx: &Context) -> bool {
    stored(attribute.into(), cx)
        .is_some_and(|stored| stored.schema.self_type.is_some_and(|index| stored.values[index].is_none()))
}

/// Completes and checks an attribute that [`awaits_type`].
pub(crate) fn with_type(attribute: Attribute, ty: Type, cx: &Context) -> ParseResult<Attribute> {
    let Some(Stored { schema: schema @ Schema { self_type: Some(index), .. }, values }) =
        stored(attribute.into(), cx)
    else {
        return Ok(attribute);
    };
    let mut values = values.clone();
    values[*index] = Some(TypeAttr::new(cx, ty).into());
    let typed: Attribute = schema.intern(&values, cx);
    schema.check(typed, cx).map(|()| typed)
}

/// [`Type`] or [`Attribute`].
pub trait Handle: Copy + Into<Term> {
    /// The handle of a term that is known to be of this kind.
    fn of(term: Term) -> Self;
}

impl Handle for Type {
    fn of(term: Term) -> Self {
        let Term::Type(ty) = term else { unreachable!("a type's schema makes types") };
        ty
    }
}

impl Handle for Attribute {
    fn of(term: Term) -> Self {
        let Term::Attribute(attribute) = term else { unreachable!("an attribute's schema makes attributes") };
        attribute
    }
}
