//! The tables that ops refer to. Reading them only finds each entry, which is decoded at its first use.

use std::sync::Arc;

use super::cursor::Cursor;
use super::entries::{Budget, Entry};
use super::resources::Resources;
use super::sections::Sections;
use crate::bytecode::DialectEncoding;
use crate::bytecode::format::{section, since};
use crate::context::{Attribute, Context, Type};
use crate::text::ParseResult;

pub(super) struct Tables<'a> {
    pub cx: &'a Context,
    pub file: &'a Arc<Vec<u8>>,
    pub version: u64,
    pub allow_unregistered: bool,
    strings: Vec<&'a [u8]>,
    pub dialects: Vec<Dialect<'a>>,
    pub op_names: Vec<OpName<'a>>,
    pub attributes: Vec<Entry<'a, Attribute>>,
    pub types: Vec<Entry<'a, Type>>,
    pub properties: Vec<Cursor<'a>>,
    pub resources: Resources,
    pub budget: Budget,
}

pub(super) struct Dialect<'a> {
    pub name: &'a str,
    pub encoding: Option<&'static dyn DialectEncoding>,
    /// What the file states. It is read only for a dialect that has a version here.
    pub version: Arc<[u64]>,
}

#[derive(Clone, Copy)]
pub(super) struct OpName<'a> {
    pub dialect: usize,
    /// The name without the dialect.
    pub name: &'a str,
    /// Whether the writer knew the op, and so stored its properties as the op declares them.
    pub was_registered: bool,
}

impl<'a> Tables<'a> {
    pub fn read(
        cx: &'a Context,
        file: &'a Arc<Vec<u8>>,
        sections: &Sections<'a>,
        allow_unregistered: bool,
    ) -> ParseResult<Self> {
        let mut tables = Self {
            cx,
            file,
            version: sections.version,
            allow_unregistered,
            strings: strings(sections.required(section::STRINGS)?)?,
            dialects: Vec::new(),
            op_names: Vec::new(),
            attributes: Vec::new(),
            types: Vec::new(),
            properties: Vec::new(),
            resources: Resources::default(),
            budget: Budget::new(file.len()),
        };
        let mut dialects = sections.required(section::DIALECTS)?;
        for _ in 0..dialects.count()? {
            let dialect = tables.dialect(&mut dialects)?;
            tables.dialects.push(dialect);
        }
        tables.read_op_names(dialects)?;
        tables
            .find_entries(sections.required(section::ENTRY_SIZES)?, sections.required(section::ENTRIES)?)?;
        if let Some(mut properties) = sections.optional(section::PROPERTIES).filter(|it| !it.is_empty()) {
            tables.properties =
                (0..properties.count()?).map(|_| properties.sized()).collect::<ParseResult<_>>()?;
        }
        if let Some(sizes) = sections.optional(section::RESOURCE_SIZES) {
            tables.read_resources(sizes, sections.required(section::RESOURCES)?)?;
        }
        Ok(tables)
    }

    fn string_at(&mut self, index: u64, cursor: &Cursor<'a>) -> ParseResult<&'a [u8]> {
        let string = self.strings[cursor.position(index, self.strings.len(), "string")?];
        self.budget.copy(string.len(), cursor)?;
        Ok(string)
    }

    /// Reads a reference to a string.
    pub fn string(&mut self, cursor: &mut Cursor<'a>) -> ParseResult<&'a [u8]> {
        let index = cursor.number()?;
        self.string_at(index, cursor)
    }

    /// Reads a reference to a name, which has a flag from the version `flagged_since` on.
    fn name(&mut self, cursor: &mut Cursor<'a>, flagged_since: u64) -> ParseResult<(&'a str, bool)> {
        let (index, flag) =
            if self.version >= flagged_since { cursor.flagged()? } else { (cursor.number()?, false) };
        let name = str::from_utf8(self.string_at(index, cursor)?).ok().filter(|name| !name.contains('\0'));
        Ok((name.ok_or_else(|| cursor.error("the name of a dialect or an op must be text"))?, flag))
    }

    fn dialect(&mut self, cursor: &mut Cursor<'a>) -> ParseResult<Dialect<'a>> {
        let (name, has_version) = self.name(cursor, since::DIALECT_VERSIONS)?;
        let encoding = self.cx.dialect_encoding(name);
        if encoding.is_some() && self.dialects.iter().any(|earlier| earlier.name == name) {
            return Err(cursor.error(format!("the dialect `{name}` is listed twice")));
        }
        let newest = encoding.map_or(&[][..], DialectEncoding::version);
        let mut version = Vec::new();
        if has_version {
            let mut stated = cursor.nested_section(section::DIALECT_VERSION)?;
            while !newest.is_empty() && !stated.is_empty() {
                version.push(stated.number()?);
            }
        }
        if *version > *newest {
            return Err(cursor.error(format!(
                "the dialect `{name}` has version {version:?}, and the newest that can be read is {newest:?}"
            )));
        }
        Ok(Dialect { name, encoding, version: version.into() })
    }

    fn read_op_names(&mut self, mut cursor: Cursor<'a>) -> ParseResult {
        if self.version >= since::OP_NAME_COUNT {
            cursor.count()?;
        }
        while !cursor.is_empty() {
            let dialect = cursor.index(self.dialects.len(), "dialect")?;
            for _ in 0..cursor.count()? {
                let (name, was_registered) = self.name(&mut cursor, since::PROPERTIES)?;
                self.op_names.push(OpName { dialect, name, was_registered });
            }
        }
        Ok(())
    }

    fn find_entries(&mut self, mut sizes: Cursor<'a>, mut contents: Cursor<'a>) -> ParseResult {
        let attribute_count = sizes.count()?;
        let type_count = sizes.count()?;
        self.attributes = Entry::find_all(attribute_count, self.dialects.len(), &mut sizes, &mut contents)?;
        self.cx.attributes.reserve(attribute_count);
        self.types = Entry::find_all(type_count, self.dialects.len(), &mut sizes, &mut contents)?;
        sizes.expect_end("the sizes of the types")
    }
}

/// The section has the lengths, last first, and then the strings, each with a zero byte after it.
fn strings(mut cursor: Cursor<'_>) -> ParseResult<Vec<&[u8]>> {
    let lengths: Vec<u64> = (0..cursor.count()?).map(|_| cursor.number()).collect::<ParseResult<_>>()?;
    let mut strings = Vec::with_capacity(lengths.len());
    for &length in lengths.iter().rev() {
        let terminated = cursor.take(length)?.rest();
        strings.push(
            terminated.strip_suffix(&[0]).ok_or_else(|| cursor.error("a string must end in a zero byte"))?,
        );
    }
    cursor.expect_end("the strings")?;
    Ok(strings)
}
