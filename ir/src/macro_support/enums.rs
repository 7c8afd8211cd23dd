//! The routines behind enum and bit-flag attributes.

use std::fmt;

use crate::context::membership::MemberList;
use crate::context::{Attribute, AttributeDefinition, Context, IntegerAttr, Type};
use crate::text::{ParseResult, Parser, Printer, Token};

/// The cases of an enum or the flags of a set, and how the attribute is stored and spelled.
pub struct EnumDefinition {
    pub cases: &'static [(&'static str, u64)],
    /// What stands between flags. An enum has none.
    pub separator: Option<&'static str>,
    pub storage: EnumStorage,
}

pub enum EnumStorage {
    /// A plain integer attribute of this type, spelled as a keyword only in a format.
    Integer(Type),
    /// An attribute of a dialect: `#dialect.name<case>`, or without `angled`, `#dialect<name case>`.
    Dialect { definition: &'static AttributeDefinition, angled: bool },
}

#[derive(PartialEq, Eq, Hash)]
struct Bits(u64);

impl EnumDefinition {
    fn choices(&self) -> String {
        self.cases.iter().map(|(keyword, _)| format!("`{keyword}`")).collect::<Vec<_>>().join(", ")
    }

    pub fn bits_of(&self, keyword: &str) -> Option<u64> {
        self.cases.iter().find(|case| case.0 == keyword).map(|case| case.1)
    }

    pub fn attribute(&self, bits: u64, cx: &Context) -> Attribute {
        match self.storage {
            EnumStorage::Integer(ty) => IntegerAttr::new(cx, ty, bits as i64).into(),
            EnumStorage::Dialect { definition, .. } => {
                cx.require_member(definition.name, MemberList::Attributes);
                Attribute::from_parameters(cx, definition, Bits(bits))
            }
        }
    }

    pub fn bits(&self, attribute: Attribute, cx: &Context) -> Option<u64> {
        match self.storage {
            EnumStorage::Integer(ty) => {
                let integer = attribute.cast::<IntegerAttr>(cx)?;
                if integer.ty(cx) != ty {
                    return None;
                }
                let bits = integer.as_i64(cx)? as u64;
                let all = self.cases.iter().fold(0, |all, case| all | case.1);
                let is_case = self.cases.iter().any(|case| case.1 == bits);
                let is_set_of_flags = self.separator.is_some() && bits & !all == 0;
                if is_case || is_set_of_flags { Some(bits) } else { None }
            }
            EnumStorage::Dialect { definition, .. } => {
                if !std::ptr::eq(attribute.definition(cx)?, definition) {
                    return None;
                }
                attribute.parameters::<Bits>(cx).map(|bits| bits.0)
            }
        }
    }

    fn is_angled(&self) -> bool {
        matches!(self.storage, EnumStorage::Dialect { angled: true, .. })
    }

    pub fn starts(&self, parser: &Parser<'_>) -> bool {
        let is_word = parser.at(Token::BareId) || parser.at(Token::String);
        let at_case = || is_word && self.bits_in(parser.spelling()).is_some();
        parser.at(Token::HashId) || if self.is_angled() { parser.at(Token::Less) } else { at_case() }
    }

    /// Reads the attribute where a format expects it: in its short spelling, or in full.
    pub fn parse(&self, parser: &mut Parser<'_>) -> ParseResult<Attribute> {
        if parser.at(Token::HashId) { parser.attribute() } else { self.parse_after_name(parser) }
    }

    pub fn parse_after_name(&self, parser: &mut Parser<'_>) -> ParseResult<Attribute> {
        if self.is_angled() {
            parser.expect(Token::Less)?;
        }
        let mut bits = self.parse_case(parser)?;
        let separator =
            if self.separator.is_some_and(|text| text.contains('|')) { Token::Bar } else { Token::Comma };
        while self.separator.is_some() && parser.eat(separator) {
            bits |= self.parse_case(parser)?;
        }
        if self.is_angled() {
            parser.expect(Token::Greater)?;
        }
        Ok(self.attribute(bits, parser.context()))
    }

    /// The case that a token spells. A string may hold several flags.
    fn bits_in(&self, token: &str) -> Option<u64> {
        let text = token.trim_matches('"');
        if self.separator.is_none() {
            return self.bits_of(text);
        }
        text.split([',', '|']).try_fold(0, |bits, flag| Some(bits | self.bits_of(flag.trim())?))
    }

    fn parse_case(&self, parser: &mut Parser<'_>) -> ParseResult<u64> {
        let bits = self.bits_in(parser.spelling());
        let bits = bits.ok_or_else(|| parser.expected(&format!("one of {}", self.choices())))?;
        parser.bump();
        Ok(bits)
    }

    /// Writes what follows the attribute's name in its full spelling.
    pub fn print_after_name(&self, attribute: Attribute, printer: &mut Printer<'_>) {
        if !self.is_angled() {
            printer.write(" ");
        }
        self.print(attribute, printer);
    }

    pub fn print(&self, attribute: Attribute, printer: &mut Printer<'_>) {
        let (open, close) = if self.is_angled() { ("<", ">") } else { ("", "") };
        let bits = self.bits(attribute, printer.context()).unwrap_or_default();
        let needs_quotes = |&(keyword, flags): &(&str, u64)| {
            let is_written = flags == bits || (self.separator.is_some() && flags & bits != 0);
            is_written && !crate::text::lexer::is_bare_identifier(keyword.as_bytes())
        };
        let quote = if self.cases.iter().any(needs_quotes) { "\"" } else { "" };
        write!(
            printer,
            "{open}{quote}{}{quote}{close}",
            fmt::from_fn(|formatter| self.spell(bits, formatter))
        );
    }

    /// A case that covers several flags is written in their place.
    pub fn spell(&self, bits: u64, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((keyword, _)) = self.cases.iter().find(|case| case.1 == bits) {
            return formatter.write_str(keyword);
        }
        let (groups, singles): (Vec<_>, Vec<_>) = self.cases.iter().partition(|case| case.1.count_ones() > 1);
        let mut left = bits;
        let mut separator = "";
        for &(keyword, flags) in groups.into_iter().chain(singles) {
            if flags != 0 && left & flags == flags {
                write!(formatter, "{separator}{keyword}")?;
                left &= !flags;
                separator = self.separator.unwrap_or_default();
            }
        }
        Ok(())
    }
}
