//! Memrefs and their layouts.
//!
//! A memref refers to a buffer. Its layout says where each element lies. A strided layout puts the element `[i, j]` at
//! `offset + i * strides[0] + j * strides[1]`, and the identity layout is the strided one that stores row after row.

use super::TypeData;
use crate::context::view::{project, type_view, widen};
use crate::context::{
    AffineExpr, AffineExprKind, AffineMap, Attribute, Context, DYNAMIC, IntegerAttr, StridedLayoutAttr, Type,
    shapes_compatible, sizes_compatible,
};
use crate::support::List;

type_view! {
    /// A ranked or unranked memref.
    BaseMemRefType, "a memref", TypeData::MemRef { .. } | TypeData::UnrankedMemRef { .. }
}

type_view! {
    /// `memref<4x?xf32>`, perhaps with a layout and a memory space.
    MemRefType, "a ranked memref", TypeData::MemRef { .. }
}

type_view! {
    /// `memref<*xf32>`, perhaps with a memory space.
    UnrankedMemRefType, "an unranked memref", TypeData::UnrankedMemRef { .. }
}

widen!(MemRefType, UnrankedMemRefType => BaseMemRefType);

/// Memory space 0 is the default one. Storing both alike makes the two spellings one type.
fn without_default_space(cx: &Context, memory_space: Option<Attribute>) -> Option<Attribute> {
    memory_space.filter(|space| space.cast::<IntegerAttr>(cx).and_then(|space| space.as_i64(cx)) != Some(0))
}

impl BaseMemRefType {
    /// The memory space, unless it is the default one.
    pub fn memory_space(self, cx: &Context) -> Option<Attribute> {
        project!(self, cx,
            TypeData::MemRef { memory_space, .. } | TypeData::UnrankedMemRef { memory_space, .. } => *memory_space)
    }

    /// Whether `memref.cast` may turn this type into `other`.
    pub fn can_cast_to(self, cx: &Context, other: impl Into<Self>) -> bool {
        let other = other.into();
        if self.element_type(cx) != other.element_type(cx) || self.memory_space(cx) != other.memory_space(cx)
        {
            return false;
        }
        match (self.cast::<MemRefType>(cx), other.cast::<MemRefType>(cx)) {
            (Some(from), Some(to)) => {
                shapes_compatible(from.shape(cx), to.shape(cx)) && from.is_layout_compatible(cx, to)
            }
            // A cast may forget or state the rank, but cannot go between two unranked types.
            (from, to) => from.is_some() || to.is_some(),
        }
    }
}

impl UnrankedMemRefType {
    /// A memref of unknown rank. Memory space 0 is stored as `None`.
    pub fn new(cx: &Context, element: impl Into<Type>, memory_space: Option<Attribute>) -> Self {
        let memory_space = without_default_space(cx, memory_space);
        Self(TypeData::UnrankedMemRef { element: element.into(), memory_space }.intern(cx))
    }

    /// The memory space, unless it is the default one.
    pub fn memory_space(self, cx: &Context) -> Option<Attribute> {
        BaseMemRefType::from(self).memory_space(cx)
    }
}

impl MemRefType {
    /// A ranked memref. An identity map as the layout, and memory space 0, are stored as `None`.
    pub fn new(
        cx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        layout: Option<Attribute>,
        memory_space: Option<Attribute>,
    ) -> Self {
        let layout =
            layout.filter(|layout| !layout.cast::<AffineMap>(cx).is_some_and(|map| map.is_identity(cx)));
        let memory_space = without_default_space(cx, memory_space);
        Self(
            TypeData::MemRef { shape: shape.into(), element: element.into(), layout, memory_space }
                .intern(cx),
        )
    }

    /// The strided layout or affine map, unless it is the identity.
    pub fn layout(self, cx: &Context) -> Option<Attribute> {
        project!(self, cx, TypeData::MemRef { layout, .. } => *layout)
    }

    /// The memory space, unless it is the default one.
    pub fn memory_space(self, cx: &Context) -> Option<Attribute> {
        BaseMemRefType::from(self).memory_space(cx)
    }

    /// Whether the type states no layout.
    pub fn has_identity_layout(self, cx: &Context) -> bool {
        self.layout(cx).is_none()
    }

    /// The same memref with another layout.
    pub fn with_layout(self, cx: &Context, layout: Option<Attribute>) -> Self {
        Self::new(cx, self.shape(cx), self.element_type(cx), layout, self.memory_space(cx))
    }

    /// The same memref with another shape.
    pub fn with_shape(self, cx: &Context, shape: &[i64]) -> Self {
        Self::new(cx, shape, self.element_type(cx), self.layout(cx), self.memory_space(cx))
    }

    /// The same memref in another memory space.
    pub fn with_memory_space(self, cx: &Context, memory_space: Option<Attribute>) -> Self {
        Self::new(cx, self.shape(cx), self.element_type(cx), self.layout(cx), memory_space)
    }

    /// The strides and the offset in elements, each perhaps [`DYNAMIC`], if the layout is linear.
    pub fn strides_and_offset(self, cx: &Context) -> Option<(List<i64>, i64)> {
        let Some(layout) = self.layout(cx) else {
            return Some((row_major_strides(self.shape(cx)), 0));
        };
        if let Some(strided) = layout.cast::<StridedLayoutAttr>(cx) {
            return Some((strided.strides(cx).into(), strided.offset(cx)));
        }
        let &[address] = layout.cast::<AffineMap>(cx)?.results(cx) else { return None };
        let mut strides = self.shape(cx).iter().map(|_| 0).collect::<List<_>>();
        let mut offset = 0;
        add_linear_terms(cx, address, 1, &mut strides, &mut offset)?;
        Some((strides, offset))
    }

    fn is_layout_compatible(self, cx: &Context, other: Self) -> bool {
        if self.layout(cx) == other.layout(cx) {
            return true;
        }
        let Some((strides, offset)) = self.strides_and_offset(cx) else { return false };
        let Some((other_strides, other_offset)) = other.strides_and_offset(cx) else { return false };
        sizes_compatible(offset, other_offset) && shapes_compatible(&strides, &other_strides)
    }
}

/// The strides of the identity layout. As in MLIR, those outside an empty dimension are dynamic.
pub fn row_major_strides(shape: &[i64]) -> List<i64> {
    let mut strides = List::from(shape);
    let mut running = 1;
    for stride in strides.iter_mut().rev() {
        let size = std::mem::replace(stride, running);
        running = if size > 0 { combine(running, size, i64::checked_mul) } else { DYNAMIC };
    }
    strides
}

/// The result of `operation`, or [`DYNAMIC`] if a side is dynamic or the result overflows.
fn combine(left: i64, right: i64, operation: fn(i64, i64) -> Option<i64>) -> i64 {
    if left == DYNAMIC || right == DYNAMIC { DYNAMIC } else { operation(left, right).unwrap_or(DYNAMIC) }
}

/// Adds `factor * expr` to the strides and offset, or fails if it is not linear in the dimensions.
fn add_linear_terms(
    cx: &Context,
    expr: AffineExpr,
    factor: i64,
    strides: &mut [i64],
    offset: &mut i64,
) -> Option<()> {
    let scaled = |by: AffineExpr| combine(factor, by.as_constant(cx).unwrap_or(DYNAMIC), i64::checked_mul);
    match expr.kind(cx) {
        AffineExprKind::Constant(_) | AffineExprKind::Symbol(_) => {
            *offset = combine(*offset, scaled(expr), i64::checked_add);
        }
        AffineExprKind::Dim(position) => {
            let stride = strides.get_mut(position)?;
            *stride = combine(*stride, factor, i64::checked_add);
        }
        AffineExprKind::Add(left, right) => {
            add_linear_terms(cx, left, factor, strides, offset)?;
            add_linear_terms(cx, right, factor, strides, offset)?;
        }
        AffineExprKind::Mul(left, right) if right.is_symbolic(cx) => {
            add_linear_terms(cx, left, scaled(right), strides, offset)?;
        }
        _ => return None,
    }
    Some(())
}
