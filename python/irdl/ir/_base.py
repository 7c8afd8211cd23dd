"""What the classes of `irdl.ir` share: the `with` stack, ownership, and spelling."""

from __future__ import annotations

import contextlib
import dataclasses
import enum
import functools
import operator
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, TypeVar

from irdl import ir
from irdl._core import Id
from irdl.ir.casters import TypeID, type_casters

T = TypeVar("T")
ScopeT = TypeVar("ScopeT", bound="Scope")

DYNAMIC = -(2**63)


class Enum(enum.Enum):
    """Prints as the enums of MLIR's bindings do, also inside a list."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    __str__ = __repr__


@dataclasses.dataclass(slots=True)
class Frame:
    """The defaults inside one `with` statement."""

    context: ir.Context | None = None
    location: ir.Location | None = None
    insertion_point: ir.InsertionPoint | None = None


class _Stack(threading.local):
    def __init__(self) -> None:
        self.frames = [Frame()]
        # How many Python calls the location of a new op names.
        self.traceback_depth = 0


stack = _Stack()


class Scope:
    """Something that a `with` statement makes the default."""

    def _frame(self) -> Frame:
        raise NotImplementedError

    def __enter__(self: ScopeT) -> ScopeT:
        frame = self._frame()
        frames = stack.frames
        outer = frames[-1]
        # The other defaults carry over, but not into another context.
        if outer.context is frame.context:
            frame.location = frame.location or outer.location
            frame.insertion_point = frame.insertion_point or outer.insertion_point
        frames.append(frame)
        return self

    def __exit__(self, *exception: object) -> None:
        frames = stack.frames
        if len(frames) == 1:
            raise RuntimeError("there is no `with` block to leave")
        frames.pop()


class Current:
    """The class attribute `current`: the innermost default, or None."""

    def __init__(self, frame_field: str) -> None:
        self._frame_field = frame_field

    def __get__(self, instance: object, owner: type[T]) -> T | None:
        current = getattr(stack.frames[-1], self._frame_field)
        return current if isinstance(current, owner) else None


def expect(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, got {type(value).__name__}")
    return value


def resolve(context: ir.Context | None, *parts: object) -> ir.Context:
    """The given context, else that of the parts, else the current one. They must agree."""
    for part in parts:
        if isinstance(part, Interned | ir.Location):
            context = context or part.context
            if part.context is not context:
                raise ValueError(f"{part!r} belongs to another context")
    context = context or stack.frames[-1].context
    if context is None:
        raise RuntimeError("there is no context: use `with Context():` or pass `context=`")
    return expect(context, ir.Context)


def context_may_lead(function: Callable[..., T]) -> Callable[..., T]:
    """Also accepts the early form of a call, in which the context is the first argument."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> T:
        if arguments and isinstance(arguments[0], ir.Context):
            return function(*arguments[1:], context=arguments[0], **keywords)
        return function(*arguments, **keywords)

    return call


def quote(text: str | bytes) -> str:
    data = text if isinstance(text, bytes) else expect(text, str).encode()
    return '"' + "".join(_escaped(byte) for byte in data) + '"'


def _escaped(byte: int) -> str:
    is_printable = 32 <= byte < 127
    if is_printable and byte not in b'"\\':
        return chr(byte)
    return f"\\{byte:02X}"


def integer(value: int) -> int:
    """Refuses what is no integer, so that nothing else gets into text that is then parsed."""
    return int(operator.index(value))


def size_text(size: int) -> str:
    return "?" if size == DYNAMIC else str(integer(size))


class ItemIterator(Iterator[T]):
    """The base of the iterator classes that MLIR's bindings name."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items = iter(items)

    def __next__(self) -> T:
        return next(self._items)


class Dumpable:
    __slots__ = ()

    def dump(self) -> None:
        """Writes the text to standard error."""
        print(self, file=sys.stderr)


class Interned(Dumpable):
    """A type or an attribute. Calling a class on one casts it, or raises a ValueError."""

    _classes: ClassVar[dict[str, Any]] = {}
    _context: ir.Context
    _id: Id
    _parts: dict[str, Any]
    _exact: type[Interned]
    # A class that it can be cast to without deriving from it, as a BoolAttr can to an IntegerAttr.
    _narrows: ClassVar[type | None] = None
    static_typeid: ClassVar[TypeID]

    def __init_subclass__(cls, kind: str = "") -> None:
        """`kind` is the class's name in the builtin dialect."""
        if cls.__module__.startswith("irdl.ir."):
            Interned._classes[cls.__name__] = cls
        if kind:
            is_type = cls.__name__.endswith("Type")
            setattr(cls, "type_name" if is_type else "attr_name", f"builtin.{kind}")
            cls.static_typeid = TypeID(f"{'!' if is_type else '#'}builtin.{kind}")

    def __init__(self, other: Interned) -> None:
        if not self.isinstance(expect(other, Interned)):
            raise ValueError(f"cannot cast {other} to {type(self).__name__}")
        self.__dict__.update(other.__dict__)

    @staticmethod
    def _make(context: ir.Context, id: Id, name: str, parts: dict[str, Any]) -> Any:
        made = object.__new__(Interned._classes[name])
        made._context = context
        made._id = id
        made._parts = parts
        made._exact = type(made)
        if context._member_classes and name in ("Type", "Attribute"):
            made.__class__ = made._exact = context._member_classes.get(made.typeid.name, type(made))
        if type_casters and made.typeid in type_casters:
            return type_casters[made.typeid](made)
        return made

    @property
    def typeid(self) -> TypeID:
        builtin: TypeID | None = getattr(self._exact, "static_typeid", None)
        if builtin is not None:
            return builtin
        # An enum of a dialect may be spelled `#dialect<name case>`.
        name = re.match(r"[!#]\w+<\w+|[!#]?[\w.$]*", str(self))
        return TypeID(name[0].replace("<", ".") if name else "")

    @property
    def context(self) -> ir.Context:
        return self._context

    def maybe_downcast(self) -> Any:
        exact: Any = object.__new__(self._exact)
        exact.__dict__.update(self.__dict__)
        return type_casters[self.typeid](exact) if self.typeid in type_casters else exact

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Interned) and self._id == other._id

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    @classmethod
    def isinstance(cls, other: object) -> bool:
        # A script's own subclass accepts what the class that it derives from does.
        kinds = (
            base
            for base in cls.__mro__
            if base.__module__.startswith("irdl.") or "static_typeid" in vars(base)
        )
        if not isinstance(other, Interned):
            return False
        kind = next(kinds)
        return issubclass(other._exact, kind) or other._exact._narrows is kind


class Owner:
    """Frees some modules and detached ops when the last object that can reach them goes.

    Each Python object for an op, value, block or region holds an owner, so Python's reference counting says
    when none is left. Owners merge when their ops get linked, as one can then be reached from the other. They
    form a union-find forest: an absorbed owner hands its roots over and keeps the other alive by pointing to
    it, so the roots are freed only when no object of any merged owner remains.
    """

    __slots__ = ("context", "store", "roots", "merged_into")

    def __init__(self, context: ir.Context) -> None:
        self.context = context
        self.store = context._store
        self.roots: list[Id] = []
        self.merged_into: Owner | None = None

    def view(self, id: Id) -> Any:
        """An op as an instance of its class."""
        name = self.store.op_name(id)
        op = object.__new__(self.context._views.get(name) or self.context._view_class(name))
        op._owner = self
        op._id = id
        return op

    def representative(self) -> Owner:
        owner = self
        while owner.merged_into is not None:
            owner = owner.merged_into
        return owner

    def merge(self, other: Owner) -> None:
        kept = self.representative()
        absorbed = other.representative()
        if kept is not absorbed:
            if len(kept.roots) < len(absorbed.roots):
                kept, absorbed = absorbed, kept
            kept.roots += absorbed.roots
            absorbed.roots = []
            absorbed.merged_into = kept

    def __del__(self) -> None:
        if self.roots:
            # While another thread runs passes the store is busy, and the ops go with the context instead.
            with contextlib.suppress(RuntimeError):
                self.store.release(self.roots)


class Handle(Dumpable):
    """An op, value, block or region."""

    __slots__ = ("_owner", "_id")
    _owner: Owner
    _id: Id

    @classmethod
    def _at(cls: type[HandleT], owner: Owner, id: Id) -> HandleT:
        handle = object.__new__(cls)
        handle._owner = owner
        handle._id = id
        return handle

    @property
    def context(self) -> ir.Context:
        return self._owner.context

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and self._id == other._id

    def __ne__(self, other: object) -> bool:
        return not isinstance(other, Handle) or self._id != other._id

    def __hash__(self) -> int:
        return hash(self._id)


HandleT = TypeVar("HandleT", bound=Handle)
