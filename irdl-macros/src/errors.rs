//! Gathers all of a definition's mistakes, to report them at once.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;

/// The mistakes found so far. Dropping it without [`Errors::finish`] is a bug, and panics.
#[derive(Default)]
pub struct Errors {
    found: Vec<TokenStream>,
    is_finished: bool,
}

impl Errors {
    pub fn at(&mut self, span: Span, message: impl Display) {
        self.push(syn::Error::new(span, message));
    }

    pub fn on(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    pub fn push(&mut self, error: syn::Error) {
        self.found.push(error.into_compile_error());
    }

    /// The value, or nothing once its error is noted.
    pub fn take<T>(&mut self, outcome: Result<T, impl Into<darling::Error>>) -> Option<T> {
        let errors: darling::Error = match outcome {
            Ok(value) => return Some(value),
            Err(errors) => errors.into(),
        };
        for error in errors.flatten() {
            self.push(reworded(error.into()));
        }
        None
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    /// `code`, after a `compile_error!` for each mistake.
    pub fn finish(mut self, code: TokenStream) -> TokenStream {
        self.is_finished = true;
        self.found.drain(..).chain([code]).collect()
    }
}

impl Drop for Errors {
    fn drop(&mut self) {
        assert!(self.is_finished || std::thread::panicking(), "errors were gathered but not reported");
    }
}

/// darling calls an option a field, which here means something else, and it gives no remedy.
fn reworded(error: syn::Error) -> syn::Error {
    let text = error.to_string();
    let message = if let Some(rest) = text.strip_prefix("Unknown field: ") {
        format!("there is no option {}", rest.replace(". Did", "; did"))
    } else if let Some(name) = text.strip_prefix("Duplicate field ") {
        format!("the option {name} is given twice: join the two")
    } else if text.starts_with("Unexpected type") {
        "this value is of the wrong kind: a name is a string in quotes, and a switch takes no value".into()
    } else {
        return error;
    };
    syn::Error::new(error.span(), message)
}
