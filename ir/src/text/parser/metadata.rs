//! Reads the `{-# ... #-}` section, which holds resources.

use std::sync::{Arc, PoisonError};

use super::{ParseResult, Parser};
use crate::context::StringAttr;
use crate::context::attributes::{ExternalResources, ResourceBlob, ResourceId, ResourceNames};
use crate::text::Token;

impl Parser<'_> {
    pub(crate) fn file_metadata(&mut self) -> ParseResult {
        let sections = self.delimited(Token::MetadataBegin, |parser| {
            let group = match parser.spelling() {
                "dialect_resources" => Self::dialect_resources,
                "external_resources" => Self::external_resources,
                _ => return Err(parser.expected("`dialect_resources` or `external_resources`")),
            };
            parser.bump();
            parser.expect(Token::Colon)?;
            parser.delimited(Token::LBrace, group).map(drop)
        });
        sections.map(drop)
    }

    /// Makes the names of resources mean what they do in the file that this text is a part of.
    pub(crate) fn share_resources(&mut self, names: &ResourceNames) {
        self.resources = Arc::clone(names);
    }

    /// Reads the name of a blob, which means the same blob throughout one input.
    pub(super) fn resource_name(&mut self) -> ParseResult<ResourceId> {
        let name = self.keyword_or_string("the name of a resource")?;
        let mut resources = self.resources.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(*resources.entry(name).or_insert_with(|| self.cx.declare_resource(name)))
    }

    fn dialect_resources(&mut self) -> ParseResult {
        if !self.eat_keyword("builtin") {
            return Err(self.expected("`builtin`, the one dialect that has resources"));
        }
        self.expect(Token::Colon)?;
        self.delimited(Token::LBrace, Self::resource_blob).map(drop)
    }

    fn resource_blob(&mut self) -> ParseResult {
        let start = self.next.start;
        let resource = self.resource_name()?;
        self.expect(Token::Colon)?;
        let offset = self.next.start;
        let digits = self.hex_digits()?;
        let data_start = digits.end.min(digits.start + 8);
        let prefix = self.blob(digits.start..data_start, offset)?;
        let alignment = prefix.bytes().try_into().map_or(0, u32::from_le_bytes);
        if !alignment.is_power_of_two() {
            return Err(
                self.error_at(offset, "a blob starts with its alignment, a power of two in four bytes")
            );
        }
        let blob = ResourceBlob { alignment, data: self.blob(data_start..digits.end, offset)? };
        self.cx
            .resource(resource)
            .blob
            .set(blob)
            .map_err(|_| self.error_at(start, "redefinition of this resource"))
    }

    fn external_resources(&mut self) -> ParseResult {
        let owner = self.keyword_or_string("the name of a resource group")?;
        self.expect(Token::Colon)?;
        let entries = self.delimited(Token::LBrace, Self::external_resource)?.into_iter().collect();
        // Reading a file again, as a round-trip check does, must not repeat its groups.
        let mut groups = self.cx.external_resources();
        match groups.iter_mut().find(|group| group.owner == owner) {
            Some(group) => group.entries = entries,
            None => groups.push(ExternalResources { owner, entries }),
        }
        Ok(())
    }

    fn external_resource(&mut self) -> ParseResult<(StringAttr, String)> {
        let name = self.keyword_or_string("the name of a resource")?;
        self.expect(Token::Colon)?;
        if !(self.at(Token::String) || self.at_keyword("true") || self.at_keyword("false")) {
            return Err(self.expected("a string, `true` or `false`"));
        }
        Ok((name, self.bump().to_owned()))
    }
}
