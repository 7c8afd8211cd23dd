# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class GlobalOp(ir.OpView):
    'A named value that lives as long as the program.'
    def __init__(self, sym_name: Any, type: Any, is_mutable: Any = ..., value: Any = ..., sym_visibility: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    is_mutable: Any
    sym_name: Any
    sym_visibility: Any
    type: Any
    value: Any

def global_(sym_name: Any, type: Any, is_mutable: Any = ..., value: Any = ..., sym_visibility: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> GlobalOp: ...

class GlobalLoadOp(ir.OpView):
    'Gives the value that a global has now.'
    @overload
    def __init__(self, global_: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, global_: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    global_: Any

@overload
def global_load(global_: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def global_load(result: ir.Type, global_: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class GlobalLoadConstOp(ir.OpView):
    'Gives the value of a global that never changes.'
    @overload
    def __init__(self, global_: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, global_: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    global_: Any

@overload
def global_load_const(global_: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def global_load_const(result: ir.Type, global_: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class GlobalStoreOp(ir.OpView):
    'Changes the value of a mutable global.'
    def __init__(self, global_: Any, value: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    global_: Any

def global_store(global_: Any, value: Operand, *, loc: Loc = ..., ip: Ip = ...) -> GlobalStoreOp: ...
