"""Functions and calls."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from irdl import ir
from irdl._helpers._common import Operand, dialect, values
from irdl._op_classes import CustomConstructor, results_or_op

__all__ = ["func"]


class FunctionView(ir.OpView):
    """What ops with a `function_type` and a body have in addition."""

    @property
    def type(self) -> ir.FunctionType:
        return ir.FunctionType(self.attributes["function_type"].value)

    @property
    def is_external(self) -> bool:
        return not self.regions[0].blocks

    @property
    def entry_block(self) -> ir.Block:
        if self.is_external:
            raise IndexError("the function has no body")
        return self.regions[0].blocks[0]

    @property
    def arguments(self) -> ir.BlockArgumentList:
        return self.entry_block.arguments

    def add_entry_block(self, arg_locs: Sequence[ir.Location] | None = None) -> ir.Block:
        if not self.is_external:
            raise IndexError("the function already has a body")
        return self.regions[0].blocks.append(*self.type.inputs, arg_locs=arg_locs)


class FuncView(FunctionView, CustomConstructor):
    """The type may be a pair of inputs and results. `body_builder` gets the op, in a new entry block."""

    def __init__(
        self,
        name: Any = None,
        type: Any = None,
        *arguments: Any,
        visibility: str | None = None,
        body_builder: Callable[[Any], object] | None = None,
        **keywords: Any,
    ) -> None:
        name = keywords.pop("sym_name", name)
        type = keywords.pop("function_type", type)
        if isinstance(type, tuple):
            type = ir.FunctionType.get(*type)
        if visibility is not None:
            keywords["sym_visibility"] = visibility
        self._construct(name, type, *arguments, **keywords)
        if body_builder is not None:
            with ir.InsertionPoint(self.add_entry_block()):
                body_builder(self)

    @property
    def name(self) -> Any:
        """The function's symbol, as a StringAttr. The name of the op is `operation.name`."""
        return ir.StringAttr(self.attributes["sym_name"])

    @property
    def visibility(self) -> Any:
        return self.attributes["sym_visibility"]

    def _dictionaries(self, key: str, count: int) -> Any:
        if key in self.attributes:
            return self.attributes[key]
        return ir.ArrayAttr.get([ir.DictAttr.get({}, self.context)] * count, self.context)

    def _set_dictionaries(self, key: str, dictionaries: Any) -> None:
        if dictionaries is None:
            self._owner.store.remove_attribute(self, key)
        else:
            self.attributes[key] = ir.ArrayAttr.get(list(dictionaries), self.context)

    @property
    def arg_attrs(self) -> Any:
        """A dictionary for each argument."""
        return self._dictionaries("arg_attrs", len(self.type.inputs))

    @arg_attrs.setter
    def arg_attrs(self, dictionaries: Any) -> None:
        self._set_dictionaries("arg_attrs", dictionaries)

    @property
    def result_attrs(self) -> Any:
        """A dictionary for each result."""
        return self._dictionaries("res_attrs", len(self.type.results))

    @result_attrs.setter
    def result_attrs(self, dictionaries: Any) -> None:
        self._set_dictionaries("res_attrs", dictionaries)

    @staticmethod
    def from_py_func(
        *inputs: ir.Type, results: Sequence[ir.Type] | None = None, name: str | None = None
    ) -> Callable[[Callable[..., Any]], FunctionCaller]:
        """A decorator that makes a function at the insertion point, by calling the Python function once.

        What that returns becomes the results. With `results`, it must create the `func.return` itself.
        """

        def define(fill: Callable[..., Any]) -> FunctionCaller:
            function = dialect("func").FuncOp(name or fill.__name__, (inputs, results or ()))
            parameters = inspect.signature(fill).parameters.values()
            wants_op = any(each.name == "func_op" or each.kind is each.VAR_KEYWORD for each in parameters)
            with ir.InsertionPoint(function.add_entry_block()):
                returned = fill(*function.arguments, **({"func_op": function} if wants_op else {}))
                if results is None:
                    result_values = values(returned)
                    dialect("func").ReturnOp(result_values)
                    function.function_type = ir.FunctionType.get(
                        inputs, [each.type for each in result_values]
                    )
                elif returned is not None:
                    raise ValueError(
                        f"`{fill.__name__}` has `results`, so it must create its own `func.return`"
                    )
            caller = FunctionCaller(function)
            functools.update_wrapper(caller, fill)
            return caller

        return define


class FunctionCaller:
    """Stands for the function `func_op`. Calling it creates a `func.call`, and returns the results if any."""

    def __init__(self, function: Any) -> None:
        self.func_op = function

    def __call__(self, *arguments: Operand) -> Any:
        call = dialect("func").CallOp(self.func_op, list(arguments))
        return results_or_op(call) if call.results else None


func = FuncView.from_py_func


class CallView(CustomConstructor):
    """Or takes: a function's op, and the arguments."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if arguments and isinstance(arguments[0], FuncView):
            function, *rest = arguments
            arguments = (function.type.results, function.name.value, *rest)
        self._construct(*arguments, **keywords)


class ConstantView(ir.OpView):
    @property
    def type(self) -> Any:
        return self.result.type


VIEWS = {"func.call": CallView, "func.constant": ConstantView, "func.func": FuncView}
