"""Modules."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from irdl import ir
from irdl._core import Id
from irdl._errors import failing_as
from irdl.ir._base import Dumpable, Owner, resolve
from irdl.ir.operations import Operation

__all__ = ["Module"]


class Module(Dumpable):
    """A `builtin.module` at the top."""

    def __init__(self, owner: Owner, id: Id) -> None:
        self._operation = Operation._at(owner, id)

    @staticmethod
    def _parse(source: str | bytes, name: str, context: ir.Context | None) -> Module:
        owner = Owner(resolve(context))
        with failing_as("Unable to parse module assembly"):
            if isinstance(source, bytes):
                owner.roots.append(owner.store.read_module(source, name))
            else:
                owner.roots.append(owner.store.parse_module(source, name))
        return Module(owner, owner.roots[0])

    @staticmethod
    def parse(asm: str | bytes, context: ir.Context | None = None) -> Module:
        """Reads text, or bytes that are text or bytecode."""
        return Module._parse(asm, "-", context)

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

    def _repr_html_(self) -> str:
        return self._operation._repr_html_()
