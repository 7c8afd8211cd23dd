//! Writes the builtin attributes.

use super::entries::EntryWriter;
use crate::bytecode::format::attribute_code as code;
use crate::context::attributes::{AttributeData, DenseValues, ElementFormat, ScalarFormat};
use crate::context::{Attribute, DenseArrayAttr, DenseElementsAttr, LocationKind, SymbolRefAttr, Type};
use crate::support::number::{Integer, IntegerFormat};

impl EntryWriter<'_, '_> {
    /// Returns whether the attribute has an encoding. If not, nothing is written.
    pub(super) fn builtin_attribute(&mut self, attribute: Attribute) -> bool {
        let cx = self.context();
        match attribute.data(cx) {
            AttributeData::Unit => self.number(code::UNIT),
            AttributeData::Integer { ty, value } => {
                let Some(format) = ty.integer_format(cx) else { return false };
                self.number(code::INTEGER);
                self.ty(*ty);
                self.integer(format, value);
            }
            AttributeData::Float { ty, bits } => {
                let Some(kind) = ty.float_kind(cx) else { return false };
                self.number(code::FLOAT);
                self.ty(*ty);
                self.bits(kind.width(), &[bits.0 as u64, (bits.0 >> 64) as u64]);
            }
            AttributeData::String { ty, bytes } => {
                self.number(if *ty == Type::NONE { code::STRING } else { code::TYPED_STRING });
                self.string(bytes);
                if *ty != Type::NONE {
                    self.ty(*ty);
                }
            }
            AttributeData::Type(ty) => {
                self.number(code::TYPE);
                self.ty(*ty);
            }
            AttributeData::Array(members) => {
                self.number(code::ARRAY);
                self.list(members, Self::attribute);
            }
            AttributeData::Dictionary(entries) => {
                self.number(code::DICTIONARY);
                self.list(entries, |writer, (name, value)| {
                    writer.attribute(name);
                    writer.attribute(value);
                });
            }
            AttributeData::SymbolRef { root, nested } => {
                self.number(if nested.is_empty() { code::FLAT_SYMBOL } else { code::SYMBOL });
                self.attribute(*root);
                if !nested.is_empty() {
                    self.list(nested, |writer, name| writer.attribute(SymbolRefAttr::new(cx, name, &[])));
                }
            }
            AttributeData::DenseArray { .. } => return self.dense_array(DenseArrayAttr(attribute)),
            AttributeData::DenseElements { .. } => self.dense_elements(DenseElementsAttr(attribute)),
            AttributeData::SparseElements { ty, indices, values } => {
                self.number(code::SPARSE);
                self.ty(*ty);
                self.attribute(*indices);
                self.attribute(*values);
            }
            AttributeData::DenseResource { ty, resource } => {
                self.number(code::DENSE_RESOURCE);
                self.ty(*ty);
                self.buffer.size(self.tables.resources.position(resource));
            }
            AttributeData::Distinct { referenced, .. } => {
                self.number(code::DISTINCT);
                self.attribute(*referenced);
            }
            AttributeData::Location(kind) => self.location(kind),
            AttributeData::StridedLayout { .. }
            | AttributeData::AffineMap { .. }
            | AttributeData::IntegerSet { .. }
            | AttributeData::Opaque { .. }
            | AttributeData::Dialect(..) => return false,
        }
        true
    }

    fn integer(&mut self, format: IntegerFormat, value: &Integer) {
        let unsigned = IntegerFormat { is_unsigned: true, ..format };
        match value {
            Integer::Small(small) if format.width <= 64 => {
                self.bits(format.width, &[unsigned.wrap_i64(*small) as u64])
            }
            _ => self.bits(format.width, &unsigned.wrap(value.clone()).to_big().to_u64_digits().1),
        }
    }

    /// Writes a bit pattern, given with the lowest 64 bits first.
    fn bits(&mut self, width: u32, words: &[u64]) {
        let lowest = words.first().copied().unwrap_or(0);
        match width {
            0..=8 => self.byte(lowest as u8),
            9..=64 => self.signed(lowest as i64),
            _ => self
                .list(if words.is_empty() { &[0] } else { words }, |writer, word| writer.signed(word as i64)),
        }
    }

    fn dense_array(&mut self, array: DenseArrayAttr) -> bool {
        let cx = self.context();
        let Some(format) = ElementFormat::of(cx, array.element_type(cx)) else { return false };
        let mut bytes = Vec::new();
        if let (Some(integers), ScalarFormat::Integer(format)) = (array.integers(cx), format.scalar) {
            integers.iter().for_each(|&value| format.encode(&Integer::Small(value), &mut bytes));
        } else {
            (0..array.len(cx)).for_each(|index| format.encode(cx, array.element(cx, index), &mut bytes));
        }
        self.number(code::DENSE_ARRAY);
        self.ty(format.scalar_type);
        self.buffer.size(array.len(cx));
        self.blob(&bytes);
        true
    }

    fn dense_elements(&mut self, dense: DenseElementsAttr) {
        let cx = self.context();
        let numbers = match dense.values(cx) {
            DenseValues::Numbers(blob) => blob.bytes(),
            DenseValues::Strings(strings) => {
                self.number(code::DENSE_STRINGS);
                self.ty(dense.ty(cx));
                self.number(dense.is_splat(cx).into());
                return strings.iter().for_each(|string| self.string(string.as_bytes(cx)));
            }
        };
        self.number(code::DENSE_NUMBERS);
        self.ty(dense.ty(cx));
        let format = dense.format(cx).expect("only numbers are stored as bytes");
        if format.scalar.width() == 0 {
            self.blob(&[]);
        } else if !format.is_packed_in_text() {
            self.buffer.size(numbers.len());
            self.buffer.data(numbers);
        } else if dense.is_splat(cx) {
            // One byte of equal bits stands for a splat of any size.
            self.blob(&[if numbers[0] & 1 == 0 { 0 } else { u8::MAX }]);
        } else {
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1);
            self.blob(&numbers.chunks(8).map(pack).collect::<Vec<u8>>());
        }
    }

    fn location(&mut self, kind: &LocationKind) {
        match *kind {
            LocationKind::Unknown => self.number(code::UNKNOWN_LOCATION),
            LocationKind::File { file, start, end } if start == end => {
                self.number(code::FILE_POINT);
                self.attribute(file);
                self.number(start.0.into());
                self.number(start.1.into());
            }
            LocationKind::File { file, start, end } => {
                self.number(code::FILE_RANGE);
                self.attribute(file);
                let numbers: &[u32] = if start.0 == end.0 {
                    &[start.0, start.1, end.1]
                } else {
                    &[start.0, start.1, end.0, end.1]
                };
                self.list(numbers, |writer, number| writer.number(number.into()));
            }
            LocationKind::Name { name, child } => {
                self.number(code::NAMED_LOCATION);
                self.attribute(name);
                self.attribute(child);
            }
            LocationKind::CallSite { callee, caller } => {
                self.number(code::CALL_SITE);
                self.attribute(callee);
                self.attribute(caller);
            }
            LocationKind::Fused { ref parts, metadata } => {
                self.number(if metadata.is_some() { code::FUSED_WITH_METADATA } else { code::FUSED });
                self.list(parts, Self::attribute);
                if let Some(metadata) = metadata {
                    self.attribute(metadata);
                }
            }
        }
    }
}
