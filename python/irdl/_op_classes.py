"""Makes the class of an op, with its constructor and accessors, from its description."""

from __future__ import annotations

import functools
import keyword
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from irdl import ir
from irdl._core import Store, Toolkit
from irdl.ir._base import Handle, quote, resolve, stack


class Field(NamedTuple):
    """An operand, result, region or successor field."""

    name: str
    multiplicity: str
    group_sizes: str


class Property(NamedTuple):
    name: str
    text_name: str
    required: bool
    is_flag: bool
    declaration: str


@functools.cache
def catalog(toolkit: Toolkit) -> Store:
    """An empty store, to ask for descriptions."""
    return toolkit.new_store()


def class_name(op_name: str) -> str:
    return "".join(word.capitalize() for word in re.split(r"[._]", op_name)[1:]) + "Op"


def _python_name(name: str) -> str:
    name = name.removeprefix("r#")
    is_taken = (
        keyword.iskeyword(name) or name in ("loc", "ip") or (hasattr(ir.OpView, name) and name != "result")
    )
    return f"{name}_" if is_taken else name


def _is_types(argument: object) -> bool:
    if isinstance(argument, list | tuple):
        return all(isinstance(each, ir.Type) for each in argument)
    return isinstance(argument, ir.Type)


def _items(argument: Any) -> list[Any]:
    if argument is None:
        return []
    return [argument] if isinstance(argument, Handle | ir.Type) else list(argument)


def _spellings(value: object, type: ir.Type | None = None) -> list[str]:
    """The texts that a Python value may have as a property, in the order to try."""
    if isinstance(value, bool):
        return [str(value).lower()]
    if isinstance(value, int):
        return [f"{value} : {type}", str(value)] if type else [str(value)]
    if isinstance(value, str):
        return [quote(value), f"@{quote(value)}", value, f"<{value}>"]
    if isinstance(value, ir.AffineMap):
        return [f"affine_map<{value}>"]
    if isinstance(value, list | tuple):
        return [f"[{', '.join(_spellings(each)[0] for each in value)}]"]
    if isinstance(value, ir.Type | ir.Attribute):
        return [str(value)]
    raise TypeError(f"cannot make an attribute of a {value.__class__.__name__} here")


class Description:
    """The fields of one kind of op."""

    def __init__(self, name: str, raw: dict[str, Any]) -> None:
        self.name = name
        self.lists = {
            kind: [Field(_python_name(name), *rest) for name, *rest in raw[kind]]
            for kind in ("operands", "results", "regions", "successors")
        }
        self.stored = {text_name for _, text_name, *_ in raw["properties"]}
        self.properties = [Property(_python_name(name), *rest) for name, *rest in raw["properties"] if name]
        group_sizes = {field.group_sizes for field in self.lists["operands"]}
        required = [each for each in self.properties if each.required and each.text_name not in group_sizes]
        names = [each.name for each in self.lists["operands"]]
        names += [each.name for each in sorted(required, key=lambda each: each.name != "sym_name")]
        # Only the format tells whether a property comes before the operands, as a predicate does.
        leader = re.search(r"\$\s*(\w+)", raw["format"])
        if leader and any(each.name == leader[1] for each in required) and "sym_name" not in names:
            names.sort(key=lambda name: name != leader[1])
        self.parameters = names + [each.name for each in self.lists["successors"]]
        self.needed = [each.name for each in required] + [
            each.name
            for each in self.lists["operands"] + self.lists["successors"]
            if each.multiplicity == "one"
        ]
        self.keywords = {*self.parameters, *(each.name for each in self.properties + self.lists["results"])}

    def convert(self, context: ir.Context, field: Property, value: Any, type: ir.Type | None = None) -> Any:
        """The attribute that a Python value stands for in this property. `type` is the first result's."""
        # Only a constant's value has the type of the result.
        type = type if field.name == "value" else None
        if isinstance(value, ir.Attribute):
            return value
        if field.is_flag:
            return ir.UnitAttr.get(context) if value else None
        if isinstance(value, str) and "SymbolRef" in field.declaration:
            return ir.FlatSymbolRefAttr.get(value, context)
        if isinstance(value, ir.Type):
            return ir.TypeAttr.get(value, context)
        if isinstance(value, float) or (isinstance(value, int) and type and ir.FloatType.isinstance(type)):
            return ir.FloatAttr.get(type or ir.F64Type.get(context), value)
        problem = None
        for text in _spellings(value, type):
            key = self.name, field.text_name, text
            try:
                if key not in context._properties:
                    context._properties[key] = context._store.parse_property(*key)
                return ir.Attribute._wrap(context, context._properties[key])
            except ir.MLIRError as error:
                problem = problem or error
        raise ValueError(f"{value!r} does not suit `{field.name}` of '{self.name}'") from problem

    def bind(self, arguments: Sequence[Any], keywords: dict[str, Any]) -> dict[str, Any]:
        """Names the arguments. Those that lead and are types are the types of the results."""
        bound, rest = {}, list(arguments)
        for field in self.lists["results"]:
            if rest and _is_types(rest[0]) and (rest[0] or field.multiplicity != "one"):
                bound[field.name] = rest.pop(0)
        if len(rest) > len(self.parameters):
            raise TypeError(
                f"'{self.name}' takes ({', '.join(self.parameters)}) after the types of its results"
            )
        bound.update(zip(self.parameters, rest, strict=False))
        for name, value in keywords.items():
            if name in bound or name not in self.keywords:
                raise TypeError(f"'{self.name}' got an unknown or repeated argument `{name}`")
            bound[name] = value
        for name in self.needed:
            if bound.get(name) is None:
                raise TypeError(f"'{self.name}' needs `{name}`")
        return bound

    def flatten(self, kind: str, bound: dict[str, Any], sizes: dict[str, list[int]]) -> list[Any]:
        """The items of all fields of a kind. Adds the sizes that the op stores to `sizes`."""
        fields = []
        for field in self.lists[kind]:
            items = _items(bound.get(field.name))
            if field.group_sizes:
                sizes[field.group_sizes] = [len(_items(group)) for group in items]
                items = [item for group in items for item in _items(group)]
            fields.append(items)
        if self.segments(kind) in self.stored:
            sizes[self.segments(kind)] = [len(items) for items in fields]
        return [item for items in fields for item in items]

    @staticmethod
    def segments(kind: str) -> str:
        return f"{kind[:-1]}SegmentSizes"

    def constructor(self) -> Callable[..., None]:
        name, operands = self.name, self.lists["operands"]
        regions = sum(field.multiplicity == "one" for field in self.lists["regions"])
        is_plain = all(field.multiplicity == "one" for field in operands) and not regions
        plain_count = len(operands) if is_plain and len(self.parameters) == len(operands) else -1

        def __init__(
            op: ir.OpView, *arguments: Any, loc: Any = None, ip: Any = None, **keywords: Any
        ) -> None:
            if (
                len(arguments) == plain_count
                and not keywords
                and not (arguments and isinstance(arguments[0], ir.Type))
            ):
                return op._create(name, arguments, None, None, loc, ip)
            extra_regions = keywords.pop("num_regions", 0)
            bound = self.bind(arguments, keywords)
            point = ip or stack.frames[-1][2]
            context = point._owner.context if isinstance(point, ir.InsertionPoint) else resolve(None, loc)
            sizes: dict[str, list[int]] = {}
            values, types, blocks = (
                self.flatten(kind, bound, sizes) for kind in ("operands", "results", "successors")
            )
            attributes = {key: ir.DenseI32ArrayAttr.get(each, context) for key, each in sizes.items()}
            for field in self.properties:
                if bound.get(field.name) is not None:
                    attributes[field.text_name] = self.convert(context, field, bound[field.name], *types[:1])
            given = any(field.name in bound for field in self.lists["results"])
            extras = (
                [pair for pair in attributes.items() if pair[1] is not None],
                blocks,
                regions + extra_regions,
            )
            op._create(name, values, types if given else None, extras, loc, ip)

        return __init__

    def field_accessor(self, kind: str, index: int) -> property:
        fields = self.lists[kind]
        field, varying = fields[index], sum(each.multiplicity != "one" for each in fields)

        def read(op: ir.OpView) -> Any:
            items = getattr(op, kind)
            if self.segments(kind) in self.stored:
                sizes = list(op.attributes.get(self.segments(kind), ()))
            else:
                share = (len(items) - len(fields) + varying) // max(varying, 1)
                sizes = [1 if each.multiplicity == "one" else share for each in fields]
            if len(sizes) != len(fields) or sum(sizes) != len(items) or min(sizes) < 0:
                raise ValueError(f"'{self.name}' has the wrong number of {kind}")
            own = items[sum(sizes[:index]) : sum(sizes[: index + 1])]
            if field.group_sizes:
                rest = iter(own)
                return [
                    [item for _, item in zip(range(size), rest, strict=False)]
                    for size in op.attributes[field.group_sizes]
                ]
            return own if field.multiplicity == "variadic" else next(iter(own), None)

        return property(read)

    def property_accessor(self, field: Property) -> property:
        def read(op: ir.OpView) -> Any:
            return field.text_name in op.attributes if field.is_flag else op.attributes.get(field.text_name)

        def write(op: ir.OpView, value: Any) -> None:
            attribute = (
                None if value is None else self.convert(op.context, field, value, *op.results.types[:1])
            )
            if attribute is not None:
                op.attributes[field.text_name] = attribute
            elif field.required:
                raise ValueError(f"'{self.name}' needs `{field.name}`")
            else:
                op._owner.store.remove_attribute(op, field.text_name)

        return property(read, write, lambda op: write(op, None))


class FunctionView(ir.OpView):
    """What ops with a `function_type` and a body have in addition."""

    @property
    def type(self) -> ir.FunctionType:
        return ir.FunctionType(self.attributes["function_type"].value)

    @property
    def entry_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def arguments(self) -> ir.BlockArgumentList:
        return self.entry_block.arguments

    def add_entry_block(self) -> ir.Block:
        if self.regions[0].blocks:
            raise ValueError("the function already has a body")
        return self.regions[0].blocks.append(*self.type.inputs)


@functools.cache
def op_class(toolkit: Toolkit, name: str) -> type[ir.OpView] | None:
    raw = catalog(toolkit).describe_op(name)
    if raw is None:
        return None
    description = Description(name, raw)
    members: dict[str, Any] = {
        "OPERATION_NAME": name,
        "__doc__": f"{raw['documentation']}\n\nTakes: [result types], {', '.join(description.parameters)}",
        "__module__": f"irdl.dialects.{name.partition('.')[0]}",
        "__init__": description.constructor(),
    }
    for kind, fields in description.lists.items():
        for index, field in enumerate(fields):
            if fields != [("result", "one", "")]:
                members[field.name] = description.field_accessor(kind, index)
    members |= {field.name: description.property_accessor(field) for field in description.properties}
    is_function = "function_type" in description.stored and description.lists["regions"]
    return type(class_name(name), (FunctionView if is_function else ir.OpView,), members)
