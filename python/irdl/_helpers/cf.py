"""Switches."""

from __future__ import annotations

import itertools
from typing import Any

from irdl._op_classes import CustomConstructor


class SwitchView(CustomConstructor):
    """`case_operands` is a list for each case, or one flat list that the length for each case follows."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if len(arguments) != 6:
            self._construct(*arguments, **keywords)
            return
        flag, default_operands, case_operands, lengths, *successors = arguments
        if sum(lengths) != len(case_operands):
            raise ValueError(f"{list(lengths)} does not add up to the {len(case_operands)} case operands")
        rest = iter(case_operands)
        groups = [list(itertools.islice(rest, length)) for length in lengths]
        self._construct(flag, default_operands, groups, *successors, **keywords)


VIEWS = {"cf.switch": SwitchView}
