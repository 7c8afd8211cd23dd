"""Making tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdl import ir
from irdl._helpers._common import Operand, dialect, split_mixed
from irdl._op_classes import CustomConstructor
from irdl.extras.meta import region_op

__all__ = ["generate"]


class EmptyView(CustomConstructor):
    """Or takes: the sizes, each a number or a value, the element type, and `encoding` by keyword."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if "element_type" in keywords or (len(arguments) == 2 and isinstance(arguments[1], ir.Type)):
            self._construct_from_sizes(*arguments, **keywords)
        else:
            self._construct(*arguments, **keywords)

    def _construct_from_sizes(
        self,
        sizes: Sequence[int | Operand],
        element_type: ir.Type,
        *,
        encoding: ir.Attribute | None = None,
        **keywords: Any,
    ) -> None:
        dynamic, shape = split_mixed(sizes)
        self._construct(ir.RankedTensorType.get(shape, element_type, encoding), dynamic, **keywords)


def _generate(result: ir.Type, dynamic_extents: Sequence[Operand], **keywords: Any) -> Any:
    """A decorator for the function that gives an element from its indices."""
    return dialect("tensor").GenerateOp(result, dynamic_extents, **keywords)


generate = region_op(_generate, terminator=lambda elements: dialect("tensor").YieldOp(*elements))

VIEWS = {"tensor.empty": EmptyView}
