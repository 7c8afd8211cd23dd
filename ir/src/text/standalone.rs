//! Reading and writing one type, attribute or expression, outside any file.

use std::fmt::Display;

use crate::analysis::SubElement;
use crate::context::{AffineExpr, Attribute, Context, Diagnostic, DiagnosticKind, Type};
use crate::definition::PropertyField;
use crate::definition::constraints::Term;
use crate::text::{Parser, Printer};

impl Type {
    /// Reads a type from text. Types of unknown dialects are read as opaque.
    pub fn parse(cx: &Context, text: &str) -> Result<Self, Diagnostic> {
        Parser::parse_text(cx, text, Parser::ty)
    }

    /// The text for a message: without aliases, and cut short if it is very long.
    pub fn display(self, cx: &Context) -> impl Display + use<> {
        Printer::abbreviated(cx, |printer| printer.ty(self))
    }

    /// The whole text, without aliases.
    pub fn to_text(self, cx: &Context) -> String {
        Printer::standalone(cx, |printer| printer.ty(self))
    }
}

/// A list of types as a message shows it: `(i32, f32)`.
pub fn display_types(cx: &Context, types: &[Type]) -> String {
    format!("({})", types.iter().map(|ty| ty.display(cx).to_string()).collect::<Vec<_>>().join(", "))
}

impl Attribute {
    /// Reads an attribute from text. Attributes of unknown dialects are read as opaque.
    pub fn parse(cx: &Context, text: &str) -> Result<Self, Diagnostic> {
        Parser::parse_text(cx, text, Parser::attribute)
    }

    /// The text for a message: without aliases, and cut short if it is very long.
    pub fn display(self, cx: &Context) -> impl Display + use<> {
        Printer::abbreviated(cx, |printer| printer.attribute(self))
    }

    /// The whole text, without aliases.
    pub fn to_text(self, cx: &Context) -> String {
        Printer::standalone(cx, |printer| printer.attribute(self))
    }
}

impl AffineExpr {
    /// The text for a message, cut short if it is very long.
    pub fn display(self, cx: &Context) -> impl Display + use<> {
        Printer::abbreviated(cx, |printer| printer.affine_expr(self))
    }
}

impl SubElement {
    /// The whole text, without aliases.
    pub fn to_text(self, cx: &Context) -> String {
        match self {
            Self::Type(ty) => ty.to_text(cx),
            Self::Attribute(attribute) => attribute.to_text(cx),
        }
    }
}

impl PropertyField {
    /// Reads a value as an op's custom form writes it, such as `slt` or `[1, 2]`.
    pub fn parse_value(&self, cx: &Context, text: &str) -> Result<Attribute, Diagnostic> {
        match Parser::parse_text(cx, text, self.rule.parse)? {
            Term::Attribute(attribute) => Ok(attribute),
            _ => Err(Diagnostic::error("expected an attribute").with_kind(DiagnosticKind::Syntax)),
        }
    }
}
