"""The builtin types that have a shape: vectors, tensors and memrefs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdl import ir
from irdl.ir._base import DYNAMIC, expect, resolve, size_text
from irdl.ir.types import Type, _shaped

__all__ = [
    "MemRefType",
    "RankedTensorType",
    "ShapedType",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
]


def _memory_space(element: Type, space: ir.Attribute | int | None) -> Any:
    return expect(element, Type).context.parse_attr(str(space)) if isinstance(space, int) else space


class ShapedType(Type):
    @property
    def element_type(self) -> Any:
        return self._type("element")

    @property
    def has_rank(self) -> bool:
        return "shape" in self._parts

    @property
    def shape(self) -> list[int]:
        if not self.has_rank:
            raise ValueError(f"{self} has no rank")
        return list(self._parts["shape"])

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and DYNAMIC not in self.shape

    def get_dim_size(self, dim: int) -> int:
        if not 0 <= dim < self.rank:
            raise IndexError(f"{self} has no dimension {dim}")
        return self.shape[dim]

    def is_dynamic_dim(self, dim: int) -> bool:
        return self.get_dim_size(dim) == DYNAMIC

    @staticmethod
    def is_dynamic_size(dim_size: int) -> bool:
        return dim_size == DYNAMIC

    @staticmethod
    def get_dynamic_size() -> int:
        return DYNAMIC

    def is_static_dim(self, dim: int) -> bool:
        return not self.is_dynamic_dim(dim)

    @staticmethod
    def is_static_size(dim_size: int) -> bool:
        return dim_size != DYNAMIC

    is_dynamic_stride_or_offset = is_dynamic_size
    is_static_stride_or_offset = is_static_size
    get_dynamic_stride_or_offset = get_dynamic_size


class VectorType(ShapedType, kind="vector"):
    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        loc: ir.Location | None = None,
        *,
        scalable: Sequence[bool] | None = None,
        scalable_dims: Sequence[int] | None = None,
    ) -> VectorType:
        scalable_dims = scalable_dims or ()
        if not all(0 <= dim < len(shape) for dim in scalable_dims):
            raise ValueError("a scalable dimension is out of range")
        flags = scalable or [dim in scalable_dims for dim in range(len(shape))]
        sizes = [
            f"[{size}]" if flag else size for size, flag in zip(map(size_text, shape), flags, strict=True)
        ]
        return VectorType(_shaped("vector", sizes, element_type, loc))

    @staticmethod
    def get_unchecked(
        shape: Sequence[int],
        element_type: Type,
        *,
        scalable: Sequence[bool] | None = None,
        scalable_dims: Sequence[int] | None = None,
        context: ir.Context | None = None,
    ) -> VectorType:
        return VectorType.get(
            shape,
            element_type,
            scalable=scalable,
            scalable_dims=scalable_dims,
            loc=ir.Location.unknown(resolve(context, element_type)),
        )

    @property
    def scalable_dims(self) -> list[bool]:
        return list(self._parts["scalable"])

    @property
    def scalable(self) -> bool:
        return any(self.scalable_dims)


class RankedTensorType(ShapedType, kind="tensor"):
    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        encoding: ir.Attribute | ir.Location | None = None,
        loc: ir.Location | None = None,
    ) -> RankedTensorType:
        if isinstance(encoding, ir.Location):
            encoding, loc = None, encoding
        return RankedTensorType(_shaped("tensor", map(size_text, shape), element_type, loc, encoding))

    @staticmethod
    def get_unchecked(
        shape: Sequence[int],
        element_type: Type,
        encoding: ir.Attribute | None = None,
        context: ir.Context | None = None,
    ) -> RankedTensorType:
        return RankedTensorType.get(
            shape, element_type, encoding, loc=ir.Location.unknown(resolve(context, element_type))
        )

    @property
    def encoding(self) -> Any:
        return self._attribute("encoding")


class UnrankedTensorType(ShapedType, kind="unranked_tensor"):
    @staticmethod
    def get(element_type: Type, loc: ir.Location | None = None) -> UnrankedTensorType:
        return UnrankedTensorType(_shaped("tensor", "*", element_type, loc))

    @staticmethod
    def get_unchecked(element_type: Type, context: ir.Context | None = None) -> UnrankedTensorType:
        return UnrankedTensorType.get(element_type, loc=ir.Location.unknown(resolve(context, element_type)))


class MemRefType(ShapedType, kind="memref"):
    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        layout: ir.Attribute | None = None,
        memory_space: ir.Attribute | int | None = None,
        loc: ir.Location | None = None,
    ) -> MemRefType:
        space = _memory_space(element_type, memory_space)
        return MemRefType(_shaped("memref", map(size_text, shape), element_type, loc, layout, space))

    @staticmethod
    def get_unchecked(
        shape: Sequence[int],
        element_type: Type,
        layout: ir.Attribute | None = None,
        memory_space: ir.Attribute | None = None,
        context: ir.Context | None = None,
    ) -> MemRefType:
        return MemRefType.get(
            shape, element_type, layout, memory_space, loc=ir.Location.unknown(resolve(context, element_type))
        )

    @staticmethod
    def get_contiguous_memref(
        element_type: Type, shape: Sequence[int], memory_space: int, loc: ir.Location | None = None
    ) -> MemRefType:
        return MemRefType.get(shape, element_type, None, memory_space, loc)

    @property
    def layout(self) -> Any:
        if self._parts["layout"] is None:
            return ir.AffineMapAttr.get(ir.AffineMap.get_identity(self.rank, self._context))
        return self._attribute("layout")

    @property
    def affine_map(self) -> ir.AffineMap:
        """The layout as a map. A dynamic offset and then each dynamic stride is a symbol."""
        layout = self.layout
        if isinstance(layout, ir.AffineMapAttr):
            return layout.value
        symbols: list[ir.AffineExpr] = []

        def term(number: int) -> ir.AffineExpr:
            if number != DYNAMIC:
                return ir.AffineExpr.get_constant(number, self._context)
            symbols.append(ir.AffineExpr.get_symbol(len(symbols), self._context))
            return symbols[-1]

        address = term(layout.offset)
        for dim, stride in enumerate(layout.strides):
            address += ir.AffineExpr.get_dim(dim, self._context) * term(stride)
        return ir.AffineMap.get(self.rank, len(symbols), [address])

    @property
    def num_affine_maps(self) -> int:
        return int(self._parts["layout"] is not None)

    @property
    def memory_space(self) -> Any:
        return self._attribute("space")

    def get_strides_and_offset(self) -> tuple[list[int], int]:
        if self._parts["strides"] is None:
            raise ValueError(f"{self} is not strided")
        strides, offset = self._parts["strides"]
        return list(strides), offset


class UnrankedMemRefType(ShapedType, kind="unranked_memref"):
    @staticmethod
    def get(
        element_type: Type, memory_space: ir.Attribute | int | None = None, loc: ir.Location | None = None
    ) -> UnrankedMemRefType:
        return UnrankedMemRefType(
            _shaped("memref", "*", element_type, loc, _memory_space(element_type, memory_space))
        )

    @staticmethod
    def get_unchecked(
        element_type: Type, memory_space: ir.Attribute | None, context: ir.Context | None = None
    ) -> UnrankedMemRefType:
        return UnrankedMemRefType.get(
            element_type, memory_space, loc=ir.Location.unknown(resolve(context, element_type))
        )

    @property
    def memory_space(self) -> Any:
        return self._attribute("space")
