# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types
from irdl._helpers.scf import for_ as for_

class ConditionOp(ir.OpView):
    'Ends the `before` region of an `scf.while`, and decides whether the loop goes on.'
    def __init__(self, condition: Operand, args: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    condition: ir.Value
    args: _builtins.list[ir.Value]

def condition(condition: Operand, args: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ConditionOp: ...

class ExecuteRegionOp(ir.OpView):
    'Runs its region once. The region may have many blocks, even where the one around it may not.'
    @overload
    def __init__(self, no_inline: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, no_inline: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    results_: _builtins.list[ir.OpResult]
    region: ir.Region
    no_inline: Any

@overload
def execute_region(no_inline: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def execute_region(results_: Types, no_inline: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class ForOp(_helpers.scf.ForView):
    'Runs its body for each step from a lower bound up to, but not including, an upper bound.'
    lower_bound: ir.Value
    upper_bound: ir.Value
    step: ir.Value
    init_args: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    region: ir.Region
    unsigned_cmp: Any
    lowerBound: ir.Value
    upperBound: ir.Value
    initArgs: _builtins.list[ir.Value]
    unsignedCmp: Any

class ForallOp(_helpers.scf.ForallView):
    'Runs its body for each point of a grid, in any order or at once. Each run puts its part into shared tensors.'
    dynamic_lower_bound: _builtins.list[ir.Value]
    dynamic_upper_bound: _builtins.list[ir.Value]
    dynamic_step: _builtins.list[ir.Value]
    outputs: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    region: ir.Region
    mapping: Any
    static_lower_bound: Any
    static_step: Any
    static_upper_bound: Any
    dynamicLowerBound: _builtins.list[ir.Value]
    dynamicUpperBound: _builtins.list[ir.Value]
    dynamicStep: _builtins.list[ir.Value]
    staticLowerBound: Any
    staticStep: Any
    staticUpperBound: Any

def forall(*arguments: Any, **keywords: Any) -> Any: ...

class IfOp(_helpers.scf.IfView):
    'Runs one of two regions, as a condition says.'
    condition: ir.Value
    results_: _builtins.list[ir.OpResult]
    then_region: ir.Region
    else_region: ir.Region
    thenRegion: ir.Region
    elseRegion: ir.Region

def if_(*arguments: Any, **keywords: Any) -> Any: ...

class InParallelOp(_helpers.scf.InParallelView):
    "Ends the body of an `scf.forall`, and holds the ops that put one run's parts into the shared tensors."
    region: ir.Region

def forall_in_parallel(*arguments: Any, **keywords: Any) -> InParallelOp: ...

class IndexSwitchOp(_helpers.scf.IndexSwitchView):
    'Runs the region whose case equals an index, or else the default.'
    arg: ir.Value
    results_: _builtins.list[ir.OpResult]
    default_region: ir.Region
    case_regions: _builtins.list[ir.Region]
    cases: Any
    defaultRegion: ir.Region
    caseRegions: _builtins.list[ir.Region]

def index_switch(*arguments: Any, **keywords: Any) -> Any: ...

class ParallelOp(ir.OpView):
    'Runs its body for each point of a grid, in any order or at once, and reduces what the runs give.'
    @overload
    def __init__(self, lower_bound: Operands, upper_bound: Operands, step: Operands, init_vals: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, lower_bound: Operands, upper_bound: Operands, step: Operands, init_vals: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lower_bound: _builtins.list[ir.Value]
    upper_bound: _builtins.list[ir.Value]
    step: _builtins.list[ir.Value]
    init_vals: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    region: ir.Region
    lowerBound: _builtins.list[ir.Value]
    upperBound: _builtins.list[ir.Value]
    initVals: _builtins.list[ir.Value]

@overload
def parallel(lower_bound: Operands, upper_bound: Operands, step: Operands, init_vals: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def parallel(results_: Types, lower_bound: Operands, upper_bound: Operands, step: Operands, init_vals: Operands, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class ReduceOp(ir.OpView):
    "Ends the body of an `scf.parallel`, and says how one run's values are combined with the others'."
    def __init__(self, values: Operands, num_regions: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    values: _builtins.list[ir.Value]
    reductions: _builtins.list[ir.Region]
    operands_: _builtins.list[ir.Value]

def reduce(values: Operands, num_regions: Any, *, loc: Loc = ..., ip: Ip = ...) -> ReduceOp: ...

class ReduceReturnOp(ir.OpView):
    'Ends a region of an `scf.reduce`.'
    def __init__(self, result: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...

def reduce_return(result: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ReduceReturnOp: ...

class WhileOp(ir.OpView):
    'Runs its `before` and `after` regions in turn, until `before` ends with a false condition.'
    @overload
    def __init__(self, inits: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, results_: Types, inits: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    inits: _builtins.list[ir.Value]
    results_: _builtins.list[ir.OpResult]
    before: ir.Region
    after: ir.Region

@overload
def while_(inits: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def while_(results_: Types, inits: Operands, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class YieldOp(ir.OpView):
    'Ends a region, and hands values to the op around it.'
    def __init__(self, results_: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    results_: _builtins.list[ir.Value]

def yield_(results_: Operands, *, loc: Loc = ..., ip: Ip = ...) -> YieldOp: ...
