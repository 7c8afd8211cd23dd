"""Short names for types, such as `T.tensor(4, 8, T.f32())`. Each is made in the current context."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Sequence
from typing import Any

from irdl import ir

index = ir.IndexType.get
none = ir.NoneType.get
complex = ir.ComplexType.get
opaque = ir.OpaqueType.get
i = ir.IntegerType.get_signless
si = ir.IntegerType.get_signed
ui = ir.IntegerType.get_unsigned
f16 = ir.F16Type.get
f32 = ir.F32Type.get
f64 = ir.F64Type.get
bf16 = ir.BF16Type.get
tf32 = ir.FloatTF32Type.get
f8E5M2 = ir.Float8E5M2Type.get
f8E4M3 = ir.Float8E4M3Type.get
f8E4M3FN = ir.Float8E4M3FNType.get
f8E4M3B11FNUZ = ir.Float8E4M3B11FNUZType.get
f8E3M4 = ir.Float8E3M4Type.get
f4E2M1FN = ir.Float4E2M1FNType.get
f6E2M3FN = ir.Float6E2M3FNType.get
f6E3M2FN = ir.Float6E3M2FNType.get
f8E8M0FNU = ir.Float8E8M0FNUType.get


def _integer(name: str) -> Callable[[], ir.IntegerType]:
    return lambda: ir.IntegerType(ir.Type.parse(name))


bool = _integer("i1")
i8 = _integer("i8")
i16 = _integer("i16")
i32 = _integer("i32")
i64 = _integer("i64")
si8 = _integer("si8")
si16 = _integer("si16")
si32 = _integer("si32")
si64 = _integer("si64")
ui8 = _integer("ui8")
ui16 = _integer("ui16")
ui32 = _integer("ui32")
ui64 = _integer("ui64")


def _sizes_and_element(
    shape: Sequence[Any], element_type: ir.Type | None
) -> builtins.tuple[list[int], ir.Type]:
    """The element type may also follow the sizes."""
    follows = len(shape) > 0 and isinstance(shape[-1], ir.Type)
    if element_type is None and follows:
        return list(shape[:-1]), shape[-1]
    if element_type is None or follows:
        raise ValueError("give the element type once: after the sizes, or as `element_type`")
    return list(shape), element_type


def vector(
    *shape: int | ir.Type,
    element_type: ir.Type | None = None,
    scalable: Sequence[builtins.bool] | None = None,
    scalable_dims: Sequence[int] | None = None,
) -> ir.VectorType:
    sizes, element = _sizes_and_element(shape, element_type)
    return ir.VectorType.get(sizes, element, scalable=scalable, scalable_dims=scalable_dims)


def tensor(*shape: int | ir.Type, element_type: ir.Type | None = None, encoding: str | None = None) -> Any:
    """Without sizes, the tensor is unranked."""
    sizes, element = _sizes_and_element(shape, element_type)
    if not sizes:
        if encoding is not None:
            raise ValueError("an unranked tensor has no encoding")
        return ir.UnrankedTensorType.get(element)
    return ir.RankedTensorType.get(sizes, element, None if encoding is None else ir.StringAttr.get(encoding))


def memref(
    *shape: int | ir.Type,
    element_type: ir.Type | None = None,
    memory_space: int | None = None,
    layout: ir.Attribute | None = None,
) -> Any:
    """Without sizes, the memref is unranked."""
    sizes, element = _sizes_and_element(shape, element_type)
    if not sizes:
        return ir.UnrankedMemRefType.get(element, memory_space)
    return ir.MemRefType.get(sizes, element, layout, memory_space)


def tuple(*elements: ir.Type) -> ir.TupleType:
    return ir.TupleType.get_tuple(elements)


def function(*, inputs: Sequence[ir.Type], results: Sequence[ir.Type]) -> ir.FunctionType:
    return ir.FunctionType.get(inputs, results)
