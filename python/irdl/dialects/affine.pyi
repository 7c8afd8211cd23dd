# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types
from irdl._helpers.affine import for_ as for_

class AffineApplyOp(ir.OpView):
    'Evaluates a map that has one result.'
    @overload
    def __init__(self, map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    map_operands: _builtins.list[ir.Value]
    map: Any
    mapOperands: _builtins.list[ir.Value]

@overload
def apply(map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def apply(result: ir.Type, map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AffineMinOp(ir.OpView):
    "The least of a map's results."
    @overload
    def __init__(self, map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    map_operands: _builtins.list[ir.Value]
    map: Any
    mapOperands: _builtins.list[ir.Value]
    operands_: _builtins.list[ir.Value]

@overload
def min(map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def min(result: ir.Type, map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AffineMaxOp(ir.OpView):
    "The greatest of a map's results."
    @overload
    def __init__(self, map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    map_operands: _builtins.list[ir.Value]
    map: Any
    mapOperands: _builtins.list[ir.Value]
    operands_: _builtins.list[ir.Value]

@overload
def max(map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def max(result: ir.Type, map: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AffineDelinearizeIndexOp(ir.OpView):
    'Splits a number into a position in a grid.'
    @overload
    def __init__(self, linear_index: Operand, dynamic_basis: Operands, static_basis: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, multi_index: Types, linear_index: Operand, dynamic_basis: Operands, static_basis: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    linear_index: ir.Value
    dynamic_basis: _builtins.list[ir.Value]
    multi_index: _builtins.list[ir.OpResult]
    static_basis: Any

@overload
def delinearize_index(linear_index: Operand, dynamic_basis: Operands, static_basis: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def delinearize_index(multi_index: Types, linear_index: Operand, dynamic_basis: Operands, static_basis: Any, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class AffineLinearizeIndexOp(ir.OpView):
    'Gives the number of a position in a grid.'
    @overload
    def __init__(self, multi_index: Operands, dynamic_basis: Operands, static_basis: Any, disjoint: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, linear_index: ir.Type, multi_index: Operands, dynamic_basis: Operands, static_basis: Any, disjoint: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    multi_index: _builtins.list[ir.Value]
    dynamic_basis: _builtins.list[ir.Value]
    linear_index: ir.OpResult
    disjoint: Any
    static_basis: Any

@overload
def linearize_index(multi_index: Operands, dynamic_basis: Operands, static_basis: Any, disjoint: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def linearize_index(linear_index: ir.Type, multi_index: Operands, dynamic_basis: Operands, static_basis: Any, disjoint: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AffineForOp(_helpers.affine.ForView):
    'Runs its body for each step from the greatest of its lower bounds up to, but not including, the least of its upper bounds.'
    lower_bound_operands: _builtins.list[ir.Value]
    upper_bound_operands: _builtins.list[ir.Value]
    inits: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    region: ir.Region
    lower_bound_map: Any
    step: Any
    upper_bound_map: Any
    lowerBoundOperands: _builtins.list[ir.Value]
    upperBoundOperands: _builtins.list[ir.Value]
    lowerBoundMap: Any
    upperBoundMap: Any

class AffineParallelOp(ir.OpView):
    'Runs its body for each point of a grid, in any order or at once, and reduces what the runs yield.'
    @overload
    def __init__(self, reductions: Any, lower_bounds_map: Any, lower_bounds_groups: Any, upper_bounds_map: Any, upper_bounds_groups: Any, steps: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, reductions: Any, lower_bounds_map: Any, lower_bounds_groups: Any, upper_bounds_map: Any, upper_bounds_groups: Any, steps: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    map_operands: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    region: ir.Region
    lower_bounds_groups: Any
    lower_bounds_map: Any
    reductions: Any
    steps: Any
    upper_bounds_groups: Any
    upper_bounds_map: Any
    mapOperands: _builtins.list[ir.Value]
    lowerBoundsGroups: Any
    lowerBoundsMap: Any
    upperBoundsGroups: Any
    upperBoundsMap: Any

@overload
def parallel(reductions: Any, lower_bounds_map: Any, lower_bounds_groups: Any, upper_bounds_map: Any, upper_bounds_groups: Any, steps: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def parallel(results_: Types, reductions: Any, lower_bounds_map: Any, lower_bounds_groups: Any, upper_bounds_map: Any, upper_bounds_groups: Any, steps: Any, map_operands: Operands, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class AffineIfOp(_helpers.affine.IfView):
    'Runs one of two regions, by whether a point is in an integer set.'
    inputs: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    then_region: ir.Region
    else_region: ir.Region
    condition: Any
    thenRegion: ir.Region
    elseRegion: ir.Region

def if_(*arguments: Any, **keywords: Any) -> Any: ...

class AffineYieldOp(ir.OpView):
    'Ends a region, and hands values to the op around it.'
    def __init__(self, values: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    values: _builtins.list[ir.Value]
    operands_: _builtins.list[ir.Value]

def yield_(values: Operands, *, loc: Loc = ..., ip: Ip = ...) -> AffineYieldOp: ...

class AffineLoadOp(ir.OpView):
    'Reads one element.'
    @overload
    def __init__(self, memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value
    indices: _builtins.list[ir.Value]
    map: Any

@overload
def load(memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def load(result: ir.Type, memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AffineStoreOp(ir.OpView):
    'Writes one element.'
    def __init__(self, value: Operand, memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    memref: ir.Value
    indices: _builtins.list[ir.Value]
    map: Any

def store(value: Operand, memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ...) -> AffineStoreOp: ...

class AffineVectorLoadOp(ir.OpView):
    'Reads a block of elements as a vector.'
    @overload
    def __init__(self, memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value
    indices: _builtins.list[ir.Value]
    map: Any

@overload
def vector_load(memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def vector_load(result: ir.Type, memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AffineVectorStoreOp(ir.OpView):
    'Writes a vector to a block of elements.'
    def __init__(self, value: Operand, memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    memref: ir.Value
    indices: _builtins.list[ir.Value]
    map: Any

def vector_store(value: Operand, memref: Operand, indices: Operands, map: Any, *, loc: Loc = ..., ip: Ip = ...) -> AffineVectorStoreOp: ...

class AffinePrefetchOp(ir.OpView):
    'Hints that an element will soon be used. It counts as a write too, so that it is not removed as unused.'
    def __init__(self, memref: Operand, indices: Operands, is_write: Any, locality_hint: Any, is_data_cache: Any, map: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value
    indices: _builtins.list[ir.Value]
    is_data_cache: Any
    is_write: Any
    locality_hint: Any
    map: Any
    isDataCache: Any
    isWrite: Any
    localityHint: Any

def prefetch(memref: Operand, indices: Operands, is_write: Any, locality_hint: Any, is_data_cache: Any, map: Any, *, loc: Loc = ..., ip: Ip = ...) -> AffinePrefetchOp: ...

class AffineDmaStartOp(ir.OpView):
    'Starts a copy, and returns at once.'
    def __init__(self, inputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]

def dma_start(inputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> AffineDmaStartOp: ...

class AffineDmaWaitOp(ir.OpView):
    'Waits until the copy with a given tag has ended.'
    def __init__(self, inputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]

def dma_wait(inputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> AffineDmaWaitOp: ...
