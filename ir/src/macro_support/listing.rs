//! Refuses an `impl` of an interface that nothing would ever call.
//!
//! ```text
//! #[irdl_op(name = "demo.wait")]    // `implements(Cost)` is forgotten
//! struct WaitOp;
//! impl Cost for WaitOp { ... }      // so this does not compile
//! ```
//!
//! Each interface has [`Listed`] as a supertrait, which `implements(...)` provides for the op. An implementation that
//! names a marker type is meant for `Context::attach`, and needs no listing. Rust cannot say "any type but the default
//! one", so the default marker is unsized, and every sized one counts as listed.

/// The marker of an implementation that names none.
pub struct Unmarked(#[allow(dead_code, reason = "it only makes the type unsized")] [()]);

/// An op whose declaration lists the interface whose name has this [`key`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not list this interface, so the implementation would never be used",
    label = "not in its `implements(...)`",
    note = "add the interface, under its own name, to `implements(...)` in the declaration of `{Self}`",
    note = "for what another crate declares, or for an interface's handle, write `impl Interface<MyMarker> for {Self}`, and give its `MODEL` to `Context::attach`"
)]
pub trait Listed<const INTERFACE: u64, Marker: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<O, const INTERFACE: u64, Marker> Listed<INTERFACE, Marker> for O {}

/// A number that stands for a name where a string cannot: in a type. It is the FNV-1a hash.
pub const fn key(name: &str) -> u64 {
    let bytes = name.as_bytes();
    let mut hash = 0xcbf2_9ce4_8422_2325;
    let mut index = 0;
    while index < bytes.len() {
        hash = (hash ^ bytes[index] as u64).wrapping_mul(0x100_0000_01b3);
        index += 1;
    }
    hash
}

/// Declares a constant that holds implementations of interfaces for this crate's own ops, in place of their
/// `implements(...)`. They then count only in a context to which they are given.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// #[irdl_interface]
/// trait Cheap {}
///
/// #[irdl_op(name = "demo.skip")]
/// struct SkipOp;
///
/// impl Cheap for SkipOp {}
///
/// irdl_ir::models! {
///     const MODELS = { Cheap: SkipOp; }
/// }
///
/// Context::new().attach(MODELS[0]);
/// ```
#[macro_export]
macro_rules! models {
    ($(#[$attribute:meta])* $visibility:vis const $name:ident = { $($interface:ident: $($op:ty),+;)+ }) => {
        $(#[$attribute])*
        $visibility const $name: &[$crate::InterfaceModel] = &[$($(<$op as $interface>::MODEL),+),+];

        $($(
            #[diagnostic::do_not_recommend]
            impl $crate::__private::Listed<{ $crate::__private::key(stringify!($interface)) }, $crate::__private::Unmarked> for $op {}
        )+)+
    };
}

#[cfg(feature = "interpreter")]
pub(crate) use models;
