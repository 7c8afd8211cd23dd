//! Writes the tables of attributes and types.

use std::borrow::Cow;

use super::buffer::Buffer;
use super::tables::Tables;
use crate::analysis::SubElement;
use crate::context::attributes::AttributeData;
use crate::context::types::TypeData;
use crate::context::{Attribute, Context, Type, dialect_of};

/// Writes the parts of one attribute or type, for an [`EntryReader`](crate::bytecode::EntryReader) to read.
pub struct EntryWriter<'w, 'a> {
    pub(super) tables: &'w mut Tables<'a>,
    pub(super) buffer: &'w mut Buffer<'a>,
}

impl std::fmt::Debug for EntryWriter<'_, '_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("EntryWriter").finish_non_exhaustive()
    }
}

/// What the file says about an entry, apart from its contents.
struct Header {
    dialect: usize,
    size: usize,
    is_encoded: bool,
}

impl<'a> Tables<'a> {
    /// Returns the section of sizes, and that of contents.
    pub(super) fn write_entries(&mut self) -> (Buffer<'a>, Buffer<'a>) {
        let mut contents = Buffer::default();
        let mut type_contents = Buffer::default();
        let mut attributes = Vec::with_capacity(self.attributes.items.len());
        let mut types = Vec::new();
        // An entry of either table may add to both.
        loop {
            if let Some(&attribute) = self.attributes.items.get(attributes.len()) {
                attributes.push(
                    EntryWriter { tables: self, buffer: &mut contents }
                        .entry(SubElement::Attribute(attribute)),
                );
            } else if let Some(&ty) = self.types.items.get(types.len()) {
                types.push(
                    EntryWriter { tables: self, buffer: &mut type_contents }.entry(SubElement::Type(ty)),
                );
            } else {
                break;
            }
        }
        contents.append(type_contents);
        let mut sizes = Buffer::default();
        sizes.size(attributes.len());
        sizes.size(types.len());
        for headers in [attributes, types] {
            for run in headers.chunk_by(|left, right| left.dialect == right.dialect) {
                sizes.size(run[0].dialect);
                sizes.size(run.len());
                run.iter().for_each(|header| sizes.flagged(header.size, header.is_encoded));
            }
        }
        (sizes, contents)
    }
}

impl<'a> EntryWriter<'_, 'a> {
    /// The context of what is being written.
    pub fn context(&self) -> &'a Context {
        self.tables.cx
    }

    /// Writes one byte.
    pub fn byte(&mut self, byte: u8) {
        self.buffer.byte(byte);
    }

    /// Writes an unsigned number. Small ones take less room.
    pub fn number(&mut self, number: u64) {
        self.buffer.number(number);
    }

    /// Writes a signed number.
    pub fn signed(&mut self, number: i64) {
        self.buffer.signed(number);
    }

    /// Writes a reference to a string, which the file holds once.
    pub fn string(&mut self, string: &[u8]) {
        self.buffer.size(self.tables.strings.position(string));
    }

    /// Writes a length and that many bytes.
    pub fn blob(&mut self, bytes: &[u8]) {
        self.buffer.size(bytes.len());
        self.buffer.bytes.extend_from_slice(bytes);
    }

    /// Writes a length and that many items.
    pub fn list<T: Copy>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, T)) {
        self.buffer.size(items.len());
        items.iter().for_each(|&item| write(self, item));
    }

    /// Writes a reference to an attribute.
    pub fn attribute(&mut self, attribute: impl Into<Attribute>) {
        self.buffer.size(self.tables.attributes.position(&attribute.into()));
    }

    /// Writes a reference to an attribute that may be absent.
    pub fn optional_attribute(&mut self, attribute: Option<Attribute>) {
        let position = attribute.map(|attribute| self.tables.attributes.position(&attribute));
        self.buffer.flagged(position.unwrap_or(0), position.is_some());
    }

    /// Writes a reference to a type.
    pub fn ty(&mut self, ty: impl Into<Type>) {
        self.buffer.size(self.tables.types.position(&ty.into()));
    }

    fn entry(&mut self, entry: SubElement) -> Header {
        let cx = self.context();
        let start = self.buffer.len();
        let dialect = dialect_name(cx, entry);
        let is_encoded = match entry {
            SubElement::Attribute(attribute) if dialect == "builtin" => self.builtin_attribute(attribute),
            SubElement::Type(ty) if dialect == "builtin" => self.builtin_type(ty),
            SubElement::Attribute(attribute) => {
                cx.dialect_encoding(&dialect).is_some_and(|own| own.write_attribute(attribute, self))
            }
            SubElement::Type(ty) => cx.dialect_encoding(&dialect).is_some_and(|own| own.write_type(ty, self)),
        };
        if !is_encoded {
            self.buffer.bytes.extend_from_slice(entry.to_text(cx).as_bytes());
            self.byte(0);
            self.keep_resources_in(entry);
        }
        Header {
            dialect: self.tables.dialects.position(&*dialect),
            size: self.buffer.len() - start,
            is_encoded,
        }
    }

    /// A text names its resources, so the file must hold them too.
    fn keep_resources_in(&mut self, whole: SubElement) {
        let cx = self.context();
        let mut pending = vec![whole];
        let mut seen = foldhash::HashSet::default();
        while let Some(part) = pending.pop() {
            if let SubElement::Attribute(attribute) = part
                && let AttributeData::DenseResource { resource, .. } = attribute.data(cx)
            {
                self.tables.resources.position(resource);
            }
            pending.extend(part.children(cx).into_iter().flatten().filter(|&child| seen.insert(child)));
        }
    }
}

fn dialect_name(cx: &Context, entry: SubElement) -> Cow<'_, str> {
    match entry {
        SubElement::Attribute(attribute) => match attribute.data(cx) {
            AttributeData::Dialect(definition, _) => dialect_of(definition.name).into(),
            AttributeData::Opaque { dialect, .. } => dialect.as_str(cx),
            _ => "builtin".into(),
        },
        SubElement::Type(ty) => match ty.data(cx) {
            TypeData::Dialect(definition, _) => dialect_of(definition.name).into(),
            TypeData::Opaque { dialect, .. } => dialect.as_str(cx),
            _ => "builtin".into(),
        },
    }
}
