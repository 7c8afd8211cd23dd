//! Turning the Rust value of a type's or attribute's parameter into the attribute that is stored, and back.

use crate::context::{Attribute, Context};
use crate::definition::access::to_attribute;
use crate::definition::constraints::{Constraint, Subject, Term, ValueOf};
pub use crate::definition::parametric::{Handle, Owner, Parameter, Schema, Values, values};
use crate::definition::parametric::{list_items, list_of};
use crate::support::List;

pub fn store_one<C: Constraint>(value: ValueOf<C>, cx: &Context) -> Option<Attribute> {
    Some(to_attribute::<C>(value, cx))
}

pub fn load_one<C: Constraint>(stored: Option<Attribute>, cx: &Context) -> ValueOf<C> {
    stored
        .and_then(|stored| C::Subject::view(Term::from_attribute(C::Subject::KIND, stored, cx)?, cx))
        .expect("a parameter is checked when it is read, and typed when it is built")
}

pub fn store_optional<C: Constraint>(value: Option<ValueOf<C>>, cx: &Context) -> Option<Attribute> {
    store_one::<C>(value?, cx)
}

pub fn load_optional<C: Constraint>(stored: Option<Attribute>, cx: &Context) -> Option<ValueOf<C>> {
    stored.map(|_| load_one::<C>(stored, cx))
}

pub fn store_list<C: Constraint>(values: List<ValueOf<C>>, cx: &Context) -> Option<Attribute> {
    list_of(&values.into_iter().map(|value| to_attribute::<C>(value, cx)).collect::<List<_>>(), cx)
}

pub fn load_list<C: Constraint>(stored: Option<Attribute>, cx: &Context) -> List<ValueOf<C>> {
    list_items(stored, cx).iter().map(|&item| load_one::<C>(Some(item), cx)).collect()
}
