"""The types of arguments, as the stubs of `irdl.dialects` name them."""

from collections.abc import Iterable
from typing import Literal

from irdl import ir

# Where an operand is expected, an op stands for its result.
Operand = ir.Value | ir.Operation | ir.OpView
Operands = Operand | Iterable[Operand] | None
Types = ir.Type | Iterable[ir.Type] | None
Loc = ir.Location | None
Ip = ir.InsertionPoint | Literal[False] | None
