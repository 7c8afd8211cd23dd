# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types
from irdl._helpers.vector import CombiningKind as CombiningKind
from irdl._helpers.vector import IteratorType as IteratorType
from irdl._helpers.vector import PrintPunctuation as PrintPunctuation

class BitCastOp(ir.OpView):
    "Reads the bits along a vector's last dimension as elements of another type."
    @overload
    def __init__(self, source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value

@overload
def bitcast(source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def bitcast(result: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class BroadcastOp(ir.OpView):
    'Repeats a scalar, or a vector along new leading dimensions and along its dimensions of size 1.'
    @overload
    def __init__(self, source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, vector: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    vector: ir.OpResult

@overload
def broadcast(source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def broadcast(vector: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CompressStoreOp(ir.OpView):
    'Writes the lanes that a mask sets to consecutive elements.'
    def __init__(self, base: Operand, indices: Operands, mask: Operand, value_to_store: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    base: ir.Value
    indices: _builtins.list[ir.Value]
    mask: ir.Value
    value_to_store: ir.Value
    alignment: Any
    valueToStore: ir.Value

def compressstore(base: Operand, indices: Operands, mask: Operand, value_to_store: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> CompressStoreOp: ...

class ConstantMaskOp(ir.OpView):
    'Makes a mask that is set in a leading block of constant sizes.'
    @overload
    def __init__(self, mask_dim_sizes: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, mask_dim_sizes: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    mask_dim_sizes: Any

@overload
def constant_mask(mask_dim_sizes: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def constant_mask(result: ir.Type, mask_dim_sizes: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ContractionOp(ir.OpView):
    'Multiplies elements of two vectors at each point of an iteration space, and combines the products into an accumulator: a dot product, a matrix product, or the like.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, acc: Operand, indexing_maps: Any, iterator_types: Any, kind: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, acc: Operand, indexing_maps: Any, iterator_types: Any, kind: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    acc: ir.Value
    indexing_maps: Any
    iterator_types: Any
    kind: Any

@overload
def contract(lhs: Operand, rhs: Operand, acc: Operand, indexing_maps: Any, iterator_types: Any, kind: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def contract(result: ir.Type, lhs: Operand, rhs: Operand, acc: Operand, indexing_maps: Any, iterator_types: Any, kind: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CreateMaskOp(ir.OpView):
    'Makes a mask that is set in a leading block whose sizes are known at run time.'
    @overload
    def __init__(self, mask_dim_sizes: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, mask_dim_sizes: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    mask_dim_sizes: _builtins.list[ir.Value]
    operands_: _builtins.list[ir.Value]

@overload
def create_mask(mask_dim_sizes: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def create_mask(result: ir.Type, mask_dim_sizes: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class DeinterleaveOp(ir.OpView):
    "Parts the elements at even and at odd indices of a vector's last dimension."
    @overload
    def __init__(self, source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res1: ir.Type, res2: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    res1: ir.OpResult
    res2: ir.OpResult

@overload
def deinterleave(source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def deinterleave(res1: ir.Type, res2: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class ExpandLoadOp(ir.OpView):
    'Reads consecutive elements into the lanes that a mask sets.'
    @overload
    def __init__(self, base: Operand, indices: Operands, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, base: Operand, indices: Operands, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    base: ir.Value
    indices: _builtins.list[ir.Value]
    mask: ir.Value
    pass_thru: ir.Value
    alignment: Any

@overload
def expandload(base: Operand, indices: Operands, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def expandload(result: ir.Type, base: Operand, indices: Operands, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExtractOp(_helpers.vector.ExtractView):
    'Gives the scalar or the subvector at a position in the leading dimensions.'
    source: ir.Value
    dynamic_position: _builtins.list[ir.Value]
    static_position: Any

def extract(*arguments: Any, **keywords: Any) -> ir.OpResult: ...

class ExtractStridedSliceOp(ir.OpView):
    'Gives a block of a vector. Trailing dimensions that the lists leave out are taken whole.'
    @overload
    def __init__(self, source: Operand, offsets: Any, sizes: Any, strides: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, offsets: Any, sizes: Any, strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    offsets: Any
    sizes: Any
    strides: Any

@overload
def extract_strided_slice(source: Operand, offsets: Any, sizes: Any, strides: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def extract_strided_slice(result: ir.Type, source: Operand, offsets: Any, sizes: Any, strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FMAOp(ir.OpView):
    'Multiplies two vectors and adds a third, element by element, rounding once.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, acc: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, acc: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    acc: ir.Value

@overload
def fma(lhs: Operand, rhs: Operand, acc: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fma(result: ir.Type, lhs: Operand, rhs: Operand, acc: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FromElementsOp(ir.OpView):
    'Makes a vector of scalars, in row-major order.'
    @overload
    def __init__(self, elements: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, dest: ir.Type, elements: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    elements: _builtins.list[ir.Value]
    dest: ir.OpResult

@overload
def from_elements(elements: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def from_elements(dest: ir.Type, elements: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class GatherOp(ir.OpView):
    'Reads each lane that a mask sets from an index of its own, and takes the others from a vector.'
    @overload
    def __init__(self, base: Operand, offsets: Operands, indices: Operand, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, base: Operand, offsets: Operands, indices: Operand, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    base: ir.Value
    offsets: _builtins.list[ir.Value]
    indices: ir.Value
    mask: ir.Value
    pass_thru: ir.Value
    alignment: Any

@overload
def gather(base: Operand, offsets: Operands, indices: Operand, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def gather(result: ir.Type, base: Operand, offsets: Operands, indices: Operand, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class InsertOp(ir.OpView):
    'Replaces the scalar or the subvector at a position in the leading dimensions.'
    @overload
    def __init__(self, value_to_store: Operand, dest: Operand, dynamic_position: Operands, static_position: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, value_to_store: Operand, dest: Operand, dynamic_position: Operands, static_position: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value_to_store: ir.Value
    dest: ir.Value
    dynamic_position: _builtins.list[ir.Value]
    static_position: Any
    valueToStore: ir.Value

@overload
def insert(value_to_store: Operand, dest: Operand, dynamic_position: Operands, static_position: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def insert(result: ir.Type, value_to_store: Operand, dest: Operand, dynamic_position: Operands, static_position: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class InsertStridedSliceOp(ir.OpView):
    'Replaces a block in the trailing dimensions of a vector.'
    @overload
    def __init__(self, value_to_store: Operand, dest: Operand, offsets: Any, strides: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, value_to_store: Operand, dest: Operand, offsets: Any, strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value_to_store: ir.Value
    dest: ir.Value
    offsets: Any
    strides: Any
    valueToStore: ir.Value

@overload
def insert_strided_slice(value_to_store: Operand, dest: Operand, offsets: Any, strides: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def insert_strided_slice(result: ir.Type, value_to_store: Operand, dest: Operand, offsets: Any, strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class InterleaveOp(ir.OpView):
    'Alternates the elements of two vectors along their last dimension.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def interleave(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def interleave(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class LoadOp(ir.OpView):
    'Reads a vector whose last dimension is contiguous in memory.'
    @overload
    def __init__(self, base: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, base: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    base: ir.Value
    indices: _builtins.list[ir.Value]
    alignment: Any
    nontemporal: Any

@overload
def load(base: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def load(result: ir.Type, base: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MaskOp(ir.OpView):
    'Runs the one op in its region only on the lanes that a mask sets.'
    @overload
    def __init__(self, mask: Operand, passthru: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, mask: Operand, passthru: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    mask: ir.Value
    passthru: ir.Value | None
    results_: _builtins.list[ir.OpResult]
    mask_region: ir.Region
    maskRegion: ir.Region

@overload
def mask(mask: Operand, passthru: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def mask(results_: Types, mask: Operand, passthru: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class MaskedLoadOp(ir.OpView):
    'Reads each lane that a mask sets from its own place in memory.'
    @overload
    def __init__(self, base: Operand, indices: Operands, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, base: Operand, indices: Operands, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    base: ir.Value
    indices: _builtins.list[ir.Value]
    mask: ir.Value
    pass_thru: ir.Value
    alignment: Any

@overload
def maskedload(base: Operand, indices: Operands, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def maskedload(result: ir.Type, base: Operand, indices: Operands, mask: Operand, pass_thru: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MaskedStoreOp(ir.OpView):
    'Writes each lane that a mask sets to its own place in memory.'
    def __init__(self, base: Operand, indices: Operands, mask: Operand, value_to_store: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    base: ir.Value
    indices: _builtins.list[ir.Value]
    mask: ir.Value
    value_to_store: ir.Value
    alignment: Any
    valueToStore: ir.Value

def maskedstore(base: Operand, indices: Operands, mask: Operand, value_to_store: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> MaskedStoreOp: ...

class MultiDimReductionOp(ir.OpView):
    'Combines the elements along some dimensions of a vector, and keeps the others.'
    @overload
    def __init__(self, kind: Any, source: Operand, acc: Operand, reduction_dims: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, dest: ir.Type, kind: Any, source: Operand, acc: Operand, reduction_dims: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    acc: ir.Value
    dest: ir.OpResult
    kind: Any
    reduction_dims: Any

@overload
def multi_reduction(kind: Any, source: Operand, acc: Operand, reduction_dims: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def multi_reduction(dest: ir.Type, kind: Any, source: Operand, acc: Operand, reduction_dims: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class OuterProductOp(ir.OpView):
    'Multiplies each element of a vector by each of another, or by a scalar.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, acc: Operand | None = ..., kind: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, acc: Operand | None = ..., kind: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    acc: ir.Value | None
    kind: Any

@overload
def outerproduct(lhs: Operand, rhs: Operand, acc: Operand | None = ..., kind: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def outerproduct(result: ir.Type, lhs: Operand, rhs: Operand, acc: Operand | None = ..., kind: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class PrintOp(ir.OpView):
    'Writes a value, a string or only punctuation to standard output.'
    def __init__(self, source: Operand | None = ..., punctuation: Any = ..., string_literal: Any = ..., *, stringLiteral: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value | None
    punctuation: Any
    string_literal: Any
    stringLiteral: Any

def print_(source: Operand | None = ..., punctuation: Any = ..., string_literal: Any = ..., *, stringLiteral: Any = ..., loc: Loc = ..., ip: Ip = ...) -> PrintOp: ...

class ReductionOp(ir.OpView):
    'Combines all elements of a vector of rank 0 or 1.'
    @overload
    def __init__(self, kind: Any, vector: Operand, acc: Operand | None = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, dest: ir.Type, kind: Any, vector: Operand, acc: Operand | None = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    acc: ir.Value | None
    dest: ir.OpResult
    fastmath: Any
    kind: Any

@overload
def reduction(kind: Any, vector: Operand, acc: Operand | None = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def reduction(dest: ir.Type, kind: Any, vector: Operand, acc: Operand | None = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ScalableExtractOp(ir.OpView):
    'Gives a run of elements of a scalable vector.'
    @overload
    def __init__(self, source: Operand, pos: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, pos: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    pos: Any

@overload
def scalable_extract(source: Operand, pos: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def scalable_extract(result: ir.Type, source: Operand, pos: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ScalableInsertOp(ir.OpView):
    'Replaces a run of elements of a scalable vector.'
    @overload
    def __init__(self, value_to_store: Operand, dest: Operand, pos: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, value_to_store: Operand, dest: Operand, pos: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value_to_store: ir.Value
    dest: ir.Value
    pos: Any
    valueToStore: ir.Value

@overload
def scalable_insert(value_to_store: Operand, dest: Operand, pos: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def scalable_insert(result: ir.Type, value_to_store: Operand, dest: Operand, pos: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ScanOp(ir.OpView):
    'Gives the running combination of the elements along one dimension.'
    @overload
    def __init__(self, kind: Any, source: Operand, initial_value: Operand, reduction_dim: Any, inclusive: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, dest: ir.Type, accumulated_value: ir.Type, kind: Any, source: Operand, initial_value: Operand, reduction_dim: Any, inclusive: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    initial_value: ir.Value
    dest: ir.OpResult
    accumulated_value: ir.OpResult
    inclusive: Any
    kind: Any
    reduction_dim: Any

@overload
def scan(kind: Any, source: Operand, initial_value: Operand, reduction_dim: Any, inclusive: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def scan(dest: ir.Type, accumulated_value: ir.Type, kind: Any, source: Operand, initial_value: Operand, reduction_dim: Any, inclusive: Any, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class ScatterOp(ir.OpView):
    'Writes each lane that a mask sets to an index of its own.'
    @overload
    def __init__(self, base: Operand, offsets: Operands, indices: Operand, mask: Operand, value_to_store: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: Types, base: Operand, offsets: Operands, indices: Operand, mask: Operand, value_to_store: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    base: ir.Value
    offsets: _builtins.list[ir.Value]
    indices: ir.Value
    mask: ir.Value
    value_to_store: ir.Value
    alignment: Any
    valueToStore: ir.Value

@overload
def scatter(base: Operand, offsets: Operands, indices: Operand, mask: Operand, value_to_store: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def scatter(result: Types, base: Operand, offsets: Operands, indices: Operand, mask: Operand, value_to_store: Operand, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class ShapeCastOp(ir.OpView):
    'Gives the same elements, in row-major order, another shape.'
    @overload
    def __init__(self, source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value

@overload
def shape_cast(source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def shape_cast(result: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ShuffleOp(ir.OpView):
    'Picks rows from two vectors that are laid end to end along their first dimension.'
    @overload
    def __init__(self, v1: Operand, v2: Operand, mask: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, vector: ir.Type, v1: Operand, v2: Operand, mask: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    v1: ir.Value
    v2: ir.Value
    vector: ir.OpResult
    mask: Any

@overload
def shuffle(v1: Operand, v2: Operand, mask: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def shuffle(vector: ir.Type, v1: Operand, v2: Operand, mask: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class StepOp(ir.OpView):
    'Gives the vector 0, 1, 2 and so on.'
    @overload
    def __init__(self, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> None: ...

@overload
def step(*, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def step(result: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class StoreOp(ir.OpView):
    'Writes a vector whose last dimension is contiguous in memory.'
    def __init__(self, value_to_store: Operand, base: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value_to_store: ir.Value
    base: ir.Value
    indices: _builtins.list[ir.Value]
    alignment: Any
    nontemporal: Any
    valueToStore: ir.Value

def store(value_to_store: Operand, base: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> StoreOp: ...

class ToElementsOp(ir.OpView):
    'Gives each element of a vector, in row-major order.'
    @overload
    def __init__(self, source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, elements: Types, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    elements: _builtins.list[ir.OpResult]

@overload
def to_elements(source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def to_elements(elements: Types, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class TransferReadOp(ir.OpView):
    'Reads a vector, with a padding value in the lanes that are out of bounds or masked off.'
    @overload
    def __init__(self, base: Operand, indices: Operands, permutation_map: Any, padding: Operand, in_bounds: Any, mask: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, vector: ir.Type, base: Operand, indices: Operands, permutation_map: Any, padding: Operand, in_bounds: Any, mask: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    base: ir.Value
    indices: _builtins.list[ir.Value]
    padding: ir.Value
    mask: ir.Value | None
    vector: ir.OpResult
    in_bounds: Any
    permutation_map: Any

@overload
def transfer_read(base: Operand, indices: Operands, permutation_map: Any, padding: Operand, in_bounds: Any, mask: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def transfer_read(vector: ir.Type, base: Operand, indices: Operands, permutation_map: Any, padding: Operand, in_bounds: Any, mask: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class TransferWriteOp(ir.OpView):
    'Writes the lanes of a vector that are in bounds and not masked off.'
    @overload
    def __init__(self, value_to_store: Operand, base: Operand, indices: Operands, permutation_map: Any, in_bounds: Any, mask: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: Types, value_to_store: Operand, base: Operand, indices: Operands, permutation_map: Any, in_bounds: Any, mask: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value_to_store: ir.Value
    base: ir.Value
    indices: _builtins.list[ir.Value]
    mask: ir.Value | None
    in_bounds: Any
    permutation_map: Any
    valueToStore: ir.Value

@overload
def transfer_write(value_to_store: Operand, base: Operand, indices: Operands, permutation_map: Any, in_bounds: Any, mask: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def transfer_write(result: Types, value_to_store: Operand, base: Operand, indices: Operands, permutation_map: Any, in_bounds: Any, mask: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class TransposeOp(ir.OpView):
    'Reorders the dimensions of a vector.'
    @overload
    def __init__(self, vector: Operand, permutation: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, vector: Operand, permutation: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    permutation: Any

@overload
def transpose(vector: Operand, permutation: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def transpose(result: ir.Type, vector: Operand, permutation: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class TypeCastOp(ir.OpView):
    'Views the trailing dimensions of a memref as those of its vector elements.'
    @overload
    def __init__(self, memref: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, memref: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value

@overload
def type_cast(memref: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def type_cast(result: ir.Type, memref: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class VectorScaleOp(ir.OpView):
    'Gives the factor by which this machine multiplies every scalable dimension.'
    @overload
    def __init__(self, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    res: ir.OpResult

@overload
def vscale(*, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def vscale(res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class YieldOp(ir.OpView):
    'Ends the region of a [`MaskOp`].'
    def __init__(self, values: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    values: _builtins.list[ir.Value]
    operands_: _builtins.list[ir.Value]

def yield_(values: Operands, *, loc: Loc = ..., ip: Ip = ...) -> YieldOp: ...
