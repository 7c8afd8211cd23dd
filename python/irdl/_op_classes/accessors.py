"""The accessors of an op class, one for each field."""

from __future__ import annotations

import itertools
from typing import Any

from irdl import ir
from irdl._op_classes.description import Description, Property, segment_sizes_name
from irdl._op_classes.properties import convert
from irdl.ir.casters import value_casters
from irdl.ir.values import BlockArgument, OpResult, wrap_value


def _field_sizes(description: Description, kind: str, op: ir.OpView, total: int) -> list[int]:
    """How many of the op's `total` items of a kind belong to each field."""
    fields = description.lists[kind]
    if segment_sizes_name(kind) in description.stored:
        sizes = list(op.attributes.get(segment_sizes_name(kind), ()))
    else:
        # The lists share alike what the single fields leave over.
        single_count = sum(field.multiplicity == "one" for field in fields)
        share = (total - single_count) // max(len(fields) - single_count, 1)
        sizes = [1 if field.multiplicity == "one" else share for field in fields]
    if len(sizes) != len(fields) or sum(sizes) != total or min(sizes) < 0:
        raise ValueError(f"'{description.name}' has the wrong number of {kind}")
    return sizes


def of_field(description: Description, kind: str, index: int) -> property:
    field = description.lists[kind][index]

    def read(op: ir.OpView) -> Any:
        items = getattr(op, kind)
        sizes = _field_sizes(description, kind, op, len(items))
        start = sum(sizes[:index])
        own = items[start : start + sizes[index]]
        if field.group_sizes:
            rest = iter(own)
            return [list(itertools.islice(rest, size)) for size in op.attributes[field.group_sizes]]
        if field.multiplicity == "variadic":
            return own
        return own[0] if own else None

    count = len(description.lists[kind])

    def read_operand(op: ir.OpView) -> Any:
        owner = op._owner
        found = owner.store.operand(op._id, index, count)
        if found is None:
            return read(op)
        if value_casters:
            return wrap_value(owner, *found)
        value = object.__new__(OpResult if found[1] else BlockArgument)
        value._owner = owner
        value._id = found[0]
        return value

    # Patterns spend their time on the operands of simple ops.
    is_simple = kind == "operands" and all(each.multiplicity == "one" for each in description.lists[kind])
    return property(read_operand if is_simple else read)


def of_property(description: Description, field: Property) -> property:
    def read(op: ir.OpView) -> Any:
        if field.is_flag:
            return field.text_name in op.attributes
        return op.attributes.get(field.text_name)

    def write(op: ir.OpView, value: Any) -> None:
        attribute = None
        if value is not None:
            attribute = convert(op.context, description.name, field, value, *op.results.types[:1])
        if attribute is not None:
            op.attributes[field.text_name] = attribute
        elif field.required:
            raise ValueError(f"'{description.name}' needs `{field.name}`")
        else:
            op._owner.store.remove_attribute(op, field.text_name)

    return property(read, write, lambda op: write(op, None))
