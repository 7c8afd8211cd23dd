# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class AccessOp(ir.OpView):
    'Reads a grid at a fixed step from the present point: `stencil.access %t[-1, 0]`.'
    @overload
    def __init__(self, temp: Operand, offset: Any, offset_mapping: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, temp: Operand, offset: Any, offset_mapping: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    temp: ir.Value
    res: ir.OpResult
    offset: Any
    offset_mapping: Any

@overload
def access(temp: Operand, offset: Any, offset_mapping: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def access(res: ir.Type, temp: Operand, offset: Any, offset_mapping: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AllocOp(ir.OpView):
    'Makes a field whose contents are undefined.'
    @overload
    def __init__(self, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, field: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    field: ir.OpResult

@overload
def alloc(*, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def alloc(field: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ApplyOp(ir.OpView):
    'Runs its body at each point of a box, in any order, to make temps or to fill fields.'
    @overload
    def __init__(self, args: Operands, dest: Operands, bounds: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: Types, args: Operands, dest: Operands, bounds: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    args: _builtins.list[ir.Value]
    dest: _builtins.list[ir.Value]
    res: _builtins.list[ir.OpResult]
    region: ir.Region
    bounds: Any

@overload
def apply(args: Operands, dest: Operands, bounds: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def apply(res: Types, args: Operands, dest: Operands, bounds: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class BufferOp(ir.OpView):
    'Keeps a temp in memory of its own, so that its stencil is not inlined into those that read it.'
    @overload
    def __init__(self, temp: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, temp: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    temp: ir.Value
    res: ir.OpResult

@overload
def buffer(temp: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def buffer(res: ir.Type, temp: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CastOp(ir.OpView):
    'States the bounds of a field.'
    @overload
    def __init__(self, field: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, field: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    field: ir.Value

@overload
def cast(field: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cast(result: ir.Type, field: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CombineOp(ir.OpView):
    'Joins temps along a plane: points below it come from one, and the others from another.'
    @overload
    def __init__(self, dim: Any, index: Any, lower: Operands, upper: Operands, lowerext: Operands, upperext: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, dim: Any, index: Any, lower: Operands, upper: Operands, lowerext: Operands, upperext: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lower: _builtins.list[ir.Value]
    upper: _builtins.list[ir.Value]
    lowerext: _builtins.list[ir.Value]
    upperext: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    dim: Any
    index: Any

@overload
def combine(dim: Any, index: Any, lower: Operands, upper: Operands, lowerext: Operands, upperext: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def combine(results_: Types, dim: Any, index: Any, lower: Operands, upper: Operands, lowerext: Operands, upperext: Operands, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class DynAccessOp(ir.OpView):
    'Reads a grid at computed coordinates, which stay within a stated reach of the present point.'
    @overload
    def __init__(self, temp: Operand, offset: Operands, lb: Any, ub: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, temp: Operand, offset: Operands, lb: Any, ub: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    temp: ir.Value
    offset: _builtins.list[ir.Value]
    res: ir.OpResult
    lb: Any
    ub: Any

@overload
def dyn_access(temp: Operand, offset: Operands, lb: Any, ub: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def dyn_access(res: ir.Type, temp: Operand, offset: Operands, lb: Any, ub: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExternalLoadOp(ir.OpView):
    "Shows the host program's array as a field."
    @overload
    def __init__(self, field: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, field: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    field: ir.Value

@overload
def external_load(field: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def external_load(result: ir.Type, field: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExternalStoreOp(ir.OpView):
    "Hands the contents of a field to the host program's array."
    def __init__(self, temp: Operand, field: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    temp: ir.Value
    field: ir.Value

def external_store(temp: Operand, field: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ExternalStoreOp: ...

class IndexOp(ir.OpView):
    'Gives one coordinate of the point at a fixed step from the present one.'
    @overload
    def __init__(self, dim: Any, offset: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, idx: ir.Type, dim: Any, offset: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    idx: ir.OpResult
    dim: Any
    offset: Any

@overload
def index(dim: Any, offset: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def index(idx: ir.Type, dim: Any, offset: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class LoadOp(ir.OpView):
    'Gives what a field holds now. Later writes to the field do not change the temp.'
    @overload
    def __init__(self, field: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, field: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    field: ir.Value
    res: ir.OpResult

@overload
def load(field: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def load(res: ir.Type, field: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ReduceOp(ir.OpView):
    'Accumulates one value from each point.'
    def __init__(self, acc: Operand, init: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    acc: ir.Value
    init: ir.Value
    body: ir.Region

def reduce(acc: Operand, init: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ReduceOp: ...

class ReturnOp(ir.OpView):
    'Ends the body of a stencil with the value of each output at the present point.'
    def __init__(self, arg: Operands, unroll: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: _builtins.list[ir.Value]
    unroll: Any

def return_(arg: Operands, unroll: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ReturnOp: ...

class StoreOp(ir.OpView):
    'Writes some points of a temp to the same points of a field.'
    def __init__(self, temp: Operand, field: Operand, bounds: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    temp: ir.Value
    field: ir.Value
    bounds: Any

def store(temp: Operand, field: Operand, bounds: Any, *, loc: Loc = ..., ip: Ip = ...) -> StoreOp: ...

class StoreResultOp(ir.OpView):
    'Makes the result for the present point from a value, or from nothing to leave the point unwritten.'
    @overload
    def __init__(self, arg: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value | None
    res: ir.OpResult

@overload
def store_result(arg: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def store_result(res: ir.Type, arg: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class YieldOp(ir.OpView):
    'Ends the body of a `stencil.reduce`.'
    def __init__(self, value: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value

def yield_(value: Operand, *, loc: Loc = ..., ip: Ip = ...) -> YieldOp: ...
