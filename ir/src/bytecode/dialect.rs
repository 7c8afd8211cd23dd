//! What a dialect may say about its bytecode.

use super::{EntryReader, EntryWriter, PropertyEncoding};
use crate::context::{Attribute, Context, Diagnostic, Type};
use crate::definition::{OpDefinition, Verified};
use crate::rewrite::Rewriter;
use crate::storage::Op;

/// A dialect's own encodings and its version, for [`Context::add_dialect_encoding`].
///
/// Most dialects need none: their properties are stored as they are declared, and their types and attributes as text.
pub trait DialectEncoding: Sync {
    /// The name of the dialect.
    fn dialect(&self) -> &'static str;

    /// The version that files state, such as `[1, 2]`. Files that state a later one are refused.
    fn version(&self) -> &'static [u64] {
        &[]
    }

    /// Brings a program from a file of an older `version` up to date. The version is empty if the file states none.
    ///
    /// The program is not verified yet, so an op may lack the fields that its accessors expect.
    fn upgrade(&self, _root: Op, _version: &[u64], _rewriter: &mut Rewriter<'_>) -> Verified {
        Ok(())
    }

    /// How a `version` of the dialect stores the properties of an op, if not as the op declares them now.
    fn properties(&self, _op: &OpDefinition, _version: &[u64]) -> Option<&'static [PropertyEncoding]> {
        None
    }

    /// Writes one of the dialect's attributes and returns `true`, or writes nothing to have it stored as text.
    fn write_attribute(&self, _attribute: Attribute, _writer: &mut EntryWriter<'_, '_>) -> bool {
        false
    }

    /// Writes one of the dialect's types and returns `true`, or writes nothing to have it stored as text.
    fn write_type(&self, _ty: Type, _writer: &mut EntryWriter<'_, '_>) -> bool {
        false
    }

    /// Reads what [`Self::write_attribute`] wrote in a `version` of the dialect.
    fn read_attribute(
        &self,
        reader: &mut EntryReader<'_, '_>,
        _version: &[u64],
    ) -> Result<Attribute, Diagnostic> {
        Err(reader.private_encoding(self.dialect()))
    }

    /// Reads what [`Self::write_type`] wrote in a `version` of the dialect.
    fn read_type(&self, reader: &mut EntryReader<'_, '_>, _version: &[u64]) -> Result<Type, Diagnostic> {
        Err(reader.private_encoding(self.dialect()))
    }
}

#[derive(Clone, Default)]
struct Encodings(Vec<&'static dyn DialectEncoding>);

impl Context {
    /// Gives a dialect its own encodings or a version. It takes the place of an earlier one for that dialect.
    pub fn add_dialect_encoding(&mut self, encoding: &'static dyn DialectEncoding) -> &mut Self {
        self.registry.tables.update(|encodings: &mut Encodings| encodings.0.insert(0, encoding));
        self
    }

    pub(super) fn dialect_encoding(&self, dialect: &str) -> Option<&'static dyn DialectEncoding> {
        self.registry.tables.get::<Encodings>()?.0.iter().copied().find(|it| it.dialect() == dialect)
    }
}
