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
        outcome.map_err(|error| self.found.push(error.into().write_errors())).ok()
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
