//! Reads the definitions and uses of aliases, and bounds what they expand to.
//!
//! An alias may use another twice, so 60 lines can stand for 2^60 characters. Each use is therefore charged the length
//! that it stands for, against a budget that grows with the input.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::{ParseResult, Parser, shortened};
use crate::context::{Attribute, Diagnostic, DiagnosticKind, Location, LocationAttr, Type};
use crate::support::limits;
use crate::text::Token;

#[derive(Clone, Copy)]
pub(super) struct Alias<T> {
    pub value: T,
    /// The nesting and the length of the text that the alias stands for, with inner aliases written out.
    pub depth: usize,
    pub length: u64,
}

/// The aliases defined so far, by their names with `#` or `!`.
#[derive(Clone)]
pub(super) struct Aliases<'a> {
    types: Arc<HashMap<&'a str, Alias<Type>>>,
    attributes: Arc<HashMap<&'a str, Alias<Attribute>>>,
    /// The length that all uses so far stand for.
    expanded: u64,
    budget: u64,
}

impl Aliases<'_> {
    pub(super) fn new(input_length: usize) -> Self {
        let budget = limits::ALIAS_EXPANSION + limits::ALIAS_EXPANSION_RATIO * input_length as u64;
        Self { types: Arc::default(), attributes: Arc::default(), expanded: 0, budget }
    }

    /// Counts one use of an alias against the budget.
    pub(super) fn charge(&mut self, length: u64, used_at: Location) -> ParseResult {
        self.expanded += length;
        if self.expanded <= self.budget {
            return Ok(());
        }
        let message =
            format!("aliases expand to more than the limit of {} MiB for this input", self.budget >> 20);
        Err(Diagnostic::error(message).with_kind(DiagnosticKind::Limit).at(used_at))
    }

    fn undefined(&self, name: &str) -> Diagnostic {
        Diagnostic::error(format!("undefined symbol alias `{}`", shortened(name)))
            .suggest(&shortened(name), self.types.keys().chain(self.attributes.keys()).copied())
    }
}

impl<'a> Parser<'a> {
    /// Reads `#name = attribute` or `!name = type`.
    pub(crate) fn alias_definition(&mut self) -> ParseResult {
        let name = self.spelling();
        let is_type = self.at(Token::BangId);
        if name.contains('.') {
            return Err(self.error("names with a `.` are reserved for dialects, and cannot be aliases"));
        }
        if self.aliases.types.contains_key(name) || self.aliases.attributes.contains_key(name) {
            return Err(self.error(format!("redefinition of alias `{}`", shortened(name))));
        }
        self.bump();
        self.expect(Token::Equal)?;
        if is_type {
            let alias = self.measured(Self::ty)?;
            Arc::make_mut(&mut self.aliases.types).insert(name, alias);
        } else {
            let alias = self.measured(Self::attribute)?;
            Arc::make_mut(&mut self.aliases.attributes).insert(name, alias);
        }
        Ok(())
    }

    /// Reads something, and tells how deep and long it is with its aliases written out.
    pub(super) fn measured<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Alias<T>> {
        let start = self.next.start;
        let expanded = self.aliases.expanded;
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let value = parse(self)?;
        let length = (self.next.previous_end - start) as u64 + self.aliases.expanded - expanded;
        let depth = self.deepest - self.depth;
        self.deepest = self.deepest.max(outer);
        Ok(Alias { value, depth, length })
    }

    /// The length that all uses of aliases so far stand for.
    pub(crate) fn expanded_length(&self) -> u64 {
        self.aliases.expanded
    }

    /// Counts the uses of aliases that a fork has read, unless they pass the limit.
    pub(crate) fn try_charge(&mut self, length: u64) -> bool {
        let fits = self.aliases.expanded + length <= self.aliases.budget;
        if fits {
            self.aliases.expanded += length;
        }
        fits
    }

    pub(super) fn type_alias(&mut self) -> ParseResult<Type> {
        self.expand(self.aliases.types.get(self.spelling()).copied())
    }

    pub(super) fn attribute_alias(&mut self) -> ParseResult<Attribute> {
        self.expand(self.aliases.attributes.get(self.spelling()).copied())
    }

    pub(super) fn at_defined_attribute_alias(&self) -> bool {
        self.aliases.attributes.contains_key(self.spelling())
    }

    fn expand<T>(&mut self, alias: Option<Alias<T>>) -> ParseResult<T> {
        let alias = alias.ok_or_else(|| self.aliases.undefined(self.spelling()).at(self.location()))?;
        self.reach_depth(self.depth + alias.depth)?;
        self.aliases.charge(alias.length, self.location())?;
        self.bump();
        Ok(alias.value)
    }

    /// The location behind a `TrailingLocation::Alias`, once the whole file is read.
    pub(crate) fn resolve_location_alias(&mut self, name: Range<usize>) -> ParseResult<Location> {
        let used_at = Location::in_source(self.source, name.start);
        let name = &self.text[name];
        let alias =
            *self.aliases.attributes.get(name).ok_or_else(|| self.aliases.undefined(name).at(used_at))?;
        self.aliases.charge(alias.length, used_at)?;
        Ok(self.as_location(alias.value, used_at)?.into())
    }

    pub(super) fn as_location(&self, attribute: Attribute, used_at: Location) -> ParseResult<LocationAttr> {
        attribute.cast(self.cx).ok_or_else(|| {
            Diagnostic::error(format!("expected a location, found {}", attribute.display(self.cx)))
                .at(used_at)
        })
    }
}
