"""A module for each bundled dialect, with a class for each op, made from the descriptions in Rust."""

from __future__ import annotations

import sys
from types import ModuleType

from irdl import ir
from irdl._core import BUNDLED, Toolkit
from irdl._op_classes import catalog, class_name, op_class

__all__ = ["DialectModule", "load"]


class DialectModule(ModuleType):
    """Finds `arith.addf` as `AddFOp`: an op's name does not say where its words start, so case is ignored."""

    def __init__(self, toolkit: Toolkit, dialect: str) -> None:
        super().__init__(f"{__name__}.{dialect}", f"The ops of the dialect `{dialect}`.")
        self._toolkit = toolkit
        self._dialect = dialect
        names = catalog(toolkit).op_names(dialect)
        self._ops = {class_name(name).lower(): name for name in names}
        self.__all__ = [class_name(name) for name in names]

    def __getattr__(self, name: str) -> type[ir.OpView]:
        key = name.lower()
        found = self._ops.get(key) or self._ops.get(key.removeprefix(self._dialect))
        view = op_class(self._toolkit, found) if found and name.endswith("Op") else None
        if view is None:
            raise AttributeError(f"the dialect '{self._dialect}' has no op '{name}'")
        setattr(self, name, view)
        return view

    def __dir__(self) -> list[str]:
        return self.__all__


def load(toolkit: Toolkit, dialect: str) -> DialectModule:
    """The op classes of a dialect of an extension module."""
    if dialect not in catalog(toolkit).dialect_names():
        raise ValueError(f"there is no dialect '{dialect}'")
    return DialectModule(toolkit, dialect)


_MODULES = {name: load(BUNDLED, name) for name in catalog(BUNDLED).dialect_names()}
sys.modules.update({module.__name__: module for module in _MODULES.values()})


def __getattr__(name: str) -> DialectModule:
    if name not in _MODULES:
        raise AttributeError(f"there is no dialect '{name}'")
    return _MODULES[name]
