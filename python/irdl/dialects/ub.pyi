# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class PoisonOp(ir.OpView):
    'Makes a value that may be passed on, but on which no effect may depend.'
    @overload
    def __init__(self, value: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, value: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: Any

@overload
def poison(value: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def poison(result: ir.Type, value: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class UnreachableOp(ir.OpView):
    'Ends a block that control never enters.'
    def __init__(self, *, loc: Loc = ..., ip: Ip = ...) -> None: ...

def unreachable(*, loc: Loc = ..., ip: Ip = ...) -> UnreachableOp: ...
