"""Ops and modules."""

from __future__ import annotations

import enum
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, ClassVar, Literal

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Dumpable, Handle, Owner, expect, resolve, stack
from irdl.ir.values import OpResult, Value

__all__ = ["Module", "OpView", "Operation", "WalkOrder", "WalkResult"]


class WalkOrder(enum.Enum):
    PRE_ORDER = 0
    POST_ORDER = 1


class WalkResult(enum.Enum):
    ADVANCE = 0
    INTERRUPT = 1
    SKIP = 2


class _OperationBase(Handle):
    """What an Operation and its views have alike."""

    __slots__ = ()

    def _create(
        self,
        name: str,
        operands: Sequence[Any],
        results: Sequence[ir.Type] | None,
        extras: tuple[list[tuple[str, Any]], list[ir.Block], int] | None,
        loc: ir.Location | None,
        ip: ir.InsertionPoint | Literal[False] | None,
    ) -> None:
        """Makes this object stand for a new op. Front ends spend their time here."""
        defaults = stack.frames[-1]
        loc = loc or defaults.location
        point = defaults.insertion_point if ip is None else ip
        if isinstance(point, ir.InsertionPoint):
            owner = point._owner
            position = point._position
        elif point:
            raise TypeError(f"expected InsertionPoint, got {type(point).__name__}")
        else:
            owner = Owner(resolve(None, loc))
            position = None
        for operand in operands:
            if not isinstance(operand, Value):
                operands = [each.result if isinstance(each, _OperationBase) else each for each in operands]
                break
        location = owner.context._unknown if loc is None else loc
        self._id = owner.store.create(name, operands, results, extras, location, position)
        self._owner = owner
        if position is None:
            owner.roots.append(self._id)
        linked_objects = operands
        if extras:
            _, successors, _ = extras
            linked_objects = [*operands, *successors]
        for linked in linked_objects:
            if linked._owner is not owner:
                owner.merge(linked._owner)

    @property
    def operation(self) -> Operation:
        return Operation._at(self._owner, self._id)

    @property
    def opview(self) -> Any:
        """The op as an instance of its class in `irdl.dialects`, or else as a plain OpView."""
        from irdl._op_classes import op_class

        view = op_class(self.context._toolkit, self._owner.store.op_name(self._id)) or OpView
        return view._at(self._owner, self._id)

    @property
    def name(self) -> str:
        return self._owner.store.op_name(self._id)

    @property
    def location(self) -> ir.Location:
        return ir.Location(self.context, self._owner.store.op_location(self._id))

    @property
    def operands(self) -> ir.OpOperandList:
        return ir.OpOperandList(self)

    @property
    def results(self) -> ir.OpResultList:
        return ir.OpResultList(self)

    @property
    def result(self) -> OpResult:
        ids = self._owner.store.results(self._id)
        if len(ids) != 1:
            raise ValueError(f"'{self.operation.name}' has {len(ids)} results, not one")
        result = object.__new__(OpResult)
        result._owner = self._owner
        result._id = ids[0]
        return result

    @property
    def regions(self) -> ir.RegionSequence:
        return ir.RegionSequence(self)

    @property
    def successors(self) -> ir.OpSuccessors:
        return ir.OpSuccessors(self)

    @property
    def attributes(self) -> ir.OpAttributeMap:
        return ir.OpAttributeMap(self.operation)

    @property
    def attached(self) -> bool:
        return self._owner.store.op_block(self._id) is not None

    @property
    def block(self) -> ir.Block:
        return ir.InsertionPoint(self.operation).block

    @property
    def parent(self) -> Operation | None:
        return expect(self.block.owner, OpView).operation if self.attached else None

    def verify(self) -> bool:
        """Returns True, or raises an MLIRError."""
        self._owner.store.verify(self._id)
        return True

    def erase(self) -> None:
        self._owner.store.erase(self._id)

    def detach_from_parent(self) -> Any:
        self._owner.store.detach(self._id)
        self._owner.representative().roots.append(self._id)
        return self.opview

    def move_before(self, other: Operation | OpView) -> None:
        ir.InsertionPoint(expect(other, _OperationBase).operation)._take(self)

    def move_after(self, other: Operation | OpView) -> None:
        ir.InsertionPoint.after(other)._take(self)

    def clone(self, ip: ir.InsertionPoint | Literal[False] | None = None) -> Any:
        """Puts a copy at the insertion point. If there is none, or `ip` is False, the copy is detached."""
        point = stack.frames[-1].insertion_point if ip is None else ip
        copy = Operation._at(self._owner, self._owner.store.clone_op(self._id))
        self._owner.representative().roots.append(copy._id)
        if point:
            try:
                expect(point, ir.InsertionPoint).insert(copy)
            except Exception:
                copy.erase()
                raise
        return copy.opview

    def walk(
        self, callback: Callable[[Operation], WalkResult | None], walk_order: WalkOrder = WalkOrder.POST_ORDER
    ) -> None:
        """Calls `callback` on this op and all in it. It may erase ops; those are not visited."""
        store = self._owner.store
        is_pre_order = expect(walk_order, WalkOrder) is WalkOrder.PRE_ORDER
        # This raises if the op itself has been erased.
        store.op_name(self._id)
        # Each op comes up twice: before the ops in it, and when leaving it. A stack avoids deep recursion.
        pending = [(self._id, False)]
        while pending:
            id, is_leaving = pending.pop()
            outcome = None
            is_due = not is_leaving if is_pre_order else is_leaving
            if is_due and store.is_alive(id):
                outcome = callback(Operation._at(self._owner, id))
            if outcome is WalkResult.INTERRUPT:
                return
            if not is_leaving and outcome is not WalkResult.SKIP and store.is_alive(id):
                blocks = [block for region in store.regions(id) for block in store.blocks(region)]
                pending.append((id, True))
                pending += reversed([(op, False) for block in blocks for op in store.ops(block)])

    def get_asm(
        self,
        binary: bool = False,
        large_elements_limit: int | None = None,
        enable_debug_info: bool = False,
        pretty_debug_info: bool = False,
        print_generic_op_form: bool = False,
        use_local_scope: bool = False,
        assume_verified: bool = False,
        *,
        large_resource_limit: int | None = None,
    ) -> Any:
        """The op's text, in generic form if it does not verify, even with `assume_verified`.

        `pretty_debug_info` writes locations in place and not through aliases.
        """
        local_scope = use_local_scope or (enable_debug_info and pretty_debug_info)
        limits = large_elements_limit, large_resource_limit
        text = self._owner.store.op_text(
            self._id, print_generic_op_form, enable_debug_info, local_scope, *limits
        )
        if self.attached or local_scope:
            text = text.removesuffix("\n")
        return text.encode() if binary else text

    def print(
        self, file: IO[Any] | None = None, binary: bool = False, *options: Any, **keywords: Any
    ) -> None:
        """Writes what `get_asm` returns, by default to standard output."""
        if file is None:
            file = sys.stdout.buffer if binary else sys.stdout
        file.write(self.get_asm(binary, *options, **keywords))

    def write_bytecode(self, file: IO[bytes], desired_version: int | None = None) -> None:
        """Verifies the op and writes it as MLIR bytecode, by default in the newest version."""
        file.write(self._owner.store.op_bytecode(self._id, desired_version))

    def __str__(self) -> str:
        return str(self.get_asm())


class Operation(_OperationBase):
    """An op of any kind."""

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("use Operation.create or Operation.parse")

    @staticmethod
    def create(
        name: str,
        results: Sequence[ir.Type] | None = None,
        operands: Sequence[Value] | None = None,
        attributes: Mapping[str, ir.Attribute] | None = None,
        successors: Sequence[ir.Block] | None = None,
        regions: int = 0,
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | Literal[False] | None = None,
        infer_type: bool = False,
    ) -> OpView:
        """Creates an op at the insertion point. If there is none, or `ip` is False, the op is detached."""
        op = object.__new__(Operation)
        extras = list(dict(attributes or {}).items()), list(successors or ()), regions
        op._create(name, list(operands or ()), None if infer_type else list(results or ()), extras, loc, ip)
        if not operands:
            op._fill_in_empty_segments(name)
        return expect(op.opview, OpView)

    def _fill_in_empty_segments(self, name: str) -> None:
        """An op without operands need not be told that each of its operand fields is empty."""
        from irdl._op_classes import describe

        description = describe(self.context._toolkit, name)
        key = "operandSegmentSizes"
        if description and key in description.stored and key not in self.attributes:
            sizes = [0] * len(description.lists["operands"])
            self.attributes[key] = ir.DenseI32ArrayAttr.get(sizes, self.context)

    @staticmethod
    def parse(source: str, *, source_name: str = "<string>", context: ir.Context | None = None) -> Any:
        """Reads one op, which is detached."""
        module = Module._parse(source, source_name, context)
        # The parser wraps any other op in a module, and only the text tells whether it has done so.
        lines = (line.strip() for line in source.splitlines())
        first = next((line for line in lines if line and not line.startswith(("//", "#", "!"))), "")
        if first.startswith(("module", "builtin.module", '"builtin.module"')):
            return module.operation.opview
        if len(module.body.operations) != 1:
            raise ir.MLIRError(f"expected one operation, but the text has {len(module.body.operations)}")
        return module.body.operations[0].detach_from_parent()


class OpView(_OperationBase):
    """An op with named accessors. The classes of `irdl.dialects` derive from it."""

    OPERATION_NAME: ClassVar[str]

    def __init__(self, operation: Operation | OpView) -> None:
        self._owner = expect(operation, _OperationBase)._owner
        self._id = operation._id


class Module(Dumpable):
    """A `builtin.module` at the top."""

    def __init__(self, owner: Owner, id: Id) -> None:
        self._operation = Operation._at(owner, id)

    @staticmethod
    def _parse(source: str | bytes, name: str, context: ir.Context | None) -> Module:
        owner = Owner(resolve(context))
        if isinstance(source, bytes):
            owner.roots.append(owner.store.read_module(source, name))
        else:
            owner.roots.append(owner.store.parse_module(source, name))
        return Module(owner, owner.roots[0])

    @staticmethod
    def parse(asm: str | bytes, context: ir.Context | None = None) -> Module:
        """Reads text, or bytes that are text or bytecode."""
        return Module._parse(asm, "<string>", context)

    @staticmethod
    def parseFile(path: str | os.PathLike[str], context: ir.Context | None = None) -> Module:
        return Module._parse(Path(path).read_bytes(), os.fspath(path), context)

    @staticmethod
    def create(loc: ir.Location | None = None) -> Module:
        op = Operation.create("builtin.module", regions=1, loc=ir.Location._default(loc), ip=False)
        op.regions[0].blocks.append()
        return Module(op._owner, op._id)

    @property
    def context(self) -> ir.Context:
        return self._operation.context

    @property
    def operation(self) -> Operation:
        return self._operation

    @property
    def body(self) -> ir.Block:
        return self._operation.regions[0].blocks[0]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.body)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Module) and self._operation == other._operation

    def __hash__(self) -> int:
        return hash(self._operation)

    def __str__(self) -> str:
        return str(self._operation)
