"""Functions that a script registers, to make attributes and to get types and values as classes of its own."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar

__all__ = [
    "AttrBuilder",
    "TypeID",
    "register_attribute_builder",
    "register_type_caster",
    "register_value_caster",
]

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


@dataclasses.dataclass(frozen=True)
class TypeID:
    """A kind of type or attribute, such as all ranked tensors."""

    name: str


type_casters: dict[TypeID, Callable[[Any], Any]] = {}
value_casters: dict[TypeID, Callable[[Any], Any]] = {}
attribute_builders: dict[str, Callable[..., Any]] = {}


def _registrar(table: dict[Any, Any], key: object, replace: bool) -> Callable[[FunctionT], FunctionT]:
    def register(function: FunctionT) -> FunctionT:
        if key in table and not replace:
            raise RuntimeError(f"{table[key]} is already registered for {key}: pass `replace=True`")
        table[key] = function
        return function

    return register


def register_type_caster(typeid: TypeID, *, replace: bool = False) -> Callable[[FunctionT], FunctionT]:
    """A decorator. Each type or attribute of this kind goes through the function before a script sees it."""
    return _registrar(type_casters, typeid, replace)


def register_value_caster(typeid: TypeID, *, replace: bool = False) -> Callable[[FunctionT], FunctionT]:
    """The same for each value whose type is of this kind."""
    return _registrar(value_casters, typeid, replace)


def register_attribute_builder(kind: str, replace: bool = False) -> Callable[[FunctionT], FunctionT]:
    """A decorator for a function that makes an attribute from a Python value and a context."""
    return _registrar(attribute_builders, kind, replace)


class AttrBuilder:
    """The functions that make attributes, by the names that TableGen has for their kinds."""

    @staticmethod
    def contains(attribute_kind: str) -> bool:
        return attribute_kind in attribute_builders

    @staticmethod
    def get(attribute_kind: str) -> Callable[..., Any]:
        return attribute_builders[attribute_kind]

    @staticmethod
    def insert(attribute_kind: str, attr_builder: Callable[..., Any], replace: bool = False) -> None:
        register_attribute_builder(attribute_kind, replace)(attr_builder)
