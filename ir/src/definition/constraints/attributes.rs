//! Constraints on properties, and the plain Rust values that stand for attributes.
//!
//! | constraint | attribute | accessor returns |
//! |---|---|---|
//! | `bool`, `String` | `true`, `"text"` | the value |
//! | `Vec<C>` | `[a, b]` | a [`List`] of what `C` returns |
//! | [`DenseArray<i64>`] (or `i32`, `i16`, `i8`, `bool`) | `array<i64: 1, 2>` | a [`List`] |
//! | [`SymbolName`], [`FlatSymbolRef`] | `"name"`, `@name` | the name, a [`StringAttr`] |

use std::marker::PhantomData;

use super::{Admissible, Bindings, Constraint, Inference, Subject, Term, ValueOf, Variables};
use crate::context::{
    ArrayAttr, Attribute, Context, DenseArrayAttr, Diagnostic, IntegerAttr, StringAttr, SymbolRefAttr, Type,
    TypeAttr, TypedAttr,
};
use crate::support::List;
use crate::text::{ParseResult, Parser, Printer, Token};

/// Any attribute.
pub type AnyAttr = Attribute;

impl Subject for bool {
    type Value = Self;
    type Root = Attribute;

    fn name() -> String {
        "true or false".into()
    }

    fn view(term: Term, _: &Context) -> Option<Self> {
        [false, true].into_iter().find(|&value| term == boolean(value))
    }

    fn to_term(value: Self, _: &Context) -> Term {
        boolean(value)
    }

    fn starts(parser: &Parser<'_>) -> bool {
        parser.at_keyword("true") || parser.at_keyword("false")
    }
}

fn boolean(value: bool) -> Term {
    Term::Attribute(if value { Attribute::TRUE } else { Attribute::FALSE })
}

impl Subject for String {
    type Value = Self;
    type Root = Attribute;

    fn name() -> String {
        StringAttr::name()
    }

    fn view(term: Term, cx: &Context) -> Option<Self> {
        Some(StringAttr::view(term, cx)?.as_str(cx).into_owned())
    }

    fn to_term(value: Self, cx: &Context) -> Term {
        Term::Attribute(StringAttr::new(cx, &value).into())
    }

    fn starts(parser: &Parser<'_>) -> bool {
        StringAttr::starts(parser)
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
        <StringAttr as Subject>::parse(parser)
    }
}

/// The string that names a symbol. A format spells it `@name`.
pub struct SymbolName;

impl Subject for SymbolName {
    type Value = StringAttr;
    type Root = Attribute;

    fn name() -> String {
        StringAttr::name()
    }

    fn view(term: Term, cx: &Context) -> Option<StringAttr> {
        term.as_attribute(cx)
    }

    fn to_term(name: StringAttr, _: &Context) -> Term {
        Term::Attribute(name.into())
    }

    fn starts(parser: &Parser<'_>) -> bool {
        parser.at(Token::SymbolId)
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
        Ok(Term::Attribute(parser.symbol_name()?.into()))
    }

    fn print(term: Term, printer: &mut Printer<'_>) {
        if let Some(name) = term.as_attribute(printer.context()) {
            printer.symbol_name(name);
        }
    }
}

/// A reference to a symbol of the nearest symbol table, seen as that symbol's name.
pub struct FlatSymbolRef;

impl Subject for FlatSymbolRef {
    type Value = StringAttr;
    type Root = Attribute;

    fn name() -> String {
        "a symbol reference with no `::`".into()
    }

    fn view(term: Term, cx: &Context) -> Option<StringAttr> {
        term.as_attribute::<SymbolRefAttr>(cx)
            .filter(|symbol| symbol.nested(cx).is_empty())
            .map(|symbol| symbol.root(cx))
    }

    fn to_term(name: StringAttr, cx: &Context) -> Term {
        Term::Attribute(SymbolRefAttr::new(cx, name, &[]).into())
    }

    fn starts(parser: &Parser<'_>) -> bool {
        parser.at(Token::SymbolId)
    }
}

impl<C: Constraint> Subject for Vec<C> {
    type Value = List<ValueOf<C>>;
    type Root = Attribute;

    fn name() -> String {
        format!("an array whose every element is {}", Bindings::new(&Context::new()).describe_part::<C>())
    }

    fn view(term: Term, cx: &Context) -> Option<Self::Value> {
        let bindings = Bindings::new(cx);
        let element = |&element: &Attribute| {
            let value = C::Subject::view(Term::from_attribute(C::Subject::KIND, element, cx)?, cx)?;
            C::verify(value.clone(), &bindings).then_some(value)
        };
        term.as_attribute::<ArrayAttr>(cx)?.elements(cx).iter().map(element).collect()
    }

    fn to_term(values: Self::Value, cx: &Context) -> Term {
        let elements: List<Attribute> =
            values.into_iter().map(|value| C::Subject::to_term(value, cx).to_attribute(cx)).collect();
        Term::Attribute(ArrayAttr::new(cx, &elements).into())
    }

    fn starts(parser: &Parser<'_>) -> bool {
        parser.at(Token::LSquare)
    }
}

/// An `array<i64: 1, 2>` of `i64`, `i32`, `i16`, `i8` or `bool`. A format spells it `[1, 2]`.
pub struct DenseArray<Element>(PhantomData<Element>);

macro_rules! dense_array_subjects {
    ($($element:ty, $ty:ident, $from_stored:expr;)*) => {$(
        impl Subject for DenseArray<$element> {
            type Value = List<$element>;
            type Root = Attribute;

            fn name() -> String {
                concat!("a dense array of ", stringify!($element)).into()
            }

            #[inline]
            fn view(term: Term, cx: &Context) -> Option<Self::Value> {
                let array = term.as_attribute::<DenseArrayAttr>(cx).filter(|array| array.element_type(cx) == Type::$ty)?;
                Some(array.integers(cx)?.iter().copied().map($from_stored).collect())
            }

            fn to_term(values: Self::Value, cx: &Context) -> Term {
                let values: List<i64> = values.into_iter().map(i64::from).collect();
                Term::Attribute(DenseArrayAttr::from_integers(cx, Type::$ty, &values).into())
            }

            fn starts(parser: &Parser<'_>) -> bool {
                parser.at(Token::LSquare)
            }

            fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
                let values = parser.delimited(Token::LSquare, |parser| parse_array_element(parser, Type::$ty))?;
                Ok(Term::Attribute(DenseArrayAttr::from_integers(parser.context(), Type::$ty, &values).into()))
            }

            fn print(term: Term, printer: &mut Printer<'_>) {
                printer.write("[");
                let values = Self::view(term, printer.context()).unwrap_or_default();
                printer.separated(values, |printer, value| write!(printer, "{value}"));
                printer.write("]");
            }
        }
    )*};
}

dense_array_subjects! {
    i64, I64, |stored| stored;
    i32, I32, |stored| stored as i32;
    i16, I16, |stored| stored as i16;
    i8, I8, |stored| stored as i8;
    bool, I1, |stored| stored != 0;
}

fn parse_array_element(parser: &mut Parser<'_>, ty: Type) -> ParseResult<i64> {
    if ty == Type::I64 {
        return parser.integer();
    }
    let cx = parser.context();
    let location = parser.location();
    let integer =
        parser.attribute_of_type(ty)?.cast::<IntegerAttr>(cx).and_then(|integer| integer.as_i64(cx));
    integer
        .ok_or_else(|| Diagnostic::error(format!("expected a value of type {}", ty.display(cx))).at(location))
}

/// An attribute that holds a type, seen as that type.
pub struct TypeAttrOf<C>(PhantomData<C>);

/// The subject of [`TypeAttrOf`].
pub struct HeldType<S>(PhantomData<S>);

impl<S: Subject<Root = Type>> Subject for HeldType<S> {
    type Value = S::Value;
    type Root = Attribute;

    fn name() -> String {
        format!("the type attribute of {}", S::name())
    }

    #[inline]
    fn view(term: Term, cx: &Context) -> Option<S::Value> {
        S::view(Term::Type(term.as_attribute::<TypeAttr>(cx)?.value(cx)), cx)
    }

    fn to_term(ty: S::Value, cx: &Context) -> Term {
        Term::Attribute(S::to_term(ty, cx).to_attribute(cx))
    }

    fn starts(parser: &Parser<'_>) -> bool {
        parser.at_type()
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
        let ty = parser.ty()?;
        Ok(Term::Attribute(TypeAttr::new(parser.context(), ty).into()))
    }
}

impl<C: Constraint<Subject: Subject<Root = Type>>> Constraint for TypeAttrOf<C> {
    type Subject = HeldType<C::Subject>;
    const BINDS: Variables = C::BINDS;
    const INFERS: Inference = C::INFERS;

    fn verify(ty: ValueOf<C>, bindings: &Bindings<'_>) -> bool {
        C::verify(ty, bindings)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        C::describe(bindings)
    }

    fn bind(ty: ValueOf<C>, bindings: &mut Bindings<'_>) {
        C::bind(ty, bindings);
    }

    fn infer(bindings: &Bindings<'_>) -> Option<ValueOf<C>> {
        C::infer(bindings)
    }
}

/// An attribute that has a type, such as `1 : i32`, whose type satisfies `C`.
pub struct TypedAttrOf<C>(PhantomData<C>);

impl<C: Constraint> Constraint for TypedAttrOf<C> {
    type Subject = TypedAttr;
    const BINDS: Variables = C::BINDS;

    #[inline]
    fn verify(attribute: TypedAttr, bindings: &Bindings<'_>) -> bool {
        bindings.check::<C>(attribute.ty(bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("an attribute whose type is {}", bindings.describe_part::<C>())
    }

    #[inline]
    fn bind(attribute: TypedAttr, bindings: &mut Bindings<'_>) {
        bindings.bind::<C>(attribute.ty(bindings));
    }
}

/// An integer property `C` whose value satisfies the count constraint `N`: `Bounded<i64, AtLeast<1>>`.
pub struct Bounded<C, N = usize>(PhantomData<(C, N)>);

/// An integer property that is zero or more.
pub type NonNegative<C> = Bounded<C, super::AtLeast<super::Count<0>>>;
/// An integer property that is one or more.
pub type Positive<C> = Bounded<C, super::AtLeast<super::Count<1>>>;

impl<C: Constraint, N: Constraint<Subject = usize>> Constraint for Bounded<C, N>
where
    ValueOf<C>: TryInto<usize>,
{
    type Subject = C::Subject;
    const BINDS: Variables = N::BINDS;
    const ADMISSIBLE: Admissible = C::ADMISSIBLE.and(N::ADMISSIBLE);

    fn verify(value: ValueOf<C>, bindings: &Bindings<'_>) -> bool {
        C::verify(value.clone(), bindings) && value.try_into().is_ok_and(|count| N::verify(count, bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("{} that is {}", C::describe(bindings), N::describe(bindings))
    }

    fn bind(value: ValueOf<C>, bindings: &mut Bindings<'_>) {
        if let Ok(count) = value.try_into() {
            N::bind(count, bindings);
        }
    }
}
