//! Constraints on a whole list of types, for `Operands<R>`, `Results<R>` and `Arguments<R>`.

use std::marker::PhantomData;

use super::{Bindings, Constraint, Inference, Kind, Subject, Term, Variables};
use crate::context::{Context, FunctionType, TupleType, Type};
use crate::support::List;
use crate::text::{ParseResult, Parser, Printer};

/// Any list of types. It is the base of a range variable: `struct MyOp<R: TypeRange>`.
pub struct TypeRange;

impl Subject for TypeRange {
    type Value = List<Type>;
    type Root = Self;
    const KIND: Kind = Kind::TypeRange;

    fn name() -> String {
        "any list of types".into()
    }

    fn view(term: Term, cx: &Context) -> Option<List<Type>> {
        if let Term::TypeRange(types) = term { Some(types.types(cx).into()) } else { None }
    }

    fn to_term(types: List<Type>, cx: &Context) -> Term {
        Term::TypeRange(TupleType::new(cx, &types))
    }

    fn starts(parser: &Parser<'_>) -> bool {
        parser.at_type()
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
        let types = if parser.at_type() { parser.types()? } else { List::new() };
        Ok(Self::to_term(types, parser.context()))
    }

    fn print(term: Term, printer: &mut Printer<'_>) {
        printer.types(Self::view(term, printer.context()).unwrap_or_default());
    }
}

/// Types that each satisfy `Element`, and whose number satisfies `Length`. If that rules out an empty list,
/// they bind the variables of `Element`.
pub struct RangeOf<Element, Length = usize>(PhantomData<(Element, Length)>);

impl<Element: Constraint, Length: Constraint<Subject = usize>> Constraint for RangeOf<Element, Length> {
    type Subject = TypeRange;
    const BINDS: Variables =
        if Length::ADMISSIBLE.least > 0 { Length::BINDS.union(Element::BINDS) } else { Length::BINDS };
    const INFERS: Inference = Element::INFERS.and(Length::INFERS);

    fn verify(types: List<Type>, bindings: &Bindings<'_>) -> bool {
        Length::verify(types.len(), bindings) && types.iter().all(|&ty| bindings.check::<Element>(ty))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!(
            "a list whose length is {}, each {}",
            bindings.describe_part::<Length>(),
            bindings.describe_part::<Element>()
        )
    }

    fn bind(types: List<Type>, bindings: &mut Bindings<'_>) {
        Length::bind(types.len(), bindings);
        if Length::ADMISSIBLE.least > 0
            && let Some(&first) = types.first()
        {
            bindings.bind::<Element>(first);
        }
    }

    fn infer(bindings: &Bindings<'_>) -> Option<List<Type>> {
        Some(std::iter::repeat_n(bindings.infer::<Element, Type>()?, Length::infer(bindings)?).collect())
    }
}

/// One type that satisfies `First`, and then a list that satisfies `Rest`.
pub struct Prefixed<First, Rest>(PhantomData<(First, Rest)>);

impl<First: Constraint, Rest: Constraint<Subject = TypeRange>> Constraint for Prefixed<First, Rest> {
    type Subject = TypeRange;
    const BINDS: Variables = First::BINDS.union(Rest::BINDS);
    const INFERS: Inference = First::INFERS.and(Rest::INFERS);

    fn verify(types: List<Type>, bindings: &Bindings<'_>) -> bool {
        let fits = |(&first, rest): (&Type, &[Type])| {
            bindings.check::<First>(first) && Rest::verify(rest.into(), bindings)
        };
        types.split_first().is_some_and(fits)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("{}, followed by {}", bindings.describe_part::<First>(), bindings.describe_part::<Rest>())
    }

    fn bind(types: List<Type>, bindings: &mut Bindings<'_>) {
        if let Some((&first, rest)) = types.split_first() {
            bindings.bind::<First>(first);
            Rest::bind(rest.into(), bindings);
        }
    }

    fn infer(bindings: &Bindings<'_>) -> Option<List<Type>> {
        Some(std::iter::once(bindings.infer::<First, Type>()?).chain(Rest::infer(bindings)?).collect())
    }
}

/// A function type whose inputs and results satisfy two range constraints.
pub struct FunctionOf<Inputs, Results>(PhantomData<(Inputs, Results)>);

impl<Inputs, Results> Constraint for FunctionOf<Inputs, Results>
where
    Inputs: Constraint<Subject = TypeRange>,
    Results: Constraint<Subject = TypeRange>,
{
    type Subject = FunctionType;
    const BINDS: Variables = Inputs::BINDS.union(Results::BINDS);
    const INFERS: Inference = Inputs::INFERS.and(Results::INFERS);

    fn verify(ty: FunctionType, bindings: &Bindings<'_>) -> bool {
        Inputs::verify(ty.inputs(bindings).into(), bindings)
            && Results::verify(ty.results(bindings).into(), bindings)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!(
            "a function from {} to {}",
            bindings.describe_part::<Inputs>(),
            bindings.describe_part::<Results>()
        )
    }

    fn bind(ty: FunctionType, bindings: &mut Bindings<'_>) {
        Inputs::bind(ty.inputs(bindings).into(), bindings);
        Results::bind(ty.results(bindings).into(), bindings);
    }

    fn infer(bindings: &Bindings<'_>) -> Option<FunctionType> {
        Some(FunctionType::new(bindings, &Inputs::infer(bindings)?, &Results::infer(bindings)?))
    }
}
