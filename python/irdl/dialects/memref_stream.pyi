# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class GenericOp(ir.OpView):
    'A nest of loops of fixed sizes around a scalar payload.'
    def __init__(self, inputs: Operands, outputs: Operands, inits: Operands, bounds: Any, indexing_maps: Any, iterator_types: Any, init_indices: Any, doc: Any = ..., library_call: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    inits: _builtins.list[ir.Value]
    body: ir.Region
    bounds: Any
    doc: Any
    indexing_maps: Any
    init_indices: Any
    iterator_types: Any
    library_call: Any

def generic(inputs: Operands, outputs: Operands, inits: Operands, bounds: Any, indexing_maps: Any, iterator_types: Any, init_indices: Any, doc: Any = ..., library_call: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> GenericOp: ...

class YieldOp(ir.OpView):
    'Ends a payload, and gives the new element of each output for each lane.'
    def __init__(self, arguments: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arguments: _builtins.list[ir.Value]

def yield_(arguments: Operands, *, loc: Loc = ..., ip: Ip = ...) -> YieldOp: ...

class FillOp(ir.OpView):
    'Sets every element of a memref to one value.'
    def __init__(self, memref: Operand, value: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value
    value: ir.Value

def fill(memref: Operand, value: Operand, *, loc: Loc = ..., ip: Ip = ...) -> FillOp: ...

class StreamingRegionOp(ir.OpView):
    'Runs its body with a stream over each memref. The body must not reach those memrefs in any other way.'
    def __init__(self, inputs: Operands, outputs: Operands, patterns: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    body: ir.Region
    patterns: Any

def streaming_region(inputs: Operands, outputs: Operands, patterns: Any, *, loc: Loc = ..., ip: Ip = ...) -> StreamingRegionOp: ...

class ReadOp(ir.OpView):
    'Takes the next element from a stream.'
    @overload
    def __init__(self, stream: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, stream: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    stream: ir.Value
    res: ir.OpResult

@overload
def read(stream: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def read(res: ir.Type, stream: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class WriteOp(ir.OpView):
    'Gives a stream its next element.'
    def __init__(self, value: Operand, stream: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    stream: ir.Value

def write(value: Operand, stream: Operand, *, loc: Loc = ..., ip: Ip = ...) -> WriteOp: ...
