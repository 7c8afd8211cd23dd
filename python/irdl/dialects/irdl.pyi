# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class AllOfOp(ir.OpView):
    'Accepts what all of the constraints accept.'
    @overload
    def __init__(self, args: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, output: ir.Type, args: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    args: _builtins.list[ir.Value]
    output: ir.OpResult

@overload
def all_of(args: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def all_of(output: ir.Type, args: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AnyOfOp(ir.OpView):
    'Accepts what one of the constraints accepts.'
    @overload
    def __init__(self, args: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, output: ir.Type, args: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    args: _builtins.list[ir.Value]
    output: ir.OpResult

@overload
def any_of(args: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def any_of(output: ir.Type, args: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AnyOp(ir.OpView):
    'Accepts any type or attribute.'
    @overload
    def __init__(self, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, output: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    output: ir.OpResult

@overload
def any(*, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def any(output: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AttributeOp(ir.OpView):
    'Defines an attribute.'
    def __init__(self, sym_name: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    body: ir.Region
    sym_name: Any

def attribute(sym_name: Any, *, loc: Loc = ..., ip: Ip = ...) -> AttributeOp: ...

class AttributesOp(ir.OpView):
    'Lists the attributes that an op must have.'
    def __init__(self, attribute_values: Operands, attribute_value_names: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    attribute_values: _builtins.list[ir.Value]
    attribute_value_names: Any
    attributeValueNames: Any

def attributes(attribute_values: Operands, attribute_value_names: Any, *, loc: Loc = ..., ip: Ip = ...) -> AttributesOp: ...

class BaseOp(ir.OpView):
    'Accepts all of one kind, which is defined in IRDL or given by its name, as in `"!builtin.integer"`.'
    @overload
    def __init__(self, base_ref: Any = ..., base_name: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, output: ir.Type, base_ref: Any = ..., base_name: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    output: ir.OpResult
    base_name: Any
    base_ref: Any

@overload
def base(base_ref: Any = ..., base_name: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def base(output: ir.Type, base_ref: Any = ..., base_name: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CPredOp(ir.OpView):
    'Accepts what a C++ expression accepts. A dialect that has one cannot be loaded.'
    @overload
    def __init__(self, pred: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, output: ir.Type, pred: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    output: ir.OpResult
    pred: Any

@overload
def c_pred(pred: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def c_pred(output: ir.Type, pred: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class DialectOp(ir.OpView):
    'Defines a dialect.'
    def __init__(self, sym_name: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    body: ir.Region
    sym_name: Any

def dialect(sym_name: Any, *, loc: Loc = ..., ip: Ip = ...) -> DialectOp: ...

class IsOp(ir.OpView):
    'Accepts one type or attribute.'
    @overload
    def __init__(self, expected: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, output: ir.Type, expected: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    output: ir.OpResult
    expected: Any

@overload
def is_(expected: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def is_(output: ir.Type, expected: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class OperandsOp(ir.OpView):
    'Lists the operands of an op.'
    def __init__(self, args: Operands, names: Any, variadicity: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    args: _builtins.list[ir.Value]
    names: Any
    variadicity: Any

def operands(args: Operands, names: Any, variadicity: Any, *, loc: Loc = ..., ip: Ip = ...) -> OperandsOp: ...

class OperationOp(ir.OpView):
    'Defines an op.'
    def __init__(self, sym_name: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    body: ir.Region
    sym_name: Any

def operation(sym_name: Any, *, loc: Loc = ..., ip: Ip = ...) -> OperationOp: ...

class ParametersOp(ir.OpView):
    'Lists the parameters of a type or an attribute.'
    def __init__(self, args: Operands, names: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    args: _builtins.list[ir.Value]
    names: Any

def parameters(args: Operands, names: Any, *, loc: Loc = ..., ip: Ip = ...) -> ParametersOp: ...

class ParametricOp(ir.OpView):
    'Accepts those of one kind whose parameters satisfy the constraints.'
    @overload
    def __init__(self, base_type: Any, args: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, output: ir.Type, base_type: Any, args: Operands, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    args: _builtins.list[ir.Value]
    output: ir.OpResult
    base_type: Any

@overload
def parametric(base_type: Any, args: Operands, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def parametric(output: ir.Type, base_type: Any, args: Operands, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class RegionOp(ir.OpView):
    'Accepts a region, perhaps only with these arguments and this number of blocks.'
    @overload
    def __init__(self, entry_block_args: Operands, number_of_blocks: Any = ..., constrained_arguments: Any = ..., *, constrainedArguments: Any = ..., numberOfBlocks: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, output: ir.Type, entry_block_args: Operands, number_of_blocks: Any = ..., constrained_arguments: Any = ..., *, constrainedArguments: Any = ..., numberOfBlocks: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    entry_block_args: _builtins.list[ir.Value]
    output: ir.OpResult
    constrained_arguments: Any
    number_of_blocks: Any
    constrainedArguments: Any
    numberOfBlocks: Any

@overload
def region(entry_block_args: Operands, number_of_blocks: Any = ..., constrained_arguments: Any = ..., *, constrainedArguments: Any = ..., numberOfBlocks: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def region(output: ir.Type, entry_block_args: Operands, number_of_blocks: Any = ..., constrained_arguments: Any = ..., *, constrainedArguments: Any = ..., numberOfBlocks: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class RegionsOp(ir.OpView):
    'Lists the regions of an op.'
    def __init__(self, args: Operands, names: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    args: _builtins.list[ir.Value]
    names: Any

def regions(args: Operands, names: Any, *, loc: Loc = ..., ip: Ip = ...) -> RegionsOp: ...

class ResultsOp(ir.OpView):
    'Lists the results of an op.'
    def __init__(self, args: Operands, names: Any, variadicity: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    args: _builtins.list[ir.Value]
    names: Any
    variadicity: Any

def results(args: Operands, names: Any, variadicity: Any, *, loc: Loc = ..., ip: Ip = ...) -> ResultsOp: ...

class TypeOp(ir.OpView):
    'Defines a type.'
    def __init__(self, sym_name: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    body: ir.Region
    sym_name: Any

def type(sym_name: Any, *, loc: Loc = ..., ip: Ip = ...) -> TypeOp: ...
