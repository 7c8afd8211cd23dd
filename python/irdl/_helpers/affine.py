"""Affine loops and branches, with their blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from irdl import ir
from irdl._helpers._common import (
    BranchesView,
    LoopView,
    Operand,
    dialect,
    gives_result_types,
    loop_variables,
    value,
    values,
)
from irdl._op_classes import CustomConstructor

__all__ = ["for_"]

Bound = int | Operand | ir.AffineMap


def _bound(bound: Bound, operands: Any) -> tuple[ir.AffineMap, list[ir.Value]]:
    if isinstance(bound, ir.AffineMap):
        if len(values(operands)) != bound.n_inputs:
            raise ValueError(f"the bound {bound} takes {bound.n_inputs} operands")
        return bound, values(operands)
    if operands:
        raise ValueError("only a bound that is an AffineMap takes operands")
    if isinstance(bound, int):
        return ir.AffineMap.get_constant(bound), []
    return ir.AffineMap.get_identity(1), [value(bound)]


class ForView(LoopView, CustomConstructor):
    """Or takes: two bounds, each a number, a value or a map, the step and `iter_args`. It gets a block."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if gives_result_types(arguments, keywords) or len(arguments) > 4 or "inits" in keywords:
            self._construct(*arguments, **keywords)
        else:
            self._construct_with_block(*arguments, **keywords)

    def _construct_with_block(
        self,
        lower_bound: Bound,
        upper_bound: Bound,
        step: int | None = None,
        iter_args: Any = None,
        *,
        lower_bound_operands: Any = None,
        upper_bound_operands: Any = None,
        **keywords: Any,
    ) -> None:
        lower_map, lower_operands = _bound(lower_bound, lower_bound_operands)
        upper_map, upper_operands = _bound(upper_bound, upper_bound_operands)
        index = ir.IndexType.get(lower_map.context)
        stride = ir.IntegerAttr.get(index, 1 if step is None else step)
        self._construct(
            None, lower_operands, upper_operands, values(iter_args), lower_map, upper_map, stride, **keywords
        )
        self.regions[0].blocks.append(index, *self.results.types)


def for_(
    start: Bound,
    stop: Bound,
    step: int | None = None,
    iter_args: Sequence[Operand] | None = None,
    *,
    loc: ir.Location | None = None,
    ip: Any = None,
) -> Iterator[Any]:
    """The body of the Python loop runs once, and fills that of an `affine.for`.

    It gives the counter, or with `iter_args`, the counter and the carried values.
    """
    loop = dialect("affine").AffineForOp(start, stop, step, iter_args, loc=loc, ip=ip)
    with ir.InsertionPoint(loop.body):
        yield loop_variables(loop) if loop.results else loop.induction_variable


class IfView(BranchesView, CustomConstructor):
    """Or takes: an IntegerSet, [result types], and by keyword `cond_operands` and `has_else`."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if "cond" in keywords or (arguments and isinstance(arguments[0], ir.IntegerSet)):
            self._construct_with_blocks(*arguments, **keywords)
        else:
            self._construct(*arguments, **keywords)

    def _construct_with_blocks(
        self,
        cond: ir.IntegerSet,
        results_: Sequence[ir.Type] | None = None,
        *,
        cond_operands: Any = None,
        has_else: bool = False,
        **keywords: Any,
    ) -> None:
        operands = values(cond_operands)
        if len(operands) != cond.n_inputs:
            raise ValueError(f"the condition {cond} takes {cond.n_inputs} operands, but got {len(operands)}")
        self._construct(list(results_ or ()), operands, ir.IntegerSetAttr.get(cond), **keywords)
        self._add_blocks(has_else)


VIEWS = {"affine.for": ForView, "affine.if": IfView}
