//! Finds the definition of an op, and reads its properties.

use super::entries::EntryReader;
use super::tables::OpName;
use crate::bytecode::PropertyEncoding;
use crate::bytecode::properties::{StoredProperty, layout};
use crate::context::{
    Attribute, Context, DenseArrayAttr, DiagnosticKind, DictionaryAttr, IntegerAttr, StringAttr, Type,
    dialect_of,
};
use crate::definition::{OpDefinition, UNREGISTERED};
use crate::support::List;
use crate::text::ParseResult;

/// What all ops of one name share.
pub(super) struct OpKind {
    pub definition: &'static OpDefinition,
    pub name: StringAttr,
    was_registered: bool,
    layout: Vec<StoredProperty>,
}

/// The properties and the other attributes of the op that is being read.
pub(super) struct Fields {
    pub properties: Vec<Option<Attribute>>,
    pub attributes: DictionaryAttr,
}

impl Fields {
    /// Starts on an op. Older versions store properties in its `dictionary`, so they are picked out of it.
    pub fn restart(&mut self, cx: &Context, kind: &OpKind, dictionary: DictionaryAttr) {
        self.properties.clear();
        self.properties.resize(kind.definition.properties.len(), None);
        self.attributes = dictionary;
        if kind.definition.is_registered() {
            if dictionary != DictionaryAttr::EMPTY {
                self.attributes = DictionaryAttr::EMPTY;
                self.add(cx, kind.definition, dictionary);
            }
        } else {
            // An unregistered op has two slots: its name, and its properties.
            self.properties[0] = Some(kind.name.into());
        }
    }

    fn add(&mut self, cx: &Context, definition: &OpDefinition, dictionary: DictionaryAttr) {
        let mut others = List::from(self.attributes.entries(cx));
        for &(name, value) in dictionary.entries(cx) {
            match definition.property_slot(name.as_bytes(cx)) {
                Some(slot) => self.properties[slot] = Some(value),
                None => others.push((name, value)),
            }
        }
        self.attributes = DictionaryAttr::new(cx, others);
    }
}

impl EntryReader<'_, '_> {
    pub(super) fn op_kind(
        &mut self,
        OpName { dialect, name, was_registered }: OpName<'_>,
    ) -> ParseResult<OpKind> {
        let cx = self.context();
        let dialect = &self.tables.dialects[dialect];
        // A name without a dot is stored as a dialect alone.
        let name = if name.is_empty() { dialect.name.to_owned() } else { format!("{}.{name}", dialect.name) };
        let definition = cx.op_definition(&name);
        if definition.is_none() {
            let unknown =
                |why| self.error(format!("unknown op '{name}'{why}")).with_kind(DiagnosticKind::Unregistered);
            if name.is_empty() || cx.registry.has_dialect(dialect_of(&name)) {
                return Err(unknown(String::new()));
            }
            if !self.tables.allow_unregistered {
                let error = unknown(format!(": the dialect `{}` is not built in", dialect.name));
                return Err(error.help("pass `--allow-unregistered-dialect` to keep its ops as they are"));
            }
        }
        let layout =
            definition.map(|op| layout(cx, op, self.tables.version, &dialect.version)).unwrap_or_default();
        self.tables.budget.copy(name.len(), &self.cursor)?;
        let definition = definition.unwrap_or(&UNREGISTERED);
        Ok(OpKind { definition, name: StringAttr::new(cx, &name), was_registered, layout })
    }

    /// Reads one entry of the table of properties.
    pub(super) fn properties(&mut self, kind: &OpKind, fields: &mut Fields) -> ParseResult {
        let cx = self.context();
        match (kind.was_registered, kind.definition.is_registered()) {
            (true, true) => self.declared_properties(kind, fields).map_err(|error| {
                let name = kind.definition.name;
                error.help(format!("if the writer declares '{name}' with other properties, {BY_NAME}"))
            }),
            (true, false) => {
                let name = kind.name.as_str(cx);
                let message = format!(
                    "the properties of '{name}' are in a private encoding of its dialect, which is not built in"
                );
                Err(self.error(message).with_kind(DiagnosticKind::Unregistered).help(BY_NAME))
            }
            (false, true) => self.attribute().map(|dictionary| fields.add(cx, kind.definition, dictionary)),
            (false, false) => self.attribute().map(|properties| fields.properties[1] = Some(properties)),
        }
    }

    fn declared_properties(&mut self, kind: &OpKind, fields: &mut Fields) -> ParseResult {
        let cx = self.context();
        for &StoredProperty { encoding, slot } in &kind.layout {
            let value = match encoding {
                PropertyEncoding::Required(_) => Some(self.attribute()?),
                PropertyEncoding::Optional(_) => self.optional_attribute()?,
                PropertyEncoding::Number(_) => Some(IntegerAttr::new(cx, Type::I32, self.number()? as i64).0),
                PropertyEncoding::Bool(_) => Some(Attribute::from_bool(self.byte()? != 0)),
                PropertyEncoding::Unit(_) => {
                    Some(if self.byte()? != 0 { Attribute::UNIT } else { Attribute::FALSE })
                }
                PropertyEncoding::Segments(_, count) => Some(self.segment_sizes(count)?),
            };
            match (value, slot) {
                (Some(value), Some(slot)) => fields.properties[slot] = Some(value),
                (Some(value), None) => fields.attributes = fields.attributes.with(cx, encoding.name(), value),
                (None, _) => {}
            }
        }
        self.cursor.expect_end("the properties")
    }

    /// The sizes are listed in order, or else only those that are not 0, each with its position in its low bits.
    fn segment_sizes(&mut self, field_count: usize) -> ParseResult<Attribute> {
        let mut sizes: List<i64> = std::iter::repeat_n(0, field_count).collect();
        let (count, is_sparse) = self.cursor.flagged()?;
        let position_bits = if is_sparse && count > 0 { self.number()? } else { 0 };
        if position_bits > 8 || count > field_count as u64 {
            return Err(self.error(format!("expected the sizes of {field_count} segments")));
        }
        for index in 0..count {
            let number = self.number()?;
            let position = if is_sparse { number % (1 << position_bits) } else { index };
            let size = i32::try_from(number >> position_bits)
                .map_err(|_| self.error("this segment is too large"))?;
            sizes[self.cursor.position(position, field_count, "segment")?] = size.into();
        }
        Ok(DenseArrayAttr::from_integers(self.context(), Type::I32, &sizes).0)
    }
}

const BY_NAME: &str =
    "write the file with `--emit-bytecode-version=4`, which stores properties under their names";
