//! What constraints are about, and the typed views through which they see it.

use super::Admissible;
use crate::context::{
    AffineMap, ArrayAttr, Attribute, AttributeView, BaseMemRefType, ComplexType, Context, DenseArrayAttr,
    DenseElementsAttr, DictionaryAttr, ElementsAttr, FloatAttr, FloatType, FunctionType, IntegerAttr,
    IntegerSet, IntegerType, LocationAttr, MemRefType, RankedTensorType, ShapedType, StridedLayoutAttr,
    StringAttr, SymbolRefAttr, TensorType, TupleType, Type, TypeAttr, TypeView, TypedAttr, UnitAttr,
    UnrankedMemRefType, UnrankedTensorType, VectorType,
};
use crate::text::{ParseResult, Parser, Printer, Token, display_types};

/// The four sorts of thing that a constraint can be about.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// One type.
    Type,
    /// One attribute.
    Attribute,
    /// A list of types.
    TypeRange,
    /// A rank, a length or a width.
    Count,
}

/// One thing of any [`Kind`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Term {
    /// One type.
    Type(Type),
    /// One attribute.
    Attribute(Attribute),
    /// A list of types, interned as a tuple.
    TypeRange(TupleType),
    /// A rank, a length or a width.
    Count(usize),
}

impl Term {
    /// The type, if this is one and a `V`.
    #[inline]
    pub fn as_type<V: TypeView>(self, cx: &Context) -> Option<V> {
        if let Self::Type(ty) = self { ty.cast(cx) } else { None }
    }

    /// The attribute, if this is one and a `V`.
    #[inline]
    pub fn as_attribute<V: AttributeView>(self, cx: &Context) -> Option<V> {
        if let Self::Attribute(attribute) = self { attribute.cast(cx) } else { None }
    }

    /// The term wrapped as an attribute, to be stored in a list or as a parameter.
    pub fn to_attribute(self, cx: &Context) -> Attribute {
        match self {
            Self::Type(ty) => TypeAttr::new(cx, ty).into(),
            Self::Attribute(attribute) => attribute,
            Self::TypeRange(types) => TypeAttr::new(cx, *types).into(),
            Self::Count(count) => IntegerAttr::new(cx, Type::I64, count as i64).into(),
        }
    }

    /// The inverse of [`Term::to_attribute`].
    #[inline]
    pub fn from_attribute(kind: Kind, attribute: Attribute, cx: &Context) -> Option<Self> {
        Some(match kind {
            Kind::Attribute => Self::Attribute(attribute),
            Kind::Type => Self::Type(attribute.cast::<TypeAttr>(cx)?.value(cx)),
            Kind::TypeRange => Self::TypeRange(attribute.cast::<TypeAttr>(cx)?.value(cx).cast(cx)?),
            Kind::Count => Self::Count(attribute.cast::<IntegerAttr>(cx)?.as_i64(cx)?.try_into().ok()?),
        })
    }

    /// The term as a message shows it.
    pub fn describe(self, cx: &Context) -> String {
        match self {
            Self::Type(ty) => ty.display(cx).to_string(),
            Self::Attribute(attribute) => attribute.display(cx).to_string(),
            Self::TypeRange(types) => display_types(cx, types.types(cx)),
            Self::Count(count) => count.to_string(),
        }
    }
}

impl From<Type> for Term {
    #[inline]
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Attribute> for Term {
    #[inline]
    fn from(attribute: Attribute) -> Self {
        Self::Attribute(attribute)
    }
}

impl From<usize> for Term {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

/// A class of terms with a Rust value for each, and a spelling in assembly formats.
///
/// `#[irdl_type]` and `#[irdl_attr]` implement it. Every subject is also the [`Constraint`](super::Constraint) that accepts
/// exactly its class.
pub trait Subject: 'static {
    /// The Rust value of a term of this class.
    type Value: Clone + 'static;

    /// The widest subject of the same kind: [`Type`], [`Attribute`], [`TypeRange`](super::TypeRange) or `usize`.
    type Root: Subject;

    /// The sort of term.
    const KIND: Kind = Self::Root::KIND;

    /// Makes the class's value, if it has only one. A format can then leave that out.
    const ONLY: Option<fn(&Context) -> Self::Value> = None;

    #[doc(hidden)]
    const CLASS: Admissible = Admissible::ALL;

    /// The class in words, such as "a ranked tensor".
    fn name() -> String;

    /// The term's value, if it is of this class.
    fn view(term: Term, cx: &Context) -> Option<Self::Value>;

    /// The term of a value.
    fn to_term(value: Self::Value, cx: &Context) -> Term;

    /// Whether the next token can begin what [`parse`](Self::parse) reads.
    fn starts(parser: &Parser<'_>) -> bool {
        Self::Root::starts(parser)
    }

    /// Reads a term where a format expects this class. The verifier still checks its class.
    fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
        Self::Root::parse(parser)
    }

    /// Writes a term of this class, leaving out what the class implies.
    fn print(term: Term, printer: &mut Printer<'_>) {
        Self::Root::print(term, printer);
    }
}

/// Implements [`Subject`] for views of types or of attributes, with further items in braces.
macro_rules! view_subjects {
    ($root:ident, $view_trait:ident, $cast:ident: $($view:ty $({ $($item:item)* })?),* $(,)?) => {$(
        impl Subject for $view {
            type Value = Self;
            type Root = $root;

            fn name() -> String {
                <Self as $view_trait>::DESCRIPTION.into()
            }

            #[inline]
            fn view(term: Term, cx: &Context) -> Option<Self> {
                term.$cast(cx)
            }

            #[inline]
            fn to_term(value: Self, _: &Context) -> Term {
                Term::$root(value.into())
            }

            $($($item)*)?
        }
    )*};
}

view_subjects! {
    Type, TypeView, as_type:
    Type {
        const KIND: Kind = Kind::Type;

        fn starts(parser: &Parser<'_>) -> bool {
            parser.at_type()
        }

        fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
            parser.ty().map(Term::Type)
        }

        fn print(term: Term, printer: &mut Printer<'_>) {
            if let Term::Type(ty) = term {
                printer.ty(ty);
            }
        }
    },
    IntegerType { const CLASS: Admissible = Admissible::INTEGER; },
    FloatType { const CLASS: Admissible = Admissible::FLOAT; },
    ComplexType { const CLASS: Admissible = Admissible::COMPLEX; },
    TupleType { const CLASS: Admissible = Admissible::TUPLE; },
    FunctionType { const CLASS: Admissible = Admissible::FUNCTION; },
    VectorType { const CLASS: Admissible = Admissible::VECTOR; },
    RankedTensorType { const CLASS: Admissible = Admissible::RANKED_TENSOR; },
    UnrankedTensorType { const CLASS: Admissible = Admissible::UNRANKED_TENSOR; },
    MemRefType { const CLASS: Admissible = Admissible::RANKED_MEMREF; },
    UnrankedMemRefType { const CLASS: Admissible = Admissible::UNRANKED_MEMREF; },
    TensorType { const CLASS: Admissible = Admissible::RANKED_TENSOR.or(Admissible::UNRANKED_TENSOR); },
    BaseMemRefType { const CLASS: Admissible = Admissible::RANKED_MEMREF.or(Admissible::UNRANKED_MEMREF); },
    ShapedType { const CLASS: Admissible = Admissible::RANKED.or(Admissible::UNRANKED_TENSOR).or(Admissible::UNRANKED_MEMREF); },
}

view_subjects! {
    Attribute, AttributeView, as_attribute:
    Attribute {
        const KIND: Kind = Kind::Attribute;

        fn starts(parser: &Parser<'_>) -> bool {
            parser.at_attribute()
        }

        fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
            parser.attribute().map(Term::Attribute)
        }

        fn print(term: Term, printer: &mut Printer<'_>) {
            if let Term::Attribute(attribute) = term {
                printer.attribute(attribute);
            }
        }
    },
    StringAttr {
        fn starts(parser: &Parser<'_>) -> bool {
            parser.at(Token::String)
        }

        // A colon after the string belongs to the format.
        fn parse(parser: &mut Parser<'_>) -> ParseResult<Term> {
            parser.attribute_of_type(Type::NONE).map(Term::Attribute)
        }
    },
    SymbolRefAttr {
        fn starts(parser: &Parser<'_>) -> bool {
            parser.at(Token::SymbolId)
        }
    },
    UnitAttr, IntegerAttr, FloatAttr, TypeAttr, ArrayAttr, DictionaryAttr, DenseArrayAttr, DenseElementsAttr,
    ElementsAttr, TypedAttr, StridedLayoutAttr, AffineMap, IntegerSet, LocationAttr,
}
