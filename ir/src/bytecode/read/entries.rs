//! Decodes each attribute and type at its first use, and bounds what they stand for.
//!
//! An entry may refer to another twice, so 60 entries can stand for 2^60 characters of text. As with aliases in text,
//! each reference is charged the size that it stands for, against a budget that grows with the file. An entry that
//! refers to itself passes the limit on nesting.

use std::fmt::Display;
use std::sync::Arc;

use super::cursor::Cursor;
use super::tables::Tables;
use crate::bytecode::DialectEncoding;
use crate::context::{Attribute, AttributeView, Context, Diagnostic, DiagnosticKind, Type, TypeView};
use crate::support::{List, limits};
use crate::text::{ParseResult, Parser, Token};

#[derive(Clone, Copy)]
pub(super) struct Entry<'a, T> {
    contents: Cursor<'a>,
    dialect: usize,
    is_text: bool,
    decoded: Option<Decoded<T>>,
}

#[derive(Clone, Copy)]
struct Decoded<T> {
    value: T,
    /// The nesting and the size of the entry, with all that it refers to written out.
    height: u32,
    size: u64,
}

impl<'a, T> Entry<'a, T> {
    /// Finds `count` entries, which come in runs of one dialect.
    pub fn find_all(
        count: usize,
        dialect_count: usize,
        sizes: &mut Cursor<'a>,
        contents: &mut Cursor<'a>,
    ) -> ParseResult<Vec<Self>> {
        let mut entries = Vec::with_capacity(count);
        while entries.len() < count {
            let dialect = sizes.index(dialect_count, "dialect")?;
            for _ in 0..sizes.count()? {
                let (size, is_encoded) = sizes.flagged()?;
                entries.push(Self {
                    contents: contents.take(size)?,
                    dialect,
                    is_text: !is_encoded,
                    decoded: None,
                });
            }
        }
        if entries.len() > count {
            return Err(sizes.error(format!("there are more entries than the {count} that were announced")));
        }
        Ok(entries)
    }
}

/// How much the references in a file stand for so far.
pub(super) struct Budget {
    expanded: u64,
    expansion_limit: u64,
    copied: u64,
    copy_limit: u64,
    /// How many entries are being decoded, and the greatest depth that the innermost one has reached.
    depth: u32,
    deepest: u32,
}

impl Budget {
    pub fn new(file_length: usize) -> Self {
        let text_length = limits::BYTECODE_DENSITY * file_length as u64;
        let expansion_limit = limits::ALIAS_EXPANSION + limits::ALIAS_EXPANSION_RATIO * text_length;
        let copy_limit = limits::ALIAS_EXPANSION + text_length;
        Self { expanded: 0, expansion_limit, copied: 0, copy_limit, depth: 0, deepest: 0 }
    }

    #[inline]
    pub fn expand(&mut self, size: u64, cursor: &Cursor<'_>) -> ParseResult {
        self.expanded += size;
        if self.expanded > self.expansion_limit {
            Err(too_large(self.expansion_limit, cursor))
        } else {
            Ok(())
        }
    }

    /// Charges for bytes that take memory at each reference, as those of a string do.
    pub fn copy(&mut self, size: usize, cursor: &Cursor<'_>) -> ParseResult {
        self.copied += size as u64;
        if self.copied > self.copy_limit {
            Err(too_large(self.copy_limit, cursor))
        } else {
            self.expand(size as u64, cursor)
        }
    }

    #[inline]
    fn descend(&mut self, height: u32, cursor: &Cursor<'_>) -> ParseResult {
        self.deepest = self.deepest.max(self.depth + height);
        if self.deepest as usize > MOST_DEPTH { Err(too_deep(cursor)) } else { Ok(()) }
    }
}

/// The innermost levels, such as the type of a number in a location's metadata, do not count as nesting in text.
const MOST_DEPTH: usize = limits::NESTING + 4;

#[cold]
fn too_large(limit: u64, cursor: &Cursor<'_>) -> Diagnostic {
    cursor
        .past_limit(format!("references expand to more than the limit of {} MiB for this file", limit >> 20))
}

#[cold]
pub(super) fn too_deep(cursor: &Cursor<'_>) -> Diagnostic {
    cursor.past_limit(format!("the nesting is deeper than the limit of {}", limits::NESTING))
}

/// What differs between attributes and types.
pub(super) trait Kind: Copy {
    const NOUN: &'static str;
    fn table<'t, 'a>(tables: &'t mut Tables<'a>) -> &'t mut [Entry<'a, Self>];
    fn parse(parser: &mut Parser<'_>) -> ParseResult<Self>;
    fn read_builtin(reader: &mut EntryReader<'_, '_>) -> ParseResult<Self>;
    fn read_own(
        encoding: &dyn DialectEncoding,
        reader: &mut EntryReader<'_, '_>,
        version: &[u64],
    ) -> ParseResult<Self>;
}

/// Reads the parts of one attribute or type, as an [`EntryWriter`](crate::bytecode::EntryWriter) wrote them.
pub struct EntryReader<'r, 'a> {
    pub(super) tables: &'r mut Tables<'a>,
    pub(super) cursor: Cursor<'a>,
}

impl std::fmt::Debug for EntryReader<'_, '_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("EntryReader").finish_non_exhaustive()
    }
}

impl<'a> EntryReader<'_, 'a> {
    /// The context that types and attributes are made in.
    pub fn context(&self) -> &'a Context {
        self.tables.cx
    }

    /// An error that gives the offset of the next byte.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.cursor.error(message)
    }

    /// Reads one byte.
    pub fn byte(&mut self) -> ParseResult<u8> {
        self.cursor.byte()
    }

    /// Reads an unsigned number.
    pub fn number(&mut self) -> ParseResult<u64> {
        self.cursor.number()
    }

    /// Reads a signed number.
    pub fn signed(&mut self) -> ParseResult<i64> {
        self.cursor.signed()
    }

    /// Reads a reference to a string.
    pub fn string(&mut self) -> ParseResult<&'a [u8]> {
        self.tables.string(&mut self.cursor)
    }

    /// Reads a length and that many bytes.
    pub fn blob(&mut self) -> ParseResult<&'a [u8]> {
        Ok(self.cursor.sized()?.rest())
    }

    /// Reads a length and that many items, each of which must take a byte at least.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> ParseResult<T>) -> ParseResult<List<T>> {
        let mut items = List::new();
        for _ in 0..self.cursor.count()? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads a reference to an attribute, which must be of the kind `V`.
    pub fn attribute<V: AttributeView>(&mut self) -> ParseResult<V> {
        let index = self.number()?;
        let cx = self.context();
        let attribute: Attribute = self.entry(index)?;
        attribute.cast(cx).ok_or_else(|| {
            self.error(format!("expected {}, found {}", V::DESCRIPTION, attribute.display(cx)))
        })
    }

    /// Reads a reference to an attribute that may be absent.
    pub fn optional_attribute(&mut self) -> ParseResult<Option<Attribute>> {
        let (index, is_present) = self.cursor.flagged()?;
        if is_present { self.entry(index).map(Some) } else { Ok(None) }
    }

    /// Reads a reference to a type, which must be of the kind `V`.
    pub fn ty<V: TypeView>(&mut self) -> ParseResult<V> {
        let index = self.number()?;
        let cx = self.context();
        let ty: Type = self.entry(index)?;
        ty.cast(cx)
            .ok_or_else(|| self.error(format!("expected {}, found {}", V::DESCRIPTION, ty.display(cx))))
    }

    pub(in crate::bytecode) fn private_encoding(&self, dialect: &str) -> Diagnostic {
        self.error(format!(
            "the dialect `{dialect}` stores this in a private encoding, which is not built in"
        ))
        .with_kind(DiagnosticKind::Unregistered)
        .help("have a tool that knows the dialect print the file with `--mlir-print-op-generic`")
    }

    #[inline]
    pub(super) fn entry<T: Kind>(&mut self, index: u64) -> ParseResult<T> {
        let table = T::table(self.tables);
        let index = self.cursor.position(index, table.len(), T::NOUN)?;
        let Some(Decoded { value, height, size }) = table[index].decoded else {
            return self.first_use(index);
        };
        self.tables.budget.descend(height, &self.cursor)?;
        self.tables.budget.expand(size, &self.cursor)?;
        Ok(value)
    }

    #[inline(never)]
    fn first_use<T: Kind>(&mut self, index: usize) -> ParseResult<T> {
        let entry = T::table(self.tables)[index];
        let budget = &mut self.tables.budget;
        let expanded = budget.expanded;
        let outer_deepest = std::mem::take(&mut budget.deepest);
        budget.descend(1, &entry.contents)?;
        budget.expand(entry.contents.rest().len() as u64, &entry.contents)?;
        budget.depth += 1;

        let mut reader = EntryReader { tables: self.tables, cursor: entry.contents };
        let value = if entry.is_text { reader.text()? } else { reader.encoded(entry.dialect)? };
        reader.cursor.expect_end("an attribute or a type")?;

        let budget = &mut self.tables.budget;
        budget.depth -= 1;
        let decoded =
            Decoded { value, height: budget.deepest - budget.depth, size: budget.expanded - expanded };
        budget.deepest = budget.deepest.max(outer_deepest);
        T::table(self.tables)[index].decoded = Some(decoded);
        Ok(value)
    }

    fn encoded<T: Kind>(&mut self, dialect: usize) -> ParseResult<T> {
        let dialect = &self.tables.dialects[dialect];
        match dialect.encoding {
            _ if dialect.name == "builtin" => T::read_builtin(self),
            Some(encoding) => {
                let version = Arc::clone(&dialect.version);
                T::read_own(encoding, self, &version)
            }
            None => Err(self.private_encoding(dialect.name)),
        }
    }

    fn text<T: Kind>(&mut self) -> ParseResult<T> {
        let cx = self.context();
        let start = self.cursor;
        let text =
            str::from_utf8(self.cursor.terminated()?).map_err(|_| start.error("this text is not UTF-8"))?;
        let source = cx.add_source("<text in bytecode>", text.to_owned())?;
        let mut parser = Parser::new(cx, source, 0..text.len(), self.tables.allow_unregistered);
        parser.share_resources(&self.tables.resources.by_name);
        let parsed = T::parse(&mut parser).and_then(|value| parser.expect(Token::Eof).map(|()| value));
        parsed.map_err(|error| error.prefixed(start.error("").message()))
    }
}
