//! Writes dense and sparse constants.

use super::Printer;
use crate::context::attributes::{Blob, DenseValues, ElementFormat, ScalarFormat, decode_float};
use crate::context::{DenseElementsAttr, SparseElementsAttr};

/// By default, constants of more elements than this are written in hexadecimal.
const MOST_DECIMAL_ELEMENTS: u64 = 100;

const ELIDED: &str = "dense_resource<__elided__>";

impl<'a> Printer<'a> {
    fn is_elided(&self, elements: DenseElementsAttr) -> bool {
        !elements.is_splat(self.cx)
            && self
                .options
                .elide_elements_above
                .is_some_and(|most| elements.stored_count(self.cx) as u64 > most)
    }

    pub(super) fn dense_elements(&mut self, elements: DenseElementsAttr) {
        if self.is_surveying() || self.is_elided(elements) {
            return self.write(ELIDED);
        }
        self.write("dense<");
        self.elements_literal(elements);
        self.write(">");
    }

    pub(super) fn sparse_elements(&mut self, sparse: SparseElementsAttr) {
        let cx = self.cx;
        let indices = sparse.indices(cx);
        let values = sparse.values(cx);
        if self.is_surveying() || self.is_elided(indices) || self.is_elided(values) {
            return self.write(ELIDED);
        }
        self.write("sparse<");
        let rows = values.ty(cx).element_count(cx).unwrap_or_default();
        if rows > 0 {
            match indices.ty(cx).element_count(cx).unwrap_or_default() as usize {
                // A lone number reads back as one row, so equal rows are written out.
                _ if rows == 1 && indices.is_splat(cx) => self.stored_element(indices, indices.format(cx), 0),
                0 => {
                    self.write("[");
                    self.separated(0..rows, |printer, _| printer.write("[]"));
                    self.write("]");
                }
                count => self.nested_lists(indices, count),
            }
            self.write(", ");
            self.elements_literal(values);
        }
        self.write(">");
    }

    fn elements_literal(&mut self, elements: DenseElementsAttr) {
        let count = elements.stored_count(self.cx);
        let format = elements.format(self.cx);
        let is_large = count as u64 > self.options.hexadecimal_above.unwrap_or(MOST_DECIMAL_ELEMENTS);
        match (elements.values(self.cx), format) {
            _ if elements.is_splat(self.cx) => self.stored_element(elements, format, 0),
            (DenseValues::Numbers(blob), Some(format)) if is_large => {
                self.write("\"0x");
                if format.is_packed_in_text() {
                    // An `i1` takes a byte in memory, but a bit in the text, with the first element lowest.
                    let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1);
                    self.hexadecimal(&blob.bytes().chunks(8).map(pack).collect::<Vec<u8>>());
                } else {
                    self.blob(blob);
                }
                self.write("\"");
            }
            _ => self.nested_lists(elements, count),
        }
    }

    pub(super) fn hexadecimal(&mut self, bytes: &[u8]) {
        self.buffer.push_str(&const_hex::encode_upper(bytes));
    }

    pub(super) fn blob(&mut self, blob: &'a Blob) {
        match &mut self.blobs {
            Some(blobs) if blob.is_large() => blobs.push((self.buffer.len(), blob)),
            _ => self.hexadecimal(blob.bytes()),
        }
    }

    fn nested_lists(&mut self, elements: DenseElementsAttr, count: usize) {
        let cx = self.cx;
        let shape = elements.ty(cx).shape(cx).unwrap_or_default();
        let format = elements.format(cx);
        // A splat stores one element, which stands for all.
        let step = usize::from(!elements.is_splat(cx));
        // How many lists begin at an element, which is also how many end before it.
        let boundaries = |index: usize| {
            let lengths = shape.iter().rev().scan(1usize, |length, &size| {
                *length = length.saturating_mul(size as usize);
                Some(*length)
            });
            lengths.take_while(|&length| index.is_multiple_of(length)).count()
        };
        self.separated(0..count, |printer, index| {
            printer.buffer.extend(std::iter::repeat_n('[', boundaries(index)));
            printer.stored_element(elements, format, index * step);
            printer.buffer.extend(std::iter::repeat_n(']', boundaries(index + 1)));
        });
    }

    fn stored_element(&mut self, elements: DenseElementsAttr, format: Option<ElementFormat>, index: usize) {
        let blob = match elements.values(self.cx) {
            DenseValues::Strings(strings) => return self.string(strings[index].as_bytes(self.cx)),
            DenseValues::Numbers(blob) => blob,
        };
        let format = format.expect("only numbers are stored as bytes");
        let bytes = &blob.bytes()[index * format.byte_count()..][..format.byte_count()];
        if !format.is_complex {
            return self.scalar_element(bytes, format.scalar);
        }
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        self.write("(");
        self.scalar_element(real, format.scalar);
        self.write(",");
        self.scalar_element(imaginary, format.scalar);
        self.write(")");
    }

    fn scalar_element(&mut self, bytes: &[u8], format: ScalarFormat) {
        match format {
            ScalarFormat::Integer(format) => self.integer_element(&format.decode(bytes), format),
            ScalarFormat::Float(kind) => self.float_of_kind(kind, decode_float(kind, bytes)),
        }
    }
}
