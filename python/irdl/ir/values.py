"""SSA values and their uses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from irdl import ir
from irdl.ir._base import Handle, expect

__all__ = ["BlockArgument", "OpOperand", "OpResult", "Value"]


class OpOperand(NamedTuple):
    """One use of a value."""

    owner: ir.OpView
    operand_number: int


class Value(Handle):
    """An op's result or a block's argument. Calling a class on one casts it, or raises a ValueError."""

    __slots__ = ()

    def __init__(self, value: Value) -> None:
        if not self.isinstance(expect(value, Value)):
            raise ValueError(f"cannot cast the value to {self.__class__.__name__}")
        self._owner = value._owner
        self._id = value._id

    def maybe_downcast(self) -> Value:
        is_result, _, _ = self._owner.store.definition(self)
        kind = OpResult if is_result else BlockArgument
        return kind._at(self._owner, self._id)

    @property
    def type(self) -> Any:
        return ir.Type._wrap(self.context, self._owner.store.value_type(self))

    def set_type(self, type: ir.Type) -> None:
        self._owner.store.set_type(self, type)

    @property
    def location(self) -> ir.Location:
        return ir.Location(self.context, self._owner.store.value_location(self))

    @property
    def owner(self) -> Any:
        """The op of a result, or the block of an argument."""
        is_result, id, _ = self._owner.store.definition(self)
        return ir.Operation._at(self._owner, id).opview if is_result else ir.Block._at(self._owner, id)

    @property
    def uses(self) -> Iterator[OpOperand]:
        uses = self._owner.store.uses(self)
        return iter([OpOperand(ir.Operation._at(self._owner, op).opview, index) for op, index in uses])

    def replace_all_uses_with(self, other: Value) -> None:
        self.replace_all_uses_except(other, [])

    def replace_all_uses_except(self, other: Value, exceptions: Handle | Sequence[Handle]) -> None:
        spared = [exceptions] if isinstance(exceptions, Handle) else list(exceptions)
        self._owner.store.replace_uses(self, other, spared)
        self._owner.merge(other._owner)

    def get_name(self) -> str:
        """The name in the text. There is none while the ops around the value do not verify."""
        return self._owner.store.value_name(self) or "<<unnamed>>"

    def __str__(self) -> str:
        is_result, _, index = self._owner.store.definition(self)
        text = str(self.owner) if is_result else f"<block argument> of type '{self.type}' at index: {index}"
        return f"{self.__class__.__name__}({text})"

    @classmethod
    def isinstance(cls, other: object) -> bool:
        return isinstance(other, Value) and isinstance(other.maybe_downcast(), cls)


class OpResult(Value):
    __slots__ = ()

    @property
    def result_number(self) -> int:
        return self._owner.store.definition(self)[2]


class BlockArgument(Value):
    __slots__ = ()

    @property
    def arg_number(self) -> int:
        return self._owner.store.definition(self)[2]
