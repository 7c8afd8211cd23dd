"""The attribute builders that `AttrBuilder` starts with."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from irdl import ir

Builder = Callable[..., Any]


def _number(kind: Any, type: str) -> Builder:
    return lambda value, context: kind.get(ir.Type.parse(type, context), value)


def _array(element: Builder) -> Builder:
    return lambda values, context: ir.ArrayAttr.get([element(each, context) for each in values], context)


def register_builtin_builders() -> None:
    builders: dict[str, Builder] = {
        "AffineMapAttr": lambda value, context: ir.AffineMapAttr.get(value),
        "ArrayAttr": ir.ArrayAttr.get,
        "BoolAttr": ir.BoolAttr.get,
        "DictionaryAttr": ir.DictAttr.get,
        "F32Attr": _number(ir.FloatAttr, "f32"),
        "F64Attr": _number(ir.FloatAttr, "f64"),
        "FlatSymbolRefAttr": ir.FlatSymbolRefAttr.get,
        "IndexAttr": _number(ir.IntegerAttr, "index"),
        "IntegerSetAttr": lambda value, context: ir.IntegerSetAttr.get(value),
        "StrAttr": ir.StringAttr.get,
        "SymbolNameAttr": ir.StringAttr.get,
        "SymbolRefAttr": ir.SymbolRefAttr.get,
        "TypeAttr": ir.TypeAttr.get,
        "UnitAttr": lambda value, context: ir.UnitAttr.get(context) if value else None,
    }
    for sign in ("I", "SI", "UI"):
        for width in (1, 8, 16, 32, 64):
            builders[f"{sign}{width}Attr"] = _number(ir.IntegerAttr, f"{sign.lower()}{width}")
    for element in (
        "AffineMap",
        "Bool",
        "F32",
        "F64",
        "FlatSymbolRef",
        "I32",
        "I64",
        "Str",
        "SymbolRef",
        "Type",
    ):
        builders[f"{element}ArrayAttr"] = _array(builders[f"{element}Attr"])
    for element in ("Bool", "F32", "F64", "I8", "I16", "I32", "I64"):
        builders[f"Dense{element}ArrayAttr"] = getattr(ir, f"Dense{element}ArrayAttr").get
    for kind, builder in builders.items():
        ir.AttrBuilder.insert(kind, builder)
