//! Reading and making the constants that vector ops fold to.

use irdl_ir::prelude::*;

use crate::ub::PoisonAttr;

pub(super) fn poison(cx: &Context) -> Folded {
    Folded::Constant(PoisonAttr::new(cx).into())
}

pub(super) fn is_poison(ir: &Ir, value: Value) -> bool {
    value.constant(ir).is_some_and(|constant| constant.is::<PoisonAttr>(ir))
}

/// The elements of a constant vector.
pub(super) fn dense(ir: &Ir, vector: Value) -> Option<DenseElementsAttr> {
    vector.constant(ir)?.cast(ir)
}

/// The number that a scalar is, if it is a constant that a dense one can hold.
pub(super) fn number(ir: &Ir, scalar: Value) -> Option<Attribute> {
    let constant = scalar.constant(ir)?;
    let is_number = constant.is::<IntegerAttr>(ir) || constant.is::<FloatAttr>(ir);
    let fits = scalar.ty(ir).bit_width(ir).is_none_or(|width| width <= limits::DENSE_ELEMENT_WIDTH);
    (is_number && fits).then_some(constant)
}

/// What any choice of the lanes of `source` comes to as a `ty`, if all are poison or all are one number.
pub(super) fn uniform(ir: &Ir, source: Value, ty: Type) -> Option<Folded> {
    if is_poison(ir, source) {
        return Some(poison(ir));
    }
    let element = number(ir, source).or_else(|| dense(ir, source)?.splat_value(ir))?;
    Some(match ty.cast::<VectorType>(ir) {
        Some(vector) => Folded::Constant(DenseElementsAttr::splat(ir, vector, element).into()),
        None => Folded::Constant(element),
    })
}

/// The constant vector of these elements, in row-major order.
pub(super) fn from_elements(cx: &Context, ty: VectorType, elements: &[Attribute]) -> Folded {
    Folded::Constant(DenseElementsAttr::from_elements(cx, ty, elements).into())
}
