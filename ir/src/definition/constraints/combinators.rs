//! Constraints made of other constraints.

use std::marker::PhantomData;

use super::brackets::as_alternative;
use super::further::{Absent, Further};
use super::{Admissible, Bindings, Constraint, Inference, Subject, ValueOf, Variables};
use crate::context::Context;

type RootOf<C> = <<C as Constraint>::Subject as Subject>::Root;

macro_rules! any_of {
    ($($further:ident)*) => {
        /// Any of two to sixteen constraints. One of them may be another `Or`.
        #[allow(clippy::type_complexity)]
        pub struct Or<A, B, $($further = Absent),*>(PhantomData<(A, B, $($further),*)>);

        impl<A: Constraint, B: Constraint, $($further: Further<RootOf<A>>),*> Constraint for Or<A, B, $($further),*>
        where
            B::Subject: Subject<Root = RootOf<A>>,
        {
            type Subject = RootOf<A>;

            const BINDS: Variables = {
                let mut binds = A::BINDS.intersection(B::BINDS);
                $(if $further::IS_GIVEN {
                    binds = binds.intersection($further::Given::BINDS);
                })*
                binds
            };

            const ADMISSIBLE: Admissible = {
                let mut admissible = A::ADMISSIBLE.or(B::ADMISSIBLE);
                $(if $further::IS_GIVEN {
                    admissible = admissible.or($further::Given::ADMISSIBLE);
                })*
                admissible
            };

            #[inline]
            fn verify(value: ValueOf<Self>, bindings: &Bindings<'_>) -> bool {
                let term = Self::Subject::to_term(value, bindings);
                bindings.check::<A>(term)
                    || bindings.check::<B>(term)
                    $(|| ($further::IS_GIVEN && bindings.check::<$further::Given>(term)))*
            }

            fn describe(bindings: &Bindings<'_>) -> String {
                let mut choices = vec![A::describe(bindings), B::describe(bindings)];
                $(if $further::IS_GIVEN {
                    choices.push($further::Given::describe(bindings));
                })*
                describe_choices(choices)
            }

            /// An alternative that is not taken must not decide a variable, so only the first that fits binds, and
            /// only what all of them would.
            fn bind(value: ValueOf<Self>, bindings: &mut Bindings<'_>) {
                if Self::BINDS == Variables::NONE {
                    return;
                }
                let term = Self::Subject::to_term(value, bindings);
                if bindings.check::<A>(term) {
                    return bindings.bind::<A>(term);
                }
                if bindings.check::<B>(term) {
                    return bindings.bind::<B>(term);
                }
                $(if $further::IS_GIVEN && bindings.check::<$further::Given>(term) {
                    return bindings.bind::<$further::Given>(term);
                })*
                // None fits. The error is clearer if the other fields are held to this one.
                bindings.bind::<B>(term);
            }

            fn bases() -> Vec<String> {
                let mut bases = [A::bases(), B::bases()].concat();
                $(if $further::IS_GIVEN {
                    bases.extend($further::Given::bases());
                })*
                bases.sort();
                bases.dedup();
                bases
            }
        }
    };
}

any_of!(C D E F G H I J K L M N O P);

fn describe_choices(choices: Vec<String>) -> String {
    choices.into_iter().map(as_alternative).collect::<Vec<_>>().join(" or ")
}

macro_rules! all_of {
    ($($further:ident)*) => {
        /// All of two to eight constraints, one of which may be another `And`. Accessors return the first one's view.
        #[allow(clippy::type_complexity)]
        pub struct And<A, B, $($further = Absent),*>(PhantomData<(A, B, $($further),*)>);

        impl<A: Constraint, B: Constraint, $($further: Further<RootOf<A>>),*> Constraint for And<A, B, $($further),*>
        where
            B::Subject: Subject<Root = RootOf<A>>,
        {
            type Subject = A::Subject;
            const BINDS: Variables = A::BINDS.union(B::BINDS)$(.union($further::Given::BINDS))*;
            const INFERS: Inference = A::INFERS.or(B::INFERS)$(.or($further::Given::INFERS))*;
            const ADMISSIBLE: Admissible = A::ADMISSIBLE.and(B::ADMISSIBLE)$(.and($further::Given::ADMISSIBLE))*;

            #[inline]
            fn verify(value: ValueOf<Self>, bindings: &Bindings<'_>) -> bool {
                let term = A::Subject::to_term(value.clone(), bindings);
                A::verify(value, bindings)
                    && bindings.check::<B>(term)
                    $(&& (!$further::IS_GIVEN || bindings.check::<$further::Given>(term)))*
            }

            fn describe(bindings: &Bindings<'_>) -> String {
                let mut parts = vec![bindings.describe_part::<A>(), bindings.describe_part::<B>()];
                $(if $further::IS_GIVEN {
                    parts.push(bindings.describe_part::<$further::Given>());
                })*
                parts.join(" and ")
            }

            #[inline]
            fn bind(value: ValueOf<Self>, bindings: &mut Bindings<'_>) {
                let term = A::Subject::to_term(value.clone(), bindings);
                A::bind(value, bindings);
                bindings.bind::<B>(term);
                $(if $further::IS_GIVEN {
                    bindings.bind::<$further::Given>(term);
                })*
            }

            fn infer(bindings: &Bindings<'_>) -> Option<ValueOf<Self>> {
                let mut value = A::infer(bindings).or_else(|| bindings.infer::<B, A::Subject>());
                $(if $further::IS_GIVEN && value.is_none() {
                    value = bindings.infer::<$further::Given, A::Subject>();
                })*
                value
            }

            fn bases() -> Vec<String> {
                A::bases()
            }
        }
    };
}

all_of!(C D E F G H);

/// Anything of `C`'s kind that does not satisfy `C`.
pub struct Not<C>(PhantomData<C>);

impl<C: Constraint> Constraint for Not<C> {
    type Subject = RootOf<C>;

    fn verify(value: ValueOf<Self>, bindings: &Bindings<'_>) -> bool {
        !bindings.check::<C>(Self::Subject::to_term(value, bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("not {}", bindings.describe_part::<C>())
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
