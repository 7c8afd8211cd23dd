"""Turns a Python value into the attribute that it stands for in a property.

Only the property's constraint knows whether `"slt"` is a string, a symbol or a case of an enum. So the
value is written as text in each way that it might be meant, and the first text that gives an attribute
which satisfies the constraint wins.
"""

from __future__ import annotations

from typing import Any

from irdl import ir
from irdl._op_classes.description import Property
from irdl._op_classes.names import folded
from irdl.ir._base import quote


class Keyword:
    """Marks an enum whose `str` is its text in the IR."""


def convert(
    context: ir.Context, op_name: str, field: Property, value: Any, result_type: ir.Type | None = None
) -> Any:
    """The attribute, or None for a flag that is off. `result_type` is that of the op's first result."""
    if isinstance(value, ir.Attribute):
        return value
    if field.is_flag:
        return ir.UnitAttr.get(context) if value else None
    if isinstance(value, str) and "symbolref" in folded(field.declaration):
        return ir.FlatSymbolRefAttr.get(value, context)
    if isinstance(value, ir.Type):
        return ir.TypeAttr.get(value, context)
    # Only a constant's value has the type of the result.
    if field.name == "value" and isinstance(value, int | float) and _holds_numbers(result_type):
        return _number(result_type, value)
    if isinstance(value, float):
        typed = str(ir.FloatAttr.get_f64(value, context))
        texts = [typed, typed.removesuffix(" : f64")]
    else:
        texts = _spellings(value, op_name.partition(".")[0])
    first_error = None
    for text in texts:
        key = (op_name, field.text_name, text)
        try:
            if key not in context._properties:
                context._properties[key] = context._store.parse_property(*key)
            return ir.Attribute._wrap(context, context._properties[key])
        except ir.MLIRError as error:
            first_error = first_error or error
    raise ValueError(f"{value!r} does not suit `{field.name}` of '{op_name}'") from first_error


def _holds_numbers(type: ir.Type | None) -> bool:
    kinds = (ir.IntegerType, ir.IndexType, ir.FloatType, ir.ComplexType, ir.ShapedType)
    return any(kind.isinstance(type) for kind in kinds)


def _number(type: Any, value: int | float) -> ir.Attribute:
    if ir.FloatType.isinstance(type):
        return ir.FloatAttr.get(type, value)
    if isinstance(value, int) and (ir.IntegerType.isinstance(type) or ir.IndexType.isinstance(type)):
        return ir.IntegerAttr.get(type, value)
    raise ValueError(f"{value!r} is not a value of the type {type}")


def _spellings(value: object, dialect: str) -> list[str]:
    """The texts that a Python value may have as a property, in the order to try."""
    if isinstance(value, Keyword):
        return [str(value), f"<{value}>"]
    if isinstance(value, bool):
        return [str(value).lower()]
    if isinstance(value, int):
        return [str(int(value))]
    if isinstance(value, str):
        return [quote(value), f"@{quote(value)}", value, f"<{value}>"]
    if isinstance(value, ir.AffineMap):
        return [f"affine_map<{value}>"]
    if isinstance(value, list | tuple):
        if value and all(isinstance(each, Keyword) or each in ("parallel", "reduction") for each in value):
            return [f"[{', '.join(f'#{dialect}.iterator_type<{each}>' for each in value)}]"]
        listed = f"[{', '.join(_spellings(each, dialect)[0] for each in value)}]"
        return [listed, *(f"dense<{listed}> : tensor<{len(value)}x{element}>" for element in ("i32", "i64"))]
    if isinstance(value, ir.IntegerSet):
        return [f"affine_set<{value}>"]
    if isinstance(value, ir.Type | ir.Attribute):
        return [str(value)]
    raise TypeError(f"cannot make an attribute of a {value.__class__.__name__} here")
