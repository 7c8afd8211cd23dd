//! The tensor type that goes with a memref type.

use std::marker::PhantomData;

use irdl_ir::prelude::*;

/// The tensor with the shape and element type of a memref.
pub fn memref_to_tensor(cx: &Context, memref: impl Into<BaseMemRefType>) -> TensorType {
    let memref: BaseMemRefType = memref.into();
    match memref.shape(cx) {
        Some(shape) => RankedTensorType::new(cx, shape, memref.element_type(cx)).into(),
        None => UnrankedTensorType::new(cx, memref.element_type(cx)).into(),
    }
}

/// The memref with the shape and element type of a tensor, in the identity layout and the default space.
pub fn tensor_to_memref(cx: &Context, tensor: impl Into<TensorType>) -> BaseMemRefType {
    let tensor: TensorType = tensor.into();
    match tensor.shape(cx) {
        Some(shape) => MemRefType::new(cx, shape, tensor.element_type(cx), None, None).into(),
        None => UnrankedMemRefType::new(cx, tensor.element_type(cx), None).into(),
    }
}

/// A tensor with the shape and element type of the memref that `MemRef` stands for.
///
/// It maps from the memref to the tensor, so the memref may have any layout and memory space, and the
/// tensor any encoding. If `MemRef` decides no one type, it must accept the tensor's [`tensor_to_memref`].
pub struct TensorFromMemRefConstraint<MemRef>(PhantomData<MemRef>);

impl<MemRef: Constraint> Constraint for TensorFromMemRefConstraint<MemRef> {
    type Subject = TensorType;
    const INFERS: Inference = MemRef::INFERS;

    fn verify(tensor: TensorType, bindings: &Bindings<'_>) -> bool {
        match bindings.infer::<MemRef, BaseMemRefType>() {
            Some(memref) => {
                memref.shape(bindings) == tensor.shape(bindings)
                    && memref.element_type(bindings) == tensor.element_type(bindings)
            }
            None => bindings.check::<MemRef>(Type::from(tensor_to_memref(bindings, tensor))),
        }
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        bindings.describe_inferred::<Self, MemRef>("the tensor type of")
    }

    fn infer(bindings: &Bindings<'_>) -> Option<TensorType> {
        Some(memref_to_tensor(bindings, bindings.infer::<MemRef, BaseMemRefType>()?))
    }
}
