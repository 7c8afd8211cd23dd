//! Constraints that know a type or an attribute by its text, for one that has no Rust type in reach.

use std::marker::PhantomData;
use std::sync::PoisonError;

use super::{Bindings, Constraint, Inference, Subject, Term};
use crate::context::{Attribute, Context, Diagnostic, OpaqueAttr, OpaqueType, StringAttr, Type, TypeAttr};
use crate::text::{ParseResult, Parser, Printer};

/// The text of a type or an attribute, or the name of a kind of them.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// struct Pointer;
///
/// impl Spelling for Pointer {
///     const TEXT: &str = "!other.ptr";
/// }
///
/// let cx = Context::new();
/// let shared = Type::parse(&cx, "!other.ptr<3>")?;
/// assert!(Bindings::new(&cx).check::<TypeCalled<Pointer>>(shared));
/// assert!(!Bindings::new(&cx).check::<TypeSpelled<Pointer>>(shared));
/// # Ok::<(), Diagnostic>(())
/// ```
pub trait Spelling: 'static {
    /// The text.
    const TEXT: &'static str;
}

/// Reads a constant. A loaded dialect does not check it, since its constraints may name this very constant.
pub(crate) fn read_constant(text: &str, cx: &Context) -> Result<Attribute, Diagnostic> {
    Parser::parse_text(cx, text, |parser| {
        parser.checks_loaded = false;
        parser.attribute()
    })
}

/// What the text spells. Constants are kept as text, since a handle has a meaning in one context only. Each context
/// reads them once.
pub(crate) fn constant(text: &str, cx: &Context) -> Option<Attribute> {
    let known = cx.constants.read().unwrap_or_else(PoisonError::into_inner).get(text).copied();
    known.unwrap_or_else(|| {
        let attribute = read_constant(text, cx).ok();
        cx.constants.write().unwrap_or_else(PoisonError::into_inner).insert(text.into(), attribute);
        attribute
    })
}

/// Whether an unregistered `dialect<body>` is of the kind `name`.
fn is_called(dialect: StringAttr, body: StringAttr, name: &str, cx: &Context) -> bool {
    let body = body.as_str(cx);
    let member = body.split(|it: char| !it.is_ascii_alphanumeric() && !"_$.".contains(it)).next();
    name.split_once('.').is_some_and(|(prefix, rest)| prefix == dialect.as_str(cx) && Some(rest) == member)
}

/// The one type that `S` spells. A format can leave it out.
pub struct TypeSpelled<S>(PhantomData<S>);

/// The one attribute that `S` spells.
pub struct AttrSpelled<S>(PhantomData<S>);

/// Any type of the kind that `S` names, such as `!llvm.ptr`, whether its dialect is registered or not.
pub struct TypeCalled<S>(PhantomData<S>);

/// Any attribute of the kind that `S` names, such as `#arith.fastmath`, whether its dialect is registered or not.
pub struct AttrCalled<S>(PhantomData<S>);

macro_rules! by_text {
    ($spelled:ident, $called:ident, $subject:ident, $opaque:ident, |$cx:ident, $constant:ident| $held:expr) => {
        impl<S: Spelling> Constraint for $spelled<S> {
            type Subject = $subject;
            const INFERS: Inference = Inference::ALWAYS;

            fn verify(value: $subject, bindings: &Bindings<'_>) -> bool {
                bindings.is_inferred::<Self>(value)
            }

            fn describe(_: &Bindings<'_>) -> String {
                S::TEXT.into()
            }

            fn infer($cx: &Bindings<'_>) -> Option<$subject> {
                let $constant = constant(S::TEXT, $cx)?;
                Some($held)
            }
        }

        impl<S: Spelling> Constraint for $called<S> {
            type Subject = $subject;

            fn verify(value: $subject, cx: &Bindings<'_>) -> bool {
                let name = S::TEXT.trim_start_matches(['!', '#']);
                match value.cast::<$opaque>(cx) {
                    Some(opaque) => is_called(opaque.dialect(cx), opaque.body(cx), name, cx),
                    None => value.definition(cx).is_some_and(|definition| definition.name == name),
                }
            }

            fn describe(_: &Bindings<'_>) -> String {
                format!("a `{}`", S::TEXT)
            }
        }
    };
}

by_text!(TypeSpelled, TypeCalled, Type, OpaqueType, |cx, held| held.cast::<TypeAttr>(cx)?.value(cx));
by_text!(AttrSpelled, AttrCalled, Attribute, OpaqueAttr, |cx, attribute| attribute);

/// A parameter that keeps the bracketed text after a type's or an attribute's name as it is, brackets included.
///
/// It stands in for a syntax that has no parser yet. Two spellings of the same thing are then different.
pub struct Verbatim;

impl Subject for Verbatim {
    type Value = String;
    type Root = Attribute;

    fn name() -> String {
        "text in brackets".into()
    }

    fn view(term: Term, cx: &Context) -> Option<String> {
        String::view(term, cx)
    }

    fn to_term(text: String, cx: &Context) -> Term {
        String::to_term(text, cx)
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
        Ok(Term::Attribute(StringAttr::new(parser.context(), parser.attached_brackets()?).into()))
    }

    fn print(term: Term, printer: &mut Printer<'_>) {
        printer.write(&String::view(term, printer.context()).unwrap_or_default());
    }
}
