"""Live views of the lists in the IR."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, overload

from irdl import ir
from irdl._core import Id, Store
from irdl.ir._base import Handle, ItemIterator, Owner, integer
from irdl.ir.values import wrap_value

__all__ = [
    "BlockArgumentList",
    "BlockIterator",
    "BlockList",
    "BlockPredecessors",
    "BlockSuccessors",
    "OpOperandList",
    "OpResultList",
    "OpSuccessors",
    "OperationIterator",
    "OperationList",
    "RegionIterator",
    "RegionSequence",
]

T = TypeVar("T")


class _Iterator(Iterator[T]):
    """Goes over what the list held at the start, so that the list can be changed meanwhile."""

    def __init__(self, items: _List[T]) -> None:
        self._items = items
        self._ids = iter(items._ids())

    def __next__(self) -> T:
        return self._items._wrap(next(self._ids))


class _List(Sequence[T]):
    def __init__(self, parent: Handle) -> None:
        self._parent = parent
        self._owner: Owner = parent._owner

    def _ids(self) -> list[Id]:
        raise NotImplementedError

    def _wrap(self, id: Id) -> T:
        raise NotImplementedError

    def _position(self, index: int, length: int) -> int:
        if not -length <= integer(index) < length:
            raise IndexError(f"index {index} is out of range for this {type(self).__name__} of {length}")
        return index % length

    def __len__(self) -> int:
        return len(self._ids())

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._wrap(id) for id in self._ids()[index]]
        return self._wrap(self._id_at(index))

    def _id_at(self, index: int) -> Id:
        ids = self._ids()
        return ids[self._position(index, len(ids))]

    def __iter__(self) -> Iterator[T]:
        return _Iterator(self)

    def __reversed__(self) -> Iterator[T]:
        return reversed(self[:])

    def __add__(self, more: Sequence[T]) -> list[T]:
        return [*self, *more]


class _ValueSlice(list[Any]):
    @property
    def types(self) -> list[ir.Type]:
        return [value.type for value in self]


class _ValueList(_List[Any]):
    def _wrap(self, id: Id) -> Any:
        is_result, _, _ = self._owner.store.definition(id)
        return wrap_value(self._owner, id, is_result)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return _ValueSlice(map(self._wrap, self._ids()[index]))
        return self._wrap(self._id_at(index))

    @property
    def types(self) -> list[ir.Type]:
        return [value.type for value in self]


class OpOperandList(_ValueList):
    def _ids(self) -> list[Id]:
        return self._owner.store.operands(self._parent._id)

    def __setitem__(self, index: int, value: ir.Value) -> None:
        self._owner.store.set_operand(self._parent, self._position(index, len(self)), value)
        self._owner.merge(value._owner)


class OpResultList(_ValueList):
    def _ids(self) -> list[Id]:
        return self._owner.store.results(self._parent._id)

    @property
    def owner(self) -> Any:
        return self._owner.view(self._parent._id)


class BlockArgumentList(_ValueList):
    def _ids(self) -> list[Id]:
        return self._owner.store.arguments(self._parent)


class RegionIterator(_Iterator["ir.Region"]): ...


class RegionSequence(_List["ir.Region"]):
    def _ids(self) -> list[Id]:
        return self._owner.store.regions(self._parent)

    def _wrap(self, id: Id) -> ir.Region:
        return ir.Region._at(self._owner, id)

    def __iter__(self) -> RegionIterator:
        return RegionIterator(self)


class BlockIterator(_Iterator["ir.Block"]): ...


class _Blocks(_List["ir.Block"]):
    def _wrap(self, id: Id) -> ir.Block:
        return ir.Block._at(self._owner, id)

    def __iter__(self) -> BlockIterator:
        return BlockIterator(self)


class BlockList(_Blocks):
    def _ids(self) -> list[Id]:
        return self._owner.store.blocks(self._parent)

    def append(self, *types: ir.Type, arg_locs: Sequence[ir.Location] | None = None) -> ir.Block:
        """Adds a block with arguments of these types."""
        return ir.Block._create(self._parent, None, types, arg_locs)


class OpSuccessors(_Blocks):
    def _ids(self) -> list[Id]:
        return self._owner.store.successors(self._parent)

    def __setitem__(self, index: int, block: ir.Block) -> None:
        self._owner.store.set_successor(self._parent, self._position(index, len(self)), block)
        self._owner.merge(block._owner)


class BlockSuccessors(_Blocks):
    def _ids(self) -> list[Id]:
        terminator = self._owner.store.op_at(self._parent, -1)
        return [] if terminator is None else self._owner.store.successors(terminator)


class BlockPredecessors(_Blocks):
    def _ids(self) -> list[Id]:
        return self._owner.store.predecessors(self._parent)


def ops_in(store: Store, block: Id) -> Iterator[Id]:
    """The ops of a block that may change meanwhile.

    As in MLIR, the next op is chosen before an op is handed out. So what is inserted right after that op is
    skipped, and what is inserted further on is not. If the chosen op has gone by then, the loop goes on after
    the last op that it has passed and that is still there.
    """
    passed: list[Id] = []
    upcoming = store.first_op(block)
    while upcoming is not None:
        if store.is_in(upcoming, block):
            passed.append(upcoming)
            upcoming = store.next_op(upcoming)
            yield passed[-1]
            continue
        while passed and not store.is_in(passed[-1], block):
            passed.pop()
        upcoming = store.next_op(passed[-1]) if passed else store.first_op(block)


class OperationIterator(ItemIterator[Any]): ...


class OperationList(_List[Any]):
    def _ids(self) -> list[Id]:
        return self._owner.store.ops(self._parent)

    def _wrap(self, id: Id) -> Any:
        return self._owner.view(id)

    def _id_at(self, index: int) -> Id:
        id = self._owner.store.op_at(self._parent, index)
        if id is None:
            raise IndexError(f"the block has no operation at index {index}")
        return id

    def __len__(self) -> int:
        return self._owner.store.op_count(self._parent)

    def __iter__(self) -> OperationIterator:
        store = self._owner.store
        # This raises if the block has been erased.
        store.op_at(self._parent, 0)
        return OperationIterator(map(self._wrap, ops_in(store, self._parent._id)))

    def insert(self, index: int, operation: ir.Operation | ir.OpView) -> None:
        """Puts a detached op at this position."""
        block = ir.Block._at(self._owner, self._parent._id)
        ir.InsertionPoint(block if index == len(self) else self[index]).insert(operation)
