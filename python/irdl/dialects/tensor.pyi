# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types
from irdl._helpers.tensor import generate as generate

class BitcastOp(ir.OpView):
    'Reads the bits of each element as another type of the same width.'
    @overload
    def __init__(self, source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, dest: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    dest: ir.OpResult

@overload
def bitcast(source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def bitcast(dest: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CastOp(ir.OpView):
    'Gives the same tensor under a type that says more, or less, about its shape.'
    @overload
    def __init__(self, source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, dest: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    dest: ir.OpResult

@overload
def cast(source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cast(dest: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CollapseShapeOp(ir.OpView):
    'Joins each group of neighbouring dimensions into one.'
    @overload
    def __init__(self, src: Operand, reassociation: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, src: Operand, reassociation: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    src: ir.Value
    reassociation: Any

@overload
def collapse_shape(src: Operand, reassociation: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def collapse_shape(result: ir.Type, src: Operand, reassociation: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ConcatOp(ir.OpView):
    'Joins tensors along one dimension.'
    @overload
    def __init__(self, dim: Any, inputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, dim: Any, inputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    dim: Any

@overload
def concat(dim: Any, inputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def concat(result: ir.Type, dim: Any, inputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class DimOp(ir.OpView):
    'Gives the size of one dimension.'
    @overload
    def __init__(self, source: Operand, index: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, index: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    index: ir.Value

@overload
def dim(source: Operand, index: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def dim(result: ir.Type, source: Operand, index: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class EmptyOp(_helpers.tensor.EmptyView):
    'Makes a tensor whose contents are undefined.'
    dynamic_sizes: _builtins.list[ir.Value]
    dynamicSizes: _builtins.list[ir.Value]

def empty(*arguments: Any, **keywords: Any) -> ir.OpResult: ...

class ExpandShapeOp(ir.OpView):
    'Splits each dimension into a group of dimensions.'
    @overload
    def __init__(self, src: Operand, reassociation: Any, output_shape: Operands, static_output_shape: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, src: Operand, reassociation: Any, output_shape: Operands, static_output_shape: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    src: ir.Value
    output_shape: _builtins.list[ir.Value]
    reassociation: Any
    static_output_shape: Any

@overload
def expand_shape(src: Operand, reassociation: Any, output_shape: Operands, static_output_shape: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def expand_shape(result: ir.Type, src: Operand, reassociation: Any, output_shape: Operands, static_output_shape: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExtractOp(ir.OpView):
    'Reads one element.'
    @overload
    def __init__(self, tensor: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, tensor: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    tensor: ir.Value
    indices: _builtins.list[ir.Value]

@overload
def extract(tensor: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def extract(result: ir.Type, tensor: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExtractSliceOp(ir.OpView):
    'Gives a slice of a tensor.'
    @overload
    def __init__(self, source: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    offsets: _builtins.list[ir.Value]
    sizes: _builtins.list[ir.Value]
    strides: _builtins.list[ir.Value]
    static_offsets: Any
    static_sizes: Any
    static_strides: Any

@overload
def extract_slice(source: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def extract_slice(result: ir.Type, source: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FromElementsOp(ir.OpView):
    'Makes a tensor of the given elements.'
    @overload
    def __init__(self, elements: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, elements: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    elements: _builtins.list[ir.Value]

@overload
def from_elements(elements: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def from_elements(result: ir.Type, elements: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class GatherOp(ir.OpView):
    'Collects the slices of a tensor at the given coordinates.'
    @overload
    def __init__(self, source: Operand, indices: Operand, gather_dims: Any, unique: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, indices: Operand, gather_dims: Any, unique: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    indices: ir.Value
    gather_dims: Any
    unique: Any

@overload
def gather(source: Operand, indices: Operand, gather_dims: Any, unique: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def gather(result: ir.Type, source: Operand, indices: Operand, gather_dims: Any, unique: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class GenerateOp(ir.OpView):
    'Makes a tensor by computing each element from its indices.'
    @overload
    def __init__(self, dynamic_extents: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, dynamic_extents: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    dynamic_extents: _builtins.list[ir.Value]
    body: ir.Region
    dynamicExtents: _builtins.list[ir.Value]

class InsertOp(ir.OpView):
    'Gives a tensor with one element replaced.'
    @overload
    def __init__(self, scalar: Operand, dest: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, scalar: Operand, dest: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    scalar: ir.Value
    dest: ir.Value
    indices: _builtins.list[ir.Value]

@overload
def insert(scalar: Operand, dest: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def insert(result: ir.Type, scalar: Operand, dest: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class InsertSliceOp(ir.OpView):
    'Gives a tensor with one slice replaced.'
    @overload
    def __init__(self, source: Operand, dest: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, dest: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    dest: ir.Value
    offsets: _builtins.list[ir.Value]
    sizes: _builtins.list[ir.Value]
    strides: _builtins.list[ir.Value]
    static_offsets: Any
    static_sizes: Any
    static_strides: Any

@overload
def insert_slice(source: Operand, dest: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def insert_slice(result: ir.Type, source: Operand, dest: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class PadOp(ir.OpView):
    'Gives a tensor with more elements before and after it in each dimension.'
    @overload
    def __init__(self, source: Operand, low: Operands, high: Operands, static_low: Any, static_high: Any, nofold: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, low: Operands, high: Operands, static_low: Any, static_high: Any, nofold: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    low: _builtins.list[ir.Value]
    high: _builtins.list[ir.Value]
    region: ir.Region
    nofold: Any
    static_high: Any
    static_low: Any

@overload
def pad(source: Operand, low: Operands, high: Operands, static_low: Any, static_high: Any, nofold: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def pad(result: ir.Type, source: Operand, low: Operands, high: Operands, static_low: Any, static_high: Any, nofold: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ParallelInsertSliceOp(ir.OpView):
    "Puts one iteration's slice into a tensor that all iterations of a parallel loop share."
    def __init__(self, source: Operand, dest: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    dest: ir.Value
    offsets: _builtins.list[ir.Value]
    sizes: _builtins.list[ir.Value]
    strides: _builtins.list[ir.Value]
    static_offsets: Any
    static_sizes: Any
    static_strides: Any

def parallel_insert_slice(source: Operand, dest: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> ParallelInsertSliceOp: ...

class RankOp(ir.OpView):
    'Gives the number of dimensions.'
    @overload
    def __init__(self, tensor: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, tensor: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    tensor: ir.Value

@overload
def rank(tensor: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def rank(result: ir.Type, tensor: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ReshapeOp(ir.OpView):
    'Gives the elements a shape that is read from another tensor.'
    @overload
    def __init__(self, source: Operand, shape: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, shape: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    shape: ir.Value

@overload
def reshape(source: Operand, shape: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def reshape(result: ir.Type, source: Operand, shape: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ScatterOp(ir.OpView):
    'Gives a tensor with the slices at the given coordinates replaced.'
    @overload
    def __init__(self, source: Operand, dest: Operand, indices: Operand, scatter_dims: Any, unique: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, dest: Operand, indices: Operand, scatter_dims: Any, unique: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    dest: ir.Value
    indices: ir.Value
    scatter_dims: Any
    unique: Any

@overload
def scatter(source: Operand, dest: Operand, indices: Operand, scatter_dims: Any, unique: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def scatter(result: ir.Type, source: Operand, dest: Operand, indices: Operand, scatter_dims: Any, unique: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SplatOp(ir.OpView):
    'Makes a tensor whose elements are all the same.'
    @overload
    def __init__(self, input: Operand, dynamic_sizes: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, aggregate: ir.Type, input: Operand, dynamic_sizes: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    input: ir.Value
    dynamic_sizes: _builtins.list[ir.Value]
    aggregate: ir.OpResult
    dynamicSizes: _builtins.list[ir.Value]

@overload
def splat(input: Operand, dynamic_sizes: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def splat(aggregate: ir.Type, input: Operand, dynamic_sizes: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class YieldOp(ir.OpView):
    'Gives the element that a `generate` or a `pad` asks its region for.'
    def __init__(self, value: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value

def yield_(value: Operand, *, loc: Loc = ..., ip: Ip = ...) -> YieldOp: ...
