//! Constraints made of other constraints.

use std::marker::PhantomData;

use super::{Bindings, Constraint, Inference, Subject, ValueOf, Variables};
use crate::context::Context;

type RootOf<C> = <<C as Constraint>::Subject as Subject>::Root;

/// Any of two to four constraints.
pub struct Or<A, B, C = B, D = C>(PhantomData<(A, B, C, D)>);

impl<A: Constraint, B: Constraint, C: Constraint, D: Constraint> Constraint for Or<A, B, C, D>
where
    B::Subject: Subject<Root = RootOf<A>>,
    C::Subject: Subject<Root = RootOf<A>>,
    D::Subject: Subject<Root = RootOf<A>>,
{
    type Subject = RootOf<A>;
    const BINDS: Variables = A::BINDS.intersection(B::BINDS).intersection(C::BINDS).intersection(D::BINDS);

    #[inline]
    fn verify(value: ValueOf<Self>, bindings: &Bindings<'_>) -> bool {
        let term = Self::Subject::to_term(value, bindings);
        bindings.check::<A>(term)
            || bindings.check::<B>(term)
            || bindings.check::<C>(term)
            || bindings.check::<D>(term)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        let mut choices =
            [A::describe, B::describe, C::describe, D::describe].map(|describe| describe(bindings)).to_vec();
        choices.dedup();
        choices.join(" or ")
    }

    /// An alternative that is not taken must not decide a variable, so only the first that fits binds, and
    /// only what all of them would.
    fn bind(value: ValueOf<Self>, bindings: &mut Bindings<'_>) {
        if Self::BINDS == Variables::NONE {
            return;
        }
        let term = Self::Subject::to_term(value, bindings);
        if bindings.check::<A>(term) {
            bindings.bind::<A>(term);
        } else if bindings.check::<B>(term) {
            bindings.bind::<B>(term);
        } else if bindings.check::<C>(term) {
            bindings.bind::<C>(term);
        } else {
            bindings.bind::<D>(term);
        }
    }

    fn bases() -> Vec<String> {
        let mut bases = [A::bases(), B::bases(), C::bases(), D::bases()].concat();
        bases.sort();
        bases.dedup();
        bases
    }
}

/// All of two or three constraints. Accessors return the first one's view.
pub struct And<A, B, C = B>(PhantomData<(A, B, C)>);

impl<A: Constraint, B: Constraint, C: Constraint> Constraint for And<A, B, C>
where
    B::Subject: Subject<Root = RootOf<A>>,
    C::Subject: Subject<Root = RootOf<A>>,
{
    type Subject = A::Subject;
    const BINDS: Variables = A::BINDS.union(B::BINDS).union(C::BINDS);
    const INFERS: Inference = A::INFERS.or(B::INFERS).or(C::INFERS);

    #[inline]
    fn verify(value: ValueOf<Self>, bindings: &Bindings<'_>) -> bool {
        let term = A::Subject::to_term(value.clone(), bindings);
        A::verify(value, bindings) && bindings.check::<B>(term) && bindings.check::<C>(term)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        let mut parts = [A::describe, B::describe, C::describe].map(|describe| describe(bindings)).to_vec();
        parts.dedup();
        parts.join(" and ")
    }

    #[inline]
    fn bind(value: ValueOf<Self>, bindings: &mut Bindings<'_>) {
        let term = A::Subject::to_term(value.clone(), bindings);
        A::bind(value, bindings);
        bindings.bind::<B>(term);
        bindings.bind::<C>(term);
    }

    fn infer(bindings: &Bindings<'_>) -> Option<ValueOf<Self>> {
        A::infer(bindings)
            .or_else(|| bindings.infer::<B, A::Subject>())
            .or_else(|| bindings.infer::<C, A::Subject>())
    }

    fn bases() -> Vec<String> {
        A::bases()
    }
}

/// Anything of `C`'s kind that does not satisfy `C`.
pub struct Not<C>(PhantomData<C>);

impl<C: Constraint> Constraint for Not<C> {
    type Subject = RootOf<C>;

    fn verify(value: ValueOf<Self>, bindings: &Bindings<'_>) -> bool {
        !bindings.check::<C>(Self::Subject::to_term(value, bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("not {}", C::describe(bindings))
    }
}

/// One particular type or attribute, for [`Exactly`].
pub trait ExactValue: 'static {
    /// The value's class.
    type Subject: Subject;

    /// The value.
    fn value(cx: &Context) -> ValueOf<Self::Subject>;
}

/// Only the type or attribute that `E` gives. A format can leave such a type out.
pub struct Exactly<E>(PhantomData<E>);

impl<E: ExactValue> Constraint for Exactly<E> {
    type Subject = E::Subject;
    const INFERS: Inference = Inference::ALWAYS;

    fn verify(value: ValueOf<Self>, bindings: &Bindings<'_>) -> bool {
        bindings.is_inferred::<Self>(value)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        E::Subject::to_term(E::value(bindings), bindings).describe(bindings)
    }

    fn infer(bindings: &Bindings<'_>) -> Option<ValueOf<Self>> {
        Some(E::value(bindings))
    }
}
