//! Divides an op's constant data between the table of properties and its attribute dictionary.

use super::buffer::Buffer;
use super::entries::EntryWriter;
use super::tables::Tables;
use crate::bytecode::format::since;
use crate::bytecode::properties::{StoredProperty, layout};
use crate::bytecode::{DialectEncoding, PropertyEncoding};
use crate::context::{Attribute, Diagnostic, DictionaryAttr, IntegerAttr, StringAttr};
use crate::definition::segments::stored_sizes;
use crate::storage::{Ir, Op};

/// What all ops of one name share.
pub(super) struct OpKind {
    /// The position of the name in its table.
    pub name: usize,
    layout: Vec<StoredProperty>,
    /// The properties that the layout leaves out, with their slots.
    by_name: Vec<(StringAttr, usize)>,
}

impl OpKind {
    pub fn new(ir: &Ir, op: Op, tables: &mut Tables<'_>) -> Self {
        let definition = op.definition(ir);
        let name = tables.add_op_name(op.name(ir), definition.is_registered());
        if !definition.is_registered() {
            return Self { name, layout: Vec::new(), by_name: Vec::new() };
        }
        let dialect_version =
            ir.dialect_encoding(definition.dialect()).map_or(&[][..], DialectEncoding::version);
        let layout = layout(ir, definition, tables.version, dialect_version);
        let left_out =
            (0..definition.properties.len()).filter(|&slot| layout.iter().all(|it| it.slot != Some(slot)));
        let by_name =
            left_out.map(|slot| (StringAttr::new(ir, definition.properties[slot].name), slot)).collect();
        Self { name, layout, by_name }
    }

    /// Writes the op's properties to `buffer`, if it has any, and returns the dictionary that holds the rest.
    pub fn write_properties<'a>(
        &self,
        ir: &Ir,
        op: Op,
        tables: &mut Tables<'a>,
        buffer: &mut Buffer<'a>,
    ) -> Result<DictionaryAttr, Diagnostic> {
        let mut writer = EntryWriter { tables, buffer };
        if !op.is_registered(ir) {
            return unregistered_properties(ir, op, &mut writer);
        }
        let properties = op.properties(ir);
        let mut attributes = op.attributes(ir);
        for &StoredProperty { encoding, slot } in &self.layout {
            let name = encoding.name();
            let value = slot.map_or_else(|| attributes.get(ir, name), |slot| properties[slot]);
            if slot.is_none() && value.is_some() {
                attributes = attributes.without(ir, name);
            }
            match encoding {
                PropertyEncoding::Required(_) => {
                    writer.attribute(
                        value.ok_or_else(|| op.error(ir, format!("lacks the property `{name}`")))?,
                    );
                }
                PropertyEncoding::Optional(_) => writer.optional_attribute(value),
                PropertyEncoding::Number(_) => {
                    let number = value.map_or(Some(0), |value| value.cast::<IntegerAttr>(ir)?.as_i64(ir));
                    let number =
                        number.ok_or_else(|| op.error(ir, format!("needs an integer for `{name}`")))?;
                    writer.number((number as u32).into());
                }
                PropertyEncoding::Bool(_) => {
                    let flag = value.map_or(Some(false), Attribute::as_bool);
                    writer.byte(
                        flag.ok_or_else(|| op.error(ir, format!("needs `true` or `false` for `{name}`")))?
                            .into(),
                    );
                }
                PropertyEncoding::Unit(_) => {
                    writer.byte(value.is_some_and(|value| value != Attribute::FALSE).into())
                }
                PropertyEncoding::Segments(..) => {
                    let sizes = stored_sizes(ir, value);
                    writer.buffer.flagged(sizes.len(), false);
                    sizes.iter().for_each(|&size| writer.number(size as u64));
                }
            }
        }
        if self.by_name.is_empty() {
            return Ok(attributes);
        }
        let named = self.by_name.iter().filter_map(|&(name, slot)| Some((name, properties[slot]?)));
        Ok(DictionaryAttr::new(ir, attributes.entries(ir).iter().copied().chain(named)))
    }
}

fn unregistered_properties(
    ir: &Ir,
    op: Op,
    writer: &mut EntryWriter<'_, '_>,
) -> Result<DictionaryAttr, Diagnostic> {
    let attributes = op.attributes(ir);
    // An unregistered op has two slots: its name, and its properties.
    let Some(properties) = op.properties(ir)[1] else { return Ok(attributes) };
    let version = writer.tables.version;
    if version >= since::PROPERTIES {
        writer.attribute(properties);
        return Ok(attributes);
    }
    if let Some(properties) = properties.cast::<DictionaryAttr>(ir) {
        let entries = [attributes.entries(ir), properties.entries(ir)].concat();
        let merged = DictionaryAttr::new(ir, entries.iter().copied());
        if merged.entries(ir).len() == entries.len() {
            return Ok(merged);
        }
    }
    Err(op.error(
        ir,
        format!("has properties that cannot join its attributes, as version {version} of the bytecode needs"),
    ))
}
