"""Decorators that fill an op's region from a Python function."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any

from irdl import ir
from irdl._op_classes import results_or_op

__all__ = ["op_region_builder", "region_op"]

Terminator = Callable[[list[Any]], object]


def _argument_types(fill: Callable[..., Any]) -> list[ir.Type]:
    parameters = inspect.signature(fill).parameters.values()
    for parameter in parameters:
        if not isinstance(parameter.annotation, ir.Type):
            raise ValueError(f"annotate `{parameter.name}` with its type in the IR, such as `T.f32()`")
    return [parameter.annotation for parameter in parameters]


def op_region_builder(
    op: ir.OpView, op_region: ir.Region, terminator: Terminator | None = None
) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that calls its function inside the region's block, and gives way to the op's results.

    A region without a block gets one, whose types are the annotations of the function's parameters.
    `terminator` is called with a list of what the function returns.
    """

    def build(fill: Callable[..., Any]) -> Any:
        block = op_region.blocks[0] if op_region.blocks else op_region.blocks.append(*_argument_types(fill))
        with ir.InsertionPoint(block):
            returned = fill(*block.arguments)
            if terminator is not None:
                is_one = returned is not None and not isinstance(returned, list | tuple)
                terminator([returned] if is_one else list(returned or ()))
        return results_or_op(op)

    return build


def region_op(op_constructor: Callable[..., Any], terminator: Terminator | None = None) -> Callable[..., Any]:
    """Turns a function that makes an op into one that returns the decorator for its first region."""

    @functools.wraps(op_constructor, updated=())
    def decorator(*arguments: Any, **keywords: Any) -> Any:
        # It is used without parentheses.
        if len(arguments) == 1 and not keywords and inspect.isfunction(arguments[0]):
            return decorator()(arguments[0])
        op = op_constructor(*arguments, **keywords)
        return op_region_builder(op, op.regions[0], terminator)

    return decorator
