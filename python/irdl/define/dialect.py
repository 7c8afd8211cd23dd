"""A dialect, and loading it into a context."""

from __future__ import annotations

import dataclasses
import enum
import weakref
from collections.abc import Callable
from typing import Any

from irdl import ir
from irdl._core import Id
from irdl.define.fields import Constraint, DefinitionError, Field
from irdl.ir._base import expect

Hook = Callable[[ir.Context, Id], Any]


class VerifyError(Exception):
    """What a `verify` method raises for invalid IR. The script gets an MLIRError with the op's location."""


class Trait(enum.Enum):
    """What holds for all ops of a class. These mean the same as in a Rust declaration."""

    Commutative = enum.auto()
    ConstantLike = enum.auto()
    Elementwise = enum.auto()
    GraphRegions = enum.auto()
    IsolatedFromAbove = enum.auto()
    NoEffects = enum.auto()
    NoTerminator = enum.auto()
    Pure = enum.auto()
    RecursiveEffects = enum.auto()
    Symbol = enum.auto()
    SymbolTable = enum.auto()
    Terminator = enum.auto()


@dataclasses.dataclass
class Member:
    """An op, a type or an attribute, as the core takes it."""

    view: Any
    kind: str
    name: str
    documentation: str
    constraints: list[Constraint]
    fields: list[Field]
    verify: Hook | None
    fold: Hook | None = None
    traits: list[str] = dataclasses.field(default_factory=list)
    format: str | None = None


class Dialect:
    """A name for some ops, types and attributes. A class joins it with `dialect=`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._members: list[Member] = []
        self._try([])

    def _try(self, members: list[Member]) -> ir.Context:
        """A context with these members, which the core has thus checked."""
        context = ir.Context()
        try:
            context._store.load_dialect(self.name, members, weakref.ref(context))
        except ir.MLIRError as error:
            raise DefinitionError(error.error_diagnostics[0].message) from None
        return context

    def _add(self, member: Member) -> ir.Context:
        """Checks a new member, and returns a context that has it. It takes the place of one of its name."""
        others = [it for it in self._members if (it.kind, it.name) != (member.kind, member.name)]
        # No member refers to an op, so the other ops need no second check.
        context = self._try([*(it for it in others if it.kind != "op"), member])
        self._members = [*others, member]
        return context

    def _load_into(self, context: ir.Context) -> None:
        context._store.load_dialect(self.name, self._members, weakref.ref(context))
        for member in self._members:
            if member.kind == "op":
                context._views[member.view.OPERATION_NAME] = member.view
            else:
                context._member_classes[member.view.static_typeid.name] = member.view
        # These texts have so far meant types and attributes of an unknown dialect.
        context._types.clear()
        context._attributes.clear()
        context._properties.clear()

    def __repr__(self) -> str:
        return f"Dialect({self.name!r})"


def constant_of(value: ir.Value) -> Any:
    """The attribute that a value stands for if a constant op of any dialect defines it, and else None."""
    id = expect(value, ir.Value)._owner.store.constant(value)
    return None if id is None else ir.Attribute._wrap(value.context, id)
