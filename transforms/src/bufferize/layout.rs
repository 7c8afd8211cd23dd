//! The memref types that stand for a tensor type.

use irdl_ir::prelude::*;

/// The contiguous, row-major memref for a tensor.
pub fn identity_layout_type(
    cx: &Context,
    tensor: TensorType,
    memory_space: Option<Attribute>,
) -> BaseMemRefType {
    with_layout(cx, tensor, |_| None, memory_space)
}

/// The memref for a tensor whose offset and strides may be anything.
pub fn dynamic_layout_type(
    cx: &Context,
    tensor: TensorType,
    memory_space: Option<Attribute>,
) -> BaseMemRefType {
    with_layout(
        cx,
        tensor,
        |rank| Some(StridedLayoutAttr::new(cx, &vec![DYNAMIC; rank], DYNAMIC).into()),
        memory_space,
    )
}

/// The memref for a tensor, with the layout that `layout` gives for its rank.
pub(super) fn with_layout(
    cx: &Context,
    tensor: TensorType,
    layout: impl FnOnce(usize) -> Option<Attribute>,
    memory_space: Option<Attribute>,
) -> BaseMemRefType {
    match tensor.shape(cx) {
        Some(shape) => {
            MemRefType::new(cx, shape, tensor.element_type(cx), layout(shape.len()), memory_space).into()
        }
        None => UnrankedMemRefType::new(cx, tensor.element_type(cx), memory_space).into(),
    }
}

/// The memory space of a buffer type.
pub(super) fn memory_space(cx: &Context, buffer: Type) -> Option<Attribute> {
    buffer.cast::<BaseMemRefType>(cx)?.memory_space(cx)
}

/// The type of a buffer for `tensor` that is `buffer` under another shape: it keeps the layout where it can.
pub(super) fn recast(cx: &Context, buffer: Type, tensor: TensorType) -> Type {
    match buffer.cast::<MemRefType>(cx) {
        Some(ranked) => with_layout(cx, tensor, |_| ranked.layout(cx), ranked.memory_space(cx)).into(),
        None => dynamic_layout_type(cx, tensor, memory_space(cx, buffer)).into(),
    }
}

/// The type of a buffer that a ranked tensor has.
pub(super) fn ranked(cx: &Context, buffer: Type) -> Result<MemRefType, Diagnostic> {
    let Some(ty) = buffer.cast::<MemRefType>(cx) else {
        bail!("it needs a ranked memref, but has a {}", buffer.display(cx))
    };
    Ok(ty)
}

/// The type of a buffer that a view can be made of: `buffer`, or else the identity layout that it is copied to.
pub(crate) fn strided_type(cx: &Context, buffer: Type) -> Result<MemRefType, Diagnostic> {
    let ty = ranked(cx, buffer)?;
    Ok(if ty.strides_and_offset(cx).is_some() { ty } else { ty.with_layout(cx, None) })
}
