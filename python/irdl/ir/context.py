"""Contexts and their dialects."""

from __future__ import annotations

import os
import sys
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from irdl import ir
from irdl._core import BUNDLED, Id, Toolkit
from irdl._errors import failing_as
from irdl.ir._base import Current, Frame, Scope, expect, resolve

if TYPE_CHECKING:
    from irdl import define

__all__ = [
    "Context",
    "Dialect",
    "DialectDescriptor",
    "DialectRegistry",
    "Dialects",
    "ThreadPool",
    "append_load_on_create_dialect",
    "get_dialect_registry",
    "get_load_on_create_dialects",
]

# Each context by the serial number of its store, which is how the core names it.
contexts: weakref.WeakValueDictionary[int, Context] = weakref.WeakValueDictionary()


class DialectRegistry:
    """Stands for the bundled dialects. A context has all of those from the start, at no cost."""


_REGISTRY = DialectRegistry()
_LOAD_ON_CREATE: list[str] = []


def get_dialect_registry() -> DialectRegistry:
    return _REGISTRY


def append_load_on_create_dialect(dialect: str) -> None:
    """Makes each new context check that it has this dialect."""
    _LOAD_ON_CREATE.append(dialect)


def get_load_on_create_dialects() -> list[str]:
    return list(_LOAD_ON_CREATE)


class ThreadPool:
    """All cores, for `Context.set_thread_pool`."""

    def get_max_concurrency(self) -> int:
        return os.cpu_count() or 1


class Context(Scope):
    """Holds types, attributes and ops.

    `dialects` are defined in Python. `toolkit` gives it the dialects and passes of an extension module.
    """

    current = Current("context")

    def __init__(
        self,
        load_on_create_dialects: Iterable[str] = (),
        thread_pool: ThreadPool | None = None,
        *,
        dialects: Iterable[define.Dialect] = (),
        toolkit: Toolkit = BUNDLED,
    ) -> None:
        self._toolkit = toolkit
        self._store = toolkit.new_store()
        # The core keeps each text that it parses, for its diagnostics, so none is parsed twice.
        self._types: dict[str, Id] = {}
        self._attributes: dict[str, Id] = {}
        self._properties: dict[tuple[str, str, str], Id] = {}
        self._handlers: list[ir.DiagnosticHandler] = []
        # The class of each op that has been met, and those of the types and attributes that Python defines.
        self._views: dict[str, type[ir.OpView]] = {}
        self._member_classes: dict[str, Any] = {}
        self._python_dialects: list[define.Dialect] = []
        self._unknown = self._store.parse_attribute("loc(unknown)")
        self.emit_error_diagnostics = False
        contexts[self._store.serial] = self
        for name in [*_LOAD_ON_CREATE, *(load_on_create_dialects or ())]:
            self.get_dialect_descriptor(name)
        for dialect in dialects:
            self.load_dialect(dialect)
        if thread_pool is not None:
            self.set_thread_pool(thread_pool)

    def load_dialect(self, dialect: define.Dialect) -> None:
        """Adds a dialect that is defined in Python, with the members that it has now."""
        if dialect not in self._python_dialects:
            dialect._load_into(self)
            self._python_dialects.append(dialect)

    def _view_class(self, op_name: str) -> type[ir.OpView]:
        from irdl._op_classes import op_class

        if op_name not in self._views:
            self._views[op_name] = op_class(self._toolkit, op_name) or ir.OpView
        return self._views[op_name]

    def attach_diagnostic_handler(self, callback: Callable[[ir.Diagnostic], object]) -> ir.DiagnosticHandler:
        """The latest handler is asked first, and returns True if it has dealt with the diagnostic."""
        return ir.DiagnosticHandler(self._handlers, callback)

    def _emit(self, diagnostic: ir.DiagnosticInfo) -> None:
        if not any(handler._takes(diagnostic) for handler in self._handlers[::-1]):
            print(diagnostic._text, file=sys.stderr)

    def append_dialect_registry(self, registry: DialectRegistry) -> None:
        """There is nothing to add, since a registry holds only what each context has."""
        expect(registry, DialectRegistry)

    def load_all_available_dialects(self) -> None:
        """They are loaded from the start."""

    def set_thread_pool(self, pool: ThreadPool) -> None:
        expect(pool, ThreadPool)
        self.enable_multithreading(True)

    def get_num_threads(self) -> int:
        return self._store.thread_count()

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

    def get_dialect_descriptor(self, dialect_name: str) -> DialectDescriptor:
        return self.dialects._find(dialect_name, ValueError).descriptor

    def is_registered_operation(self, operation_name: str) -> bool:
        return self._store.describe_op(operation_name) is not None

    def parse_module(self, text: str) -> ir.Module:
        return ir.Module.parse(text, self)

    def parse_type(self, text: str) -> Any:
        if text not in self._types:
            with failing_as("Unable to parse type"):
                self._types[text] = self._store.parse_type(text)
        self._check_dialects(text, self._types[text])
        return ir.Type._wrap(self, self._types[text])

    def parse_attr(self, text: str) -> Any:
        id = self._attributes.get(text)
        if id is None:
            with failing_as("Unable to parse attribute"):
                id = self._store.parse_attribute(text)
        # Each `distinct[0]<...>` that is parsed is a new attribute, so such a text is not remembered.
        if "distinct" not in text:
            self._attributes[text] = id
        self._check_dialects(text, id)
        return ir.Attribute._wrap(self, id)

    def _check_dialects(self, text: str, parsed: Id) -> None:
        may_name_a_dialect = "!" in text or "#" in text
        if may_name_a_dialect and not self._store.allow_unregistered:
            self._store.check_dialects(parsed)

    def create_module(self, loc: ir.Location) -> ir.Module:
        resolve(self, loc)
        return ir.Module.create(loc)

    def create_operation(
        self,
        name: str,
        location: ir.Location,
        operands: Sequence[ir.Value] | None = None,
        results: Sequence[ir.Type] | None = None,
        attributes: Mapping[str, ir.Attribute] | None = None,
        successors: Sequence[ir.Block] | None = None,
        regions: int = 0,
    ) -> ir.Operation:
        """Creates a detached op."""
        resolve(self, location)
        return ir.Operation.create(name, results, operands, attributes, successors, regions, location, False)

    def get_unknown_location(self) -> ir.Location:
        return ir.Location.unknown(self)

    def get_file_location(self, filename: str, line: int, col: int) -> ir.Location:
        return ir.Location.file(filename, line, col, self)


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
