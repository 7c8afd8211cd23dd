"""The enums of `vector`, and the type of an extracted part."""

from __future__ import annotations

from typing import Any

from irdl import ir
from irdl._helpers._common import Case, gives_result_types, value
from irdl._op_classes import CustomConstructor

__all__ = ["CombiningKind", "IteratorType", "PrintPunctuation"]


class CombiningKind(Case):
    ADD = 0
    MUL = 1
    MINUI = 2
    MINSI = 3
    MINNUMF = 4
    MAXUI = 5
    MAXSI = 6
    MAXNUMF = 7
    AND = 8
    OR = 9
    XOR = 10
    MINIMUMF = 11
    MAXIMUMF = 12


class IteratorType(Case):
    parallel = 0
    reduction = 1


class PrintPunctuation(Case):
    NoPunctuation = 0
    NewLine = 1
    Comma = 2
    Open = 3
    Close = 4

    def __str__(self) -> str:
        return self.name.lower() if self else "no_punctuation"


class ExtractView(CustomConstructor):
    """Without a result type, it is what the position leaves of the source."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if (
            not gives_result_types(arguments, keywords)
            and not keywords.get("results")
            and "result" not in keywords
        ):
            source = value(arguments[0] if arguments else keywords["source"]).type
            depth = len(arguments[2] if len(arguments) > 2 else keywords["static_position"])
            left = source.element_type
            if depth < source.rank:
                left = ir.VectorType.get(source.shape[depth:], left, scalable=source.scalable_dims[depth:])
            keywords["results"] = [left]
        self._construct(*arguments, **keywords)


VIEWS = {"vector.extract": ExtractView}
