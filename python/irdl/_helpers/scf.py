"""Loops and branches, with their blocks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from irdl import ir
from irdl._helpers._common import (
    BranchesView,
    LoopView,
    Operand,
    dialect,
    gives_result_types,
    loop_variables,
    split_mixed,
)
from irdl._op_classes import CustomConstructor, results_or_op
from irdl._op_classes.constructor import is_types

__all__ = ["for_"]


class ForView(LoopView, CustomConstructor):
    """Without result types, the loop gets them from `iter_args`, and its body gets a block."""

    def __init__(self, *arguments: Any, iter_args: Any = None, **keywords: Any) -> None:
        if iter_args is not None:
            keywords["init_args"] = iter_args
        self._construct(*arguments, **keywords)
        if not gives_result_types(arguments, keywords):
            lower_bound = self.operands[0]
            self.regions[0].blocks.append(lower_bound.type, *self.results.types)


def for_(
    start: int | Operand,
    stop: int | Operand | None = None,
    step: int | Operand | None = None,
    iter_args: Sequence[Operand] | None = None,
    *,
    loc: ir.Location | None = None,
    ip: Any = None,
) -> Iterator[Any]:
    """Use it like `range`. The body of the Python loop runs once, and fills that of an `scf.for`.

    It gives the counter, or with `iter_args`, the counter, the carried values and the results.
    """
    if stop is None:
        start, stop = 0, start
    bounds = [start, stop, 1 if step is None else step]
    constant = dialect("arith").ConstantOp.create_index
    operands = [constant(bound, loc=loc, ip=ip) if isinstance(bound, int) else bound for bound in bounds]
    loop = dialect("scf").ForOp(*operands, iter_args, loc=loc, ip=ip)
    with ir.InsertionPoint(loop.body):
        yield (*loop_variables(loop), results_or_op(loop)) if loop.results else loop.induction_variable


class IfView(BranchesView, CustomConstructor):
    """Or takes: condition, [result types], and `has_else` by keyword. Each branch then gets a block."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if "condition" in keywords or (arguments and is_types(arguments[0])):
            self._construct(*arguments, **keywords)
        else:
            self._construct_with_blocks(*arguments, **keywords)

    def _construct_with_blocks(
        self, cond: Any, results_: Sequence[ir.Type] | None = None, *, has_else: bool = False, **keywords: Any
    ) -> None:
        self._construct(list(results_ or ()), cond, **keywords)
        self._add_blocks(has_else)


class IndexSwitchView(CustomConstructor):
    """Without `num_regions`, the default and each case get a region with a block.

    `default_body_builder` is then called with the op, and `case_body_builder` with the op, the position and
    the value of each case.
    """

    def __init__(
        self,
        *arguments: Any,
        case_body_builder: Callable[[Any, int, int], object] | None = None,
        default_body_builder: Callable[[Any], object] | None = None,
        **keywords: Any,
    ) -> None:
        parameters = list(arguments[1:] if gives_result_types(arguments, keywords) else arguments)
        if "num_regions" in keywords or len(parameters) > 2:
            self._construct(*arguments, **keywords)
            return
        cases = parameters[1] if len(parameters) == 2 else keywords.get("cases", ())
        self._construct(*arguments, num_regions=len(cases), **keywords)
        for region in self.regions:
            region.blocks.append()
        if default_body_builder is not None:
            with ir.InsertionPoint(self.default_block):
                default_body_builder(self)
        if case_body_builder is not None:
            for position, case in enumerate(self.attributes["cases"]):
                with ir.InsertionPoint(self.case_block(position)):
                    case_body_builder(self, position, case)

    @property
    def default_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def case_blocks(self) -> list[ir.Block]:
        return [region.blocks[0] for region in self.regions[1:]]

    def case_region(self, i: int) -> ir.Region:
        return self.regions[1:][i]

    def case_block(self, i: int) -> ir.Block:
        return self.case_region(i).blocks[0]


class ForallView(CustomConstructor):
    """Or takes: lower bounds, upper bounds and steps, each of numbers and values, and `shared_outs`."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if len(arguments) > 4 or any(name.startswith("static") for name in keywords):
            self._construct(*arguments, **keywords)
        else:
            self._construct_with_block(*arguments, **keywords)

    def _construct_with_block(
        self, lower_bounds: Any, upper_bounds: Any, steps: Any, shared_outs: Any = None, **keywords: Any
    ) -> None:
        if not len(lower_bounds) == len(upper_bounds) == len(steps):
            raise ValueError("expected as many lower bounds as upper bounds and steps")
        dynamic, static = zip(*map(split_mixed, (lower_bounds, upper_bounds, steps)), strict=True)
        self._construct(None, *dynamic, *static, shared_outs or [], **keywords)
        self.regions[0].blocks.append(*[ir.IndexType.get(self.context)] * len(steps), *self.results.types)

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def rank(self) -> int:
        return len(self.attributes["staticStep"])

    @property
    def induction_variables(self) -> Any:
        return self.body.arguments[: self.rank]

    @property
    def inner_iter_args(self) -> Any:
        return self.body.arguments[self.rank :]

    def terminator(self) -> Any:
        """The `scf.forall.in_parallel` at the end of the body, which is made if there is none."""
        last = self._owner.store.terminator(self.body)
        return (
            self._owner.view(last) if last else dialect("scf").InParallelOp(ip=ir.InsertionPoint(self.body))
        )


class InParallelView(CustomConstructor):
    """The region gets a block."""

    def __init__(self, *, loc: ir.Location | None = None, ip: Any = None) -> None:
        self._construct(loc=loc, ip=ip)
        self.regions[0].blocks.append()

    @property
    def block(self) -> ir.Block:
        """The block in the op. The one that holds it is `operation.block`."""
        return self.regions[0].blocks[0]


VIEWS = {
    "scf.for": ForView,
    "scf.forall": ForallView,
    "scf.forall.in_parallel": InParallelView,
    "scf.if": IfView,
    "scf.index_switch": IndexSwitchView,
}
