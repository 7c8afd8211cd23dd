"""Views of memory, with their types worked out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdl import ir
from irdl._helpers._common import Operand, dialect, split_mixed, value
from irdl.ir._base import DYNAMIC

__all__ = ["subview"]

Mixed = Sequence[int | Operand]


def _as_number(item: int | Operand) -> int | Operand:
    """The number of a constant, and any other item as it is."""
    owner = value(item).owner if isinstance(item, Operand) else None
    if isinstance(owner, dialect("arith").ConstantOp):
        return int(owner.value)
    return item


def _product(left: int, right: int) -> int:
    if 0 in (left, right):
        return 0
    return DYNAMIC if DYNAMIC in (left, right) else left * right


def _view_type(
    source: ir.MemRefType, offsets: list[int], sizes: list[int], steps: list[int]
) -> ir.MemRefType:
    strides, offset = source.get_strides_and_offset()
    if not len(offsets) == len(sizes) == len(steps) == source.rank:
        raise ValueError(f"a view of {source} takes {source.rank} offsets, sizes and strides")
    terms = [offset, *map(_product, offsets, strides)]
    start = DYNAMIC if DYNAMIC in terms else sum(terms)
    view_strides = list(map(_product, steps, strides))
    plain = ir.MemRefType.get(sizes, source.element_type, None, source.memory_space)
    if DYNAMIC not in view_strides and plain.get_strides_and_offset() == (view_strides, start):
        return plain
    layout = ir.StridedLayoutAttr.get(start, view_strides, source.context)
    return ir.MemRefType.get(sizes, source.element_type, layout, source.memory_space)


def subview(
    source: Operand,
    offsets: Mixed,
    sizes: Mixed,
    strides: Mixed,
    *,
    result_type: ir.Type | None = None,
    loc: ir.Location | None = None,
    ip: Any = None,
) -> Any:
    """A part of `source`. Without `result_type`, that is inferred, and constants count as numbers."""
    lists = [offsets, sizes, strides]
    if result_type is None:
        lists = [[_as_number(item) for item in items] for items in lists]
    dynamic, static = zip(*map(split_mixed, lists), strict=True)
    result_type = result_type or _view_type(ir.MemRefType(value(source).type), *static)
    return dialect("memref").SubViewOp(result_type, source, *dynamic, *static, loc=loc, ip=ip).result
