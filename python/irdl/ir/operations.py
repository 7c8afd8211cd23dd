"""Ops."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal

from irdl import ir
from irdl._core import Id, Store
from irdl._errors import failing_as
from irdl.ir._base import Enum, Handle, Owner, expect, resolve, stack
from irdl.ir._printing import PrintableOp
from irdl.ir.lists import ops_in
from irdl.ir.locations import of_callers
from irdl.ir.values import Value, wrap_value

__all__ = ["OpView", "Operation", "WalkOrder", "WalkResult"]


class WalkOrder(Enum):
    PRE_ORDER = 0
    POST_ORDER = 1


class WalkResult(Enum):
    ADVANCE = 0
    INTERRUPT = 1
    SKIP = 2


def _children(store: Store, op: Id) -> Iterator[Id]:
    for region in store.regions(op):
        for block in store.blocks(region) if store.is_alive(op) else ():
            yield from ops_in(store, block)


class _OperationBase(PrintableOp):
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
        if loc is None:
            loc = defaults.location
            if stack.traceback_depth:
                loc = of_callers(resolve(None), stack.traceback_depth)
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
        return self._owner.view(self._id)

    @property
    def name(self) -> str:
        return self._owner.store.op_name(self._id)

    @property
    def location(self) -> ir.Location:
        return ir.Location(self.context, self._owner.store.op_location(self._id))

    @location.setter
    def location(self, location: ir.Location) -> None:
        self._owner.store.set_op_location(self._id, location)

    @property
    def operands(self) -> ir.OpOperandList:
        return ir.OpOperandList(self)

    @property
    def results(self) -> ir.OpResultList:
        return ir.OpResultList(self)

    @property
    def result(self) -> ir.OpResult:
        ids = self._owner.store.results(self._id)
        if len(ids) != 1:
            raise ValueError(f"'{self.operation.name}' has {len(ids)} results, not one")
        result: ir.OpResult = wrap_value(self._owner, ids[0], True)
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

    def verify(self) -> bool | None:
        """Returns True, or raises an MLIRError. The verifier of a class in `irdl.define` returns None."""
        with failing_as("Verification failed"):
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

    def is_before_in_block(self, other: Operation | OpView) -> bool:
        return self._owner.store.is_before(self, other)

    def replace_uses_of_with(self, of: Value, with_: Value) -> None:
        for index, operand in enumerate(self.operands):
            if operand == of:
                self.operands[index] = with_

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
        # The ops that have been entered, each with the ops in it that are still to come.
        entered: list[tuple[Id | None, Iterator[Id]]] = [(None, iter([self._id]))]
        while entered:
            id = next(entered[-1][1], None)
            is_leaving = id is None
            if is_leaving:
                id, _ = entered.pop()
            if id is None or not store.is_alive(id):
                continue
            outcome = callback(Operation._at(self._owner, id)) if is_leaving != is_pre_order else None
            if outcome is WalkResult.INTERRUPT:
                return
            if not is_leaving and outcome is not WalkResult.SKIP and store.is_alive(id):
                entered.append((id, _children(store, id)))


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
    ) -> Operation:
        """Creates an op at the insertion point. If there is none, or `ip` is False, the op is detached."""
        op = object.__new__(Operation)
        extras = list(dict(attributes or {}).items()), list(successors or ()), regions
        op._create(name, list(operands or ()), None if infer_type else list(results or ()), extras, loc, ip)
        if not operands:
            op._fill_in_empty_segments(name)
        return op

    def _fill_in_empty_segments(self, name: str) -> None:
        """An op without operands need not be told that each of its operand fields is empty."""
        from irdl._op_classes import describe

        description = describe(self.context._toolkit, name)
        key = "operandSegmentSizes"
        if description and key in description.stored and key not in self.attributes:
            sizes = [0] * len(description.lists["operands"])
            self.attributes[key] = ir.DenseI32ArrayAttr.get(sizes, self.context)

    @staticmethod
    def parse(source: str, *, source_name: str = "", context: ir.Context | None = None) -> Any:
        """Reads one op, which is detached."""
        module = ir.Module._parse(source, source_name, context)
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
    # The least number of regions, and whether there may be more.
    _ODS_REGIONS: ClassVar[tuple[int, bool]] = (0, True)

    def __init__(self, operation: Operation | OpView) -> None:
        self._owner = expect(operation, _OperationBase)._owner
        self._id = operation._id

    @classmethod
    def build_generic(
        cls,
        results: Sequence[Any] | None = None,
        operands: Sequence[Any] | None = None,
        attributes: Mapping[str, ir.Attribute] | None = None,
        successors: Sequence[ir.Block] | None = None,
        regions: int | None = None,
        loc: ir.Location | None = None,
        ip: ir.InsertionPoint | Literal[False] | None = None,
    ) -> Operation:
        """Creates an op of this class from one item of `operands` for each field: a value, a list or None."""
        groups = [_group(each) for each in operands or ()]
        attributes = dict(attributes or {})
        context = resolve(None, loc)
        description = context._store.describe_op(cls.OPERATION_NAME)
        if description and any(name == "operandSegmentSizes" for _, name, *_ in description["properties"]):
            attributes["operandSegmentSizes"] = ir.DenseI32ArrayAttr.get(map(len, groups), context)
        return Operation.create(
            cls.OPERATION_NAME,
            [type for each in results or () for type in _group(each)],
            [value for group in groups for value in group],
            attributes,
            successors,
            cls._ODS_REGIONS[0] if regions is None else regions,
            loc,
            ip,
            infer_type=results is None and description is not None,
        )

    @classmethod
    def parse(cls, source: str, *, source_name: str = "", context: ir.Context | None = None) -> Any:
        """Reads one op, which must be of this class."""
        op = Operation.parse(source, source_name=source_name, context=context)
        if op.operation.name != cls.OPERATION_NAME:
            raise ir.MLIRError(f"expected a '{cls.OPERATION_NAME}' op, got '{op.operation.name}'")
        return op


def _group(field: Any) -> list[Any]:
    if field is None:
        return []
    return [field] if isinstance(field, Handle | ir.Type) else list(field)
