"""Makes the class of an op, with its constructor and accessors, from its description."""

from __future__ import annotations

import functools
import re
from typing import Any

from irdl import ir
from irdl._core import Store, Toolkit
from irdl._op_classes import accessors, extras
from irdl._op_classes.constructor import constructor
from irdl._op_classes.description import Description


@functools.cache
def catalog(toolkit: Toolkit) -> Store:
    """An empty store, to ask for descriptions."""
    return toolkit.new_store()


def class_name(op_name: str) -> str:
    _, _, name_in_dialect = op_name.partition(".")
    return "".join(word.capitalize() for word in re.split(r"[._]", name_in_dialect)) + "Op"


@functools.cache
def describe(toolkit: Toolkit, name: str) -> Description | None:
    raw = catalog(toolkit).describe_op(name)
    return None if raw is None else Description(name, raw)


@functools.cache
def op_class(toolkit: Toolkit, name: str) -> type[ir.OpView] | None:
    description = describe(toolkit, name)
    if description is None:
        return None
    base = extras.base_class(description)
    construct = constructor(description)
    parameters = ", ".join(description.parameters)
    members: dict[str, Any] = {
        "OPERATION_NAME": name,
        "__doc__": f"{description.documentation}\n\nTakes: [result types], {parameters}",
        "__module__": f"irdl.dialects.{name.partition('.')[0]}",
    }
    if issubclass(base, extras.CustomConstructor):
        members["_construct"] = construct
        members["__doc__"] += f"\n\n{base.__doc__}"
    else:
        members["__init__"] = construct
    for kind, fields in description.lists.items():
        # `OpView.result` already reads a lone result of that name, and does so faster.
        if fields == [("result", "one", "")]:
            continue
        for index, field in enumerate(fields):
            members[field.name] = accessors.of_field(description, kind, index)
    for property in description.properties:
        members[property.name] = accessors.of_property(description, property)
    return type(class_name(name), (base,), members)
