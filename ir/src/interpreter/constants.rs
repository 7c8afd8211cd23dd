//! What a constant attribute is at run time.

use super::data::{Array, Datum, Element, Scalar};
use super::{Executed, Machine};
use crate::context::{
    ArrayAttr, Attribute, Context, DenseElementsAttr, DenseResourceAttr, Diagnostic, DiagnosticKind,
    ElementFormat, ElementsAttr, FloatAttr, IntegerAttr, SparseElementsAttr, SymbolRefAttr, Type,
};

impl Machine<'_> {
    /// What a constant of type `ty` holds. A resource that the file leaves out gets seeded values.
    pub fn constant(&mut self, attribute: Attribute, ty: Type) -> Executed<Datum> {
        let ir = self.ir;
        if let Some(elements) = attribute.cast::<ElementsAttr>(ir) {
            return self.constant_array(elements).map(Datum::from);
        }
        if let Some(reference) = attribute.cast::<SymbolRefAttr>(ir) {
            return self.resolve(reference).map(Datum::Function);
        }
        let Some(format) = ElementFormat::of(ir, ty) else { return Err(not_numbers(ir, ty)) };
        if !holds_number(ir, attribute, format) {
            return Err(not_numbers(ir, ty));
        }
        let mut bytes = Vec::new();
        format.encode(ir, attribute, &mut bytes);
        Ok(Scalar::from_bytes(&bytes).into())
    }

    /// The elements of a dense, sparse or resource constant.
    pub fn constant_array(&mut self, elements: ElementsAttr) -> Executed<Array> {
        let ir = self.ir;
        let ty = elements.ty(self.ir);
        let element = ty.element_type(ir);
        let shape = ty.shape(ir).unwrap_or_default();
        if let Some(sparse) = elements.cast::<SparseElementsAttr>(ir) {
            let mut array = self.zeros(element, shape)?;
            let values = self.constant_array(sparse.values(ir).into())?;
            let indices = self.constant_array(sparse.indices(ir).into())?;
            let indices = self.integers_of(&indices)?;
            let rank = shape.len();
            // Of two values for one index the first counts, so it is written last.
            for row in (0..values.element_count()).rev() {
                let index = indices.get(row * rank..(row + 1) * rank).unwrap_or_default();
                array.set(index, &values.at(row))?;
            }
            return Ok(array);
        }
        if let Some(resource) = elements.cast::<DenseResourceAttr>(ir) {
            return match resource.bytes(ir) {
                Some(bytes) => self.array_from_bytes(element, shape, bytes.to_vec()),
                None => self.seeded_weights(&resource.name(ir).as_str(ir), element, shape),
            };
        }
        let bytes = elements.cast::<DenseElementsAttr>(ir).and_then(|dense| dense.bytes(ir));
        match bytes.ok_or_else(|| not_numbers(ir, element))? {
            one if one.len() == Element::new(ir, element).size() => {
                self.splat(element, shape, &Scalar::from_bytes(one))
            }
            all => self.array_from_bytes(element, shape, all.to_vec()),
        }
    }
}

/// Whether `attribute` is one number of this format. A complex number is an array of its two parts.
fn holds_number(cx: &Context, attribute: Attribute, format: ElementFormat) -> bool {
    let parts = match attribute.cast::<ArrayAttr>(cx) {
        Some(pair) if format.is_complex => pair.elements(cx),
        _ => std::slice::from_ref(&attribute),
    };
    let is_float = format.scalar_type.is_float(cx);
    let is_part =
        |part: &Attribute| if is_float { part.is::<FloatAttr>(cx) } else { part.is::<IntegerAttr>(cx) };
    parts.len() == 1 + usize::from(format.is_complex) && parts.iter().all(is_part)
}

fn not_numbers(cx: &Context, ty: Type) -> Diagnostic {
    Diagnostic::error(format!("has a constant of type {}, which cannot be run", ty.display(cx)))
        .with_kind(DiagnosticKind::CannotRun)
}
