"""Finding, adding and naming symbols."""

from __future__ import annotations

import itertools
from typing import Any

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Handle, expect

__all__ = ["SymbolTable"]


class SymbolTable:
    """The symbols directly in an op. It reads the op at each call, so it cannot go out of date."""

    def __init__(self, operation: ir.Operation | ir.OpView) -> None:
        if not expect(operation, Handle)._owner.store.is_symbol_table(operation):
            raise TypeError(f"'{operation.operation.name}' is not a symbol table")
        self._operation = operation

    def _symbols(self, prefix: str) -> list[tuple[str, Id]]:
        return self._operation._owner.store.symbols(self._operation, prefix)

    def __contains__(self, name: str) -> bool:
        return name in dict(self._symbols(name))

    def __getitem__(self, name: str) -> Any:
        return ir.Operation._at(self._operation._owner, dict(self._symbols(name))[name]).opview

    def __delitem__(self, name: str) -> None:
        self[name].erase()

    def erase(self, operation: ir.Operation | ir.OpView) -> None:
        if operation.parent != self._operation:
            raise ValueError("the operation is not in this symbol table")
        operation.erase()

    def insert(self, operation: ir.Operation | ir.OpView) -> ir.StringAttr:
        """Adds a symbol, under another name if its own is taken, and returns the name."""
        wanted = self.get_symbol_name(operation).value
        if operation.parent != self._operation:
            body = self._operation.regions[0].blocks[0]
            if body._owner.store.terminator(body) is None:
                ir.InsertionPoint(body).insert(operation)
            else:
                ir.InsertionPoint.at_block_terminator(body).insert(operation)
        taken = {name for name, id in self._symbols(wanted) if id != operation._id}
        candidates = itertools.chain([wanted], (f"{wanted}_{number}" for number in itertools.count()))
        self.set_symbol_name(operation, next(name for name in candidates if name not in taken))
        return self.get_symbol_name(operation)

    @staticmethod
    def get_symbol_name(symbol: ir.Operation | ir.OpView) -> ir.StringAttr:
        if "sym_name" not in symbol.attributes:
            raise ValueError(f"'{symbol.operation.name}' is not a symbol")
        return ir.StringAttr(symbol.attributes["sym_name"])

    @staticmethod
    def set_symbol_name(symbol: ir.Operation | ir.OpView, name: str) -> None:
        SymbolTable.get_symbol_name(symbol)
        symbol.attributes["sym_name"] = ir.StringAttr.get(name, symbol.context)

    @staticmethod
    def get_visibility(symbol: ir.Operation | ir.OpView) -> ir.StringAttr:
        return ir.StringAttr(
            symbol.attributes.get("sym_visibility") or ir.StringAttr.get("public", symbol.context)
        )

    @staticmethod
    def set_visibility(symbol: ir.Operation | ir.OpView, visibility: str) -> None:
        if visibility not in ("public", "private", "nested"):
            raise ValueError("the visibility must be 'public', 'private' or 'nested'")
        symbol.attributes["sym_visibility"] = ir.StringAttr.get(visibility, symbol.context)
