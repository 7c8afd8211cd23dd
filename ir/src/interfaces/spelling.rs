//! Ops whose generic form follows another tool's.

use irdl_macros::irdl_interface;

use crate::storage::Ir;

/// An op that another tool declares with attributes where ours has properties.
///
/// Either spelling is read for any op, so this only affects how the generic form is printed.
#[irdl_interface]
pub trait SpelledAsAttributes {
    /// The properties that the generic form prints in `{...}`, and not in `<{...}>`.
    fn attribute_names(self, ir: &Ir) -> &'static [&'static str];
}
