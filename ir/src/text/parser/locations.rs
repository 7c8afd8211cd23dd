//! Reads locations.

use super::{ParseResult, Parser};
use crate::context::{Location, LocationAttr, StringAttr};
use crate::text::Token;

/// The `loc(...)` after an op or a block argument.
#[derive(Clone, Copy)]
pub(crate) enum TrailingLocation {
    Known(Location),
    /// Where the name of an alias that is not defined yet starts and ends.
    Alias(usize, usize),
}

impl Parser<'_> {
    pub(crate) fn trailing_location(&mut self) -> ParseResult<Option<TrailingLocation>> {
        if !self.eat_keyword("loc") {
            return Ok(None);
        }
        self.expect(Token::LParen)?;
        let location = if self.at(Token::HashId)
            && self.dialect_name().is_none()
            && !self.at_defined_attribute_alias()
        {
            let start = self.next.start;
            TrailingLocation::Alias(start, start + self.bump().len())
        } else {
            TrailingLocation::Known(self.location_body()?.into())
        };
        self.expect(Token::RParen)?;
        Ok(Some(location))
    }

    pub(super) fn location_attribute(&mut self) -> ParseResult<LocationAttr> {
        // `loc(unknown)` is never interned anew, yet gets an alias.
        self.cx.note_aliasable();
        self.bump();
        self.parenthesized_location()
    }

    fn parenthesized_location(&mut self) -> ParseResult<LocationAttr> {
        self.expect(Token::LParen)?;
        let location = self.location_body()?;
        self.expect(Token::RParen)?;
        Ok(location)
    }

    fn location_body(&mut self) -> ParseResult<LocationAttr> {
        match self.peek() {
            Token::HashId => {
                let used_at = self.location();
                let attribute = self.attribute()?;
                self.as_location(attribute, used_at)
            }
            Token::String => self.nested(Self::file_or_name_location),
            _ if self.eat_keyword("unknown") => Ok(LocationAttr::UNKNOWN),
            _ if self.eat_keyword("callsite") => self.nested(Self::call_site_location),
            _ if self.eat_keyword("fused") => self.nested(Self::fused_location),
            _ => Err(self.expected("a location")),
        }
    }

    fn file_or_name_location(&mut self) -> ParseResult<LocationAttr> {
        let name = self.string()?;
        if self.eat(Token::Colon) {
            return self.file_location(name);
        }
        let child =
            if self.at(Token::LParen) { self.parenthesized_location()? } else { LocationAttr::UNKNOWN };
        Ok(LocationAttr::name(self.cx, name, child))
    }

    fn file_location(&mut self, file: StringAttr) -> ParseResult<LocationAttr> {
        let line = self.integer_as("a line number")?;
        if !self.eat(Token::Colon) {
            return Ok(LocationAttr::file(self.cx, file, line, 0));
        }
        let start = (line, self.integer_as("a column number")?);
        let mut end = start;
        if self.eat_keyword("to") {
            if self.at(Token::Integer) {
                end.0 = self.integer_as("a line number")?;
            }
            self.expect(Token::Colon)?;
            end.1 = self.integer_as("a column number")?;
        }
        Ok(LocationAttr::file_range(self.cx, file, start, end))
    }

    fn call_site_location(&mut self) -> ParseResult<LocationAttr> {
        self.expect(Token::LParen)?;
        let callee = self.location_body()?;
        self.expect_keyword("at")?;
        let caller = self.location_body()?;
        self.expect(Token::RParen)?;
        Ok(LocationAttr::call_site(self.cx, callee, caller))
    }

    fn fused_location(&mut self) -> ParseResult<LocationAttr> {
        let metadata = if self.at(Token::Less) { Some(self.angled(Self::attribute)?) } else { None };
        Ok(LocationAttr::fused(self.cx, &self.delimited(Token::LSquare, Self::location_body)?, metadata))
    }
}
