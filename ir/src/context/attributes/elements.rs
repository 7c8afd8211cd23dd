//! Sparse constants, and the union of all constants of shaped types.

use super::AttributeData;
use crate::context::view::{attribute_view, project, widen};
use crate::context::{Context, DenseElementsAttr, DenseResourceAttr, ShapedType};

attribute_view! {
    /// A dense, sparse or resource constant.
    ElementsAttr, "an elements attribute",
    AttributeData::DenseElements { .. } | AttributeData::SparseElements { .. } | AttributeData::DenseResource { .. }
}

widen!(DenseElementsAttr, SparseElementsAttr, DenseResourceAttr => ElementsAttr);

impl ElementsAttr {
    /// The shaped type.
    pub fn ty(self, cx: &Context) -> ShapedType {
        project!(self, cx,
            AttributeData::DenseElements { ty, .. }
            | AttributeData::SparseElements { ty, .. }
            | AttributeData::DenseResource { ty, .. } => *ty)
    }
}

attribute_view! {
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: zero except at the listed indices.
    SparseElementsAttr, "a sparse elements attribute", AttributeData::SparseElements { .. }
}

impl SparseElementsAttr {
    /// The constant with `values[n]` at the n-th row of `indices`. Of two values for one index, the first counts.
    pub fn new(
        cx: &Context,
        ty: impl Into<ShapedType>,
        indices: DenseElementsAttr,
        values: DenseElementsAttr,
    ) -> Self {
        Self(AttributeData::SparseElements { ty: ty.into(), indices, values }.intern(cx))
    }

    /// The statically shaped type.
    pub fn ty(self, cx: &Context) -> ShapedType {
        ElementsAttr::from(self).ty(cx)
    }

    /// One row of `i64` coordinates for each value.
    pub fn indices(self, cx: &Context) -> DenseElementsAttr {
        project!(self, cx, AttributeData::SparseElements { indices, .. } => *indices)
    }

    /// The listed values.
    pub fn values(self, cx: &Context) -> DenseElementsAttr {
        project!(self, cx, AttributeData::SparseElements { values, .. } => *values)
    }
}

/// Whether each row of a sparse constant's `indices` names an element of `ty`.
pub(crate) fn indices_within(cx: &Context, indices: DenseElementsAttr, ty: ShapedType) -> bool {
    let sizes = ty.shape(cx).unwrap_or_default().iter().cycle();
    indices
        .integers(cx)
        .is_some_and(|indices| indices.iter().zip(sizes).all(|(index, &size)| (0..size).contains(index)))
}
