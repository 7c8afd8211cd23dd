"""What some op classes have beyond their descriptions.

MLIR's bindings give these ops constructors that do more than fill in fields. The generated constructor would
accept most of the same calls, but make another op, such as a loop without a body or without results.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

from irdl import ir
from irdl._op_classes.constructor import is_types
from irdl._op_classes.description import Description


class FunctionView(ir.OpView):
    """What ops with a `function_type` and a body have in addition."""

    @property
    def type(self) -> ir.FunctionType:
        return ir.FunctionType(self.attributes["function_type"].value)

    @property
    def entry_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def arguments(self) -> ir.BlockArgumentList:
        return self.entry_block.arguments

    def add_entry_block(self) -> ir.Block:
        if self.regions[0].blocks:
            raise ValueError("the function already has a body")
        return self.regions[0].blocks.append(*self.type.inputs)


class NamedFunctionView(FunctionView):
    @property
    def name(self) -> Any:
        """The function's symbol, as a StringAttr. The name of the op is `operation.name`."""
        return ir.StringAttr(self.attributes["sym_name"])


class CustomConstructor(ir.OpView):
    """A class whose `__init__` wraps the generated constructor, which it finds as `_construct`."""

    _construct: Callable[..., None]


def _gives_result_types(arguments: Sequence[Any], keywords: dict[str, Any]) -> bool:
    if arguments:
        return is_types(arguments[0])
    return "results_" in keywords


class ConstantView(CustomConstructor):
    """The value must have the type of the result."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        self._construct(*arguments, **keywords)
        value = self.attributes["value"]
        type = self.result.type
        if value.type != type:
            self.erase()
            raise ValueError(f"{value} is not a value of the type {type}")


class ForView(CustomConstructor):
    """Without result types, the loop gets them from `iter_args`, and its body gets a block."""

    def __init__(self, *arguments: Any, iter_args: Any = None, **keywords: Any) -> None:
        if iter_args is not None:
            keywords["init_args"] = iter_args
        self._construct(*arguments, **keywords)
        if not _gives_result_types(arguments, keywords):
            lower_bound = self.operands[0]
            self.regions[0].blocks.append(lower_bound.type, *self.results.types)

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def induction_variable(self) -> Any:
        return self.regions[0].blocks[0].arguments[0]

    @property
    def inner_iter_args(self) -> list[Any]:
        return self.regions[0].blocks[0].arguments[1:]


class IfView(CustomConstructor):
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
        self.regions[0].blocks.append()
        if has_else:
            self.regions[1].blocks.append()

    @property
    def then_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def else_block(self) -> ir.Block | None:
        return next(iter(self.regions[1]), None)


class IndexSwitchView(CustomConstructor):
    """Without `num_regions`, the default and each case get a region with a block."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        parameters = list(arguments[1:] if _gives_result_types(arguments, keywords) else arguments)
        if "num_regions" in keywords or len(parameters) > 2:
            self._construct(*arguments, **keywords)
            return
        cases = parameters[1] if len(parameters) == 2 else keywords.get("cases", ())
        self._construct(*arguments, num_regions=len(cases), **keywords)
        for region in self.regions:
            region.blocks.append()


class SwitchView(CustomConstructor):
    """`case_operands` is a list for each case, or one flat list that the length for each case follows."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if len(arguments) != 6:
            self._construct(*arguments, **keywords)
            return
        flag, default_operands, case_operands, lengths, *successors = arguments
        if sum(lengths) != len(case_operands):
            raise ValueError(f"{list(lengths)} does not add up to the {len(case_operands)} case operands")
        rest = iter(case_operands)
        groups = [list(itertools.islice(rest, length)) for length in lengths]
        self._construct(flag, default_operands, groups, *successors, **keywords)


class OneBlockView(CustomConstructor):
    """The region gets a block."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        self._construct(*arguments, **keywords)
        self.regions[0].blocks.append()


_BASE_CLASSES: dict[str, type[ir.OpView]] = {
    "arith.constant": ConstantView,
    "builtin.module": OneBlockView,
    "cf.switch": SwitchView,
    "func.func": NamedFunctionView,
    "scf.for": ForView,
    "scf.forall.in_parallel": OneBlockView,
    "scf.if": IfView,
    "scf.index_switch": IndexSwitchView,
}


def base_class(description: Description) -> type[ir.OpView]:
    if description.name in _BASE_CLASSES:
        return _BASE_CLASSES[description.name]
    if "function_type" in description.stored and description.lists["regions"]:
        return FunctionView
    return ir.OpView
