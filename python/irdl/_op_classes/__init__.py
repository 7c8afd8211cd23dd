"""Makes the class of an op, with its constructor and accessors, from its description."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from irdl import ir
from irdl._core import Store, Toolkit
from irdl._op_classes import accessors
from irdl._op_classes.constructor import constructor
from irdl._op_classes.description import Description
from irdl._op_classes.names import builder_name, class_name


class CustomConstructor(ir.OpView):
    """A class whose `__init__` wraps the generated constructor, which it finds as `_construct`."""

    _construct: Callable[..., None]


@functools.cache
def catalog(toolkit: Toolkit) -> Store:
    """An empty store, to ask for descriptions."""
    return toolkit.new_store()


@functools.cache
def describe(toolkit: Toolkit, name: str) -> Description | None:
    raw = catalog(toolkit).describe_op(name)
    return None if raw is None else Description(name, raw)


def field_accessors(description: Description) -> dict[str, property]:
    """An accessor for each field, under each of its names."""
    members = {}
    for kind, fields in description.lists.items():
        for index, field in enumerate(fields):
            members[field.name] = accessors.of_field(description, kind, index)
    for each in description.properties:
        members[each.name] = accessors.of_property(description, each)
    members |= {alias: members[name] for alias, name in description.aliases.items()}
    # `OpView.result` already reads a lone result, and does so faster.
    if [field.multiplicity for field in description.lists["results"]] == [
        "one"
    ] or "result" in description.aliases:
        members.pop("result", None)
    return members


def generated_members(description: Description) -> dict[str, Any]:
    regions = [field.multiplicity == "one" for field in description.lists["regions"]]
    return {
        "OPERATION_NAME": description.name,
        "_ODS_REGIONS": (sum(regions), not all(regions)),
        "__init__": constructor(description),
        **field_accessors(description),
    }


@functools.cache
def op_class(toolkit: Toolkit, name: str) -> type[ir.OpView] | None:
    from irdl._helpers import base_class

    description = describe(toolkit, name)
    if description is None:
        return None
    base = base_class(description)
    own = set(dir(base)) - set(dir(ir.OpView))
    members = {key: member for key, member in generated_members(description).items() if key not in own}
    members["__module__"] = f"irdl.dialects.{name.partition('.')[0]}"
    members["__doc__"] = (
        f"{description.documentation}\n\nTakes: [result types], {', '.join(description.parameters)}"
    )
    if issubclass(base, CustomConstructor):
        members["_construct"] = members.pop("__init__")
        members["__doc__"] += f"\n\n{base.__doc__}"
    return type(class_name(name), (base,), members)


def results_or_op(op: ir.OpView) -> Any:
    """What a builder returns: the one result, the list of several, or the op if it has none."""
    count = len(op._owner.store.results(op._id))
    if count == 0:
        return op
    return op.operation.result if count == 1 else op.results


def builder(view: Any) -> Callable[..., Any]:
    """The function that takes what the class takes, and returns the results."""

    def build(*arguments: Any, **keywords: Any) -> Any:
        return results_or_op(view(*arguments, **keywords))

    build.__name__ = build.__qualname__ = builder_name(view.OPERATION_NAME)
    build.__doc__ = view.__doc__
    return build
