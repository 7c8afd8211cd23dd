//! Lets interfaces be implemented for the builtin types and attributes, and have [`Shaped`] as a supertrait.

use std::any::Any;

use super::interface::{Extends, Implementor, InterfaceHandle, Receiver, Target};
use crate::context::{
    AffineMap, ArrayAttr, Attribute, BaseMemRefType, ComplexType, Context, DenseArrayAttr, DenseElementsAttr,
    DenseResourceAttr, DictionaryAttr, ElementsAttr, FloatAttr, FloatType, FunctionType, IntegerAttr,
    IntegerSet, IntegerType, LocationAttr, MemRefType, RankedTensorType, Shaped, ShapedType,
    SparseElementsAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr, TensorType, TupleType, Type, TypeAttr,
    TypeView, TypedAttr, UnitAttr, UnrankedMemRefType, UnrankedTensorType, VectorType,
};
use crate::support::List;

macro_rules! implementors {
    ($root:ident, $target:ident: $($view:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Implementor<$root> for $view {
            const TARGET: Target = Target::$target($root::is::<Self>);

            fn receive(receiver: Receiver<$root>) -> Self {
                Self(receiver.root)
            }
        }
    )*};
}

implementors! {
    Type, Types: IntegerType, FloatType, ComplexType, TupleType, FunctionType, VectorType, RankedTensorType,
    UnrankedTensorType, MemRefType, UnrankedMemRefType, TensorType, BaseMemRefType, ShapedType
}

implementors! {
    Attribute, Attributes: UnitAttr, IntegerAttr, FloatAttr, StringAttr, TypeAttr, SymbolRefAttr, ArrayAttr,
    DictionaryAttr, DenseArrayAttr, DenseElementsAttr, DenseResourceAttr, SparseElementsAttr, ElementsAttr, TypedAttr,
    StridedLayoutAttr, AffineMap, IntegerSet, LocationAttr
}

/// `ShapedType` finds the methods at each call, so that it stays as small as a `Type`.
impl InterfaceHandle for ShapedType {
    type Root = Type;

    fn assemble(receiver: Receiver<Type>, _: &'static dyn Any) -> Option<Self> {
        Some(Self(receiver.root))
    }
}

impl<Handle: Extends<ShapedType> + Implementor<Type> + TypeView> Shaped<ShapedType> for Handle {
    fn element_type(self, cx: &Context) -> Type {
        self.upcast().element_type(cx)
    }

    fn shape(self, cx: &Context) -> Option<List<i64>> {
        self.upcast().shape(cx).map(List::from)
    }

    fn with_element_type(self, cx: &Context, element: Type) -> Type {
        self.upcast().with_element_type(cx, element).into()
    }
}
