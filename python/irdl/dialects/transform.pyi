# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class NamedSequenceOp(_helpers.func.FunctionView):
    'A sequence that can be included by its name. Each argument is marked `transform.consumed` or `transform.readonly`.'
    def __init__(self, sym_name: Any, function_type: Any, sym_visibility: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    body: ir.Region
    arg_attrs: Any
    function_type: Any
    res_attrs: Any
    sym_name: Any
    sym_visibility: Any

def named_sequence(sym_name: Any, function_type: Any, sym_visibility: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> NamedSequenceOp: ...

class SequenceOp(ir.OpView):
    'Runs the transforms in its region.'
    @overload
    def __init__(self, failure_propagation_mode: Any, extra_bindings: Operands, root: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, failure_propagation_mode: Any, extra_bindings: Operands, root: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    root: ir.Value | None
    extra_bindings: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    body: ir.Region
    failure_propagation_mode: Any

@overload
def sequence(failure_propagation_mode: Any, extra_bindings: Operands, root: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def sequence(results_: Types, failure_propagation_mode: Any, extra_bindings: Operands, root: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class IncludeOp(ir.OpView):
    'Runs a named sequence.'
    @overload
    def __init__(self, target: Any, failure_propagation_mode: Any, arguments: Operands, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, target: Any, failure_propagation_mode: Any, arguments: Operands, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arguments: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    arg_attrs: Any
    failure_propagation_mode: Any
    res_attrs: Any
    target: Any
    operands_: _builtins.list[ir.Value]

@overload
def include(target: Any, failure_propagation_mode: Any, arguments: Operands, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def include(results_: Types, target: Any, failure_propagation_mode: Any, arguments: Operands, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class YieldOp(ir.OpView):
    'Ends a sequence, and gives its results.'
    def __init__(self, values: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    values: _builtins.list[ir.Value]
    operands_: _builtins.list[ir.Value]

def yield_(values: Operands, *, loc: Loc = ..., ip: Ip = ...) -> YieldOp: ...

class StructuredMatchOp(ir.OpView):
    'Finds the ops that meet all given conditions in one payload op, itself included, inner ops first.'
    @overload
    def __init__(self, target: Operand, ops: Any = ..., interface: Any = ..., op_attrs: Any = ..., filter_result_type: Any = ..., filter_operand_types: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, matches: ir.Type, target: Operand, ops: Any = ..., interface: Any = ..., op_attrs: Any = ..., filter_result_type: Any = ..., filter_operand_types: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    target: ir.Value
    matches: ir.OpResult
    filter_operand_types: Any
    filter_result_type: Any
    interface: Any
    op_attrs: Any
    ops: Any

@overload
def structured_match(target: Operand, ops: Any = ..., interface: Any = ..., op_attrs: Any = ..., filter_result_type: Any = ..., filter_operand_types: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def structured_match(matches: ir.Type, target: Operand, ops: Any = ..., interface: Any = ..., op_attrs: Any = ..., filter_result_type: Any = ..., filter_operand_types: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CastOp(ir.OpView):
    'Gives the same ops under another type, and fails if they do not fit it.'
    @overload
    def __init__(self, input: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, output: ir.Type, input: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    input: ir.Value
    output: ir.OpResult

@overload
def cast(input: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cast(output: ir.Type, input: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class GetParentOp(ir.OpView):
    'Finds, for each op, the nearest op around it that meets all given conditions.'
    @overload
    def __init__(self, target: Operand, isolated_from_above: Any = ..., allow_empty_results: Any = ..., op_name: Any = ..., deduplicate: Any = ..., nth_parent: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, found: ir.Type, target: Operand, isolated_from_above: Any = ..., allow_empty_results: Any = ..., op_name: Any = ..., deduplicate: Any = ..., nth_parent: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    target: ir.Value
    found: ir.OpResult
    allow_empty_results: Any
    deduplicate: Any
    isolated_from_above: Any
    nth_parent: Any
    op_name: Any

@overload
def get_parent_op(target: Operand, isolated_from_above: Any = ..., allow_empty_results: Any = ..., op_name: Any = ..., deduplicate: Any = ..., nth_parent: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def get_parent_op(found: ir.Type, target: Operand, isolated_from_above: Any = ..., allow_empty_results: Any = ..., op_name: Any = ..., deduplicate: Any = ..., nth_parent: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MergeHandlesOp(ir.OpView):
    'Joins the lists of several handles.'
    @overload
    def __init__(self, handles: Operands, deduplicate: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, handles: Operands, deduplicate: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    handles: _builtins.list[ir.Value]
    deduplicate: Any

@overload
def merge_handles(handles: Operands, deduplicate: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def merge_handles(result: ir.Type, handles: Operands, deduplicate: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class BufferizationBufferLoopHoistingOp(ir.OpView):
    'Moves allocations out of the loops in each target.'
    def __init__(self, target: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    target: ir.Value

def bufferization_buffer_loop_hoisting(target: Operand, *, loc: Loc = ..., ip: Ip = ...) -> BufferizationBufferLoopHoistingOp: ...

class BufferizationEliminateEmptyTensorsOp(ir.OpView):
    'Replaces `tensor.empty` ops in each target with the slices that their contents end up in.'
    def __init__(self, target: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    target: ir.Value

def bufferization_eliminate_empty_tensors(target: Operand, *, loc: Loc = ..., ip: Ip = ...) -> BufferizationEliminateEmptyTensorsOp: ...

class BufferizationEmptyTensorToAllocTensorOp(ir.OpView):
    'Replaces `tensor.empty` ops with `bufferization.alloc_tensor` ops.'
    @overload
    def __init__(self, target: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, transformed: ir.Type, target: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    target: ir.Value
    transformed: ir.OpResult

@overload
def bufferization_empty_tensor_to_alloc_tensor(target: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def bufferization_empty_tensor_to_alloc_tensor(transformed: ir.Type, target: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class BufferizationOneShotBufferizeOp(ir.OpView):
    'Runs One-Shot Bufferize on modules or functions. Most properties are options of `--one-shot-bufferize`.'
    @overload
    def __init__(self, target: Operand, function_boundary_type_conversion: Any = ..., allow_return_allocs_from_loops: Any = ..., allow_unknown_ops: Any = ..., bufferize_function_boundaries: Any = ..., dump_alias_sets: Any = ..., test_analysis_only: Any = ..., print_conflicts: Any = ..., check_parallel_regions: Any = ..., memcpy_op: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, transformed: ir.Type, target: Operand, function_boundary_type_conversion: Any = ..., allow_return_allocs_from_loops: Any = ..., allow_unknown_ops: Any = ..., bufferize_function_boundaries: Any = ..., dump_alias_sets: Any = ..., test_analysis_only: Any = ..., print_conflicts: Any = ..., check_parallel_regions: Any = ..., memcpy_op: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    target: ir.Value
    transformed: ir.OpResult
    allow_return_allocs_from_loops: Any
    allow_unknown_ops: Any
    bufferize_function_boundaries: Any
    check_parallel_regions: Any
    dump_alias_sets: Any
    function_boundary_type_conversion: Any
    memcpy_op: Any
    print_conflicts: Any
    test_analysis_only: Any

@overload
def bufferization_one_shot_bufferize(target: Operand, function_boundary_type_conversion: Any = ..., allow_return_allocs_from_loops: Any = ..., allow_unknown_ops: Any = ..., bufferize_function_boundaries: Any = ..., dump_alias_sets: Any = ..., test_analysis_only: Any = ..., print_conflicts: Any = ..., check_parallel_regions: Any = ..., memcpy_op: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def bufferization_one_shot_bufferize(transformed: ir.Type, target: Operand, function_boundary_type_conversion: Any = ..., allow_return_allocs_from_loops: Any = ..., allow_unknown_ops: Any = ..., bufferize_function_boundaries: Any = ..., dump_alias_sets: Any = ..., test_analysis_only: Any = ..., print_conflicts: Any = ..., check_parallel_regions: Any = ..., memcpy_op: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class StructuredTileUsingForOp(ir.OpView):
    'Replaces each target with a nest of `scf.for` loops, whose body computes one tile.'
    @overload
    def __init__(self, target: Operand, dynamic_sizes: Operands, static_sizes: Any = ..., interchange: Any = ..., scalable_sizes: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, tiled_linalg_op: ir.Type, loops: Types, target: Operand, dynamic_sizes: Operands, static_sizes: Any = ..., interchange: Any = ..., scalable_sizes: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    target: ir.Value
    dynamic_sizes: _builtins.list[ir.Value]
    tiled_linalg_op: ir.OpResult
    loops: _builtins.list[ir.OpResult]
    interchange: Any
    scalable_sizes: Any
    static_sizes: Any
    dynamicSizes: _builtins.list[ir.Value]

@overload
def structured_tile_using_for(target: Operand, dynamic_sizes: Operands, static_sizes: Any = ..., interchange: Any = ..., scalable_sizes: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def structured_tile_using_for(tiled_linalg_op: ir.Type, loops: Types, target: Operand, dynamic_sizes: Operands, static_sizes: Any = ..., interchange: Any = ..., scalable_sizes: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class StructuredTileUsingForallOp(ir.OpView):
    'Replaces each target with an `scf.forall`, whose body computes one tile.'
    @overload
    def __init__(self, target: Operand, num_threads: Operands, tile_sizes: Operands, packed_num_threads: Operand | None = ..., packed_tile_sizes: Operand | None = ..., static_num_threads: Any = ..., static_tile_sizes: Any = ..., mapping: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, tiled_op: ir.Type, forall_op: ir.Type, target: Operand, num_threads: Operands, tile_sizes: Operands, packed_num_threads: Operand | None = ..., packed_tile_sizes: Operand | None = ..., static_num_threads: Any = ..., static_tile_sizes: Any = ..., mapping: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    target: ir.Value
    num_threads: _builtins.list[ir.Value]
    tile_sizes: _builtins.list[ir.Value]
    packed_num_threads: ir.Value | None
    packed_tile_sizes: ir.Value | None
    tiled_op: ir.OpResult
    forall_op: ir.OpResult
    mapping: Any
    static_num_threads: Any
    static_tile_sizes: Any

@overload
def structured_tile_using_forall(target: Operand, num_threads: Operands, tile_sizes: Operands, packed_num_threads: Operand | None = ..., packed_tile_sizes: Operand | None = ..., static_num_threads: Any = ..., static_tile_sizes: Any = ..., mapping: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def structured_tile_using_forall(tiled_op: ir.Type, forall_op: ir.Type, target: Operand, num_threads: Operands, tile_sizes: Operands, packed_num_threads: Operand | None = ..., packed_tile_sizes: Operand | None = ..., static_num_threads: Any = ..., static_tile_sizes: Any = ..., mapping: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class StructuredFuseOp(ir.OpView):
    'Tiles each target, and computes the tiles of its operands in the same loops.'
    @overload
    def __init__(self, target: Operand, tile_sizes: Operands, tile_interchange: Operands, static_tile_sizes: Any = ..., static_tile_interchange: Any = ..., apply_cleanup: Any = ..., use_forall: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, transformed: ir.Type, loops: Types, target: Operand, tile_sizes: Operands, tile_interchange: Operands, static_tile_sizes: Any = ..., static_tile_interchange: Any = ..., apply_cleanup: Any = ..., use_forall: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    target: ir.Value
    tile_sizes: _builtins.list[ir.Value]
    tile_interchange: _builtins.list[ir.Value]
    transformed: ir.OpResult
    loops: _builtins.list[ir.OpResult]
    apply_cleanup: Any
    static_tile_interchange: Any
    static_tile_sizes: Any
    use_forall: Any

@overload
def structured_fuse(target: Operand, tile_sizes: Operands, tile_interchange: Operands, static_tile_sizes: Any = ..., static_tile_interchange: Any = ..., apply_cleanup: Any = ..., use_forall: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def structured_fuse(transformed: ir.Type, loops: Types, target: Operand, tile_sizes: Operands, tile_interchange: Operands, static_tile_sizes: Any = ..., static_tile_interchange: Any = ..., apply_cleanup: Any = ..., use_forall: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...
