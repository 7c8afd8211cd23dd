//! The builtin language: types, attributes, affine maps, locations, and their text.

mod errors;
mod properties;
mod sources;
mod spelling;
mod views;

use irdl_ir::{Attribute, AttributeView, Context, Type, TypeView};

fn attribute<V: AttributeView>(cx: &Context, text: &str) -> V {
    let parsed = Attribute::parse(cx, text).unwrap_or_else(|error| panic!("{}", error.render(cx)));
    parsed.cast(cx).expect(V::DESCRIPTION)
}

fn ty<V: TypeView>(cx: &Context, text: &str) -> V {
    let parsed = Type::parse(cx, text).unwrap_or_else(|error| panic!("{}", error.render(cx)));
    parsed.cast(cx).expect(V::DESCRIPTION)
}
