"""Constants from Python values, and the enums of `arith`."""

from __future__ import annotations

import array
from typing import Any

from irdl import ir
from irdl._helpers._common import Case, Flags
from irdl._op_classes import CustomConstructor
from irdl.ir._base import resolve

__all__ = [
    "AtomicRMWKind",
    "CmpFPredicate",
    "CmpIPredicate",
    "FastMathFlags",
    "IntegerOverflowFlags",
    "RoundingMode",
]


class CmpIPredicate(Case):
    eq = 0
    ne = 1
    slt = 2
    sle = 3
    sgt = 4
    sge = 5
    ult = 6
    ule = 7
    ugt = 8
    uge = 9


class CmpFPredicate(Case):
    AlwaysFalse = 0
    OEQ = 1
    OGT = 2
    OGE = 3
    OLT = 4
    OLE = 5
    ONE = 6
    ORD = 7
    UEQ = 8
    UGT = 9
    UGE = 10
    ULT = 11
    ULE = 12
    UNE = 13
    UNO = 14
    AlwaysTrue = 15

    def __str__(self) -> str:
        return self.name.lower().removeprefix("always")


class RoundingMode(Case):
    to_nearest_even = 0
    downward = 1
    upward = 2
    toward_zero = 3
    to_nearest_away = 4


class AtomicRMWKind(Case):
    addf = 0
    addi = 1
    andi = 2
    assign = 3
    maximumf = 4
    maxnumf = 5
    maxs = 6
    maxu = 7
    minimumf = 8
    minnumf = 9
    mins = 10
    minu = 11
    mulf = 12
    muli = 13
    ori = 14
    xori = 15


class IntegerOverflowFlags(Flags):
    none = 0
    nsw = 1
    nuw = 2


class FastMathFlags(Flags):
    none = 0
    reassoc = 1
    nnan = 2
    ninf = 4
    nsz = 8
    arcp = 16
    contract = 32
    afn = 64
    fast = 127


class ConstantView(CustomConstructor):
    """Takes: the type, or None for that of the attribute, and a number, an attribute or an `array.array`."""

    def __init__(self, result: Any = None, value: Any = None, **keywords: Any) -> None:
        if value is None:
            result, value = None, result
        if isinstance(value, array.array):
            value = ir.DenseElementsAttr.get(value, type=result)
        if result is None and isinstance(value, ir.Attribute):
            result = value.type
        self._construct(result=result, value=value, **keywords)
        stored = self.attributes["value"]
        type = self.result.type
        if stored.type != type:
            self.erase()
            raise ValueError(f"{stored} is not a value of the type {type}")

    @classmethod
    def create_index(cls, value: int, *, loc: ir.Location | None = None, ip: Any = None) -> Any:
        return cls(ir.IndexType.get(resolve(None, loc)), value, loc=loc, ip=ip)

    @property
    def type(self) -> Any:
        return self.result.type

    @property
    def literal_value(self) -> Any:
        """The number."""
        value = self.attributes["value"]
        if ir.IntegerAttr.isinstance(value):
            return ir.IntegerAttr(value).value
        if isinstance(value, ir.FloatAttr):
            return value.value
        raise ValueError("only a constant integer or float has a literal value")


VIEWS = {"arith.constant": ConstantView}
