//! The vector ops that come to an existing value or to a constant.

use irdl_ir::prelude::*;

use super::{BroadcastOp, ExtractOp, FromElementsOp, InsertOp};

impl BroadcastOp {
    /// A broadcast to the same type is its source, and one of a single number is a constant.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir);
        let ty = self.vector_type(ir);
        if source.ty(ir) == ty.into() {
            return Some(source.into());
        }
        let constant = source.constant(ir)?;
        let element = match constant.cast::<DenseElementsAttr>(ir) {
            Some(dense) => dense.splat_value(ir)?,
            None if constant.is::<IntegerAttr>(ir) || constant.is::<FloatAttr>(ir) => constant,
            None => return None,
        };
        let is_storable =
            ty.element_type(ir).bit_width(ir).is_none_or(|width| width <= limits::DENSE_ELEMENT_WIDTH);
        is_storable.then(|| Folded::Constant(DenseElementsAttr::splat(ir, ty, element).into()))
    }
}

impl ExtractOp {
    /// A part of a constant is a constant. A part that a broadcast repeats, or that was just put there, is that value.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir);
        if let Some(constant) = source.constant(ir) {
            return self.part_of_constant(ir, constant.cast(ir)?).map(Folded::Constant);
        }
        let origin = if self.static_position(ir).is_empty() {
            source
        } else if let Some(broadcast) = source.defined_by::<BroadcastOp>(ir) {
            broadcast.source(ir)
        } else if let Some(packed) = source.defined_by::<FromElementsOp>(ir) {
            packed.elements_uses(ir).get(self.first_element(ir)?)?.value(ir)
        } else {
            let insert =
                source.defined_by::<InsertOp>(ir).filter(|it| it.position(ir) == self.position(ir))?;
            insert.value_to_store(ir)
        };
        // In each case, an origin of the result's type can only be the whole of what is extracted.
        (origin.ty(ir) == self.result_type(ir)).then_some(origin.into())
    }

    fn part_of_constant(self, ir: &Ir, constant: DenseElementsAttr) -> Option<Attribute> {
        let part = self.result_type(ir).cast::<VectorType>(ir);
        Some(match (constant.splat_value(ir), part) {
            (Some(element), None) => element,
            (Some(element), Some(part)) => DenseElementsAttr::splat(ir, part, element).into(),
            (None, None) => constant.element(ir, self.first_element(ir)?),
            (None, Some(part)) => {
                let first = self.first_element(ir)?;
                let count = usize::try_from(part.element_count(ir)?).ok()?;
                let elements: Vec<_> =
                    (first..first + count).map(|index| constant.element(ir, index)).collect();
                DenseElementsAttr::from_elements(ir, part, &elements).into()
            }
        })
    }

    /// Where the extracted part starts in row-major order, if that is static and not poison.
    fn first_element(self, ir: &Ir) -> Option<usize> {
        let source = self.source_type(ir);
        if source.is_scalable(ir) {
            return None;
        }
        let indices = self.static_position(ir).into_iter().chain(std::iter::repeat(0));
        source.shape(ir).iter().zip(indices).try_fold(0usize, |outer, (&size, index)| {
            outer.checked_mul(size.try_into().ok()?)?.checked_add(index.try_into().ok()?)
        })
    }
}
