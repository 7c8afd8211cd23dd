"""Regions, blocks, and the places in them where new ops go."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Current, Frame, Handle, Scope, expect, resolve

__all__ = ["Block", "InsertionPoint", "Region"]


def _parent(id: Id | None) -> Id:
    if id is None:
        raise ValueError("it is detached, so it has no parent")
    return id


class Region(Handle):
    __slots__ = ()

    @property
    def blocks(self) -> ir.BlockList:
        return ir.BlockList(self)

    @property
    def owner(self) -> Any:
        return ir.Operation._at(self._owner, _parent(self._owner.store.parent_of_region(self))).opview

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)


class Block(Handle):
    __slots__ = ()

    @staticmethod
    def _create(
        region: Handle, next: Block | None, types: Sequence[ir.Type], locations: Sequence[ir.Location] | None
    ) -> Block:
        locations = locations or [ir.Location._default(None, region.context)] * len(types)
        # All is checked before the block is made, so that an error leaves none behind.
        pairs = [
            (expect(type, ir.Type), expect(loc, ir.Location))
            for type, loc in zip(types, locations, strict=True)
        ]
        resolve(region.context, *types, *locations)
        block = Block._at(region._owner, region._owner.store.create_block(region, next))
        for type, location in pairs:
            block.add_argument(type, location)
        return block

    @staticmethod
    def create_at_start(
        parent: Region, arg_types: Sequence[ir.Type] = (), arg_locs: Sequence[ir.Location] | None = None
    ) -> Block:
        return Block._create(expect(parent, Region), next(iter(parent), None), arg_types, arg_locs)

    def create_before(self, *types: ir.Type, arg_locs: Sequence[ir.Location] | None = None) -> Block:
        return Block._create(self.region, self, types, arg_locs)

    def create_after(self, *types: ir.Type, arg_locs: Sequence[ir.Location] | None = None) -> Block:
        blocks = [*self.region, None]
        return Block._create(self.region, blocks[blocks.index(self) + 1], types, arg_locs)

    @property
    def arguments(self) -> ir.BlockArgumentList:
        return ir.BlockArgumentList(self)

    def add_argument(self, type: ir.Type, loc: ir.Location | None = None) -> ir.BlockArgument:
        id = self._owner.store.add_argument(self, type, loc or ir.Location._default(None, self.context))
        return ir.BlockArgument._at(self._owner, id)

    def erase_argument(self, index: int) -> None:
        self._owner.store.erase_argument(self.arguments[index])

    @property
    def operations(self) -> ir.OperationList:
        return ir.OperationList(self)

    @property
    def region(self) -> Region:
        return Region._at(self._owner, _parent(self._owner.store.parent_of_block(self)))

    @property
    def owner(self) -> Any:
        return self.region.owner

    @property
    def successors(self) -> ir.BlockSuccessors:
        return ir.BlockSuccessors(self)

    @property
    def predecessors(self) -> ir.BlockPredecessors:
        return ir.BlockPredecessors(self)

    def append_to(self, region: Region) -> None:
        """Moves this block to the end of a region."""
        self._owner.store.move_block(self, region)
        self._owner.merge(region._owner)

    def append(self, operation: ir.Operation | ir.OpView) -> None:
        """Moves an op to the end of this block."""
        InsertionPoint(self)._take(operation)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.operations)

    def __str__(self) -> str:
        arguments = ", ".join(f"{each.get_name()}: {each.type}" for each in self.arguments)
        header = f"{self._label()}({arguments}):" if arguments else f"{self._label()}:"
        sources = sorted((each._label() for each in self.predecessors), key=lambda label: (len(label), label))
        if len(sources) == 1:
            header += f"  // pred: {sources[0]}"
        elif sources:
            header += f"  // {len(sources)} preds: {', '.join(sources)}"
        elif self._label() != "^bb0":
            header += "  // no predecessors"
        return "".join([header, "\n", *(textwrap.indent(f"{op}\n", "  ") for op in self)])

    def _label(self) -> str:
        return f"^bb{self._owner.store.block_number(self)}"


class InsertionPoint(Scope):
    """The end of a block, or the place before an op."""

    current = Current("insertion_point")

    def __init__(self, target: Block | ir.Operation | ir.OpView) -> None:
        if not isinstance(target, Handle):
            raise TypeError(f"expected a Block or an Operation, got {type(target).__name__}")
        self._owner = target._owner
        self._position: tuple[Id, Id | None] = (target._id, None)
        if not isinstance(target, Block):
            block = self._owner.store.op_block(target._id)
            if block is None:
                raise ValueError("the operation is detached, so there is no place before it")
            self._position = (block, target._id)

    def _frame(self) -> Frame:
        return Frame(self._owner.context, None, self)

    @staticmethod
    def at_block_begin(block: Block) -> InsertionPoint:
        first = expect(block, Block)._owner.store.op_at(block, 0)
        return InsertionPoint(ir.Operation._at(block._owner, first) if first else block)

    @staticmethod
    def at_block_terminator(block: Block) -> InsertionPoint:
        terminator = expect(block, Block)._owner.store.terminator(block)
        if terminator is None:
            raise ValueError("the block has no terminator")
        return InsertionPoint(ir.Operation._at(block._owner, terminator))

    @staticmethod
    def after(operation: ir.Operation | ir.OpView) -> InsertionPoint:
        block = InsertionPoint(operation).block
        next = operation._owner.store.next_op(operation)
        return InsertionPoint(ir.Operation._at(block._owner, next) if next else block)

    @property
    def block(self) -> Block:
        return Block._at(self._owner, self._position[0])

    @property
    def ref_operation(self) -> ir.Operation | None:
        next = self._position[1]
        return ir.Operation._at(self._owner, next) if next else None

    def insert(self, operation: ir.Operation | ir.OpView) -> None:
        """Puts a detached op here."""
        if self._owner.store.op_block(operation) is not None:
            raise ValueError("the operation is already in a block")
        block, next = self._position
        if next is None:
            self._owner.store.check_open_end(block)
        self._take(operation)

    def _take(self, operation: Handle) -> None:
        self._owner.store.place(operation, self._position)
        self._owner.merge(operation._owner)
