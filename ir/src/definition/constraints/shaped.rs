//! Constraints on the shapes and elements of tensors, memrefs and vectors.

use std::marker::PhantomData;

use super::{Admissible, Bindings, Constraint, Inference, Subject, ValueOf, Variables};
use crate::context::{
    BaseMemRefType, Context, MemRefType, RankedTensorType, ShapedType, TensorType, Type, VectorType,
};

/// A shaped type that satisfies `Container`, whose element type satisfies `Element`.
pub struct ShapedOf<Element, Container = ShapedType>(PhantomData<(Element, Container)>);

/// A ranked or unranked tensor whose element type satisfies `Element`.
pub type TensorOf<Element> = ShapedOf<Element, TensorType>;
/// A ranked tensor whose element type satisfies `Element`.
pub type RankedTensorOf<Element> = ShapedOf<Element, RankedTensorType>;
/// A ranked memref whose element type satisfies `Element`.
pub type RankedMemRefOf<Element> = ShapedOf<Element, MemRefType>;
/// A vector whose element type satisfies `Element`.
pub type VectorOf<Element> = ShapedOf<Element, VectorType>;

/// An `Element`, or any shaped type of them.
pub type OfElement<Element> = super::Or<ShapedOf<Element>, Element>;

fn element_type<C: Constraint>(container: ValueOf<C>, cx: &Context) -> Option<Type> {
    Some(C::Subject::to_term(container, cx).as_type::<ShapedType>(cx)?.element_type(cx))
}

impl<Element: Constraint, Container: Constraint> Constraint for ShapedOf<Element, Container> {
    type Subject = Container::Subject;
    const BINDS: Variables = Element::BINDS.union(Container::BINDS);
    const INFERS: Inference = Container::INFERS;
    const ADMISSIBLE: Admissible = Container::ADMISSIBLE.holding(Element::ADMISSIBLE);

    fn verify(ty: ValueOf<Self>, bindings: &Bindings<'_>) -> bool {
        element_type::<Container>(ty.clone(), bindings)
            .is_some_and(|element| bindings.check::<Element>(element))
            && Container::verify(ty, bindings)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!(
            "{} whose element type is {}",
            bindings.describe_part::<Container>(),
            bindings.describe_part::<Element>()
        )
    }

    fn bind(ty: ValueOf<Self>, bindings: &mut Bindings<'_>) {
        if let Some(element) = element_type::<Container>(ty.clone(), bindings) {
            bindings.bind::<Element>(element);
        }
        Container::bind(ty, bindings);
    }

    fn infer(bindings: &Bindings<'_>) -> Option<ValueOf<Self>> {
        Container::infer(bindings)
    }
}

/// A `Scalar`, or a vector or tensor of them: what elementwise ops take.
pub struct Like<Scalar>(PhantomData<Scalar>);

/// A dialect's shaped type is neither a vector nor a tensor, so it counts as a whole.
#[inline]
fn scalar_of(ty: Type, cx: &Context) -> Type {
    if ty.definition(cx).is_some() { ty } else { ty.element_type_or_self(cx) }
}

impl<Scalar: Constraint> Constraint for Like<Scalar> {
    type Subject = Type;
    const BINDS: Variables = Scalar::BINDS;

    #[inline]
    fn verify(ty: Type, bindings: &Bindings<'_>) -> bool {
        !ty.is::<BaseMemRefType>(bindings) && bindings.check::<Scalar>(scalar_of(ty, bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("{}, or a vector or tensor of that", bindings.describe_part::<Scalar>())
    }

    #[inline]
    fn bind(ty: Type, bindings: &mut Bindings<'_>) {
        if Self::BINDS != Variables::NONE {
            bindings.bind::<Scalar>(scalar_of(ty, bindings));
        }
    }
}

/// A shaped type whose rank satisfies `N`.
pub struct Rank<N>(PhantomData<N>);

impl<N: Constraint<Subject = usize>> Constraint for Rank<N> {
    type Subject = ShapedType;
    const BINDS: Variables = N::BINDS;
    const ADMISSIBLE: Admissible = Admissible::RANKED.and(N::ADMISSIBLE);

    fn verify(ty: ShapedType, bindings: &Bindings<'_>) -> bool {
        ty.rank(bindings).is_some_and(|rank| N::verify(rank, bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("of rank {}", bindings.describe_part::<N>())
    }

    fn bind(ty: ShapedType, bindings: &mut Bindings<'_>) {
        if let Some(rank) = ty.rank(bindings) {
            N::bind(rank, bindings);
        }
    }
}

/// A shaped type whose every size is known.
pub struct StaticShape;

impl Constraint for StaticShape {
    type Subject = ShapedType;

    fn verify(ty: ShapedType, bindings: &Bindings<'_>) -> bool {
        ty.has_static_shape(bindings)
    }

    fn describe(_: &Bindings<'_>) -> String {
        "of static shape".into()
    }
}

/// The element type of `T`, or `T` itself if that is a scalar.
pub struct ElementOf<T>(PhantomData<T>);

impl<T: Constraint> Constraint for ElementOf<T> {
    type Subject = Type;
    const INFERS: Inference = T::INFERS;

    fn verify(ty: Type, bindings: &Bindings<'_>) -> bool {
        bindings.is_inferred::<Self>(ty)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        bindings.describe_inferred::<Self, T>("the element type of")
    }

    fn infer(bindings: &Bindings<'_>) -> Option<Type> {
        Some(bindings.infer::<T, Type>()?.element_type_or_self(bindings))
    }
}

/// `T` with another element type, which satisfies `Element`. For a scalar `T` it is that scalar.
pub struct WithElement<T, Element>(PhantomData<(T, Element)>);

impl<T: Constraint, Element: Constraint> Constraint for WithElement<T, Element> {
    type Subject = Type;
    const BINDS: Variables = Element::BINDS;
    const INFERS: Inference = T::INFERS.and(Element::INFERS);

    fn verify(ty: Type, bindings: &Bindings<'_>) -> bool {
        let element = ty.element_type_or_self(bindings);
        let same_shape = |model: Type| model.with_element_type_or_self(bindings, element) == ty;
        bindings.check::<Element>(element) && bindings.infer::<T, Type>().is_some_and(same_shape)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("{} in the shape of {}", bindings.describe_part::<Element>(), bindings.describe_part::<T>())
    }

    fn bind(ty: Type, bindings: &mut Bindings<'_>) {
        bindings.bind::<Element>(ty.element_type_or_self(bindings));
    }

    fn infer(bindings: &Bindings<'_>) -> Option<Type> {
        let model = bindings.infer::<T, Type>()?;
        let element = bindings.infer::<Element, Type>()?;
        Some(model.with_element_type_or_self(bindings, element))
    }
}
