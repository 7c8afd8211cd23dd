"""What the modules of `irdl.dialects` have beyond the descriptions of their ops, as in `mlir.dialects`.

Each module here lists in `__all__` the functions and enums that its dialect's module gets, and in `VIEWS` a
base class for some of the ops. The generated constructors would accept most of the same calls, but make
another op, such as a loop without a body.
"""

from __future__ import annotations

from typing import Any

from irdl import ir
from irdl._helpers import affine, arith, builtin, cf, func, index, linalg, memref, scf, tensor, vector
from irdl._op_classes.description import Description

__all__ = [
    "affine",
    "arith",
    "base_class",
    "builtin",
    "cf",
    "exports",
    "func",
    "linalg",
    "scf",
    "tensor",
    "vector",
]

_MODULES: dict[str, Any] = {
    module.__name__.rpartition(".")[2]: module
    for module in (affine, arith, builtin, cf, func, index, linalg, memref, scf, tensor, vector)
}


def exports(dialect: str) -> dict[str, Any]:
    module = _MODULES.get(dialect)
    listed = {name: getattr(module, name) for name in getattr(module, "__all__", ())}
    return listed | linalg.NAMED if module is linalg else listed


def base_class(description: Description) -> type[ir.OpView]:
    views: dict[str, type[ir.OpView]] = getattr(_MODULES.get(description.name.partition(".")[0]), "VIEWS", {})
    if description.name in views:
        return views[description.name]
    if "function_type" in description.stored and description.lists["regions"]:
        return func.FunctionView
    return ir.OpView
