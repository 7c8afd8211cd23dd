"""Lists the names and keywords of MLIR's Python bindings that `irdl` lacks. It needs both installed."""

from __future__ import annotations

import enum
import importlib
import inspect
import re
from collections.abc import Iterator
from typing import Any

from irdl._core import BUNDLED
from irdl._op_classes import describe

MODULES = ["ir", "passmanager", "rewrite", "execution_engine", "runtime", "extras.types", "extras.meta"]
DIALECTS = "affine arith bufferization builtin cf complex func index linalg math memref scf tensor ub vector"


def public(holder: Any) -> list[str]:
    return [name for name in dir(holder) if not name.startswith("_")]


def keywords(function: Any) -> set[str]:
    """The names of the parameters. A compiled function has its signatures at the start of its docstring."""
    if inspect.isfunction(function):
        return set(inspect.signature(function).parameters) - {"self"}
    signatures = (function.__doc__ or "").partition("\n\n")[0]
    return {name for name in re.findall(r"[(,] ?(\w+):", signatures) if not re.fullmatch(r"arg\d*", name)}


def missing_keywords(path: str, theirs: Any, ours: Any) -> Iterator[str]:
    if not (inspect.isfunction(ours) or inspect.ismethod(ours)) or not callable(theirs):
        return
    parameters = inspect.signature(ours).parameters
    if not any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        yield from (f"{path}({name}=)" for name in sorted(keywords(theirs) - set(parameters)))


def class_differences(path: str, theirs: Any, ours: Any) -> Iterator[str]:
    if issubclass(theirs, enum.Enum):
        cases = {name: case.value for name, case in ours.__members__.items()}
        yield from (
            f"{path}.{name}" for name, case in theirs.__members__.items() if cases.get(name) != case.value
        )
        return
    # Some attributes are set on each object.
    source = (
        inspect.getsource(inspect.getmodule(ours) or ours) if ours.__module__.startswith("irdl.ir") else ""
    )
    for name in public(theirs):
        if hasattr(ours, name):
            if name != "current":
                yield from missing_keywords(
                    f"{path}.{name}", inspect.getattr_static(theirs, name), getattr(ours, name)
                )
        elif not re.search(rf"self\.{name}\b.* =|^    {name}:", source, re.MULTILINE):
            yield f"{path}.{name}"
    description = describe(BUNDLED, getattr(ours, "OPERATION_NAME", ""))
    if description is not None and theirs.__module__.endswith("_gen"):
        unknown = (
            name
            for name in keywords(theirs.__init__) - {"loc", "ip", "results"}
            if not description.parameter(name)
        )
        yield from (f"{path}({name}=)" for name in sorted(unknown))


def differences(module: str) -> Iterator[str]:
    theirs = importlib.import_module(f"mlir.{module}")
    ours = importlib.import_module(f"irdl.{module}")
    for name in public(theirs):
        member = getattr(theirs, name)
        home = getattr(member, "__module__", None) or ""
        is_own = module.rpartition(".")[2] in home if "." in module else "mlir" in home
        if (
            inspect.ismodule(member)
            or not is_own
            or ("opdsl" in home and type(member).__name__ != "DefinedOpCallable")
        ):
            continue
        path = f"{module}.{name}"
        if not hasattr(ours, name):
            yield path
        elif inspect.isclass(member):
            yield from class_differences(path, member, getattr(ours, name))
        else:
            yield from missing_keywords(path, member, getattr(ours, name))


if __name__ == "__main__":
    for module in [*MODULES, *(f"dialects.{dialect}" for dialect in DIALECTS.split())]:
        for difference in differences(module):
            print(difference)
