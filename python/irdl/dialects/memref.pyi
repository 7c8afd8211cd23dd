# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types
from irdl._helpers.memref import subview as subview

class AllocOp(ir.OpView):
    'Allocates a buffer on the heap.'
    @overload
    def __init__(self, dynamic_sizes: Operands, symbol_operands: Operands, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, memref: ir.Type, dynamic_sizes: Operands, symbol_operands: Operands, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    dynamic_sizes: _builtins.list[ir.Value]
    symbol_operands: _builtins.list[ir.Value]
    memref: ir.OpResult
    alignment: Any
    dynamicSizes: _builtins.list[ir.Value]
    symbolOperands: _builtins.list[ir.Value]

@overload
def alloc(dynamic_sizes: Operands, symbol_operands: Operands, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def alloc(memref: ir.Type, dynamic_sizes: Operands, symbol_operands: Operands, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AllocaOp(ir.OpView):
    'Allocates a buffer that is freed when the nearest allocation scope ends.'
    @overload
    def __init__(self, dynamic_sizes: Operands, symbol_operands: Operands, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, memref: ir.Type, dynamic_sizes: Operands, symbol_operands: Operands, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    dynamic_sizes: _builtins.list[ir.Value]
    symbol_operands: _builtins.list[ir.Value]
    memref: ir.OpResult
    alignment: Any
    dynamicSizes: _builtins.list[ir.Value]
    symbolOperands: _builtins.list[ir.Value]

@overload
def alloca(dynamic_sizes: Operands, symbol_operands: Operands, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def alloca(memref: ir.Type, dynamic_sizes: Operands, symbol_operands: Operands, alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AllocaScopeOp(ir.OpView):
    'Runs its region once, and then frees the `alloca`s in it.'
    @overload
    def __init__(self, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    results_: _builtins.list[ir.OpResult]
    body_region: ir.Region
    bodyRegion: ir.Region

@overload
def alloca_scope(*, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def alloca_scope(results_: Types, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class AllocaScopeReturnOp(ir.OpView):
    'Ends an `alloca_scope`.'
    def __init__(self, results_: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    results_: _builtins.list[ir.Value]

def alloca_scope_return(results_: Operands, *, loc: Loc = ..., ip: Ip = ...) -> AllocaScopeReturnOp: ...

class AssumeAlignmentOp(ir.OpView):
    'Gives the same buffer, with the promise that its address is aligned.'
    @overload
    def __init__(self, memref: Operand, alignment: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, memref: Operand, alignment: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value
    alignment: Any

@overload
def assume_alignment(memref: Operand, alignment: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def assume_alignment(result: ir.Type, memref: Operand, alignment: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AtomicRMWOp(ir.OpView):
    'Combines an element with a value, in one of a fixed set of ways.'
    @overload
    def __init__(self, kind: Any, value: Operand, memref: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, kind: Any, value: Operand, memref: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    memref: ir.Value
    indices: _builtins.list[ir.Value]
    kind: Any

@overload
def atomic_rmw(kind: Any, value: Operand, memref: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def atomic_rmw(result: ir.Type, kind: Any, value: Operand, memref: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AtomicYieldOp(ir.OpView):
    'Gives the element that a `generic_atomic_rmw` stores.'
    def __init__(self, result: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...

def atomic_yield(result: Operand, *, loc: Loc = ..., ip: Ip = ...) -> AtomicYieldOp: ...

class CastOp(ir.OpView):
    'Gives the same buffer under a type that says more, or less, about its shape and layout.'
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
    'Shows each group of neighbouring dimensions, which must be contiguous, as one.'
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

class CopyOp(ir.OpView):
    'Copies all elements between two buffers of the same shape, whose layouts may differ.'
    def __init__(self, source: Operand, target: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    target: ir.Value

def copy(source: Operand, target: Operand, *, loc: Loc = ..., ip: Ip = ...) -> CopyOp: ...

class DeallocOp(ir.OpView):
    'Frees a buffer on the heap.'
    def __init__(self, memref: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value

def dealloc(memref: Operand, *, loc: Loc = ..., ip: Ip = ...) -> DeallocOp: ...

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

class DistinctObjectsOp(ir.OpView):
    'Gives the same buffers, with the promise that no two of them overlap.'
    @overload
    def __init__(self, memrefs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, memrefs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memrefs: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    operands_: _builtins.list[ir.Value]

@overload
def distinct_objects(memrefs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def distinct_objects(results_: Types, memrefs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class DmaStartOp(ir.OpView):
    'Starts a transfer, whose end a `dma_wait` on the same tag awaits.'
    def __init__(self, arguments: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arguments: _builtins.list[ir.Value]
    operands_: _builtins.list[ir.Value]

def dma_start(arguments: Operands, *, loc: Loc = ..., ip: Ip = ...) -> DmaStartOp: ...

class DmaWaitOp(ir.OpView):
    'Waits for the end of a transfer.'
    def __init__(self, tag_mem_ref: Operand, tag_indices: Operands, num_elements: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    tag_mem_ref: ir.Value
    tag_indices: _builtins.list[ir.Value]
    num_elements: ir.Value
    tagMemRef: ir.Value
    tagIndices: _builtins.list[ir.Value]
    numElements: ir.Value

def dma_wait(tag_mem_ref: Operand, tag_indices: Operands, num_elements: Operand, *, loc: Loc = ..., ip: Ip = ...) -> DmaWaitOp: ...

class ExpandShapeOp(ir.OpView):
    'Shows each dimension as a group of dimensions.'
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

class ExtractAlignedPointerAsIndexOp(ir.OpView):
    "Gives the address that a buffer's offset counts from. All views of one allocation have the same."
    @overload
    def __init__(self, source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, aligned_pointer: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    aligned_pointer: ir.OpResult

@overload
def extract_aligned_pointer_as_index(source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def extract_aligned_pointer_as_index(aligned_pointer: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExtractStridedMetadataOp(ir.OpView):
    'Takes a buffer apart into its allocation and its layout.'
    @overload
    def __init__(self, source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, base_buffer: ir.Type, offset: ir.Type, sizes: Types, strides: Types, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    base_buffer: ir.OpResult
    offset: ir.OpResult
    sizes: _builtins.list[ir.OpResult]
    strides: _builtins.list[ir.OpResult]

@overload
def extract_strided_metadata(source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def extract_strided_metadata(base_buffer: ir.Type, offset: ir.Type, sizes: Types, strides: Types, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class GenericAtomicRMWOp(ir.OpView):
    'Replaces an element with what a region computes from it.'
    @overload
    def __init__(self, memref: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, memref: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value
    indices: _builtins.list[ir.Value]
    atomic_body: ir.Region

@overload
def generic_atomic_rmw(memref: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def generic_atomic_rmw(result: ir.Type, memref: Operand, indices: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class GetGlobalOp(ir.OpView):
    'Gives a global buffer.'
    @overload
    def __init__(self, name_: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, name_: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    name_: Any

@overload
def get_global(name_: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def get_global(result: ir.Type, name_: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class GlobalOp(ir.OpView):
    'Declares or defines a global buffer.'
    def __init__(self, sym_name: Any, type: Any, sym_visibility: Any = ..., initial_value: Any = ..., constant: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    alignment: Any
    constant: Any
    initial_value: Any
    sym_name: Any
    sym_visibility: Any
    type: Any
    type_: Any

def global_(sym_name: Any, type: Any, sym_visibility: Any = ..., initial_value: Any = ..., constant: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> GlobalOp: ...

class LoadOp(ir.OpView):
    'Reads one element.'
    @overload
    def __init__(self, memref: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, memref: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value
    indices: _builtins.list[ir.Value]
    alignment: Any
    nontemporal: Any

@overload
def load(memref: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def load(result: ir.Type, memref: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MemorySpaceCastOp(ir.OpView):
    'Gives the same buffer as another memory space sees it.'
    @overload
    def __init__(self, source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, dest: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    dest: ir.OpResult

@overload
def memory_space_cast(source: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def memory_space_cast(dest: ir.Type, source: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class PrefetchOp(ir.OpView):
    'Hints that an element will soon be needed.'
    def __init__(self, memref: Operand, indices: Operands, is_write: Any, locality_hint: Any, is_data_cache: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value
    indices: _builtins.list[ir.Value]
    is_data_cache: Any
    is_write: Any
    locality_hint: Any
    isDataCache: Any
    isWrite: Any
    localityHint: Any

def prefetch(memref: Operand, indices: Operands, is_write: Any, locality_hint: Any, is_data_cache: Any, *, loc: Loc = ..., ip: Ip = ...) -> PrefetchOp: ...

class RankOp(ir.OpView):
    'Gives the number of dimensions.'
    @overload
    def __init__(self, memref: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, memref: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    memref: ir.Value

@overload
def rank(memref: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def rank(result: ir.Type, memref: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ReallocOp(ir.OpView):
    'Frees a buffer, and gives one of another size that starts with the same elements.'
    @overload
    def __init__(self, source: Operand, dynamic_result_size: Operand | None = ..., alignment: Any = ..., *, dynamicResultSize: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, dynamic_result_size: Operand | None = ..., alignment: Any = ..., *, dynamicResultSize: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    dynamic_result_size: ir.Value | None
    alignment: Any
    dynamicResultSize: ir.Value | None

@overload
def realloc(source: Operand, dynamic_result_size: Operand | None = ..., alignment: Any = ..., *, dynamicResultSize: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def realloc(result: ir.Type, source: Operand, dynamic_result_size: Operand | None = ..., alignment: Any = ..., *, dynamicResultSize: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ReinterpretCastOp(ir.OpView):
    "Shows a buffer's allocation with a new offset, sizes and strides, whatever the old ones were."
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
def reinterpret_cast(source: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def reinterpret_cast(result: ir.Type, source: Operand, offsets: Operands, sizes: Operands, strides: Operands, static_offsets: Any, static_sizes: Any, static_strides: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ReshapeOp(ir.OpView):
    'Shows a contiguous buffer in a shape that is read from another buffer.'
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

class StoreOp(ir.OpView):
    'Writes one element.'
    def __init__(self, value: Operand, memref: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    memref: ir.Value
    indices: _builtins.list[ir.Value]
    alignment: Any
    nontemporal: Any

def store(value: Operand, memref: Operand, indices: Operands, nontemporal: Any = ..., alignment: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> StoreOp: ...

class SubViewOp(ir.OpView):
    'Shows a slice of a buffer.'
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

class TransposeOp(ir.OpView):
    'Shows a buffer with its dimensions in another order.'
    @overload
    def __init__(self, in_: Operand, permutation: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, in_: Operand, permutation: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    permutation: Any

@overload
def transpose(in_: Operand, permutation: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def transpose(result: ir.Type, in_: Operand, permutation: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ViewOp(ir.OpView):
    'Shows contiguous bytes as elements of any type and shape.'
    @overload
    def __init__(self, source: Operand, byte_shift: Operand, sizes: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, byte_shift: Operand, sizes: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    byte_shift: ir.Value
    sizes: _builtins.list[ir.Value]

@overload
def view(source: Operand, byte_shift: Operand, sizes: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def view(result: ir.Type, source: Operand, byte_shift: Operand, sizes: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...
