//! `#[irdl_type]`, and `#[irdl_attr]` on a struct: a type or an attribute with parameters.

mod check;
mod emit;
mod model;
mod syntax;

pub use model::Sort;
use proc_macro2::TokenStream;
use quote::quote;

use crate::errors::Errors;
use crate::op::rules_of_parameters;
use crate::options::read_item;

pub fn expand(sort: Sort, options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let expected =
        "this is declared as a `struct` of its parameters, or an attribute as an `enum` of its cases";
    let Some(item) = read_item(item, expected, &mut errors) else { return errors.finish(quote!()) };
    let model = model::read(sort, options, item, &mut errors);
    check::check(&model, &mut errors);
    let parameters: Vec<_> = model.parameters.iter().map(|parameter| &parameter.ident).collect();
    let rules = rules_of_parameters(
        &model.core,
        &model.item.ident,
        &parameters,
        &model.options.require.0,
        &mut errors,
    );
    let code = emit::emit(&model, rules, errors.count() == 0);
    errors.finish(code)
}
