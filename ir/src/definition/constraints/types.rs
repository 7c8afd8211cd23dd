//! Constraints on scalar types, and the names of the base constraints.

use std::marker::PhantomData;

use super::{Admissible, Bindings, Constraint, Inference, Or, Variables};
use crate::context::{
    BaseMemRefType, ComplexType, FloatType, IntegerType, MemRefType, RankedTensorType, ShapedType,
    Signedness, TensorType, Type, VectorType,
};

/// Any type.
pub type AnyType = Type;
/// An integer of any width and signedness.
pub type AnyInteger = IntegerType;
/// A float of any format.
pub type AnyFloat = FloatType;
/// A ranked or unranked tensor.
pub type AnyTensor = TensorType;
/// A tensor of known rank.
pub type AnyRankedTensor = RankedTensorType;
/// A ranked or unranked memref.
pub type AnyMemRef = BaseMemRefType;
/// A memref of known rank.
pub type AnyRankedMemRef = MemRefType;
/// A vector of any shape.
pub type AnyVector = VectorType;
/// A tensor, a memref or a vector.
pub type AnyShaped = ShapedType;
/// A signless integer or `index`.
pub type SignlessIntegerOrIndex = Or<SignlessInteger, Index>;

macro_rules! exact_types {
    ($($name:ident = $constant:ident $spelling:literal: $class:ident $($width:literal)?,)*) => {$(
        #[doc = concat!("Exactly `", $spelling, "`.")]
        pub struct $name;

        impl Constraint for $name {
            type Subject = Type;
            const INFERS: Inference = Inference::ALWAYS;
            const ADMISSIBLE: Admissible = Admissible::$class $(.and(Admissible::exactly($width)))?;

            #[inline]
            fn verify(ty: Type, _: &Bindings<'_>) -> bool {
                ty == Type::$constant
            }

            fn describe(_: &Bindings<'_>) -> String {
                $spelling.into()
            }

            #[inline]
            fn infer(_: &Bindings<'_>) -> Option<Type> {
                Some(Type::$constant)
            }

            fn bases() -> Vec<String> {
                vec![$spelling.into()]
            }
        }
    )*};
}

exact_types! {
    Index = INDEX "index": INDEX,
    I1 = I1 "i1": INTEGER 1,
    I8 = I8 "i8": INTEGER 8,
    I16 = I16 "i16": INTEGER 16,
    I32 = I32 "i32": INTEGER 32,
    I64 = I64 "i64": INTEGER 64,
    F16 = F16 "f16": FLOAT 16,
    BF16 = BF16 "bf16": FLOAT 16,
    F32 = F32 "f32": FLOAT 32,
    F64 = F64 "f64": FLOAT 64,
}

macro_rules! integers_by_sign {
    ($($(#[$documentation:meta])* $name:ident: $signedness:ident, $description:literal;)*) => {$(
        $(#[$documentation])*
        pub struct $name;

        impl Constraint for $name {
            type Subject = IntegerType;

            #[inline]
            fn verify(ty: IntegerType, bindings: &Bindings<'_>) -> bool {
                ty.signedness(bindings) == Signedness::$signedness
            }

            fn describe(_: &Bindings<'_>) -> String {
                $description.into()
            }
        }
    )*};
}

integers_by_sign! {
    /// An integer of any width that is neither signed nor unsigned.
    SignlessInteger: Signless, "a signless integer";
    /// A signed integer of any width, such as `si8`.
    SignedInteger: Signed, "a signed integer";
    /// An unsigned integer of any width, such as `ui8`.
    UnsignedInteger: Unsigned, "an unsigned integer";
}

/// An integer or float whose width in bits satisfies `N`.
pub struct Width<N>(PhantomData<N>);

impl<N: Constraint<Subject = usize>> Constraint for Width<N> {
    type Subject = Type;
    const BINDS: Variables = N::BINDS;
    const ADMISSIBLE: Admissible = Admissible::INTEGER.or(Admissible::FLOAT).and(N::ADMISSIBLE);

    fn verify(ty: Type, bindings: &Bindings<'_>) -> bool {
        ty.bit_width(bindings).is_some_and(|width| N::verify(width as usize, bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("of width {}", bindings.describe_part::<N>())
    }

    fn bind(ty: Type, bindings: &mut Bindings<'_>) {
        if let Some(width) = ty.bit_width(bindings) {
            N::bind(width as usize, bindings);
        }
    }
}

/// A complex number whose parts satisfy `Part`.
pub struct ComplexOf<Part>(PhantomData<Part>);

impl<Part: Constraint> Constraint for ComplexOf<Part> {
    type Subject = ComplexType;
    const BINDS: Variables = Part::BINDS;
    const INFERS: Inference = Part::INFERS;

    fn verify(ty: ComplexType, bindings: &Bindings<'_>) -> bool {
        bindings.check::<Part>(ty.element_type(bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("a complex number of {}", bindings.describe_part::<Part>())
    }

    fn bind(ty: ComplexType, bindings: &mut Bindings<'_>) {
        bindings.bind::<Part>(ty.element_type(bindings));
    }

    fn infer(bindings: &Bindings<'_>) -> Option<ComplexType> {
        Some(ComplexType::new(bindings, bindings.infer::<Part, Type>()?))
    }
}
