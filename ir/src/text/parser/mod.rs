//! The parser's state, and its steps over single tokens and lists.

mod affine;
mod aliases;
mod attributes;
mod dialect;
mod elements;
mod literals;
mod locations;
mod metadata;
mod remembered;
mod types;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
pub(crate) use locations::TrailingLocation;
use remembered::Spellings;

use super::lexer::{self, Token};
use crate::context::attributes::ResourceId;
use crate::context::{
    Context, Diagnostic, DiagnosticKind, DictionaryAttr, DistinctAttr, Location, SourceId, StringAttr, Type,
};
use crate::support::{List, brief_debug, limits};

/// What a parsing step returns.
pub type ParseResult<T = ()> = Result<T, Diagnostic>;

/// A place in the input that [`Parser::rewind`] can return to.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    token: Token,
    start: usize,
    end: usize,
    previous_end: usize,
}

/// Reads MLIR's text format, with one token of lookahead.
pub struct Parser<'a> {
    cx: &'a Context,
    source: SourceId,
    /// The source up to the end of the range being read, so that offsets are those of the whole source.
    text: &'a str,
    /// Whether decoding had to replace a byte. That is an error only outside comments.
    is_malformed: bool,
    allow_unregistered: bool,
    /// The dialect's type or attribute whose name was read last. Those of loaded dialects share one parser.
    pub(crate) member: &'static str,
    /// Whether the parameters of a loaded type or attribute are checked.
    pub(crate) checks_loaded: bool,
    next: Checkpoint,
    /// The start of the furthest token that [`Self::rewind`] has come back from.
    furthest: usize,
    depth: usize,
    /// The greatest depth since the current alias definition began.
    deepest: usize,
    aliases: aliases::Aliases<'a>,
    /// Programs spell the same few shaped types and dictionaries over and over.
    known_types: Spellings<'a, Type>,
    known_dictionaries: Spellings<'a, DictionaryAttr>,
    distinct: HashMap<u64, DistinctAttr>,
    resources: Arc<Mutex<HashMap<StringAttr, ResourceId>>>,
}

brief_debug!(Parser<'_>);

/// A name or literal from the input, cut short enough for a message.
fn shortened(text: &str) -> Cow<'_, str> {
    match text.floor_char_boundary(60) {
        end if end < text.len() => format!("{}...", &text[..end]).into(),
        _ => text.into(),
    }
}

impl<'a> Parser<'a> {
    pub(crate) fn new(
        cx: &'a Context,
        source: SourceId,
        range: Range<usize>,
        allow_unregistered: bool,
    ) -> Self {
        let mut parser = Self {
            cx,
            source,
            text: &cx.source_text(source)[..range.end],
            is_malformed: cx.source(source).is_malformed,
            allow_unregistered,
            member: "",
            checks_loaded: true,
            next: Checkpoint { token: Token::Eof, start: 0, end: 0, previous_end: 0 },
            furthest: 0,
            depth: 0,
            deepest: 0,
            aliases: aliases::Aliases::new(range.len()),
            known_types: Spellings::default(),
            known_dictionaries: Spellings::default(),
            distinct: HashMap::default(),
            resources: Arc::default(),
        };
        parser.resume_at(range.start);
        parser
    }

    /// A parser that knows the aliases and resources of this one, to read from `offset` on another thread.
    pub(crate) fn fork(&self, offset: usize) -> Self {
        Self {
            depth: self.depth,
            aliases: self.aliases.clone(),
            resources: Arc::clone(&self.resources),
            ..Self::new(self.cx, self.source, offset..self.text.len(), self.allow_unregistered)
        }
    }

    /// Where the last token that was read ends.
    pub(crate) fn previous_end(&self) -> usize {
        self.next.previous_end
    }

    /// Where the text that is still to be read lies in the source.
    pub(crate) fn rest(&self) -> Range<usize> {
        self.next.start..self.text.len()
    }

    /// The source, up to the end of what is to be read.
    pub(crate) fn text(&self) -> &'a str {
        self.text
    }

    /// Whether a `distinct` attribute was read, whose identity holds only within this parser.
    pub(crate) fn has_read_distinct(&self) -> bool {
        !self.distinct.is_empty()
    }

    /// Reads all of `text` with `parse`. Unknown dialects are allowed.
    pub fn parse_text<T>(
        cx: &'a Context,
        text: &str,
        parse: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let mut parser = Self::new(cx, cx.add_source("<text>", text.to_owned())?, 0..text.len(), true);
        let syntax_error = |error: Diagnostic| error.or_kind(DiagnosticKind::Syntax);
        let value = parse(&mut parser).map_err(syntax_error)?;
        parser.expect(Token::Eof).map_err(syntax_error)?;
        Ok(value)
    }

    /// The context that types and attributes are made in.
    pub fn context(&self) -> &'a Context {
        self.cx
    }

    /// Whether ops, types and attributes of unknown dialects are accepted.
    pub fn allows_unregistered(&self) -> bool {
        self.allow_unregistered
    }

    /// Takes everything before `offset` as read, and lexes the token after it.
    pub(crate) fn resume_at(&mut self, offset: usize) {
        let bytes = self.text.as_bytes();
        // Punctuation after at most one space is common enough for a way around the lexer.
        let start = offset + usize::from(bytes.get(offset) == Some(&b' '));
        match bytes.get(start).and_then(|&byte| lexer::punctuation(byte)) {
            Some(token) => self.next = Checkpoint { token, start, end: start + 1, previous_end: offset },
            None => self.lex_from(offset, start),
        }
    }

    #[inline(never)]
    fn lex_from(&mut self, previous_end: usize, offset: usize) {
        let start = lexer::skip_trivia(self.text.as_bytes(), offset);
        let (token, length) = lexer::token_at(self.text, start);
        self.next = Checkpoint { token, start, end: start + length, previous_end };
        if self.is_malformed && self.malformed_byte(start..start + length).is_some() {
            self.next.token = Token::Error;
        }
    }

    /// The error for the first byte in `range` that decoding had to replace.
    fn malformed_byte(&self, range: Range<usize>) -> Option<Diagnostic> {
        if !self.is_malformed {
            return None;
        }
        let offset = range.start + self.text[range].find('\u{FFFD}')?;
        let error = self.error_at(offset, "this byte is not valid in the file's encoding");
        Some(error.help("save the file as UTF-8, or write the byte in a string as an escape such as `\\E9`"))
    }

    /// The location of the next token.
    #[inline]
    pub fn location(&self) -> Location {
        self.location_at(self.next.start)
    }

    #[inline]
    pub(crate) fn location_at(&self, offset: usize) -> Location {
        Location::in_source(self.source, offset)
    }

    /// An error at the next token.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.error_at(self.next.start, message)
    }

    fn error_at(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.location_at(offset))
    }

    /// The error "expected `what`, found ...". If the line ended first, it points at that line's end.
    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        let Checkpoint { token, start, previous_end, .. } = self.next;
        let found = match token {
            Token::Error => return self.lexical_error(),
            Token::Eof => token.description().to_owned(),
            _ => format!("`{}`", shortened(self.spelling())),
        };
        let follows_token = self.text[..previous_end].ends_with(|last: char| !last.is_whitespace());
        let line_ended = token == Token::Eof || self.text[previous_end..start].contains(['\n', '\r']);
        let offset = if follows_token && line_ended { previous_end } else { start };
        self.error_at(offset, format!("expected {what}, found {found}"))
    }

    fn lexical_error(&self) -> Diagnostic {
        let Checkpoint { start, end, .. } = self.next;
        if let Some(error) = self.malformed_byte(start..end) {
            return error;
        }
        let rest = &self.text[start..];
        if let Some(contents) = rest.strip_prefix('"').or_else(|| rest.strip_prefix("@\""))
            && let Err((offset, message)) = lexer::string_length(contents.as_bytes())
        {
            return self.error_at(self.text.len() - contents.len() + offset, message);
        }
        match self.spelling() {
            _ if rest.starts_with("\x1B[") => self
                .error("the input holds terminal colour codes")
                .help("write it again with the colours of the tool that printed it turned off"),
            sigil @ ("%" | "^" | "@" | "#" | "!") => self.error(format!("expected a name after `{sigil}`")),
            other => self.error(format!("unexpected character `{}`", other.escape_debug())),
        }
    }

    /// The kind of the next token.
    #[inline]
    pub fn peek(&self) -> Token {
        self.next.token
    }

    /// The text of the next token.
    #[inline]
    pub fn spelling(&self) -> &'a str {
        &self.text[self.next.start..self.next.end]
    }

    /// Consumes the next token and returns its text.
    #[inline]
    pub fn bump(&mut self) -> &'a str {
        let spelling = self.spelling();
        self.resume_at(self.next.end);
        spelling
    }

    /// Whether the next token is `token`.
    #[inline]
    pub fn at(&self, token: Token) -> bool {
        self.next.token == token
    }

    /// Consumes the next token if it is `token`.
    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        let found = self.at(token);
        if found {
            self.resume_at(self.next.end);
        }
        found
    }

    /// Consumes the next token, which must be `token`.
    #[inline]
    pub fn expect(&mut self, token: Token) -> ParseResult {
        if self.eat(token) { Ok(()) } else { Err(self.expected(token.description())) }
    }

    /// Whether the next token is the identifier `keyword`.
    #[inline]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.at(Token::BareId) && self.spelling() == keyword
    }

    /// Consumes the next token if it is the identifier `keyword`.
    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.at_keyword(keyword) && self.eat(Token::BareId)
    }

    /// Consumes the next token, which must be the identifier `keyword`.
    pub fn expect_keyword(&mut self, keyword: &str) -> ParseResult {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.expected(&format!("`{keyword}`"))) }
    }

    /// Reads any bare identifier.
    pub fn keyword(&mut self) -> ParseResult<&'a str> {
        if self.at(Token::BareId) { Ok(self.bump()) } else { Err(self.expected("a keyword")) }
    }

    /// The current place, to look further ahead from.
    pub fn checkpoint(&self) -> Checkpoint {
        self.next
    }

    /// Returns to a checkpoint.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        self.furthest = self.furthest.max(self.next.start);
        self.next = checkpoint;
    }

    /// Whether any token after the next one has been looked at.
    pub(crate) fn has_looked_ahead(&self) -> bool {
        self.furthest > self.next.start
    }

    /// How deep the next token is nested.
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// Reads one or more items with commas between them.
    pub fn separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<List<T>> {
        let mut items = List::new();
        loop {
            items.push(item(self)?);
            if !self.eat(Token::Comma) {
                return Ok(items);
            }
        }
    }

    /// Reads `open` (one of `(`, `[`, `{` and `<`), any number of items, and the closing bracket.
    pub fn delimited<T>(
        &mut self,
        open: Token,
        item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<List<T>> {
        let close = match open {
            Token::LParen => Token::RParen,
            Token::LSquare => Token::RSquare,
            Token::LBrace => Token::RBrace,
            Token::Less => Token::Greater,
            Token::MetadataBegin => Token::MetadataEnd,
            _ => panic!("{open:?} is no opening bracket"),
        };
        self.expect(open)?;
        if self.eat(close) {
            return Ok(List::new());
        }
        let items = self.separated(item)?;
        if self.eat(close) { Ok(items) } else { Err(self.expected_in_list(close)) }
    }

    fn expected_in_list(&self, close: Token) -> Diagnostic {
        self.expected(&format!("`,` or {}", close.description()))
    }

    /// Reads `<`, whatever `body` reads, and `>`.
    pub fn angled<T>(&mut self, body: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        self.expect(Token::Less)?;
        let value = body(self)?;
        self.expect(Token::Greater)?;
        Ok(value)
    }

    /// Goes one level deeper, unless that passes [`limits::NESTING`].
    pub(crate) fn enter(&mut self) -> ParseResult {
        self.reach_depth(self.depth + 1)?;
        self.depth += 1;
        Ok(())
    }

    pub(crate) fn leave(&mut self) {
        self.depth -= 1;
    }

    fn reach_depth(&mut self, depth: usize) -> ParseResult {
        if depth > limits::NESTING {
            return Err(self
                .error(format!("nesting is deeper than the limit of {} levels", limits::NESTING))
                .with_kind(DiagnosticKind::Limit));
        }
        self.deepest = self.deepest.max(depth);
        Ok(())
    }

    /// Runs `body` one level deeper. A parser that calls itself does so through this, to bound its stack.
    pub fn nested<T>(&mut self, body: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        self.enter()?;
        let result = body(self);
        self.leave();
        result
    }
}
