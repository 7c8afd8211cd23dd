//! Declares the typed views of types and attributes.
//!
//! A view such as `IntegerType` wraps the untyped handle. It is made only from data of its kind, and interned data never
//! changes, so its accessors cannot fail.

/// A `Copy` newtype over a handle, which derefs and converts to it.
macro_rules! view {
    ($(#[$meta:meta])* $name:ident, $handle:ty) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub struct $name(pub(crate) $handle);

        impl std::ops::Deref for $name {
            type Target = $handle;

            fn deref(&self) -> &$handle {
                &self.0
            }
        }

        impl From<$name> for $handle {
            fn from(view: $name) -> Self {
                view.0
            }
        }
    };
}

/// A view of the types whose data matches a pattern.
macro_rules! type_view {
    ($(#[$meta:meta])* $name:ident, $description:literal, $pattern:pat) => {
        $crate::context::view::view!($(#[$meta])* $name, $crate::context::Type);

        impl $crate::context::TypeView for $name {
            const DESCRIPTION: &'static str = $description;

            #[inline]
            fn from_type(ty: $crate::context::Type, cx: &$crate::context::Context) -> Option<Self> {
                matches!(ty.data(cx), $pattern).then_some(Self(ty))
            }
        }
    };
}

/// A view of the attributes whose data matches a pattern.
macro_rules! attribute_view {
    ($(#[$meta:meta])* $name:ident, $description:literal, $pattern:pat) => {
        $crate::context::view::view!($(#[$meta])* $name, $crate::context::Attribute);

        impl $crate::context::AttributeView for $name {
            const DESCRIPTION: &'static str = $description;

            #[inline]
            fn from_attribute(attribute: $crate::context::Attribute, cx: &$crate::context::Context) -> Option<Self> {
                matches!(attribute.data(cx), $pattern).then_some(Self(attribute))
            }
        }
    };
}

/// Converts narrower views to a wider one.
macro_rules! widen {
    ($($narrow:ty),+ => $wide:ty) => {$(
        impl From<$narrow> for $wide {
            fn from(view: $narrow) -> Self {
                Self(view.0)
            }
        }
    )+};
}

/// Reads from the data behind a view, which was checked to match the pattern when the view was made.
macro_rules! project {
    ($view:expr, $cx:expr, $pattern:pat => $value:expr) => {
        match $view.data($cx) {
            $pattern => $value,
            _ => unreachable!("a view is used only with the context that made it"),
        }
    };
}

pub(crate) use {attribute_view, project, type_view, view, widen};
