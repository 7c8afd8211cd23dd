//! The code for an op: its handle types, and all else inside one anonymous constant.

mod accessors;
mod assertions;
mod builder;
pub mod constraints;
mod definition;
mod directives;
mod handles;
mod hooks;
mod library_directives;
mod listing;
mod losses;
mod mixed;
mod parser;
mod printer;
mod regions;
mod requirements;
mod slots;
mod tables;

use proc_macro2::TokenStream;
use quote::quote;

pub use self::requirements::{check as check_requirements, of_parameters};
use super::model::OpModel;

/// A declaration that is not `sound` gets its handle and accessors, so that the code around it still
/// compiles, but no syntax and no assertions.
pub fn emit(op: &OpModel, is_sound: bool) -> TokenStream {
    let (handle_types, handle_impls) = handles::emit(op, is_sound);
    let (builder_type, builder_impls) = builder::emit(op);
    let definitions = definition::emit(op, is_sound);
    let assertions = is_sound.then(|| assertions::emit(op));
    let accessors = accessors::emit(op);
    let listing = listing::emit(op, is_sound);
    let function_marks = super::functions::emit(op);
    quote! {
        #handle_types
        #builder_type

        #[allow(dead_code, private_interfaces, private_bounds, non_snake_case, clippy::all)]
        const _: () = {
            #definitions
            #assertions
            #handle_impls
            #accessors
            #function_marks
            #builder_impls
            #listing
        };
    }
}
