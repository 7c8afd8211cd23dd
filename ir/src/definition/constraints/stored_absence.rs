//! Properties that are stored also when they hold nothing, as those of ODS that are no attributes are.

use std::marker::PhantomData;

use super::{Constraint, Subject, Term, ValueOf};
use crate::context::{ArrayAttr, Attribute, Context, UnitAttr};
use crate::text::{ParseResult, Parser, Printer};

/// A `bool` that is stored as `unit` or `false`, as ODS's `UnitProp` is. Give it `default = false`.
///
/// Like a `Flag`, it has no text of its own. A format spells it `("word" "" $field^)?`.
pub struct UnitOrFalse;

impl Subject for UnitOrFalse {
    type Value = bool;
    type Root = Attribute;

    fn name() -> String {
        "a unit attribute, true or false".into()
    }

    fn view(term: Term, cx: &Context) -> Option<bool> {
        if term.as_attribute::<UnitAttr>(cx).is_some() { Some(true) } else { bool::view(term, cx) }
    }

    fn to_term(is_set: bool, _: &Context) -> Term {
        Term::Attribute(if is_set { Attribute::UNIT } else { Attribute::FALSE })
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
        Ok(Self::to_term(true, parser.context()))
    }

    fn print(_: Term, _: &mut Printer<'_>) {}
}

/// An `Option` that is stored as `[]` or `[value]`, as ODS's `OptionalProp` is. Give it `default = None`.
///
/// A format spells only the value, so it stands in an optional group.
pub struct ZeroOrOne<C>(PhantomData<C>);

impl<C: Constraint> Subject for ZeroOrOne<C> {
    type Value = Option<ValueOf<C>>;
    type Root = Attribute;

    fn name() -> String {
        format!("{}, with at most one element", Vec::<C>::name())
    }

    fn view(term: Term, cx: &Context) -> Option<Self::Value> {
        let items = Vec::<C>::view(term, cx).filter(|items| items.len() <= 1)?;
        Some(items.into_iter().next())
    }

    fn to_term(value: Self::Value, cx: &Context) -> Term {
        Vec::<C>::to_term(value.into_iter().collect(), cx)
    }

    fn starts(parser: &Parser<'_>) -> bool {
        C::Subject::starts(parser)
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
        let cx = parser.context();
        Ok(Term::Attribute(ArrayAttr::new(cx, &[C::Subject::parse(parser)?.to_attribute(cx)]).into()))
    }

    fn print(term: Term, printer: &mut Printer<'_>) {
        let cx = printer.context();
        if let Some(value) = Self::view(term, cx).flatten() {
            C::Subject::print(C::Subject::to_term(value, cx), printer);
        }
    }
}
