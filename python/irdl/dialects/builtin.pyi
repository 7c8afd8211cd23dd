# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types
from irdl._helpers.builtin import module as module

class ModuleOp(_helpers.builtin.ModuleView):
    'Holds functions, globals and other ops, in any order.'
    sym_name: Any
    sym_visibility: Any
    bodyRegion: ir.Region

class UnrealizedConversionCastOp(ir.OpView):
    'Stands for a conversion between types that has no meaning of its own, and is expected to cancel out.'
    @overload
    def __init__(self, inputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, outputs: Types, inputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.OpResult]

@overload
def unrealized_conversion_cast(inputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def unrealized_conversion_cast(outputs: Types, inputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...
