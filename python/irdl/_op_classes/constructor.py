"""The constructor of an op class: from its arguments to the flat lists that an op is made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from irdl import ir
from irdl._op_classes.description import Description, Field, segment_sizes_name
from irdl._op_classes.properties import convert
from irdl._op_classes.results import tied_operands
from irdl.ir._base import Handle, resolve, stack


def is_types(argument: object) -> bool:
    """Whether this is a type or a list of types, which may be empty."""
    if isinstance(argument, list | tuple):
        return all(isinstance(each, ir.Type) for each in argument)
    return isinstance(argument, ir.Type)


def _items(argument: Any) -> list[Any]:
    if argument is None:
        return []
    if isinstance(argument, ir.Operation | ir.OpView):
        return list(argument.results)
    if isinstance(argument, Handle | ir.Type):
        return [argument]
    return list(argument)


def _starts_with_result_types(description: Description, field: Field, arguments: Sequence[Any]) -> bool:
    """Whether the first of the arguments is for the result field, and not for the first parameter."""
    first = arguments[0]
    has_extra_argument = len(arguments) > description.required_count
    if first is None:
        return has_extra_argument
    if not is_types(first):
        return False
    if isinstance(first, ir.Type) or len(first) > 0:
        return True
    # `[]` may also be a list of operands, as in `bufferization.DeallocOp([], [], [retained])`.
    return field.multiplicity != "one" and (has_extra_argument or not description.infers_result_count)


def _bind(description: Description, arguments: Sequence[Any], keywords: dict[str, Any]) -> dict[str, Any]:
    """Names the arguments."""
    name = description.name
    bound = {}
    rest = list(arguments)
    for field in description.lists["results"]:
        if rest and _starts_with_result_types(description, field, rest):
            bound[field.name] = rest.pop(0)
    if len(rest) > len(description.parameters):
        raise TypeError(
            f"'{name}' takes ({', '.join(description.parameters)}) after the types of its results"
        )
    bound.update(zip(description.parameters, rest, strict=False))
    for keyword, value in keywords.items():
        # MLIR takes the inferred types of several results as one list.
        if keyword == "results" and len(description.lists["results"]) != 1:
            names = [field.name for field in description.lists["results"]]
            bound.update(zip(names, value or [None] * len(names), strict=True))
            continue
        parameter = description.parameter(keyword)
        if parameter is None or bound.get(parameter) is not None:
            raise TypeError(f"'{name}' got an unknown or repeated argument `{keyword}`")
        bound[parameter] = value
    for needed in description.needed:
        if bound.get(needed) is None:
            raise TypeError(f"'{name}' needs `{needed}`")
    return bound


def _flatten(
    description: Description, kind: str, bound: dict[str, Any], sizes: dict[str, list[int]]
) -> list[Any]:
    """The items of all fields of a kind. Adds the sizes that the op stores to `sizes`."""
    lists = []
    for field in description.lists[kind]:
        argument = bound.get(field.name)
        items = _items(argument)
        if field.multiplicity in ("one", "optional") and argument is not None:
            # Any other number would shift the items of the fields after this one.
            may_be_empty = field.multiplicity == "optional"
            if len(items) > 1 or not (items or may_be_empty):
                raise ValueError(f"`{field.name}` of '{description.name}' takes one item, not {len(items)}")
        if field.group_sizes:
            groups = [_items(group) for group in items]
            sizes[field.group_sizes] = [len(group) for group in groups]
            items = [item for group in groups for item in group]
        lists.append(items)
    if segment_sizes_name(kind) in description.stored:
        sizes[segment_sizes_name(kind)] = [len(items) for items in lists]
    return [item for items in lists for item in items]


def _type_of(operand: Any) -> Any:
    if isinstance(operand, ir.Operation | ir.OpView):
        return operand.result.type
    if not isinstance(operand, ir.Value):
        raise TypeError(f"expected Value, got {type(operand).__name__}")
    return operand.type


def constructor(description: Description) -> Callable[..., None]:
    name = description.name
    tied = tied_operands(description)
    operand_fields = description.lists["operands"]
    result_fields = description.lists["results"]
    fixed_regions = sum(field.multiplicity == "one" for field in description.lists["regions"])
    takes_only_operands = (
        all(field.multiplicity == "one" for field in operand_fields)
        and description.required_count == len(operand_fields)
        and not fixed_regions
        and not tied
    )
    operand_count = len(operand_fields)

    def __init__(op: ir.OpView, *arguments: Any, loc: Any = None, ip: Any = None, **keywords: Any) -> None:
        # Most calls are like `AddIOp(lhs, rhs)`, and their arguments are the operands as they stand.
        if takes_only_operands and len(arguments) == operand_count and not keywords:
            if not arguments or not isinstance(arguments[0], ir.Type):
                return op._create(name, arguments, None, None, loc, ip)

        bound = _bind(description, arguments, keywords)
        has_result_types = any(bound.get(field.name) is not None for field in result_fields)
        if tied and not has_result_types:
            bound[tied.field] = _items(bound.get(tied.field))
            operand_types = [_type_of(operand) for operand in bound[tied.field]]
            bound[result_fields[0].name] = tied.result_types(operand_types)
            has_result_types = True
        sizes: dict[str, list[int]] = {}
        operands = _flatten(description, "operands", bound, sizes)
        types = _flatten(description, "results", bound, sizes)
        successors = _flatten(description, "successors", bound, sizes)

        point = ip or stack.frames[-1].insertion_point
        context = point._owner.context if isinstance(point, ir.InsertionPoint) else resolve(None, loc)
        attributes = [(key, ir.DenseI32ArrayAttr.get(each, context)) for key, each in sizes.items()]
        for field in description.properties:
            if bound.get(field.name) is not None:
                attribute = convert(context, name, field, bound[field.name], *types[:1])
                if attribute is not None:
                    attributes.append((field.text_name, attribute))

        extras = (attributes, successors, fixed_regions + bound.get("num_regions", 0))
        op._create(name, operands, types if has_result_types else None, extras, loc, ip)

    return __init__
