//! Reads what starts with `!` or `#`: a dialect's type or attribute, known or not, or an alias.

use std::borrow::Cow;

use super::{ParseResult, Parser, shortened};
use crate::context::registry::Registry;
use crate::context::{Attribute, Diagnostic, DiagnosticKind, OpaqueAttr, OpaqueType, Type};
use crate::definition::parametric;
use crate::text::Token;
use crate::text::lexer::{balanced_length, is_bare_identifier};

/// The start of `!dialect.name` or of `!dialect<name`.
struct Head<'a> {
    start: usize,
    full_name: Cow<'a, str>,
    is_bracketed: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn alias_or_dialect_type(&mut self) -> ParseResult<Type> {
        let Some(dialect) = self.dialect_name() else { return self.type_alias() };
        let registry = &self.cx.registry;
        if !registry.has_dialect(dialect) && registry.type_definition(&self.member_name()).is_none() {
            return Ok(OpaqueType::new(self.cx, dialect, self.opaque_body(dialect, "type")?).0);
        }
        let head = self.dialect_head()?;
        let definition = registry.type_definition(&head.full_name);
        let definition =
            definition.ok_or_else(|| self.unknown_in_dialect(&head, "type", Registry::type_names))?;
        self.member = definition.name;
        self.dialect_body(&head, definition.parse)
    }

    pub(super) fn alias_or_dialect_attribute(&mut self, given: Option<Type>) -> ParseResult<Attribute> {
        let Some(dialect) = self.dialect_name() else { return self.attribute_alias() };
        let cx = self.cx;
        let registry = &self.cx.registry;
        if !registry.has_dialect(dialect) && registry.attribute_definition(&self.member_name()).is_none() {
            let body = self.opaque_body(dialect, "attribute")?;
            let ty = self.nested(|parser| parser.given_or_trailing_type(given))?;
            return Ok(OpaqueAttr::new(cx, dialect, body, ty.unwrap_or(Type::NONE)).0);
        }
        let head = self.dialect_head()?;
        let definition = registry.attribute_definition(&head.full_name);
        let definition = definition
            .ok_or_else(|| self.unknown_in_dialect(&head, "attribute", Registry::attribute_names))?;
        self.member = definition.name;
        let attribute = self.dialect_body(&head, definition.parse)?;
        if parametric::awaits_type(attribute, cx) {
            let ty = self.nested(|parser| parser.given_or_trailing_type(given))?.unwrap_or(Type::NONE);
            let location = crate::context::Location::in_source(self.source, head.start);
            return parametric::with_type(attribute, ty, cx).map_err(|error| error.or_at(location));
        }
        if let Some(actual) = attribute.value_type(cx)
            && let Some(stated) = self.nested(|parser| parser.given_or_trailing_type(given))?
            && stated != actual
        {
            let message =
                format!("the attribute has the type {}, not {}", actual.display(cx), stated.display(cx));
            return Err(self.error_at(head.start, message));
        }
        Ok(attribute)
    }

    /// Reads the brackets that directly follow the last token, with all that is between them. There may be none.
    pub fn attached_brackets(&mut self) -> ParseResult<&'a str> {
        let start = self.next.start;
        let opens = matches!(self.peek(), Token::Less | Token::LParen | Token::LSquare | Token::LBrace);
        if !opens || start != self.previous_end() {
            return Ok("");
        }
        let length = balanced_length(&self.text.as_bytes()[start..]);
        let end = start + length.map_err(|(at, why)| self.error_at(start + at, why))?;
        if let Some(error) = self.malformed_byte(start..end) {
            return Err(error);
        }
        self.resume_at(end);
        Ok(&self.text[start..end])
    }

    fn is_followed_by_bracket(&self) -> bool {
        self.text.as_bytes().get(self.next.end) == Some(&b'<')
    }

    /// The dialect that the next token names, unless it is an alias.
    pub(super) fn dialect_name(&self) -> Option<&'a str> {
        let name = &self.spelling()[1..];
        match name.split_once('.') {
            Some((dialect, _)) => Some(dialect),
            None if self.is_followed_by_bracket() => Some(name),
            None => None,
        }
    }

    /// The full name of what comes next, be it `!dialect.name` or `!dialect<name`.
    fn member_name(&self) -> Cow<'a, str> {
        let name = &self.spelling()[1..];
        if name.contains('.') {
            return name.into();
        }
        let inside = self.text[self.next.end + 1..].trim_start();
        let is_in_name = |character: char| character.is_ascii_alphanumeric() || "_$.".contains(character);
        let length = inside.find(|character| !is_in_name(character)).unwrap_or(inside.len());
        format!("{name}.{}", &inside[..length]).into()
    }

    fn dialect_head(&mut self) -> ParseResult<Head<'a>> {
        let start = self.next.start;
        let name = &self.bump()[1..];
        if name.contains('.') {
            return Ok(Head { start, full_name: name.into(), is_bracketed: false });
        }
        self.expect(Token::Less)?;
        Ok(Head { start, full_name: format!("{name}.{}", self.keyword()?).into(), is_bracketed: true })
    }

    fn dialect_body<T>(
        &mut self,
        head: &Head<'_>,
        parse: fn(&mut Parser<'_>) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let location = crate::context::Location::in_source(self.source, head.start);
        let value = self.nested(|parser| parse(parser)).map_err(|error| error.or_at(location))?;
        if head.is_bracketed {
            self.expect(Token::Greater)?;
        }
        Ok(value)
    }

    fn unknown_in_dialect(
        &self,
        head: &Head<'_>,
        what: &str,
        names: fn(&Registry) -> Vec<&'static str>,
    ) -> Diagnostic {
        let name = shortened(&head.full_name);
        self.error_at(head.start, format!("unknown {what} `{name}`"))
            .with_kind(DiagnosticKind::Unregistered)
            .suggest(&name, names(&self.cx.registry))
    }

    /// Reads a type or attribute of an unknown dialect, and returns the text after the dialect's name.
    fn opaque_body(&mut self, dialect: &str, what: &str) -> ParseResult<&'a str> {
        if !is_bare_identifier(dialect.as_bytes()) {
            return Err(self.error(format!("invalid dialect name `{}`", shortened(dialect))));
        }
        if !self.allow_unregistered {
            let dialect = shortened(dialect);
            return Err(self
                .error(format!("this {what} belongs to the dialect `{dialect}`, which is not registered"))
                .with_kind(DiagnosticKind::Unregistered)
                .help("pass `--allow-unregistered-dialect` to keep it as text"));
        }
        let mut end = self.next.end;
        if self.is_followed_by_bracket() {
            end += balanced_length(&self.text.as_bytes()[end..])
                .map_err(|(at, why)| self.error_at(end + at, why))?;
        }
        if let Some(error) = self.malformed_byte(self.next.start..end) {
            return Err(error);
        }
        let rest = &self.text[self.next.start + 1 + dialect.len()..end];
        self.resume_at(end);
        Ok(rest.strip_prefix('.').unwrap_or_else(|| &rest[1..rest.len() - 1]))
    }
}
