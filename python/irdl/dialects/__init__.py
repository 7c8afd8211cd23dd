"""A module for each bundled dialect, made from the descriptions in Rust.

It has a class for each op, such as `arith.AddIOp`, and a function that returns the op's results, such as
`arith.addi`. What is written by hand for a dialect comes from `irdl._helpers`.
"""

from __future__ import annotations

import sys
from types import ModuleType
from typing import TYPE_CHECKING, Any

from irdl._core import BUNDLED, Toolkit
from irdl._helpers import exports
from irdl._op_classes import builder, catalog, op_class
from irdl._op_classes.names import builder_name, class_name, plain_class_name

__all__ = ["DialectModule", "load"]


class DialectModule(ModuleType):
    """Makes each class and function when it is first asked for. The case of a class's name is ignored."""

    def __init__(self, toolkit: Toolkit, dialect: str) -> None:
        super().__init__(f"{__name__}.{dialect}", f"The ops of the dialect `{dialect}`.")
        self._toolkit = toolkit
        self._dialect = dialect
        names = catalog(toolkit).op_names(dialect)
        self._classes = {
            spell(name).lower(): name for name in names for spell in (plain_class_name, class_name)
        }
        self._builders = {builder_name(name): name for name in names}
        self.__dict__.update(exports(dialect))
        self.__all__ = sorted({*map(class_name, names), *self._builders, *exports(dialect)})

    def __getattr__(self, name: str) -> Any:
        key = name.lower()
        class_of = self._classes.get(key) or self._classes.get(key.removeprefix(self._dialect))
        found: Any
        if name in self._builders:
            found = builder(op_class(self._toolkit, self._builders[name]))
        elif class_of and name.endswith("Op"):
            found = op_class(self._toolkit, class_of)
        else:
            raise AttributeError(f"the dialect '{self._dialect}' has no op '{name}'")
        setattr(self, name, found)
        return found

    def __dir__(self) -> list[str]:
        return self.__all__


def load(toolkit: Toolkit, dialect: str) -> DialectModule:
    """The op classes of a dialect of an extension module."""
    if dialect not in catalog(toolkit).dialect_names():
        raise ValueError(f"there is no dialect '{dialect}'")
    return DialectModule(toolkit, dialect)


_MODULES = {name: load(BUNDLED, name) for name in catalog(BUNDLED).dialect_names()}
sys.modules.update({module.__name__: module for module in _MODULES.values()})

# A type checker finds each module in its stub.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> DialectModule:
        if name not in _MODULES:
            raise AttributeError(f"there is no dialect '{name}'")
        return _MODULES[name]
