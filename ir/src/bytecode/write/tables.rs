//! The tables of a file, and the sections of strings, dialects and properties.

use std::borrow::Borrow;
use std::hash::Hash;

use foldhash::HashMap;

use super::buffer::Buffer;
use crate::bytecode::DialectEncoding;
use crate::bytecode::format::{section, since};
use crate::context::attributes::ResourceId;
use crate::context::{Attribute, Context, Diagnostic, Type, ensure};

/// Items in the order in which they were first seen.
pub(super) struct Table<T> {
    pub items: Vec<T>,
    positions: HashMap<T, u32>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { items: Vec::new(), positions: HashMap::default() }
    }
}

impl<T: Hash + Eq + Clone> Table<T> {
    /// Makes room for `count` more items.
    pub fn reserve(&mut self, count: usize) {
        self.items.reserve(count);
        self.positions.reserve(count);
    }

    /// The position of an item, which is added if it is new.
    #[inline]
    pub fn position<Q: Hash + Eq + ToOwned<Owned = T> + ?Sized>(&mut self, item: &Q) -> usize
    where
        T: Borrow<Q>,
    {
        if let Some(&position) = self.positions.get(item) {
            return position as usize;
        }
        self.positions.insert(item.to_owned(), self.items.len() as u32);
        self.items.push(item.to_owned());
        self.items.len() - 1
    }
}

pub(super) struct Tables<'a> {
    pub cx: &'a Context,
    pub version: u64,
    pub strings: Table<Vec<u8>>,
    pub dialects: Table<String>,
    pub op_names: Vec<OpName>,
    pub attributes: Table<Attribute>,
    pub types: Table<Type>,
    pub properties: Table<Vec<u8>>,
    pub resources: Table<ResourceId>,
}

pub(super) struct OpName {
    dialect: usize,
    /// The string that is the name without the dialect.
    name: usize,
    is_registered: bool,
}

impl<'a> Tables<'a> {
    pub fn new(cx: &'a Context, version: u64) -> Self {
        Self {
            cx,
            version,
            strings: Table::default(),
            dialects: Table::default(),
            op_names: Vec::new(),
            attributes: Table::default(),
            types: Table::default(),
            properties: Table::default(),
            resources: Table::default(),
        }
    }

    pub fn add_op_name(&mut self, name: &str, is_registered: bool) -> usize {
        // An empty rest stands for a name without a dot, so a name that ends in its only dot stays whole.
        let (dialect, name) = name.split_once('.').filter(|(_, rest)| !rest.is_empty()).unwrap_or((name, ""));
        let dialect = self.dialects.position(dialect);
        let name = self.strings.position(name.as_bytes());
        self.op_names.push(OpName { dialect, name, is_registered });
        self.op_names.len() - 1
    }

    pub fn write_dialects(&mut self) -> Result<Buffer<'a>, Diagnostic> {
        let mut buffer = Buffer::default();
        buffer.size(self.dialects.items.len());
        for dialect in &self.dialects.items {
            let name = self.strings.position(dialect.as_bytes());
            let version = self.cx.dialect_encoding(dialect).map_or(&[][..], DialectEncoding::version);
            if self.version < since::DIALECT_VERSIONS {
                ensure!(
                    version.is_empty(),
                    "the dialect `{dialect}` has a version, which version 0 of the bytecode cannot state"
                );
                buffer.size(name);
                continue;
            }
            buffer.flagged(name, !version.is_empty());
            if !version.is_empty() {
                let mut numbers = Buffer::default();
                version.iter().for_each(|&number| numbers.number(number));
                buffer.section(section::DIALECT_VERSION, numbers);
            }
        }
        if self.version >= since::OP_NAME_COUNT {
            buffer.size(self.op_names.len());
        }
        for run in self.op_names.chunk_by(|left, right| left.dialect == right.dialect) {
            buffer.size(run[0].dialect);
            buffer.size(run.len());
            for op in run {
                if self.version >= since::PROPERTIES {
                    buffer.flagged(op.name, op.is_registered);
                } else {
                    buffer.size(op.name);
                }
            }
        }
        Ok(buffer)
    }

    pub fn write_strings(&self) -> Buffer<'a> {
        let strings = &self.strings.items;
        let mut buffer = Buffer::default();
        buffer.size(strings.len());
        strings.iter().rev().for_each(|string| buffer.size(string.len() + 1));
        for string in strings {
            buffer.bytes.extend_from_slice(string);
            buffer.byte(0);
        }
        buffer
    }

    pub fn write_properties(&self) -> Buffer<'a> {
        let mut buffer = Buffer::default();
        buffer.size(self.properties.items.len());
        for properties in &self.properties.items {
            buffer.size(properties.len());
            buffer.bytes.extend_from_slice(properties);
        }
        buffer
    }
}
