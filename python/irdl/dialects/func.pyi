# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types
from irdl._helpers.func import func as func

class FuncOp(_helpers.func.FuncView):
    'A function. Without a body, it declares one that is defined elsewhere.'
    body: ir.Region
    function_type: Any
    no_inline: Any
    res_attrs: Any
    sym_name: Any
    sym_visibility: Any

class ReturnOp(ir.OpView):
    'Ends a function, and gives its results.'
    def __init__(self, values: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    values: _builtins.list[ir.Value]
    operands_: _builtins.list[ir.Value]

def return_(values: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ReturnOp: ...

class CallOp(_helpers.func.CallView):
    'Calls a function by its name.'
    arguments: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    arg_attrs: Any
    callee: Any
    no_inline: Any
    res_attrs: Any
    operands_: _builtins.list[ir.Value]

def call(*arguments: Any, **keywords: Any) -> Any: ...

class CallIndirectOp(ir.OpView):
    'Calls a function that is a value.'
    @overload
    def __init__(self, callee: Operand, arguments: Operands, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, callee: Operand, arguments: Operands, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    callee: ir.Value
    arguments: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    arg_attrs: Any
    res_attrs: Any
    callee_operands: _builtins.list[ir.Value]

@overload
def call_indirect(callee: Operand, arguments: Operands, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def call_indirect(results_: Types, callee: Operand, arguments: Operands, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class ConstantOp(_helpers.func.ConstantView):
    'Makes a value of a function.'
    @overload
    def __init__(self, value: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, function: ir.Type, value: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    function: ir.OpResult
    value: Any

@overload
def constant(value: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def constant(function: ir.Type, value: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...
