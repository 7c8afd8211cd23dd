//! `#[irdl_op]`.

mod check;
mod check_directives;
mod check_format;
mod emit;
mod functions;
mod mixed;
mod model;
mod read;
mod read_fields;
pub mod shared;
mod ties;

use proc_macro2::TokenStream;
use quote::quote;

pub use self::emit::of_parameters as rules_of_parameters;
use crate::errors::Errors;
use crate::options::read_item;

pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(item) = read_item(item, "an op is declared as a `struct` of its fields", &mut errors) else {
        return errors.finish(quote!());
    };
    if let Some(call) = shared::fetch(&options, &item) {
        return errors.finish(call);
    }
    let op = read::read(options, item, &mut errors);
    check::check(&op, &mut errors);
    let code = emit::emit(&op, errors.count() == 0 && op.are_all_read);
    errors.finish(code)
}
