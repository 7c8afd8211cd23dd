"""What the helpers of several dialects share."""

from __future__ import annotations

import enum
import importlib
from collections.abc import Iterable, Sequence
from typing import Any

from irdl import ir
from irdl._op_classes.constructor import is_types
from irdl._op_classes.properties import Keyword
from irdl._op_classes.signatures import Operand as Operand
from irdl.ir._base import DYNAMIC


class Case(Keyword, enum.IntEnum):
    """A case of an enum. Its text in the IR is its name in lower case."""

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


class Flags(Keyword, enum.IntFlag):
    """A set of flags."""

    def __str__(self) -> str:
        names = [str(flag.name) for flag in type(self) if flag.bit_count() == 1 and flag in self]
        return ",".join(names) or "none"

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


def dialect(name: str) -> Any:
    """A module of `irdl.dialects`, which cannot be imported before its helpers are."""
    return importlib.import_module(f"irdl.dialects.{name}")


def value(operand: Operand) -> ir.Value:
    if isinstance(operand, ir.Value):
        return operand
    return ir.OpView(operand).result


def values(operands: Operand | Iterable[Operand] | None) -> list[ir.Value]:
    if isinstance(operands, ir.Operation | ir.OpView):
        return list(operands.results)
    if isinstance(operands, ir.Value):
        return [operands]
    return [value(each) for each in operands or ()]


def split_mixed(items: Iterable[int | Operand]) -> tuple[list[ir.Value], list[int]]:
    """The values among the items, and all items as numbers, with the dynamic size for each value."""
    items = list(items)
    dynamic = [value(item) for item in items if isinstance(item, Operand)]
    return dynamic, [DYNAMIC if isinstance(item, Operand) else int(item) for item in items]


def gives_result_types(arguments: Sequence[Any], keywords: dict[str, Any]) -> bool:
    if arguments:
        return is_types(arguments[0])
    return "results_" in keywords


def loop_variables(loop: Any) -> tuple[Any, ...]:
    """The counter of a loop, and what it carries if anything: one value, or a tuple of several."""
    carried = tuple(loop.inner_iter_args)
    if not carried:
        return (loop.induction_variable,)
    return loop.induction_variable, carried[0] if len(carried) == 1 else carried


class LoopView(ir.OpView):
    """A loop whose block takes a counter, and then the values that it carries."""

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def induction_variable(self) -> Any:
        return self.body.arguments[0]

    @property
    def inner_iter_args(self) -> Any:
        return self.body.arguments[1:]


class BranchesView(ir.OpView):
    """An op with a region for each outcome of a condition."""

    def _add_blocks(self, has_else: bool) -> None:
        self.regions[0].blocks.append()
        if has_else:
            self.regions[1].blocks.append()

    @property
    def then_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def else_block(self) -> Any:
        """The block, or None."""
        return next(iter(self.regions[1]), None)
