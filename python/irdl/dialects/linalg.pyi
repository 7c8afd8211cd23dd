# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types
from irdl._helpers.linalg import ElementwiseKind as ElementwiseKind
from irdl._helpers.linalg import IteratorType as IteratorType
from irdl._helpers.linalg import TypeFn as TypeFn
from irdl._helpers.linalg import broadcast as broadcast
from irdl._helpers.linalg import fill_builtin_region as fill_builtin_region
from irdl._helpers.linalg import generic as generic
from irdl._helpers.linalg import map as map
from irdl._helpers.linalg import pack as pack
from irdl._helpers.linalg import reduce as reduce
from irdl._helpers.linalg import transpose as transpose
from irdl._helpers.linalg import unpack as unpack
def copy(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def elementwise(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def matmul(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def batch_matmul(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def batch_reduce_matmul(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def contract(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_1d_nwc_wcf(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_1d_ncw_fcw(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_nhwc_hwcf(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_nhwc_fhwc(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_nhwc_hwcf_q(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_nhwc_fhwc_q(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_nchw_fchw_q(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_nchw_fchw(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_ngchw_fgchw(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_ngchw_gfchw(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_nhwgc_gfhwc(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_nhwgc_gfhwc_q(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d_ngchw_gfchw_q(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_3d_ndhwc_dhwcf(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_3d_ndhwc_dhwcf_q(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_3d_ncdhw_fcdhw(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_1d_nwc_wc(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_1d_ncw_cw(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_1d_nwc_wcm(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_2d_nhwc_hwc(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_2d_nchw_chw(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_2d_nhwc_hwc_q(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_2d_nhwc_hwcm(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_2d_nhwc_hwcm_q(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_3d_ndhwc_dhwc(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_3d_ncdhw_cdhw(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def depthwise_conv_3d_ndhwc_dhwcm(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nhwc_sum(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nchw_sum(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nhwc_max(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nhwc_max_unsigned(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nchw_max(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nhwc_min(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nhwc_min_unsigned(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nwc_sum(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_ncw_sum(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nwc_max(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nwc_max_unsigned(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_ncw_max(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nwc_min(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_nwc_min_unsigned(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_ndhwc_sum(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_ndhwc_max(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def pooling_ndhwc_min(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def fill(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def fill_rng_2d(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def exp(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def log(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def abs(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def ceil(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def floor(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def negf(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def reciprocal(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def round(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def sqrt(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def rsqrt(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def square(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def tanh(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def erf(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def add(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def sub(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def mul(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def div(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def div_unsigned(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def max(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def min(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def powf(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def select(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def dot(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def matvec(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def vecmat(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def batch_matvec(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def batch_vecmat(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def mmt4d(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def batch_mmt4d(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def quantized_matmul(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def quantized_batch_matmul(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_1d(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_2d(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...
def conv_3d(*ins: Operand, outs: Operands, **keywords: Any) -> Any: ...

class GenericOp(ir.OpView):
    'A nest of loops with any indexing maps and any payload.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, maps: Any, iterators: Any, doc: Any = ..., library_call: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, maps: Any, iterators: Any, doc: Any = ..., library_call: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    doc: Any
    maps: Any
    iterators: Any
    library_call: Any
    indexing_maps: Any
    iterator_types: Any

class YieldOp(ir.OpView):
    'Ends a payload, and gives the new element of each destination.'
    def __init__(self, values: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    values: _builtins.list[ir.Value]

def yield_(values: Operands, *, loc: Loc = ..., ip: Ip = ...) -> YieldOp: ...

class IndexOp(ir.OpView):
    'Gives the index of one of the loops around the payload.'
    @overload
    def __init__(self, dim: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, dim: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    dim: Any

@overload
def index(dim: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def index(result: ir.Type, dim: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MapOp(ir.OpView):
    'Computes each element of the destination from those at the same place in the inputs.'
    @overload
    def __init__(self, inputs: Operands, init: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: Types, inputs: Operands, init: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    init: ir.Value
    mapper: ir.Region

class ReduceOp(ir.OpView):
    'Folds some dimensions of the inputs into the destinations.'
    @overload
    def __init__(self, inputs: Operands, inits: Operands, dimensions: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, inputs: Operands, inits: Operands, dimensions: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    inits: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    combiner: ir.Region
    dimensions: Any

class TransposeOp(ir.OpView):
    'Copies the input with its dimensions in another order.'
    @overload
    def __init__(self, input: Operand, init: Operand, permutation: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: Types, input: Operand, init: Operand, permutation: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    input: ir.Value
    init: ir.Value
    region: ir.Region
    permutation: Any

class BroadcastOp(ir.OpView):
    'Repeats the input along new dimensions.'
    @overload
    def __init__(self, input: Operand, init: Operand, dimensions: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: Types, input: Operand, init: Operand, dimensions: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    input: ir.Value
    init: ir.Value
    region: ir.Region
    dimensions: Any

class CopyOp(ir.OpView):
    'Copies the input into the output, converting the elements.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, conversion: Any = ..., *, cast: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, conversion: Any = ..., *, cast: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    conversion: Any
    cast: Any

class ElementwiseOp(_helpers.linalg.ElementwiseView):
    'Applies a scalar function to inputs that may be broadcast or transposed.'
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    maps: Any
    kind: Any
    indexing_maps: Any

class MatmulOp(ir.OpView):
    'The product of two matrices. Its maps may transpose or broadcast the inputs.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, maps: Any = ..., conversion: Any = ..., *, cast: Any = ..., indexing_maps: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, maps: Any = ..., conversion: Any = ..., *, cast: Any = ..., indexing_maps: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    conversion: Any
    maps: Any
    cast: Any
    indexing_maps: Any

class BatchMatmulOp(ir.OpView):
    'The product of two matrices, for each of a batch.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, maps: Any = ..., conversion: Any = ..., *, cast: Any = ..., indexing_maps: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, maps: Any = ..., conversion: Any = ..., *, cast: Any = ..., indexing_maps: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    conversion: Any
    maps: Any
    cast: Any
    indexing_maps: Any

class BatchReduceMatmulOp(ir.OpView):
    'The sum of a batch of matrix products.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, maps: Any = ..., conversion: Any = ..., *, cast: Any = ..., indexing_maps: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, maps: Any = ..., conversion: Any = ..., *, cast: Any = ..., indexing_maps: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    conversion: Any
    maps: Any
    cast: Any
    indexing_maps: Any

class ContractOp(ir.OpView):
    'Any contraction, as its maps describe it.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, maps: Any = ..., conversion: Any = ..., *, cast: Any = ..., indexing_maps: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, maps: Any = ..., conversion: Any = ..., *, cast: Any = ..., indexing_maps: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    conversion: Any
    maps: Any
    combiner: ir.Region
    cast: Any
    indexing_maps: Any

class Conv1DNwcWcfOp(ir.OpView):
    'A convolution of NWC data with WCF filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv1DNcwFcwOp(ir.OpView):
    'A convolution of NCW data with FCW filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNhwcHwcfOp(ir.OpView):
    'A convolution of NHWC data with HWCF filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNhwcFhwcOp(ir.OpView):
    'A convolution of NHWC data with FHWC filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNhwcHwcfQOp(ir.OpView):
    'A quantized convolution of NHWC data with HWCF filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNhwcFhwcQOp(ir.OpView):
    'A quantized convolution of NHWC data with FHWC filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNchwFchwQOp(ir.OpView):
    'A quantized convolution of NCHW data with FCHW filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNchwFchwOp(ir.OpView):
    'A convolution of NCHW data with FCHW filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNgchwFgchwOp(ir.OpView):
    'A grouped convolution of NGCHW data with FGCHW filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNgchwGfchwOp(ir.OpView):
    'A grouped convolution of NGCHW data with GFCHW filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNhwgcGfhwcOp(ir.OpView):
    'A grouped convolution of NHWGC data with GFHWC filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNhwgcGfhwcQOp(ir.OpView):
    'A quantized grouped convolution of NHWGC data with GFHWC filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv2DNgchwGfchwQOp(ir.OpView):
    'A quantized grouped convolution of NGCHW data with GFCHW filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv3DNdhwcDhwcfOp(ir.OpView):
    'A convolution of NDHWC data with DHWCF filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv3DNdhwcDhwcfQOp(ir.OpView):
    'A quantized convolution of NDHWC data with DHWCF filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class Conv3DNcdhwFcdhwOp(ir.OpView):
    'A convolution of NCDHW data with FCDHW filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv1DNwcWcOp(ir.OpView):
    'A depthwise convolution of NWC data with WC filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv1DNcwCwOp(ir.OpView):
    'A depthwise convolution of NCW data with CW filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv1DNwcWcmOp(ir.OpView):
    'A depthwise convolution of NWC data with WCM filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv2DNhwcHwcOp(ir.OpView):
    'A depthwise convolution of NHWC data with HWC filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv2DNchwChwOp(ir.OpView):
    'A depthwise convolution of NCHW data with CHW filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv2DNhwcHwcQOp(ir.OpView):
    'A quantized depthwise convolution of NHWC data with HWC filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv2DNhwcHwcmOp(ir.OpView):
    'A depthwise convolution of NHWC data with HWCM filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv2DNhwcHwcmQOp(ir.OpView):
    'A quantized depthwise convolution of NHWC data with HWCM filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv3DNdhwcDhwcOp(ir.OpView):
    'A depthwise convolution of NDHWC data with DHWC filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv3DNcdhwCdhwOp(ir.OpView):
    'A depthwise convolution of NCDHW data with CDHW filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class DepthwiseConv3DNdhwcDhwcmOp(ir.OpView):
    'A depthwise convolution of NDHWC data with DHWCM filters.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNhwcSumOp(ir.OpView):
    'The sum of each window of NHWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNchwSumOp(ir.OpView):
    'The sum of each window of NCHW data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNhwcMaxOp(ir.OpView):
    'The maximum of each window of NHWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNhwcMaxUnsignedOp(ir.OpView):
    'The unsigned maximum of each window of NHWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNchwMaxOp(ir.OpView):
    'The maximum of each window of NCHW data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNhwcMinOp(ir.OpView):
    'The minimum of each window of NHWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNhwcMinUnsignedOp(ir.OpView):
    'The unsigned minimum of each window of NHWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNwcSumOp(ir.OpView):
    'The sum of each window of NWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNcwSumOp(ir.OpView):
    'The sum of each window of NCW data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNwcMaxOp(ir.OpView):
    'The maximum of each window of NWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNwcMaxUnsignedOp(ir.OpView):
    'The unsigned maximum of each window of NWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNcwMaxOp(ir.OpView):
    'The maximum of each window of NCW data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNwcMinOp(ir.OpView):
    'The minimum of each window of NWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNwcMinUnsignedOp(ir.OpView):
    'The unsigned minimum of each window of NWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNdhwcSumOp(ir.OpView):
    'The sum of each window of NDHWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNdhwcMaxOp(ir.OpView):
    'The maximum of each window of NDHWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class PoolingNdhwcMinOp(ir.OpView):
    'The minimum of each window of NDHWC data.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, strides: Any = ..., dilations: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region
    dilations: Any
    strides: Any

class FillOp(ir.OpView):
    'Stores one value in every element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class FillRng2DOp(ir.OpView):
    'Fills a matrix with pseudo-random numbers, given the least, the greatest and a seed.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class ExpOp(ir.OpView):
    'The exponential of each element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class LogOp(ir.OpView):
    'The natural logarithm of each element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class AbsOp(ir.OpView):
    'The magnitude of each element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class CeilOp(ir.OpView):
    'Rounds each element up.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class FloorOp(ir.OpView):
    'Rounds each element down.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class NegFOp(ir.OpView):
    'Negates each element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class ReciprocalOp(ir.OpView):
    'Divides one by each element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class RoundOp(ir.OpView):
    'Rounds each element to the nearest integer.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class SqrtOp(ir.OpView):
    'The square root of each element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class RsqrtOp(ir.OpView):
    'Divides one by the square root of each element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class SquareOp(ir.OpView):
    'Squares each element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class TanhOp(ir.OpView):
    'The hyperbolic tangent of each element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class ErfOp(ir.OpView):
    'The error function of each element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class AddOp(ir.OpView):
    'Adds, element by element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class SubOp(ir.OpView):
    'Subtracts, element by element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class MulOp(ir.OpView):
    'Multiplies, element by element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class DivOp(ir.OpView):
    'Divides, element by element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class DivUnsignedOp(ir.OpView):
    'Divides unsigned integers, element by element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class MaxOp(ir.OpView):
    'The greater of each pair of elements.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class MinOp(ir.OpView):
    'The lesser of each pair of elements.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class PowFOp(ir.OpView):
    'Raises to a power, element by element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class SelectOp(ir.OpView):
    'Chooses between the last two inputs by the first, element by element.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class DotOp(ir.OpView):
    'The inner product of two vectors.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class MatvecOp(ir.OpView):
    'A matrix times a vector.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class VecmatOp(ir.OpView):
    'A vector times a matrix.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class BatchMatvecOp(ir.OpView):
    'A matrix times a vector, for each of a batch.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class BatchVecmatOp(ir.OpView):
    'A vector times a matrix, for each of a batch.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class Mmt4DOp(ir.OpView):
    'A tiled matrix times the transpose of another.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class BatchMmt4DOp(ir.OpView):
    'A tiled matrix times the transpose of another, for each of a batch.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class QuantizedMatmulOp(ir.OpView):
    'The product of two matrices, less their zero points.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class QuantizedBatchMatmulOp(ir.OpView):
    'The product of two matrices, less their zero points, for each of a batch.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class Conv1DOp(ir.OpView):
    'A convolution in one dimension, without channels.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class Conv2DOp(ir.OpView):
    'A convolution in two dimensions, without channels.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class Conv3DOp(ir.OpView):
    'A convolution in three dimensions, without channels.'
    @overload
    def __init__(self, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result_tensors: Types, inputs: Operands, outputs: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inputs: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    result_tensors: _builtins.list[ir.OpResult]
    region: ir.Region

class PackOp(ir.OpView):
    'Cuts a tensor into tiles, which become its innermost dimensions.'
    @overload
    def __init__(self, source: Operand, dest: Operand, inner_dims_pos: Any, inner_tiles: Operands, static_inner_tiles: Any, padding_value: Operand | None = ..., outer_dims_perm: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, dest: Operand, inner_dims_pos: Any, inner_tiles: Operands, static_inner_tiles: Any, padding_value: Operand | None = ..., outer_dims_perm: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    dest: ir.Value
    padding_value: ir.Value | None
    inner_tiles: _builtins.list[ir.Value]
    inner_dims_pos: Any
    outer_dims_perm: Any
    static_inner_tiles: Any

class UnPackOp(ir.OpView):
    "Puts a packed tensor's tiles together again, and drops their padding."
    @overload
    def __init__(self, source: Operand, dest: Operand, inner_dims_pos: Any, inner_tiles: Operands, static_inner_tiles: Any, outer_dims_perm: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, source: Operand, dest: Operand, inner_dims_pos: Any, inner_tiles: Operands, static_inner_tiles: Any, outer_dims_perm: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    source: ir.Value
    dest: ir.Value
    inner_tiles: _builtins.list[ir.Value]
    inner_dims_pos: Any
    outer_dims_perm: Any
    static_inner_tiles: Any

class SoftmaxOp(ir.OpView):
    'Exponentiates the elements, and scales them to a sum of one along a dimension.'
    @overload
    def __init__(self, input: Operand, output: Operand, dimension: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: Types, input: Operand, output: Operand, dimension: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    input: ir.Value
    output: ir.Value
    dimension: Any

@overload
def softmax(input: Operand, output: Operand, dimension: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def softmax(result: Types, input: Operand, output: Operand, dimension: Any, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class WinogradFilterTransformOp(ir.OpView):
    'Transforms a filter.'
    @overload
    def __init__(self, filter: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, filter: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    filter: ir.Value
    output: ir.Value
    fmr: Any

@overload
def winograd_filter_transform(filter: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def winograd_filter_transform(result: ir.Type, filter: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class WinogradInputTransformOp(ir.OpView):
    'Cuts an image into overlapping tiles, and transforms each.'
    @overload
    def __init__(self, input: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, input: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    input: ir.Value
    output: ir.Value
    fmr: Any

@overload
def winograd_input_transform(input: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def winograd_input_transform(result: ir.Type, input: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class WinogradOutputTransformOp(ir.OpView):
    'Transforms tiles of products back, and joins them into an image.'
    @overload
    def __init__(self, value: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, value: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    output: ir.Value
    fmr: Any

@overload
def winograd_output_transform(value: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def winograd_output_transform(result: ir.Type, value: Operand, output: Operand, fmr: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...
