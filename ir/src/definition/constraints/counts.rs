//! Constraints on ranks, lengths and widths.

use std::marker::PhantomData;

use super::{Admissible, Bindings, Constraint, Inference, Kind, Subject, Term};
use crate::context::Context;
use crate::text::{ParseResult, Parser, Printer, Token};

/// Any rank, length or width. It is the base of an integer variable: `struct MyOp<N: AnyCount>`.
pub type AnyCount = usize;

impl Subject for usize {
    type Value = Self;
    type Root = Self;
    const KIND: Kind = Kind::Count;
    const CLASS: Admissible = Admissible::at_least(0);

    fn name() -> String {
        "any number".into()
    }

    fn view(term: Term, _: &Context) -> Option<Self> {
        if let Term::Count(count) = term { Some(count) } else { None }
    }

    fn to_term(count: Self, _: &Context) -> Term {
        Term::Count(count)
    }

    fn starts(parser: &Parser<'_>) -> bool {
        parser.at(Token::Integer)
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
        let negative = parser.expected("a number that is not negative");
        parser.integer()?.try_into().map(Term::Count).map_err(|_| negative)
    }

    fn print(term: Term, printer: &mut Printer<'_>) {
        if let Term::Count(count) = term {
            printer.integer(count as i64);
        }
    }
}

/// Exactly `N`. In a declaration an integer literal stands for it, as in `Rank<2>`.
pub struct Count<const N: usize>;

impl<const N: usize> Constraint for Count<N> {
    type Subject = usize;
    const INFERS: Inference = Inference::ALWAYS;
    const ADMISSIBLE: Admissible = Admissible::exactly(N as i64);

    fn verify(count: usize, _: &Bindings<'_>) -> bool {
        count == N
    }

    fn describe(_: &Bindings<'_>) -> String {
        N.to_string()
    }

    fn infer(_: &Bindings<'_>) -> Option<usize> {
        Some(N)
    }
}

/// `N` or more.
pub struct AtLeast<N>(PhantomData<N>);

impl<N: Constraint<Subject = usize>> Constraint for AtLeast<N> {
    type Subject = usize;
    const ADMISSIBLE: Admissible = Admissible::at_least(N::ADMISSIBLE.least);

    fn verify(count: usize, bindings: &Bindings<'_>) -> bool {
        N::infer(bindings).is_some_and(|least| count >= least)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("at least {}", N::describe(bindings))
    }
}

/// `N` or fewer.
pub struct AtMost<N>(PhantomData<N>);

impl<N: Constraint<Subject = usize>> Constraint for AtMost<N> {
    type Subject = usize;

    fn verify(count: usize, bindings: &Bindings<'_>) -> bool {
        N::infer(bindings).is_some_and(|most| count <= most)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("at most {}", N::describe(bindings))
    }
}
