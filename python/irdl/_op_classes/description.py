"""The fields of one kind of op, and the order in which its constructor takes them."""

from __future__ import annotations

import keyword
from typing import Any, NamedTuple

from irdl import ir
from irdl._op_classes.names import field_aliases, folded


class Field(NamedTuple):
    """An operand, result, region or successor field."""

    name: str
    multiplicity: str
    # For a list of lists, the property that holds the length of each.
    group_sizes: str


class Property(NamedTuple):
    name: str
    text_name: str
    required: bool
    is_flag: bool
    declaration: str


def segment_sizes_name(kind: str) -> str:
    """The property that says how many of the "operands" or "results" belong to each field."""
    return f"{kind.removesuffix('s')}SegmentSizes"


def _python_name(name: str) -> str:
    name = name.removeprefix("r#")
    hides_a_member = hasattr(ir.OpView, name) and name != "result"
    if keyword.iskeyword(name) or name in ("loc", "ip") or hides_a_member:
        return f"{name}_"
    return name


class Description:
    """The fields of one kind of op."""

    def __init__(self, name: str, raw: dict[str, Any]) -> None:
        self.name = name
        self.documentation: str = raw["documentation"]
        self.infers_result_count: bool = raw["infers_result_count"]
        self.lists = {
            kind: [Field(_python_name(name), *rest) for name, *rest in raw[kind]]
            for kind in ("operands", "results", "regions", "successors")
        }
        self.stored = {text_name for _, text_name, *_ in raw["properties"]}
        # Those without a name hold sizes, which the constructor works out.
        self.properties = [Property(_python_name(name), *rest) for name, *rest in raw["properties"] if name]

        operands = self.lists["operands"]
        successors = self.lists["successors"]
        required_properties = [each.name for each in self.properties if each.required]
        self.needed = required_properties + [
            each.name for each in operands + successors if each.multiplicity == "one"
        ]

        # These are the positional parameters of MLIR's constructor, in its order.
        order = [_python_name(name) for name in raw["field_order"]]
        required_operands = [each.name for each in operands if each.multiplicity != "optional"]
        self.parameters = sorted(required_operands + required_properties, key=order.index)
        self.parameters += [each.name for each in successors]
        if any(each.multiplicity == "variadic" for each in self.lists["regions"]):
            self.parameters.append("num_regions")
        self.required_count = len(self.parameters)
        # MLIR takes optional fields last or by keyword, so they can follow without changing its calls.
        self.parameters += [each.name for each in operands if each.multiplicity == "optional"]
        self.parameters += sorted(
            (each.name for each in self.properties if not each.required), key=order.index
        )

        self.keywords = {"num_regions", *self.parameters, *(each.name for each in self.lists["results"])}

        fields = [each.name for kind in self.lists.values() for each in kind]
        # MLIR's other names for some fields. For a property, that is its name in the text.
        self.aliases = field_aliases(name, fields)
        for each in self.properties:
            if each.text_name.isidentifier() and _python_name(each.text_name) not in self.keywords:
                self.aliases[_python_name(each.text_name)] = each.name
        self._spellings = {folded(alias): own for alias, own in self.aliases.items()}
        self._spellings |= {folded(own): own for own in self.keywords}
        if len(self.lists["results"]) == 1:
            for spelling in ("result", "results"):
                self._spellings.setdefault(spelling, self.lists["results"][0].name)
        for regions in self.lists["regions"]:
            self._spellings.setdefault(folded(f"num_{regions.name}"), "num_regions")

    def parameter(self, keyword: str) -> str | None:
        """The field that a keyword of the constructor means, in snake case or in camel case."""
        return keyword if keyword in self.keywords else self._spellings.get(folded(keyword))
