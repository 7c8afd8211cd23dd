//! What builders, setters and constructors accept for a property or a parameter.
//!
//! These are plain `Into`s, but name the constraint and not its value. A signature thus stays well-formed when
//! its constraint is a mistake, which is then reported once.

use super::parametric::{store_list, store_one, store_optional};
use crate::context::{Attribute, Context};
use crate::definition::constraints::{Constraint, ValueOf};
use crate::rewrite::builder::Deferred;
use crate::support::List;

macro_rules! inputs {
    ($($(#[$documentation:meta])* $name:ident: $value:ty, $store:ident;)*) => {$(
        $(#[$documentation])*
        pub trait $name<C> {
            #[doc(hidden)]
            fn into_stored(self, cx: &Context) -> Option<Attribute>;

            #[doc(hidden)]
            fn into_deferred(self) -> Deferred;
        }

        impl<C: Constraint, T: Into<$value>> $name<C> for T {
            fn into_stored(self, cx: &Context) -> Option<Attribute> {
                $store::<C>(self.into(), cx)
            }

            fn into_deferred(self) -> Deferred {
                let value = self.into();
                Box::new(|cx| $store::<C>(value, cx))
            }
        }
    )*};
}

inputs! {
    /// Whatever converts [`Into`] the Rust value of the constraint `C`.
    IntoValue: ValueOf<C>, store_one;
    /// A Rust value of the constraint `C`, or an `Option` of one.
    IntoOptional: Option<ValueOf<C>>, store_optional;
    /// A slice, array, `Vec` or [`List`] of Rust values of the constraint `C`.
    IntoList: List<ValueOf<C>>, store_list;
}
