//! Constraints on the items and the length of a property that is a list.

use std::marker::PhantomData;

use super::{Bindings, Constraint, Subject, ValueOf, Variables};
use crate::support::List;

/// An array whose every item satisfies `Item`, which may mention variables. In an op, `Vec<Item>` stands for it.
pub struct ArrayOf<Item>(PhantomData<Item>);

impl<Item: Constraint> Constraint for ArrayOf<Item> {
    type Subject = Vec<Item::Subject>;

    fn verify(items: List<ValueOf<Item>>, bindings: &Bindings<'_>) -> bool {
        items.into_iter().all(|item| Item::verify(item, bindings))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("an array whose every element is {}", bindings.describe_part::<Item>())
    }
}

/// A list `C` whose length satisfies the count constraint `N`: `WithLength<DenseArray<i64>, 2>`.
pub struct WithLength<C, N>(PhantomData<(C, N)>);

impl<Item, C, N> Constraint for WithLength<C, N>
where
    C: Constraint<Subject: Subject<Value = List<Item>>>,
    N: Constraint<Subject = usize>,
{
    type Subject = C::Subject;
    const BINDS: Variables = C::BINDS.union(N::BINDS);

    fn verify(items: List<Item>, bindings: &Bindings<'_>) -> bool {
        N::verify(items.len(), bindings) && C::verify(items, bindings)
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("{} of length {}", bindings.describe_part::<C>(), bindings.describe_part::<N>())
    }

    fn bind(items: List<Item>, bindings: &mut Bindings<'_>) {
        N::bind(items.len(), bindings);
        C::bind(items, bindings);
    }
}
