"""Finding, adding and naming symbols."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Handle, expect

__all__ = ["SymbolTable"]


class SymbolTable:
    """The symbols directly in an op. A look-up takes constant time, and sees every change made so far."""

    def __init__(self, operation: ir.Operation | ir.OpView) -> None:
        if not expect(operation, Handle)._owner.store.is_symbol_table(operation):
            raise TypeError(f"'{operation.operation.name}' is not a symbol table")
        self._operation = operation
        self._suffixes = itertools.count()

    def _called(self, name: str) -> list[Id]:
        return self._operation._owner.store.symbols(self._operation, name)

    def __contains__(self, name: str) -> bool:
        return bool(self._called(name))

    def __getitem__(self, name: str) -> Any:
        found = self._called(name)
        if not found:
            raise KeyError(f"Symbol '{name}' not in the symbol table.")
        return self._operation._owner.view(found[0])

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
        name = wanted
        while any(id != operation._id for id in self._called(name)):
            name = f"{wanted}_{next(self._suffixes)}"
        self.set_symbol_name(operation, name)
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

    @staticmethod
    def replace_all_symbol_uses(old_symbol: str, new_symbol: str, from_op: ir.Operation | ir.OpView) -> None:
        """Renames the references in `from_op`, but not in an inner table, where they mean its symbols."""

        def rename(op: ir.Operation) -> ir.WalkResult:
            for name, attribute in op.attributes.items():
                renamed = _renamed(attribute, old_symbol, new_symbol)
                if renamed != attribute:
                    op.attributes[name] = renamed
            is_inner_table = op != from_op and op._owner.store.is_symbol_table(op)
            return ir.WalkResult.SKIP if is_inner_table else ir.WalkResult.ADVANCE

        from_op.walk(rename, ir.WalkOrder.PRE_ORDER)

    @staticmethod
    def walk_symbol_tables(
        from_op: ir.Operation | ir.OpView,
        all_sym_uses_visible: bool,
        callback: Callable[[ir.Operation, bool], object],
    ) -> None:
        """Calls `callback` on each table, inner ones first, with whether all its symbols' uses are known."""
        is_table = from_op._owner.store.is_symbol_table(from_op)
        is_hidden = (
            "sym_name" not in from_op.attributes or SymbolTable.get_visibility(from_op).value == "private"
        )
        is_visible = all_sym_uses_visible or not is_table or is_hidden
        for region in from_op.regions:
            for block in region:
                for op in block:
                    SymbolTable.walk_symbol_tables(op, is_visible, callback)
        if is_table:
            callback(from_op.operation, is_visible)


def _renamed(attribute: Any, old: str, new: str) -> Any:
    context = attribute.context
    if ir.SymbolRefAttr.isinstance(attribute):
        root, *nested = ir.SymbolRefAttr(attribute).value
        return ir.SymbolRefAttr.get([new, *nested], context) if root == old else attribute
    if isinstance(attribute, ir.ArrayAttr):
        return ir.ArrayAttr.get([_renamed(each, old, new) for each in attribute], context)
    if isinstance(attribute, ir.DictAttr):
        return ir.DictAttr.get({name: _renamed(each, old, new) for name, each in attribute.items()}, context)
    return attribute
