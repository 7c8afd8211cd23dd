"""Contexts, their dialects, and locations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from irdl import ir
from irdl._core import BUNDLED, Id, Toolkit
from irdl.ir._base import Current, Frame, Scope, expect, integer, quote, resolve, stack

__all__ = ["Context", "Dialect", "DialectDescriptor", "Dialects", "Location"]


class Context(Scope):
    """Holds types, attributes and ops. `toolkit` gives it the dialects and passes of an extension module."""

    current = Current("context")

    def __init__(self, *, toolkit: Toolkit = BUNDLED) -> None:
        self._toolkit = toolkit
        self._store = toolkit.new_store()
        # The core keeps each text that it parses, for its diagnostics, so none is parsed twice.
        self._types: dict[str, Id] = {}
        self._attributes: dict[str, Id] = {}
        self._properties: dict[tuple[str, str, str], Id] = {}
        self._unknown = self.parse_attr("loc(unknown)")._id

    def _frame(self) -> Frame:
        return Frame(self)

    @property
    def allow_unregistered_dialects(self) -> bool:
        return self._store.allow_unregistered

    @allow_unregistered_dialects.setter
    def allow_unregistered_dialects(self, allow: bool) -> None:
        self._store.allow_unregistered = allow

    def enable_multithreading(self, enable: bool) -> None:
        """Lets large modules be read, transformed and printed on all cores. It is off at first."""
        self._store.enable_multithreading(enable)

    @property
    def dialects(self) -> Dialects:
        return Dialects(self)

    d = dialects

    def get_dialect_descriptor(self, name: str) -> DialectDescriptor:
        if name not in self._store.dialect_names():
            raise ValueError(f"there is no dialect '{name}'")
        return DialectDescriptor(name)

    def is_registered_operation(self, name: str) -> bool:
        return self._store.describe_op(name) is not None

    def parse_module(self, text: str) -> ir.Module:
        return ir.Module.parse(text, self)

    def parse_type(self, text: str) -> Any:
        if text not in self._types:
            self._types[text] = self._store.parse_type(text)
        self._check_dialects(text, self._types[text])
        return ir.Type._wrap(self, self._types[text])

    def parse_attr(self, text: str) -> Any:
        id = self._attributes.get(text) or self._store.parse_attribute(text)
        # Each `distinct[0]<...>` that is parsed is a new attribute, so such a text is not remembered.
        if "distinct" not in text:
            self._attributes[text] = id
        self._check_dialects(text, id)
        return ir.Attribute._wrap(self, id)

    def _check_dialects(self, text: str, parsed: Id) -> None:
        may_name_a_dialect = "!" in text or "#" in text
        if may_name_a_dialect and not self._store.allow_unregistered:
            self._store.check_dialects(parsed)

    def create_module(self, loc: Location) -> ir.Module:
        resolve(self, loc)
        return ir.Module.create(loc)

    def create_operation(
        self,
        name: str,
        location: Location,
        operands: Sequence[ir.Value] | None = None,
        results: Sequence[ir.Type] | None = None,
        attributes: Mapping[str, ir.Attribute] | None = None,
        successors: Sequence[ir.Block] | None = None,
        regions: int = 0,
    ) -> ir.OpView:
        """Creates a detached op."""
        resolve(self, location)
        return ir.Operation.create(name, results, operands, attributes, successors, regions, location, False)

    def get_unknown_location(self) -> Location:
        return Location.unknown(self)

    def get_file_location(self, filename: str, line: int, col: int) -> Location:
        return Location.file(filename, line, col, self)


class DialectDescriptor:
    """The name of a dialect that a context has."""

    def __init__(self, namespace: str) -> None:
        self._namespace = namespace

    @property
    def namespace(self) -> str:
        return self._namespace

    def __repr__(self) -> str:
        return f"<DialectDescriptor {self._namespace}>"


class Dialect:
    """A dialect of a context."""

    def __init__(self, descriptor: DialectDescriptor) -> None:
        self._descriptor = descriptor

    @property
    def descriptor(self) -> DialectDescriptor:
        return self._descriptor

    def __repr__(self) -> str:
        return f"<Dialect {self._descriptor.namespace}>"


class Dialects:
    """A context's dialects, as items or as attributes."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def _find(self, name: str, error: type[Exception]) -> Dialect:
        if name not in self._context._store.dialect_names():
            raise error(f"there is no dialect '{name}'")
        return Dialect(DialectDescriptor(name))

    def __getitem__(self, name: str) -> Dialect:
        return self._find(name, IndexError)

    def __getattr__(self, name: str) -> Dialect:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._find(name, AttributeError)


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
    def file(filename: str, line: int, col: int, context: Context | None = None) -> Location:
        return Location._parse(f"{quote(filename)}:{integer(line)}:{integer(col)}", context)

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
    def from_attr(attribute: ir.Attribute) -> Location:
        if not str(expect(attribute, ir.Attribute)).startswith("loc("):
            raise ValueError(f"{attribute} is not a location")
        return Location(attribute.context, attribute._id)

    @property
    def context(self) -> Context:
        return self._context

    @property
    def attr(self) -> Any:
        return ir.Attribute._wrap(self._context, self._id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Location) and self._id == other._id

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        return self._context._store.attribute_text(self._id)
