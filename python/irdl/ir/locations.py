"""Where ops come from."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Current, Frame, Scope, expect, integer, quote, resolve, stack
from irdl.ir.context import Context

__all__ = ["Location", "loc_tracebacks"]

_RANGE = ("start_line", "start_col", "end_line", "end_col")


class _Parts(NamedTuple):
    kind: str
    text: str
    children: list[Id]
    numbers: list[int]


class Location(Scope):
    """Where an op comes from."""

    current = Current("location")

    def __init__(self, context: Context, id: Id) -> None:
        self._context = context
        self._id = id

    def _frame(self) -> Frame:
        return Frame(self._context, location=self)

    @staticmethod
    def _parse(body: str, context: Context | None, *parts: object) -> Location:
        return Location.from_attr(resolve(context, *parts).parse_attr(f"loc({body})"))

    @staticmethod
    def _body(location: Location) -> str:
        return str(expect(location, Location))[len("loc(") : -1]

    @staticmethod
    def _default(location: Location | None, context: Context | None = None) -> Location:
        location = location or stack.frames[-1].location
        if location is None or (context is not None and expect(location, Location).context is not context):
            return Location.unknown(context)
        return expect(location, Location)

    @staticmethod
    def unknown(context: Context | None = None) -> Location:
        context = resolve(context)
        return Location(context, context._unknown)

    @staticmethod
    def file(filename: str, *numbers: Any, context: Context | None = None, **named: int) -> Location:
        """Takes `line` and `col`, or `start_line`, `start_col`, `end_line` and `end_col`."""
        if numbers and isinstance(numbers[-1], Context | None):
            context = numbers[-1]
            numbers = numbers[:-1]
        names = ("line", "col") if len(numbers) + len(named) == 2 else _RANGE
        if len(numbers) > len(names) or set(named) != set(names[len(numbers) :]):
            raise TypeError("expected a line and a column, or those of the start and of the end")
        line, column, *end = map(integer, [*numbers, *(named[name] for name in names[len(numbers) :])])
        suffix = f" to {end[0]}:{end[1]}" if end else ""
        return Location._parse(f"{quote(filename)}:{line}:{column}{suffix}", context)

    @staticmethod
    def name(name: str, childLoc: Location | None = None, context: Context | None = None) -> Location:
        child = f"({Location._body(childLoc)})" if childLoc else ""
        return Location._parse(quote(name) + child, context, childLoc)

    @staticmethod
    def callsite(callee: Location, frames: Sequence[Location], context: Context | None = None) -> Location:
        if not frames:
            raise ValueError("a call site needs at least one frame")
        text = Location._body(frames[-1])
        for frame in reversed([callee, *frames[:-1]]):
            text = f"callsite({Location._body(frame)} at {text})"
        return Location._parse(text, context, callee, *frames)

    @staticmethod
    def fused(
        locations: Sequence[Location], metadata: ir.Attribute | None = None, context: Context | None = None
    ) -> Location:
        label = "" if metadata is None else f"<{expect(metadata, ir.Attribute)}>"
        text = f"fused{label}[{', '.join(map(Location._body, locations))}]"
        return Location._parse(text, context, metadata, *locations)

    @staticmethod
    def from_attr(attribute: ir.Attribute, context: Context | None = None) -> Location:
        if not str(expect(attribute, ir.Attribute)).startswith("loc("):
            raise ValueError(f"{attribute} is not a location")
        return Location(resolve(context, attribute), attribute._id)

    @property
    def context(self) -> Context:
        return self._context

    @property
    def attr(self) -> Any:
        return ir.Attribute._wrap(self._context, self._id)

    def _parts(self, kind: str | None = None) -> _Parts:
        parts = _Parts(*self._context._store.location_parts(self._id))
        if kind not in (None, parts.kind):
            raise ValueError(f"{self} is not a {kind} location")
        return parts

    def is_a_file(self) -> bool:
        return self._parts().kind == "file"

    def is_a_name(self) -> bool:
        return self._parts().kind == "name"

    def is_a_callsite(self) -> bool:
        return self._parts().kind == "callsite"

    def is_a_fused(self) -> bool:
        return self._parts().kind == "fused"

    @property
    def filename(self) -> str:
        return self._parts("file").text

    @property
    def start_line(self) -> int:
        return self._parts("file").numbers[0]

    @property
    def start_col(self) -> int:
        return self._parts("file").numbers[1]

    @property
    def end_line(self) -> int:
        return self._parts("file").numbers[2]

    @property
    def end_col(self) -> int:
        return self._parts("file").numbers[3]

    @property
    def name_str(self) -> str:
        return self._parts("name").text

    @property
    def child_loc(self) -> Location:
        return Location(self._context, self._parts("name").children[0])

    @property
    def callee(self) -> Location:
        return Location(self._context, self._parts("callsite").children[0])

    @property
    def caller(self) -> Location:
        return Location(self._context, self._parts("callsite").children[1])

    @property
    def locations(self) -> list[Location]:
        return [Location(self._context, id) for id in self._parts().children] if self.is_a_fused() else []

    def emit_error(self, message: str) -> None:
        """Passes an error to the context's handlers, or else writes it to standard error."""
        self._context._emit(ir.Diagnostic(ir.DiagnosticSeverity.ERROR, self, message))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Location) and self._id == other._id

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        return self._context._store.attribute_text(self._id)


@contextlib.contextmanager
def loc_tracebacks(*, max_depth: int | None = None) -> Iterator[None]:
    """Inside this `with`, an op that is given no `loc` is located at the Python calls that make it."""
    outer = stack.traceback_depth
    stack.traceback_depth = 10 if max_depth is None else max_depth
    try:
        yield
    finally:
        stack.traceback_depth = outer


def of_callers(context: Context, depth: int) -> Location:
    """The innermost `depth` calls outside this package."""
    package = Path(__file__).parents[1]
    calls: list[Location] = []
    frame: FrameType | None = sys._getframe()
    while frame is not None and len(calls) < depth:
        code = frame.f_code
        if not Path(code.co_filename).is_relative_to(package):
            place = Location.file(code.co_filename, frame.f_lineno, 0, context)
            calls.append(Location.name(code.co_name, place, context))
        frame = frame.f_back
    if len(calls) > 1:
        return Location.callsite(calls[0], calls[1:], context)
    return calls[0] if calls else Location.unknown(context)
