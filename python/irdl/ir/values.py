"""SSA values and their uses."""

from __future__ import annotations

from collections.abc import Sequence
from types import GenericAlias
from typing import Any, NamedTuple

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Handle, ItemIterator, Owner, expect
from irdl.ir.casters import value_casters

__all__ = ["AsmState", "BlockArgument", "OpOperand", "OpOperandIterator", "OpResult", "Value"]


class OpOperand(NamedTuple):
    """One use of a value."""

    owner: ir.OpView
    operand_number: int


class OpOperandIterator(ItemIterator[OpOperand]): ...


class AsmState:
    """Options for printing. The names of values are kept by the context itself, until the IR changes."""

    def __init__(self, op: Handle, use_local_scope: bool = False) -> None:
        expect(op, Handle)
        self._use_local_scope = use_local_scope


def wrap_value(owner: Owner, id: Id, is_result: bool) -> Any:
    """The object that a script gets for a value."""
    value: Value = object.__new__(OpResult if is_result else BlockArgument)
    value._owner = owner
    value._id = id
    if value_casters and value.type.typeid in value_casters:
        return value_casters[value.type.typeid](value)
    return value


class Value(Handle):
    """An op's result or a block's argument. Calling a class on one casts it, or raises a ValueError."""

    __slots__ = ()

    def __class_getitem__(cls, type: Any) -> GenericAlias:
        return GenericAlias(cls, type)

    def __init__(self, value: Value) -> None:
        if not self.isinstance(expect(value, Value)):
            raise ValueError(f"cannot cast the value to {self.__class__.__name__}")
        self._owner = value._owner
        self._id = value._id

    def maybe_downcast(self) -> Any:
        is_result, _, _ = self._owner.store.definition(self._id)
        return wrap_value(self._owner, self._id, is_result)

    @property
    def type(self) -> Any:
        return ir.Type._wrap(self.context, self._owner.store.value_type(self._id))

    def set_type(self, type: ir.Type) -> None:
        self._owner.store.set_type(self, type)

    @property
    def location(self) -> ir.Location:
        return ir.Location(self.context, self._owner.store.value_location(self))

    @property
    def owner(self) -> Any:
        """The op of a result, or the block of an argument."""
        is_result, id, _ = self._owner.store.definition(self._id)
        return self._owner.view(id) if is_result else ir.Block._at(self._owner, id)

    @property
    def uses(self) -> OpOperandIterator:
        uses = self._owner.store.uses(self._id)
        return OpOperandIterator([OpOperand(self._owner.view(op), index) for op, index in uses])

    def replace_all_uses_with(self, other: Value) -> None:
        self.replace_all_uses_except(other, [])

    def replace_all_uses_except(self, with_: Value, exceptions: Handle | Sequence[Handle]) -> None:
        spared = [exceptions] if isinstance(exceptions, Handle) else list(exceptions)
        self._owner.store.replace_uses(self, with_, spared)
        self._owner.merge(with_._owner)

    def get_name(
        self,
        use_local_scope: bool | AsmState = False,
        use_name_loc_as_prefix: bool = False,
        *,
        state: AsmState | None = None,
    ) -> str:
        """The name in the text. Names start anew in each function, so the scope makes no difference."""
        return self._owner.store.value_name(self, use_name_loc_as_prefix) or "<<unnamed>>"

    def __str__(self) -> str:
        is_result, _, index = self._owner.store.definition(self)
        text = str(self.owner) if is_result else f"<block argument> of type '{self.type}' at index: {index}"
        kind = next(base for base in self.__class__.__mro__ if base.__module__ == __name__)
        return f"{kind.__name__}({text})"

    @classmethod
    def isinstance(cls, other: object) -> bool:
        if not isinstance(other, Value):
            return False
        is_result, _, _ = other._owner.store.definition(other._id)
        return not issubclass(cls, BlockArgument if is_result else OpResult)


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

    def set_location(self, loc: ir.Location) -> None:
        self._owner.store.set_argument_location(self, loc)
