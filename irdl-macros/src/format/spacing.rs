//! Where a printer puts spaces. The rules are MLIR's, and are settled at compile time.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The statements of a printer, with neighbouring text joined into one write.
pub struct Output {
    printer: Ident,
    statements: TokenStream,
    text: String,
    wants_space: bool,
    after_punctuation: bool,
}

impl Output {
    /// Output that follows a name.
    pub fn new(printer: Ident) -> Self {
        let statements = TokenStream::new();
        let text = String::new();
        Self { printer, statements, text, wants_space: true, after_punctuation: false }
    }

    pub fn literal(&mut self, literal: &str) {
        let clings_to = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let is_one_of = |marks: &str| literal.len() == 1 && marks.contains(literal);
        if self.wants_space && !is_one_of(clings_to) {
            self.text.push(' ');
        }
        self.text += literal;
        self.wants_space = !is_one_of("<({[");
        self.after_punctuation = !literal.starts_with(|first: char| first == '_' || first.is_alphabetic());
    }

    pub fn whitespace(&mut self, whitespace: &str) {
        if whitespace == "\n" {
            let printer = self.printer.clone();
            return self.statement(quote!(#printer.newline();));
        }
        self.text += whitespace;
        self.wants_space = false;
        self.after_punctuation = whitespace.is_empty();
    }

    /// A call that prints a field.
    pub fn field(&mut self, call: TokenStream) {
        if self.wants_space || !self.after_punctuation {
            self.text.push(' ');
        }
        self.wants_space = true;
        self.self_spaced(call);
    }

    /// A call that prints its own leading space, if it prints anything.
    pub fn self_spaced(&mut self, call: TokenStream) {
        self.after_punctuation = false;
        self.statement(call);
    }

    pub fn statement(&mut self, statement: TokenStream) {
        let text = std::mem::take(&mut self.text);
        if !text.is_empty() {
            let printer = &self.printer;
            self.statements.extend(quote!(#printer.write(#text);));
        }
        self.statements.extend(statement);
    }

    /// The statements of a group's two branches. Each is spaced as if it followed what stands before the group.
    pub fn branches(
        &mut self,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) -> (TokenStream, TokenStream) {
        let before = (self.wants_space, self.after_punctuation);
        let then = self.block(then);
        let after_then = (self.wants_space, self.after_punctuation);
        (self.wants_space, self.after_punctuation) = before;
        let otherwise = self.block(otherwise);
        if otherwise.is_empty() {
            (self.wants_space, self.after_punctuation) = after_then;
        }
        (then, otherwise)
    }

    /// The statements that `fill` adds, taken out to become a branch.
    pub fn block(&mut self, fill: impl FnOnce(&mut Self)) -> TokenStream {
        self.statement(quote!());
        let outer = std::mem::take(&mut self.statements);
        fill(self);
        self.statement(quote!());
        std::mem::replace(&mut self.statements, outer)
    }
}
