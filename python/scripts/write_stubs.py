"""Writes the type stubs of `irdl.dialects` from the descriptions of the ops. Run it after changing an op."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from irdl import ir
from irdl._core import BUNDLED
from irdl._helpers import base_class, exports, linalg
from irdl._op_classes import CustomConstructor, catalog, describe, field_accessors
from irdl._op_classes.description import Description, Field
from irdl._op_classes.names import builder_name, class_name

FOLDER = Path(__file__).parents[1] / "irdl/dialects"

HEADER = """\
# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types
"""

ARGUMENT_TYPES = {"operands": ("Operand", "Operands"), "successors": ("ir.Block", "Any")}
ITEM_TYPES = {
    "operands": "ir.Value",
    "results": "ir.OpResult",
    "regions": "ir.Region",
    "successors": "ir.Block",
}


def accessor_type(description: Description, name: str) -> str | None:
    """The type of an accessor, or None for a property, which can also be set."""
    name = description.aliases.get(name, name)
    for kind, fields in description.lists.items():
        for field in fields:
            if field.name == name:
                item = ITEM_TYPES[kind]
                forms = {"one": item, "optional": f"{item} | None", "variadic": f"_builtins.list[{item}]"}
                return forms.get(field.multiplicity, f"_builtins.list[_builtins.list[{item}]]")
    return None


def argument_type(description: Description, name: str) -> str:
    for kind, (one, many) in ARGUMENT_TYPES.items():
        for field in description.lists[kind]:
            if field.name == name:
                return {"one": one, "optional": f"{one} | None", "variadic": many}.get(
                    field.multiplicity, "Any"
                )
    return "Any"


def result_parameter(field: Field) -> str:
    return f"{field.name}: {'ir.Type' if field.multiplicity == 'one' else 'Types'}"


def signatures(description: Description) -> list[str]:
    """The parameters without the types of the results, and with them."""
    required = description.parameters[: description.required_count]
    optional = description.parameters[description.required_count :]
    aliases = [alias for alias, name in description.aliases.items() if name in optional]
    parameters = [f"{name}: {argument_type(description, name)}" for name in required]
    parameters += [f"{name}: {argument_type(description, name)} = ..." for name in optional]
    parameters += ["*", *(f"{alias}: Any = ..." for alias in aliases), "loc: Loc = ...", "ip: Ip = ..."]
    results = [result_parameter(field) for field in description.lists["results"]]
    if not results:
        return [", ".join(parameters)]
    return [", ".join([*parameters, "results: Types = ..."]), ", ".join([*results, *parameters])]


def definitions(name: str, signatures: list[str], returned: str, indentation: str = "") -> Iterator[str]:
    for signature in signatures:
        if len(signatures) > 1:
            yield f"{indentation}@overload"
        yield f"{indentation}def {name}({signature}) -> {returned}: ..."


def op_stub(description: Description, taken: set[str]) -> Iterator[str]:
    base = base_class(description)
    is_custom = issubclass(base, CustomConstructor)
    base_name = (
        "ir.OpView" if base is ir.OpView else f"{base.__module__.removeprefix('irdl.')}.{base.__name__}"
    )
    view = class_name(description.name)
    summary = " ".join(description.documentation.partition("\n\n")[0].split())
    yield f"\nclass {view}({base_name}):"
    yield f"    {summary!r}"
    if not is_custom:
        yield from definitions(
            "__init__", [f"self, {each}" for each in signatures(description)], "None", "    "
        )
    for name in field_accessors(description):
        if not hasattr(base, name):
            yield f"    {name}: {accessor_type(description, name) or 'Any'}"
    if builder_name(description.name) not in taken:
        results = [field.multiplicity for field in description.lists["results"]]
        returned = "ir.OpResult" if results == ["one"] else "Any" if results else view
        forms = ["*arguments: Any, **keywords: Any"] if is_custom else signatures(description)
        yield ""
        yield from definitions(builder_name(description.name), forms, returned)


def stub(dialect: str) -> str:
    lines = [HEADER.rstrip()]
    helpers = exports(dialect)
    for name, helper in helpers.items():
        if helper in linalg.NAMED.values():
            lines.append(f"def {name}(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...")
        else:
            lines.append(f"from irdl._helpers.{dialect} import {name} as {name}")
    for name in catalog(BUNDLED).op_names(dialect):
        description = describe(BUNDLED, name)
        assert description is not None
        lines += op_stub(description, set(helpers))
    return "\n".join(lines) + "\n"


def stubs() -> dict[Path, str]:
    return {FOLDER / f"{dialect}.pyi": stub(dialect) for dialect in catalog(BUNDLED).dialect_names()}


if __name__ == "__main__":
    for path, text in stubs().items():
        path.write_text(text, encoding="utf-8")
