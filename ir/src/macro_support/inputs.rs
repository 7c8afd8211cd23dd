//! What builders, setters and constructors accept for a property or a parameter.
//!
//! These traits name the constraint and not its value. A signature thus stays well-formed when its constraint is a
//! mistake, which is then reported once.

use super::parametric::{store_list, store_one, store_optional};
use crate::context::{Attribute, Context, StringAttr, SymbolRefAttr};
use crate::definition::constraints::{Constraint, ValueOf};
use crate::rewrite::builder::Deferred;
use crate::support::List;

/// What a `V` is made from: whatever converts [`Into`] it, or the text of a name.
#[diagnostic::on_unimplemented(message = "expected `{V}`, or what converts into it, but found `{Self}`")]
pub trait Input<V> {
    fn convert(self, cx: &Context) -> V;

    /// A builder has no context until it builds.
    fn defer(self) -> impl FnOnce(&Context) -> V + 'static;
}

#[diagnostic::do_not_recommend]
impl<V: 'static, T: Into<V>> Input<V> for T {
    fn convert(self, _: &Context) -> V {
        self.into()
    }

    fn defer(self) -> impl FnOnce(&Context) -> V + 'static {
        let value = self.into();
        |_| value
    }
}

/// A `V`, an `Option` of one, or the text of a name.
#[diagnostic::on_unimplemented(message = "expected `{V}`, or an `Option` of it, but found `{Self}`")]
pub trait OptionalInput<V> {
    fn convert(self, cx: &Context) -> Option<V>;

    fn defer(self) -> impl FnOnce(&Context) -> Option<V> + 'static;
}

#[diagnostic::do_not_recommend]
impl<V: 'static> OptionalInput<V> for V {
    fn convert(self, _: &Context) -> Option<V> {
        Some(self)
    }

    fn defer(self) -> impl FnOnce(&Context) -> Option<V> + 'static {
        |_| Some(self)
    }
}

#[diagnostic::do_not_recommend]
impl<V: 'static> OptionalInput<V> for Option<V> {
    fn convert(self, _: &Context) -> Option<V> {
        self
    }

    fn defer(self) -> impl FnOnce(&Context) -> Option<V> + 'static {
        |_| self
    }
}

impl Input<StringAttr> for &str {
    fn convert(self, cx: &Context) -> StringAttr {
        StringAttr::new(cx, self)
    }

    fn defer(self) -> impl FnOnce(&Context) -> StringAttr + 'static {
        let text = self.to_owned();
        move |cx| StringAttr::new(cx, &text)
    }
}

impl Input<SymbolRefAttr> for &str {
    fn convert(self, cx: &Context) -> SymbolRefAttr {
        SymbolRefAttr::new(cx, StringAttr::new(cx, self), &[])
    }

    fn defer(self) -> impl FnOnce(&Context) -> SymbolRefAttr + 'static {
        let text = self.to_owned();
        move |cx| Input::<SymbolRefAttr>::convert(text.as_str(), cx)
    }
}

macro_rules! optional_names {
    ($($name:ty),*) => {$(
        impl OptionalInput<$name> for &str {
            fn convert(self, cx: &Context) -> Option<$name> {
                Some(Input::<$name>::convert(self, cx))
            }

            fn defer(self) -> impl FnOnce(&Context) -> Option<$name> + 'static {
                let make = Input::<$name>::defer(self);
                |cx| Some(make(cx))
            }
        }
    )*};
}

optional_names!(String, StringAttr, SymbolRefAttr);

/// A number of just this type. The compiler would take a literal that only has to convert for an `i32` or an `f64`.
#[diagnostic::on_unimplemented(message = "expected `{V}`, but found `{Self}`")]
pub trait NumberInput<V>: Input<V> {}

#[diagnostic::do_not_recommend]
impl<V: 'static> NumberInput<V> for V {}

macro_rules! inputs {
    ($($(#[$documentation:meta])* $name:ident: $input:path, $store:ident;)*) => {$(
        $(#[$documentation])*
        pub trait $name<C> {
            #[doc(hidden)]
            fn into_stored(self, cx: &Context) -> Option<Attribute>;

            #[doc(hidden)]
            fn into_deferred(self) -> Deferred;
        }

        impl<C: Constraint, T: $input> $name<C> for T {
            fn into_stored(self, cx: &Context) -> Option<Attribute> {
                $store::<C>(self.convert(cx), cx)
            }

            fn into_deferred(self) -> Deferred {
                let make = self.defer();
                Box::new(|cx| $store::<C>(make(cx), cx))
            }
        }
    )*};
}

inputs! {
    /// Whatever converts [`Into`] the Rust value of the constraint `C`, or a `&str` for a string or a symbol.
    IntoValue: Input<ValueOf<C>>, store_one;
    /// A number of the type `C`.
    IntoNumber: NumberInput<ValueOf<C>>, store_one;
    /// A Rust value of the constraint `C`, an `Option` of one, or a `&str` for a string or a symbol.
    IntoOptional: OptionalInput<ValueOf<C>>, store_optional;
    /// A slice, array, `Vec` or [`List`] of Rust values of the constraint `C`.
    IntoList: Input<List<ValueOf<C>>>, store_list;
}
