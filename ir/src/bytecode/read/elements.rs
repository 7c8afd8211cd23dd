//! Reads dense arrays, and dense, sparse and resource constants.

use super::entries::EntryReader;
use crate::context::attributes::{
    ArrayValues, AttributeData, Blob, ElementFormat, ScalarFormat, decode_float, elements_of_raw_data,
    indices_within,
};
use crate::context::{
    Attribute, DenseArrayAttr, DenseElementsAttr, FloatAttr, IntegerAttr, ShapedType, SparseElementsAttr,
    StringAttr, Type,
};
use crate::support::{List, limits};
use crate::text::ParseResult;

impl EntryReader<'_, '_> {
    pub(super) fn dense_resource(&mut self) -> ParseResult<Attribute> {
        let ty = self.ty()?;
        let declared = &self.tables.resources.in_order;
        let resource = declared[self.cursor.index(declared.len(), "resource")?];
        Ok(AttributeData::DenseResource { ty, resource }.intern(self.context()))
    }

    pub(super) fn dense_array(&mut self) -> ParseResult<Attribute> {
        let cx = self.context();
        let element: Type = self.ty()?;
        let is_storable = |format: &ScalarFormat| format.width() == 1 || format.width().is_multiple_of(8);
        let format =
            ScalarFormat::of(cx, element).filter(|format| is_storable(format) && !element.is_index());
        let format =
            format.ok_or_else(|| self.error("expected i1, or an integer or float type of whole bytes"))?;
        let count = self.number()?;
        let bytes = self.blob()?;
        if count.checked_mul(format.byte_count() as u64) != Some(bytes.len() as u64) {
            return Err(self.error(format!("{} bytes are not an array of {count} numbers", bytes.len())));
        }
        let members = bytes.chunks_exact(format.byte_count());
        let values = match format {
            ScalarFormat::Integer(format) if format.width <= 64 => {
                let word =
                    |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | i64::from(byte));
                ArrayValues::Integers(members.map(|bytes| format.wrap_i64(word(bytes))).collect())
            }
            ScalarFormat::Integer(format) => {
                let mut attributes = List::new();
                for value in members.map(|bytes| format.decode(bytes)) {
                    self.check_magnitude(&value)?;
                    attributes.push(IntegerAttr::from_integer(cx, element, value).0);
                }
                ArrayValues::Attributes(attributes)
            }
            ScalarFormat::Float(kind) => ArrayValues::Attributes(
                members.map(|bytes| FloatAttr::from_bits(cx, element, decode_float(kind, bytes)).0).collect(),
            ),
        };
        Ok(DenseArrayAttr::from_values(cx, element, values).0)
    }

    fn static_type(&mut self) -> ParseResult<ShapedType> {
        let ty: ShapedType = self.ty()?;
        if ty.has_static_shape(self.context()) {
            Ok(ty)
        } else {
            Err(self.error("a constant must have a static shape"))
        }
    }

    pub(super) fn dense_numbers(&mut self) -> ParseResult<Attribute> {
        let cx = self.context();
        let ty = self.static_type()?;
        let format = ElementFormat::of(cx, ty.element_type(cx));
        let format = format.ok_or_else(|| self.error(format!("{} does not hold numbers", ty.display(cx))))?;
        let limit = limits::DENSE_ELEMENT_WIDTH;
        if format.scalar.width() > limit {
            return Err(self
                .cursor
                .past_limit(format!("the elements of a constant are limited to {limit} bits")));
        }
        let data = self.cursor.sized()?;
        let blob = if format.scalar.width() == 0 && ty.element_count(cx) != Some(0) {
            // An `i0` takes no room in the file.
            Some(Blob::new(vec![0; format.byte_count()]))
        } else {
            elements_of_raw_data(Blob::within(self.tables.file, data.range()), format, ty.element_count(cx))
        };
        let blob =
            blob.ok_or_else(|| data.error(format!("the data has the wrong size for {}", ty.display(cx))))?;
        Ok(DenseElementsAttr::from_blob(cx, ty, blob).0)
    }

    pub(super) fn dense_strings(&mut self) -> ParseResult<Attribute> {
        let cx = self.context();
        let ty = self.static_type()?;
        if ElementFormat::of(cx, ty.element_type(cx)).is_some() {
            return Err(self.error(format!("{} does not hold strings", ty.display(cx))));
        }
        let is_splat = self.number()? != 0;
        let count = if is_splat { 1 } else { ty.element_count(cx).unwrap_or(u64::MAX) };
        let mut strings = Vec::new();
        for _ in 0..count {
            strings.push(StringAttr::from_bytes(cx, self.string()?));
        }
        Ok(DenseElementsAttr::from_strings(cx, ty, strings).0)
    }

    pub(super) fn sparse_elements(&mut self) -> ParseResult<Attribute> {
        let cx = self.context();
        let ty = self.static_type()?;
        let indices: DenseElementsAttr = self.attribute()?;
        let values: DenseElementsAttr = self.attribute()?;
        let sizes = ty.shape(cx).unwrap_or_default();
        let shapes_fit = match (indices.ty(cx).shape(cx), values.ty(cx).shape(cx)) {
            (Some(&[rows, rank]), Some(&[count])) => rows == count && rank == sizes.len() as i64,
            (Some(&[rows]), Some(&[count])) => rows == count && sizes.len() == 1,
            _ => false,
        };
        let types_fit = indices.ty(cx).element_type(cx) == Type::I64
            && values.ty(cx).element_type(cx) == ty.element_type(cx);
        if !shapes_fit || !types_fit {
            return Err(self.error(format!("these indices and values do not describe {}", ty.display(cx))));
        }
        // A splat of indices is written out by whatever uses them.
        let index_count = indices.ty(cx).element_count(cx).and_then(|count| u32::try_from(count).ok());
        self.tables.budget.copy(index_count.unwrap_or(u32::MAX) as usize * size_of::<i64>(), &self.cursor)?;
        if !indices_within(cx, indices, ty) {
            return Err(self.error(format!("a sparse index lies outside {}", ty.display(cx))));
        }
        Ok(SparseElementsAttr::new(cx, ty, indices, values).0)
    }
}
