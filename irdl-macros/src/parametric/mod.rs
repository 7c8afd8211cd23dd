//! `#[irdl_type]`, and `#[irdl_attr]` on a struct: a type or an attribute with parameters.

mod check;
mod emit;
mod model;
mod syntax;

pub use model::Sort;
use proc_macro2::TokenStream;
use quote::quote;

use crate::errors::Errors;

pub fn expand(sort: Sort, options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(item) = errors.take(syn::parse2(item)) else { return errors.finish(quote!()) };
    let model = model::read(sort, options, item, &mut errors);
    check::check(&model, &mut errors);
    let code = emit::emit(&model, errors.count() == 0);
    errors.finish(code)
}
