# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class AllocTensorOp(ir.OpView):
    'Makes a new tensor that aliases no other.'
    @overload
    def __init__(self, dynamic_sizes: Operands, copy: Operand | None = ..., size_hint: Operand | None = ..., memory_space: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, tensor: ir.Type, dynamic_sizes: Operands, copy: Operand | None = ..., size_hint: Operand | None = ..., memory_space: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    dynamic_sizes: _builtins.list[ir.Value]
    copy: ir.Value | None
    size_hint: ir.Value | None
    tensor: ir.OpResult
    memory_space: Any
    dynamicSizes: _builtins.list[ir.Value]

@overload
def alloc_tensor(dynamic_sizes: Operands, copy: Operand | None = ..., size_hint: Operand | None = ..., memory_space: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def alloc_tensor(tensor: ir.Type, dynamic_sizes: Operands, copy: Operand | None = ..., size_hint: Operand | None = ..., memory_space: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CloneOp(ir.OpView):
    'Gives a buffer with the same contents, which may be freed apart from the original.'
    @overload
    def __init__(self, input: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, output: ir.Type, input: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    input: ir.Value
    output: ir.OpResult

@overload
def clone(input: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def clone(output: ir.Type, input: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class DeallocOp(ir.OpView):
    'Frees each buffer whose condition holds, once, unless it aliases a retained one.'
    @overload
    def __init__(self, memrefs: Operands, conditions: Operands, retained: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, updated_conditions: Types, memrefs: Operands, conditions: Operands, retained: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memrefs: _builtins.list[ir.Value]
    conditions: _builtins.list[ir.Value]
    retained: _builtins.list[ir.Value]
    updated_conditions: _builtins.list[ir.OpResult]
    updatedConditions: _builtins.list[ir.OpResult]

@overload
def dealloc(memrefs: Operands, conditions: Operands, retained: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def dealloc(updated_conditions: Types, memrefs: Operands, conditions: Operands, retained: Operands, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class DeallocTensorOp(ir.OpView):
    'Frees the buffer that a tensor will have.'
    def __init__(self, tensor: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    tensor: ir.Value

def dealloc_tensor(tensor: Operand, *, loc: Loc = ..., ip: Ip = ...) -> DeallocTensorOp: ...

class MaterializeInDestinationOp(ir.OpView):
    "Makes sure that a tensor's contents end up in a given tensor's buffer, or in a given buffer."
    @overload
    def __init__(self, source: Operand, dest: Operand, restrict: Any = ..., writable: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: Types, source: Operand, dest: Operand, restrict: Any = ..., writable: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    dest: ir.Value
    restrict: Any
    writable: Any

@overload
def materialize_in_destination(source: Operand, dest: Operand, restrict: Any = ..., writable: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def materialize_in_destination(result: Types, source: Operand, dest: Operand, restrict: Any = ..., writable: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class ToBufferOp(ir.OpView):
    'Gives the buffer that a tensor will have.'
    @overload
    def __init__(self, tensor: Operand, read_only: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, memref: ir.Type, tensor: Operand, read_only: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    tensor: ir.Value
    memref: ir.OpResult
    read_only: Any
    buffer: ir.OpResult

@overload
def to_buffer(tensor: Operand, read_only: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def to_buffer(memref: ir.Type, tensor: Operand, read_only: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ToTensorOp(ir.OpView):
    'Reads a buffer as a tensor.'
    @overload
    def __init__(self, memref: Operand, restrict: Any = ..., writable: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, tensor: ir.Type, memref: Operand, restrict: Any = ..., writable: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value
    tensor: ir.OpResult
    restrict: Any
    writable: Any
    buffer: ir.Value

@overload
def to_tensor(memref: Operand, restrict: Any = ..., writable: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def to_tensor(tensor: ir.Type, memref: Operand, restrict: Any = ..., writable: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...
