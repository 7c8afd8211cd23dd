# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class IntrAbsOp(ir.OpView):
    'The magnitude of a signed integer.'
    @overload
    def __init__(self, operand: Operand, is_int_min_poison: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, is_int_min_poison: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    is_int_min_poison: Any

@overload
def intr_abs(operand: Operand, is_int_min_poison: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_abs(res: ir.Type, operand: Operand, is_int_min_poison: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MlirAddressofOp(ir.OpView):
    'Gives the address of a global or a function.'
    @overload
    def __init__(self, global_name: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, global_name: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    res: ir.OpResult
    global_name: Any

@overload
def mlir_addressof(global_name: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def mlir_addressof(res: ir.Type, global_name: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AllocaOp(ir.OpView):
    'Reserves memory on the stack, until the function returns.'
    @overload
    def __init__(self, count: Operand, elem_type: Any, alignment: Any = ..., inalloca: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, count: Operand, elem_type: Any, alignment: Any = ..., inalloca: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    count: ir.Value
    res: ir.OpResult
    alignment: Any
    elem_type: Any
    inalloca: Any

@overload
def alloca(count: Operand, elem_type: Any, alignment: Any = ..., inalloca: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def alloca(res: ir.Type, count: Operand, elem_type: Any, alignment: Any = ..., inalloca: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrAssumeOp(ir.OpView):
    'Promises that a condition holds, and what its bundles say, such as that an address is aligned.'
    def __init__(self, cond: Operand, op_bundle_operands: Any, op_bundle_tags: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    cond: ir.Value
    op_bundle_operands: _builtins.list[_builtins.list[ir.Value]]
    op_bundle_tags: Any

def intr_assume(cond: Operand, op_bundle_operands: Any, op_bundle_tags: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> IntrAssumeOp: ...

class AtomicRMWOp(ir.OpView):
    'Combines the value at an address with an operand in one step, and gives the old value.'
    @overload
    def __init__(self, bin_op: Any, ptr: Operand, val: Operand, ordering: Any, syncscope: Any = ..., alignment: Any = ..., volatile: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, volatile_: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, bin_op: Any, ptr: Operand, val: Operand, ordering: Any, syncscope: Any = ..., alignment: Any = ..., volatile: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, volatile_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    ptr: ir.Value
    val: ir.Value
    res: ir.OpResult
    access_groups: Any
    alias_scopes: Any
    alignment: Any
    bin_op: Any
    noalias_scopes: Any
    ordering: Any
    syncscope: Any
    tbaa: Any
    volatile: Any
    volatile_: Any

@overload
def atomicrmw(bin_op: Any, ptr: Operand, val: Operand, ordering: Any, syncscope: Any = ..., alignment: Any = ..., volatile: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, volatile_: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def atomicrmw(res: ir.Type, bin_op: Any, ptr: Operand, val: Operand, ordering: Any, syncscope: Any = ..., alignment: Any = ..., volatile: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, volatile_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class BitcastOp(ir.OpView):
    'Gives the same bits another type. The first lane of a vector has the lowest.'
    @overload
    def __init__(self, arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult

@overload
def bitcast(arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def bitcast(res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class BrOp(ir.OpView):
    'Jumps to a block.'
    def __init__(self, dest_operands: Operands, dest: ir.Block, loop_annotation: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    dest_operands: _builtins.list[ir.Value]
    dest: ir.Block
    loop_annotation: Any
    destOperands: _builtins.list[ir.Value]

def br(dest_operands: Operands, dest: ir.Block, loop_annotation: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> BrOp: ...

class CallOp(ir.OpView):
    'Calls a function by its name, or else the one that the first operand points to.'
    @overload
    def __init__(self, callee_operands: Operands, op_bundle_operands: Any, var_callee_type: Any = ..., callee: Any = ..., fastmath: Any = ..., calling_convention: Any = ..., tail_call_kind: Any = ..., stated_effects: Any = ..., convergent: Any = ..., no_unwind: Any = ..., will_return: Any = ..., op_bundle_tags: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., no_inline: Any = ..., always_inline: Any = ..., inline_hint: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, CConv: Any = ..., TailCallKind: Any = ..., fastmathFlags: Any = ..., memory_effects: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: Types, callee_operands: Operands, op_bundle_operands: Any, var_callee_type: Any = ..., callee: Any = ..., fastmath: Any = ..., calling_convention: Any = ..., tail_call_kind: Any = ..., stated_effects: Any = ..., convergent: Any = ..., no_unwind: Any = ..., will_return: Any = ..., op_bundle_tags: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., no_inline: Any = ..., always_inline: Any = ..., inline_hint: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, CConv: Any = ..., TailCallKind: Any = ..., fastmathFlags: Any = ..., memory_effects: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    callee_operands: _builtins.list[ir.Value]
    op_bundle_operands: _builtins.list[_builtins.list[ir.Value]]
    calling_convention: Any
    tail_call_kind: Any
    access_groups: Any
    alias_scopes: Any
    always_inline: Any
    arg_attrs: Any
    callee: Any
    convergent: Any
    fastmath: Any
    inline_hint: Any
    stated_effects: Any
    no_inline: Any
    no_unwind: Any
    noalias_scopes: Any
    op_bundle_tags: Any
    res_attrs: Any
    tbaa: Any
    var_callee_type: Any
    will_return: Any
    CConv: Any
    TailCallKind: Any
    fastmathFlags: Any
    memory_effects: Any

@overload
def call(callee_operands: Operands, op_bundle_operands: Any, var_callee_type: Any = ..., callee: Any = ..., fastmath: Any = ..., calling_convention: Any = ..., tail_call_kind: Any = ..., stated_effects: Any = ..., convergent: Any = ..., no_unwind: Any = ..., will_return: Any = ..., op_bundle_tags: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., no_inline: Any = ..., always_inline: Any = ..., inline_hint: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, CConv: Any = ..., TailCallKind: Any = ..., fastmathFlags: Any = ..., memory_effects: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def call(result: Types, callee_operands: Operands, op_bundle_operands: Any, var_callee_type: Any = ..., callee: Any = ..., fastmath: Any = ..., calling_convention: Any = ..., tail_call_kind: Any = ..., stated_effects: Any = ..., convergent: Any = ..., no_unwind: Any = ..., will_return: Any = ..., op_bundle_tags: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., no_inline: Any = ..., always_inline: Any = ..., inline_hint: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, CConv: Any = ..., TailCallKind: Any = ..., fastmathFlags: Any = ..., memory_effects: Any = ..., loc: Loc = ..., ip: Ip = ...) -> Any: ...

class SextOp(ir.OpView):
    'Widens an integer, and keeps its sign.'
    @overload
    def __init__(self, arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult

@overload
def sext(arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sext(res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FpextOp(ir.OpView):
    'Widens a float.'
    @overload
    def __init__(self, arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult

@overload
def fpext(arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fpext(res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FptruncOp(ir.OpView):
    'Rounds a float to a narrower format.'
    @overload
    def __init__(self, arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult

@overload
def fptrunc(arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fptrunc(res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FPToUIOp(ir.OpView):
    'Rounds a float towards zero, to an unsigned integer.'
    @overload
    def __init__(self, arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult

@overload
def fptoui(arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fptoui(res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FPToSIOp(ir.OpView):
    'Rounds a float towards zero, to a signed integer.'
    @overload
    def __init__(self, arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult

@overload
def fptosi(arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fptosi(res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SIToFPOp(ir.OpView):
    'Rounds a signed integer to a float.'
    @overload
    def __init__(self, arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult

@overload
def sitofp(arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sitofp(res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class PtrtointOp(ir.OpView):
    'Gives an address as a number.'
    @overload
    def __init__(self, arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult

@overload
def ptrtoint(arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def ptrtoint(res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class InttoptrOp(ir.OpView):
    'Gives a number as an address.'
    @overload
    def __init__(self, arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult

@overload
def inttoptr(arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def inttoptr(res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AddrspacecastOp(ir.OpView):
    'Gives the address of the same place in another address space.'
    @overload
    def __init__(self, arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult

@overload
def addrspacecast(arg: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def addrspacecast(res: ir.Type, arg: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CmpxchgOp(ir.OpView):
    'Writes `val` if the value at an address is `cmp`, in one step. It gives the old value, and whether it wrote.'
    @overload
    def __init__(self, ptr: Operand, cmp: Operand, val: Operand, success_ordering: Any, failure_ordering: Any, syncscope: Any = ..., alignment: Any = ..., weak: Any = ..., volatile: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, volatile_: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, ptr: Operand, cmp: Operand, val: Operand, success_ordering: Any, failure_ordering: Any, syncscope: Any = ..., alignment: Any = ..., weak: Any = ..., volatile: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, volatile_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    ptr: ir.Value
    cmp: ir.Value
    val: ir.Value
    res: ir.OpResult
    access_groups: Any
    alias_scopes: Any
    alignment: Any
    failure_ordering: Any
    noalias_scopes: Any
    success_ordering: Any
    syncscope: Any
    tbaa: Any
    volatile: Any
    weak: Any
    volatile_: Any

@overload
def cmpxchg(ptr: Operand, cmp: Operand, val: Operand, success_ordering: Any, failure_ordering: Any, syncscope: Any = ..., alignment: Any = ..., weak: Any = ..., volatile: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, volatile_: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cmpxchg(res: ir.Type, ptr: Operand, cmp: Operand, val: Operand, success_ordering: Any, failure_ordering: Any, syncscope: Any = ..., alignment: Any = ..., weak: Any = ..., volatile: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, volatile_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrMaskedCompressstoreOp(ir.OpView):
    'Writes the lanes that a mask picks, with no gaps between them.'
    def __init__(self, value: Operand, ptr: Operand, mask: Operand, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    ptr: ir.Value
    mask: ir.Value
    arg_attrs: Any
    res_attrs: Any

def intr_masked_compressstore(value: Operand, ptr: Operand, mask: Operand, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> IntrMaskedCompressstoreOp: ...

class CondBrOp(ir.OpView):
    'Jumps to one of two blocks.'
    def __init__(self, condition: Operand, true_dest_operands: Operands, false_dest_operands: Operands, true_dest: ir.Block, false_dest: ir.Block, branch_weights: Any = ..., loop_annotation: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    condition: ir.Value
    true_dest_operands: _builtins.list[ir.Value]
    false_dest_operands: _builtins.list[ir.Value]
    true_dest: ir.Block
    false_dest: ir.Block
    branch_weights: Any
    loop_annotation: Any
    trueDestOperands: _builtins.list[ir.Value]
    falseDestOperands: _builtins.list[ir.Value]

def cond_br(condition: Operand, true_dest_operands: Operands, false_dest_operands: Operands, true_dest: ir.Block, false_dest: ir.Block, branch_weights: Any = ..., loop_annotation: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> CondBrOp: ...

class MlirConstantOp(ir.OpView):
    'A number, a vector, a string, or an aggregate of those.'
    @overload
    def __init__(self, value: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, value: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    res: ir.OpResult
    value: Any

@overload
def mlir_constant(value: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def mlir_constant(res: ir.Type, value: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrMemcpyOp(ir.OpView):
    'Copies bytes between places that are the same or do not overlap.'
    def __init__(self, dst: Operand, src: Operand, len: Operand, is_volatile: Any, access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    dst: ir.Value
    src: ir.Value
    len: ir.Value
    access_groups: Any
    alias_scopes: Any
    arg_attrs: Any
    is_volatile: Any
    noalias_scopes: Any
    res_attrs: Any
    tbaa: Any
    isVolatile: Any

def intr_memcpy(dst: Operand, src: Operand, len: Operand, is_volatile: Any, access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> IntrMemcpyOp: ...

class IntrMemmoveOp(ir.OpView):
    'Copies bytes between places that may overlap.'
    def __init__(self, dst: Operand, src: Operand, len: Operand, is_volatile: Any, access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    dst: ir.Value
    src: ir.Value
    len: ir.Value
    access_groups: Any
    alias_scopes: Any
    arg_attrs: Any
    is_volatile: Any
    noalias_scopes: Any
    res_attrs: Any
    tbaa: Any
    isVolatile: Any

def intr_memmove(dst: Operand, src: Operand, len: Operand, is_volatile: Any, access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> IntrMemmoveOp: ...

class IntrCtlzOp(ir.OpView):
    'Counts the zeros above the highest one.'
    @overload
    def __init__(self, operand: Operand, is_zero_poison: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, is_zero_poison: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    is_zero_poison: Any

@overload
def intr_ctlz(operand: Operand, is_zero_poison: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_ctlz(res: ir.Type, operand: Operand, is_zero_poison: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrCttzOp(ir.OpView):
    'Counts the zeros below the lowest one.'
    @overload
    def __init__(self, operand: Operand, is_zero_poison: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, is_zero_poison: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    is_zero_poison: Any

@overload
def intr_cttz(operand: Operand, is_zero_poison: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_cttz(res: ir.Type, operand: Operand, is_zero_poison: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrCtpopOp(ir.OpView):
    'Counts the bits that are set.'
    @overload
    def __init__(self, operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult

@overload
def intr_ctpop(operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_ctpop(res: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrMaskedExpandloadOp(ir.OpView):
    'Reads one more element for each lane that a mask picks.'
    @overload
    def __init__(self, ptr: Operand, mask: Operand, pass_thru: Operand, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, ptr: Operand, mask: Operand, pass_thru: Operand, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    ptr: ir.Value
    mask: ir.Value
    pass_thru: ir.Value
    res: ir.OpResult
    arg_attrs: Any
    res_attrs: Any

@overload
def intr_masked_expandload(ptr: Operand, mask: Operand, pass_thru: Operand, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_masked_expandload(res: ir.Type, ptr: Operand, mask: Operand, pass_thru: Operand, arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExtractelementOp(ir.OpView):
    'Reads a lane of a vector.'
    @overload
    def __init__(self, vector: Operand, position: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, position: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    position: ir.Value
    res: ir.OpResult

@overload
def extractelement(vector: Operand, position: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def extractelement(res: ir.Type, vector: Operand, position: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExtractvalueOp(ir.OpView):
    'Reads a member of a struct or an array.'
    @overload
    def __init__(self, container: Operand, position: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, container: Operand, position: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    container: ir.Value
    res: ir.OpResult
    position: Any

@overload
def extractvalue(container: Operand, position: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def extractvalue(res: ir.Type, container: Operand, position: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrSmaxOp(ir.OpView):
    'The greater of two signed integers.'
    @overload
    def __init__(self, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult

@overload
def intr_smax(a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_smax(res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrSminOp(ir.OpView):
    'The lesser of two signed integers.'
    @overload
    def __init__(self, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult

@overload
def intr_smin(a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_smin(res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrUmaxOp(ir.OpView):
    'The greater of two unsigned integers.'
    @overload
    def __init__(self, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult

@overload
def intr_umax(a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_umax(res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrUminOp(ir.OpView):
    'The lesser of two unsigned integers.'
    @overload
    def __init__(self, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult

@overload
def intr_umin(a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_umin(res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FcmpOp(ir.OpView):
    'Compares floats.'
    @overload
    def __init__(self, predicate: Any, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, predicate: Any, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    fastmath: Any
    predicate: Any
    fastmathFlags: Any

@overload
def fcmp(predicate: Any, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fcmp(res: ir.Type, predicate: Any, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FnegOp(ir.OpView):
    'Flips the sign of a float.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def fneg(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fneg(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MlirZeroOp(ir.OpView):
    'A value whose bits are all zero, such as the null pointer.'
    @overload
    def __init__(self, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    res: ir.OpResult

@overload
def mlir_zero(*, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def mlir_zero(res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MlirUndefOp(ir.OpView):
    'A value with any bits.'
    @overload
    def __init__(self, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    res: ir.OpResult

@overload
def mlir_undef(*, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def mlir_undef(res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MlirPoisonOp(ir.OpView):
    'A value that must not be used, but for putting members or lanes into it.'
    @overload
    def __init__(self, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    res: ir.OpResult

@overload
def mlir_poison(*, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def mlir_poison(res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrPowOp(ir.OpView):
    'The power.'
    @overload
    def __init__(self, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_pow(a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_pow(res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrAtan2Op(ir.OpView):
    'The angle of the point whose y and x these are.'
    @overload
    def __init__(self, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_atan2(a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_atan2(res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrCopysignOp(ir.OpView):
    'The first with the sign of the second.'
    @overload
    def __init__(self, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_copysign(a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_copysign(res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrMaximumOp(ir.OpView):
    'The greater, or a NaN if either is one.'
    @overload
    def __init__(self, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_maximum(a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_maximum(res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrMinimumOp(ir.OpView):
    'The lesser, or a NaN if either is one.'
    @overload
    def __init__(self, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_minimum(a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_minimum(res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrMaxnumOp(ir.OpView):
    'The greater, where a NaN counts as missing.'
    @overload
    def __init__(self, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_maxnum(a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_maxnum(res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrMinnumOp(ir.OpView):
    'The lesser, where a NaN counts as missing.'
    @overload
    def __init__(self, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_minnum(a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_minnum(res: ir.Type, a: Operand, b: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceFmaxOp(ir.OpView):
    'Of the lanes, the maximum, without NaNs.'
    @overload
    def __init__(self, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_vector_reduce_fmax(vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_fmax(res: ir.Type, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceFminOp(ir.OpView):
    'Of the lanes, the minimum, without NaNs.'
    @overload
    def __init__(self, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_vector_reduce_fmin(vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_fmin(res: ir.Type, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceFmaximumOp(ir.OpView):
    'Of the lanes, the maximum.'
    @overload
    def __init__(self, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_vector_reduce_fmaximum(vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_fmaximum(res: ir.Type, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceFminimumOp(ir.OpView):
    'Of the lanes, the minimum.'
    @overload
    def __init__(self, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_vector_reduce_fminimum(vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_fminimum(res: ir.Type, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FaddOp(ir.OpView):
    'Adds floats.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def fadd(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fadd(res: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FsubOp(ir.OpView):
    'Subtracts floats.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def fsub(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fsub(res: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FmulOp(ir.OpView):
    'Multiplies floats.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def fmul(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fmul(res: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FdivOp(ir.OpView):
    'Divides floats.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def fdiv(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fdiv(res: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FremOp(ir.OpView):
    "The remainder of floats, as C's `fmod`."
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def frem(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def frem(res: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrFmaOp(ir.OpView):
    'Multiplies and adds, with one rounding.'
    @overload
    def __init__(self, a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    c: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_fma(a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_fma(res: ir.Type, a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrFmuladdOp(ir.OpView):
    'Multiplies and adds, with one rounding or two.'
    @overload
    def __init__(self, a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    c: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_fmuladd(a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_fmuladd(res: ir.Type, a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrFabsOp(ir.OpView):
    'The magnitude.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_fabs(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_fabs(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrSqrtOp(ir.OpView):
    'The square root.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_sqrt(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_sqrt(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrCeilOp(ir.OpView):
    'Rounds up.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_ceil(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_ceil(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrFloorOp(ir.OpView):
    'Rounds down.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_floor(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_floor(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrTruncOp(ir.OpView):
    'Rounds towards zero.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_trunc(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_trunc(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrRoundevenOp(ir.OpView):
    'Rounds to the nearest integer, and a half to the even one.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_roundeven(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_roundeven(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrRoundOp(ir.OpView):
    'Rounds to the nearest integer, and a half away from zero.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_round(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_round(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrExpOp(ir.OpView):
    'The power of e.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_exp(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_exp(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrExp2Op(ir.OpView):
    'The power of 2.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_exp2(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_exp2(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrLogOp(ir.OpView):
    'The natural logarithm.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_log(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_log(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrLog2Op(ir.OpView):
    'The logarithm to the base 2.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_log2(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_log2(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrLog10Op(ir.OpView):
    'The logarithm to the base 10.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_log10(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_log10(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrSinOp(ir.OpView):
    'The sine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_sin(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_sin(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrCosOp(ir.OpView):
    'The cosine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_cos(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_cos(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrTanOp(ir.OpView):
    'The tangent.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_tan(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_tan(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrAsinOp(ir.OpView):
    'The inverse sine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_asin(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_asin(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrAcosOp(ir.OpView):
    'The inverse cosine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_acos(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_acos(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrAtanOp(ir.OpView):
    'The inverse tangent.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_atan(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_atan(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrSinhOp(ir.OpView):
    'The hyperbolic sine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_sinh(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_sinh(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrCoshOp(ir.OpView):
    'The hyperbolic cosine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_cosh(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_cosh(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrTanhOp(ir.OpView):
    'The hyperbolic tangent.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_tanh(operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_tanh(res: ir.Type, operand: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FreezeOp(ir.OpView):
    'Gives its operand, or some fixed value if that is poison.'
    @overload
    def __init__(self, val: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, val: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    val: ir.Value
    res: ir.OpResult

@overload
def freeze(val: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def freeze(res: ir.Type, val: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FuncOp(_helpers.func.FunctionView):
    'A function, or the declaration of one that is defined elsewhere.'
    def __init__(self, sym_name: Any, function_type: Any, sym_visibility: Any = ..., linkage: Any = ..., calling_convention: Any = ..., linker_visibility: Any = ..., unnamed_address: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., dso_local: Any = ..., comdat: Any = ..., convergent: Any = ..., personality: Any = ..., garbage_collector: Any = ..., passthrough: Any = ..., function_entry_count: Any = ..., memory_effects: Any = ..., arm_streaming: Any = ..., arm_locally_streaming: Any = ..., arm_streaming_compatible: Any = ..., arm_new_za: Any = ..., arm_in_za: Any = ..., arm_out_za: Any = ..., arm_inout_za: Any = ..., arm_preserves_za: Any = ..., section: Any = ..., alignment: Any = ..., vscale_range: Any = ..., frame_pointer: Any = ..., target_cpu: Any = ..., tune_cpu: Any = ..., reciprocal_estimates: Any = ..., prefer_vector_width: Any = ..., target_features: Any = ..., no_infs_fp_math: Any = ..., no_nans_fp_math: Any = ..., no_signed_zeros_fp_math: Any = ..., denormal_fp_math: Any = ..., denormal_fp_math_f32: Any = ..., fp_contract: Any = ..., instrument_function_entry: Any = ..., instrument_function_exit: Any = ..., no_inline: Any = ..., always_inline: Any = ..., inline_hint: Any = ..., no_unwind: Any = ..., will_return: Any = ..., optimize_none: Any = ..., vec_type_hint: Any = ..., work_group_size_hint: Any = ..., reqd_work_group_size: Any = ..., intel_reqd_sub_group_size: Any = ..., uwtable_kind: Any = ..., *, CConv: Any = ..., garbageCollector: Any = ..., unnamed_addr: Any = ..., visibility_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    body: ir.Region
    calling_convention: Any
    alignment: Any
    always_inline: Any
    arg_attrs: Any
    arm_in_za: Any
    arm_inout_za: Any
    arm_locally_streaming: Any
    arm_new_za: Any
    arm_out_za: Any
    arm_preserves_za: Any
    arm_streaming: Any
    arm_streaming_compatible: Any
    comdat: Any
    convergent: Any
    denormal_fp_math: Any
    denormal_fp_math_f32: Any
    dso_local: Any
    fp_contract: Any
    frame_pointer: Any
    function_entry_count: Any
    function_type: Any
    garbage_collector: Any
    inline_hint: Any
    instrument_function_entry: Any
    instrument_function_exit: Any
    intel_reqd_sub_group_size: Any
    linkage: Any
    memory_effects: Any
    no_infs_fp_math: Any
    no_inline: Any
    no_nans_fp_math: Any
    no_signed_zeros_fp_math: Any
    no_unwind: Any
    optimize_none: Any
    passthrough: Any
    personality: Any
    prefer_vector_width: Any
    reciprocal_estimates: Any
    reqd_work_group_size: Any
    res_attrs: Any
    section: Any
    sym_name: Any
    sym_visibility: Any
    target_cpu: Any
    target_features: Any
    tune_cpu: Any
    unnamed_address: Any
    uwtable_kind: Any
    vec_type_hint: Any
    linker_visibility: Any
    vscale_range: Any
    will_return: Any
    work_group_size_hint: Any
    CConv: Any
    garbageCollector: Any
    unnamed_addr: Any
    visibility_: Any

def func(sym_name: Any, function_type: Any, sym_visibility: Any = ..., linkage: Any = ..., calling_convention: Any = ..., linker_visibility: Any = ..., unnamed_address: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., dso_local: Any = ..., comdat: Any = ..., convergent: Any = ..., personality: Any = ..., garbage_collector: Any = ..., passthrough: Any = ..., function_entry_count: Any = ..., memory_effects: Any = ..., arm_streaming: Any = ..., arm_locally_streaming: Any = ..., arm_streaming_compatible: Any = ..., arm_new_za: Any = ..., arm_in_za: Any = ..., arm_out_za: Any = ..., arm_inout_za: Any = ..., arm_preserves_za: Any = ..., section: Any = ..., alignment: Any = ..., vscale_range: Any = ..., frame_pointer: Any = ..., target_cpu: Any = ..., tune_cpu: Any = ..., reciprocal_estimates: Any = ..., prefer_vector_width: Any = ..., target_features: Any = ..., no_infs_fp_math: Any = ..., no_nans_fp_math: Any = ..., no_signed_zeros_fp_math: Any = ..., denormal_fp_math: Any = ..., denormal_fp_math_f32: Any = ..., fp_contract: Any = ..., instrument_function_entry: Any = ..., instrument_function_exit: Any = ..., no_inline: Any = ..., always_inline: Any = ..., inline_hint: Any = ..., no_unwind: Any = ..., will_return: Any = ..., optimize_none: Any = ..., vec_type_hint: Any = ..., work_group_size_hint: Any = ..., reqd_work_group_size: Any = ..., intel_reqd_sub_group_size: Any = ..., uwtable_kind: Any = ..., *, CConv: Any = ..., garbageCollector: Any = ..., unnamed_addr: Any = ..., visibility_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> FuncOp: ...

class IntrMaskedGatherOp(ir.OpView):
    'Reads each lane that a mask picks at an address of its own.'
    @overload
    def __init__(self, ptrs: Operand, mask: Operand, alignment: Any, pass_thru: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, ptrs: Operand, mask: Operand, alignment: Any, pass_thru: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    ptrs: ir.Value
    mask: ir.Value
    pass_thru: ir.Value | None
    res: ir.OpResult
    alignment: Any

@overload
def intr_masked_gather(ptrs: Operand, mask: Operand, alignment: Any, pass_thru: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_masked_gather(res: ir.Type, ptrs: Operand, mask: Operand, alignment: Any, pass_thru: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class GetelementptrOp(ir.OpView):
    'Computes an address. The first index counts whole elements, and each further one picks a member.'
    @overload
    def __init__(self, base: Operand, dynamic_indices: Operands, constant_indices: Any, elem_type: Any, no_wrap: Any = ..., *, noWrapFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, base: Operand, dynamic_indices: Operands, constant_indices: Any, elem_type: Any, no_wrap: Any = ..., *, noWrapFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    base: ir.Value
    dynamic_indices: _builtins.list[ir.Value]
    res: ir.OpResult
    elem_type: Any
    no_wrap: Any
    constant_indices: Any
    noWrapFlags: Any
    rawConstantIndices: Any

@overload
def getelementptr(base: Operand, dynamic_indices: Operands, constant_indices: Any, elem_type: Any, no_wrap: Any = ..., *, noWrapFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def getelementptr(res: ir.Type, base: Operand, dynamic_indices: Operands, constant_indices: Any, elem_type: Any, no_wrap: Any = ..., *, noWrapFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MlirGlobalOp(ir.OpView):
    'A variable or a constant. Without a value and a region, it is defined elsewhere.'
    def __init__(self, global_type: Any, sym_name: Any, linkage: Any, addr_space: Any, constant: Any = ..., dso_local: Any = ..., is_thread_local: Any = ..., externally_initialized: Any = ..., value: Any = ..., alignment: Any = ..., unnamed_address: Any = ..., section: Any = ..., comdat: Any = ..., dbg_exprs: Any = ..., linker_visibility: Any = ..., target_specific_attrs: Any = ..., *, thread_local_: Any = ..., unnamed_addr: Any = ..., visibility_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    initializer: ir.Region
    addr_space: Any
    alignment: Any
    comdat: Any
    constant: Any
    dbg_exprs: Any
    dso_local: Any
    externally_initialized: Any
    global_type: Any
    linkage: Any
    section: Any
    sym_name: Any
    target_specific_attrs: Any
    is_thread_local: Any
    unnamed_address: Any
    value: Any
    linker_visibility: Any
    thread_local_: Any
    unnamed_addr: Any
    visibility_: Any

def mlir_global(global_type: Any, sym_name: Any, linkage: Any, addr_space: Any, constant: Any = ..., dso_local: Any = ..., is_thread_local: Any = ..., externally_initialized: Any = ..., value: Any = ..., alignment: Any = ..., unnamed_address: Any = ..., section: Any = ..., comdat: Any = ..., dbg_exprs: Any = ..., linker_visibility: Any = ..., target_specific_attrs: Any = ..., *, thread_local_: Any = ..., unnamed_addr: Any = ..., visibility_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> MlirGlobalOp: ...

class IcmpOp(ir.OpView):
    'Compares integers or pointers.'
    @overload
    def __init__(self, predicate: Any, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, predicate: Any, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    predicate: Any

@overload
def icmp(predicate: Any, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def icmp(res: ir.Type, predicate: Any, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class InsertelementOp(ir.OpView):
    'Gives a vector with one lane replaced.'
    @overload
    def __init__(self, vector: Operand, value: Operand, position: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, value: Operand, position: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    value: ir.Value
    position: ir.Value
    res: ir.OpResult

@overload
def insertelement(vector: Operand, value: Operand, position: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def insertelement(res: ir.Type, vector: Operand, value: Operand, position: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class InsertvalueOp(ir.OpView):
    'Gives a struct or an array with one member replaced.'
    @overload
    def __init__(self, container: Operand, value: Operand, position: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, container: Operand, value: Operand, position: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    container: ir.Value
    value: ir.Value
    res: ir.OpResult
    position: Any

@overload
def insertvalue(container: Operand, value: Operand, position: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def insertvalue(res: ir.Type, container: Operand, value: Operand, position: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class UremOp(ir.OpView):
    'The remainder of unsigned integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult

@overload
def urem(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def urem(res: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SremOp(ir.OpView):
    'The remainder of signed integers, which has the sign of the first.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult

@overload
def srem(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def srem(res: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AndOp(ir.OpView):
    'The bits that both integers have.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult

@overload
def and_(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def and_(res: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class XOrOp(ir.OpView):
    'The bits that only one of the integers has.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult

@overload
def xor(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def xor(res: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceAddOp(ir.OpView):
    'Of the lanes, the sum.'
    @overload
    def __init__(self, vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult

@overload
def intr_vector_reduce_add(vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_add(res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceMulOp(ir.OpView):
    'Of the lanes, the product.'
    @overload
    def __init__(self, vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult

@overload
def intr_vector_reduce_mul(vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_mul(res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceAndOp(ir.OpView):
    'Of the lanes, the bits that all have.'
    @overload
    def __init__(self, vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult

@overload
def intr_vector_reduce_and(vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_and(res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceOrOp(ir.OpView):
    'Of the lanes, the bits that any has.'
    @overload
    def __init__(self, vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult

@overload
def intr_vector_reduce_or(vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_or(res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceXorOp(ir.OpView):
    'Of the lanes, the exclusive or.'
    @overload
    def __init__(self, vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult

@overload
def intr_vector_reduce_xor(vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_xor(res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceSmaxOp(ir.OpView):
    'Of the lanes, the signed maximum.'
    @overload
    def __init__(self, vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult

@overload
def intr_vector_reduce_smax(vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_smax(res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceSminOp(ir.OpView):
    'Of the lanes, the signed minimum.'
    @overload
    def __init__(self, vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult

@overload
def intr_vector_reduce_smin(vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_smin(res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceUmaxOp(ir.OpView):
    'Of the lanes, the unsigned maximum.'
    @overload
    def __init__(self, vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult

@overload
def intr_vector_reduce_umax(vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_umax(res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceUminOp(ir.OpView):
    'Of the lanes, the unsigned minimum.'
    @overload
    def __init__(self, vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    vector: ir.Value
    res: ir.OpResult

@overload
def intr_vector_reduce_umin(vector: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_umin(res: ir.Type, vector: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrIsFpclassOp(ir.OpView):
    'Tells whether a float is in one of some classes.'
    @overload
    def __init__(self, operand: Operand, bit: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, operand: Operand, bit: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    res: ir.OpResult
    bit: Any

@overload
def intr_is_fpclass(operand: Operand, bit: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_is_fpclass(res: ir.Type, operand: Operand, bit: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class LoadOp(ir.OpView):
    'Reads a value at an address.'
    @overload
    def __init__(self, addr: Operand, alignment: Any = ..., volatile: Any = ..., nontemporal: Any = ..., invariant: Any = ..., invariant_group: Any = ..., ordering: Any = ..., syncscope: Any = ..., dereferenceable: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, invariantGroup: Any = ..., volatile_: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, addr: Operand, alignment: Any = ..., volatile: Any = ..., nontemporal: Any = ..., invariant: Any = ..., invariant_group: Any = ..., ordering: Any = ..., syncscope: Any = ..., dereferenceable: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, invariantGroup: Any = ..., volatile_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    addr: ir.Value
    res: ir.OpResult
    access_groups: Any
    alias_scopes: Any
    alignment: Any
    dereferenceable: Any
    invariant: Any
    invariant_group: Any
    noalias_scopes: Any
    nontemporal: Any
    ordering: Any
    syncscope: Any
    tbaa: Any
    volatile: Any
    invariantGroup: Any
    volatile_: Any

@overload
def load(addr: Operand, alignment: Any = ..., volatile: Any = ..., nontemporal: Any = ..., invariant: Any = ..., invariant_group: Any = ..., ordering: Any = ..., syncscope: Any = ..., dereferenceable: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, invariantGroup: Any = ..., volatile_: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def load(res: ir.Type, addr: Operand, alignment: Any = ..., volatile: Any = ..., nontemporal: Any = ..., invariant: Any = ..., invariant_group: Any = ..., ordering: Any = ..., syncscope: Any = ..., dereferenceable: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, invariantGroup: Any = ..., volatile_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrMaskedLoadOp(ir.OpView):
    'Reads adjacent elements into the lanes that a mask picks.'
    @overload
    def __init__(self, data: Operand, mask: Operand, alignment: Any, pass_thru: Operand | None = ..., nontemporal: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, data: Operand, mask: Operand, alignment: Any, pass_thru: Operand | None = ..., nontemporal: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    data: ir.Value
    mask: ir.Value
    pass_thru: ir.Value | None
    res: ir.OpResult
    alignment: Any
    nontemporal: Any

@overload
def intr_masked_load(data: Operand, mask: Operand, alignment: Any, pass_thru: Operand | None = ..., nontemporal: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_masked_load(res: ir.Type, data: Operand, mask: Operand, alignment: Any, pass_thru: Operand | None = ..., nontemporal: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceAddOp(ir.OpView):
    'Of a start and the picked lanes, the sum.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_add(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_add(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceMulOp(ir.OpView):
    'Of a start and the picked lanes, the product.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_mul(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_mul(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceAndOp(ir.OpView):
    'Of a start and the picked lanes, the bits that all have.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_and(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_and(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceOrOp(ir.OpView):
    'Of a start and the picked lanes, the bits that any has.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_or(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_or(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceXorOp(ir.OpView):
    'Of a start and the picked lanes, the exclusive or.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_xor(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_xor(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceSmaxOp(ir.OpView):
    'Of a start and the picked lanes, the signed maximum.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_smax(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_smax(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceSminOp(ir.OpView):
    'Of a start and the picked lanes, the signed minimum.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_smin(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_smin(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceUmaxOp(ir.OpView):
    'Of a start and the picked lanes, the unsigned maximum.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_umax(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_umax(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceUminOp(ir.OpView):
    'Of a start and the picked lanes, the unsigned minimum.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_umin(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_umin(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceFaddOp(ir.OpView):
    'Of a start and the picked lanes, the sum.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_fadd(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_fadd(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceFmulOp(ir.OpView):
    'Of a start and the picked lanes, the product.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_fmul(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_fmul(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceFmaxOp(ir.OpView):
    'Of a start and the picked lanes, the maximum, without NaNs.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_fmax(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_fmax(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVpReduceFminOp(ir.OpView):
    'Of a start and the picked lanes, the minimum, without NaNs.'
    @overload
    def __init__(self, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    mask: ir.Value
    length: ir.Value
    res: ir.OpResult

@overload
def intr_vp_reduce_fmin(start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vp_reduce_fmin(res: ir.Type, start: Operand, vector: Operand, mask: Operand, length: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrMaskedStoreOp(ir.OpView):
    'Writes the lanes that a mask picks to adjacent elements.'
    def __init__(self, value: Operand, data: Operand, mask: Operand, alignment: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    data: ir.Value
    mask: ir.Value
    alignment: Any

def intr_masked_store(value: Operand, data: Operand, mask: Operand, alignment: Any, *, loc: Loc = ..., ip: Ip = ...) -> IntrMaskedStoreOp: ...

class IntrMemsetOp(ir.OpView):
    'Writes one byte many times.'
    def __init__(self, dst: Operand, val: Operand, len: Operand, is_volatile: Any, access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    dst: ir.Value
    val: ir.Value
    len: ir.Value
    access_groups: Any
    alias_scopes: Any
    arg_attrs: Any
    is_volatile: Any
    noalias_scopes: Any
    res_attrs: Any
    tbaa: Any
    isVolatile: Any

def intr_memset(dst: Operand, val: Operand, len: Operand, is_volatile: Any, access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., arg_attrs: Any = ..., res_attrs: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> IntrMemsetOp: ...

class OrOp(ir.OpView):
    'The bits that either integer has.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, is_disjoint: Any = ..., *, isDisjoint: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, is_disjoint: Any = ..., *, isDisjoint: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    is_disjoint: Any
    isDisjoint: Any

@overload
def or_(lhs: Operand, rhs: Operand, is_disjoint: Any = ..., *, isDisjoint: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def or_(res: ir.Type, lhs: Operand, rhs: Operand, is_disjoint: Any = ..., *, isDisjoint: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceFaddOp(ir.OpView):
    'Of a start and the lanes, the sum.'
    @overload
    def __init__(self, start: Operand, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_vector_reduce_fadd(start: Operand, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_fadd(res: ir.Type, start: Operand, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrVectorReduceFmulOp(ir.OpView):
    'Of a start and the lanes, the product.'
    @overload
    def __init__(self, start: Operand, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, start: Operand, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    start: ir.Value
    vector: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_vector_reduce_fmul(start: Operand, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_vector_reduce_fmul(res: ir.Type, start: Operand, vector: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrPowiOp(ir.OpView):
    'Raises a float to the power of an integer.'
    @overload
    def __init__(self, val: Operand, power: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, val: Operand, power: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    val: ir.Value
    power: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_powi(val: Operand, power: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_powi(res: ir.Type, val: Operand, power: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrPrefetchOp(ir.OpView):
    'Hints that an address will soon be used.'
    def __init__(self, addr: Operand, rw: Any, hint: Any, cache: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    addr: ir.Value
    cache: Any
    hint: Any
    rw: Any

def intr_prefetch(addr: Operand, rw: Any, hint: Any, cache: Any, *, loc: Loc = ..., ip: Ip = ...) -> IntrPrefetchOp: ...

class ReturnOp(ir.OpView):
    "Ends a function, or the region that computes a global's value."
    def __init__(self, arg: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value | None

def return_(arg: Operand | None = ..., *, loc: Loc = ..., ip: Ip = ...) -> ReturnOp: ...

class IntrMaskedScatterOp(ir.OpView):
    'Writes each lane that a mask picks at an address of its own, from the first lane on.'
    def __init__(self, value: Operand, ptrs: Operand, mask: Operand, alignment: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    ptrs: ir.Value
    mask: ir.Value
    alignment: Any

def intr_masked_scatter(value: Operand, ptrs: Operand, mask: Operand, alignment: Any, *, loc: Loc = ..., ip: Ip = ...) -> IntrMaskedScatterOp: ...

class SelectOp(ir.OpView):
    'Chooses between two values, or between the lanes of two vectors.'
    @overload
    def __init__(self, condition: Operand, true_value: Operand, false_value: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, condition: Operand, true_value: Operand, false_value: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    condition: ir.Value
    true_value: ir.Value
    false_value: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def select(condition: Operand, true_value: Operand, false_value: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def select(res: ir.Type, condition: Operand, true_value: Operand, false_value: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ShufflevectorOp(ir.OpView):
    'Makes a vector of lanes from two others.'
    @overload
    def __init__(self, v1: Operand, v2: Operand, mask: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, v1: Operand, v2: Operand, mask: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    v1: ir.Value
    v2: ir.Value
    res: ir.OpResult
    mask: Any

@overload
def shufflevector(v1: Operand, v2: Operand, mask: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def shufflevector(res: ir.Type, v1: Operand, v2: Operand, mask: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrSincosOp(ir.OpView):
    'Gives the sine and the cosine, in a struct.'
    @overload
    def __init__(self, val: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, val: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    val: ir.Value
    res: ir.OpResult
    fastmath: Any
    fastmathFlags: Any

@overload
def intr_sincos(val: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_sincos(res: ir.Type, val: Operand, fastmath: Any = ..., *, fastmathFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrStackrestoreOp(ir.OpView):
    'Frees what `llvm.alloca` has reserved since an `llvm.intr.stacksave`.'
    def __init__(self, ptr: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    ptr: ir.Value

def intr_stackrestore(ptr: Operand, *, loc: Loc = ..., ip: Ip = ...) -> IntrStackrestoreOp: ...

class IntrStacksaveOp(ir.OpView):
    'Notes how much of the stack is in use.'
    @overload
    def __init__(self, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    res: ir.OpResult

@overload
def intr_stacksave(*, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_stacksave(res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrStepvectorOp(ir.OpView):
    'The vector 0, 1, 2 and so on.'
    @overload
    def __init__(self, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    res: ir.OpResult

@overload
def intr_stepvector(*, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_stepvector(res: ir.Type, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class StoreOp(ir.OpView):
    'Writes a value at an address.'
    def __init__(self, value: Operand, addr: Operand, alignment: Any = ..., volatile: Any = ..., nontemporal: Any = ..., invariant_group: Any = ..., ordering: Any = ..., syncscope: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, invariantGroup: Any = ..., volatile_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    addr: ir.Value
    access_groups: Any
    alias_scopes: Any
    alignment: Any
    invariant_group: Any
    noalias_scopes: Any
    nontemporal: Any
    ordering: Any
    syncscope: Any
    tbaa: Any
    volatile: Any
    invariantGroup: Any
    volatile_: Any

def store(value: Operand, addr: Operand, alignment: Any = ..., volatile: Any = ..., nontemporal: Any = ..., invariant_group: Any = ..., ordering: Any = ..., syncscope: Any = ..., access_groups: Any = ..., alias_scopes: Any = ..., noalias_scopes: Any = ..., tbaa: Any = ..., *, invariantGroup: Any = ..., volatile_: Any = ..., loc: Loc = ..., ip: Ip = ...) -> StoreOp: ...

class SwitchOp(ir.OpView):
    'Jumps to the block of the case that equals an integer, or else to a default.'
    def __init__(self, value: Operand, default_operands: Operands, case_operands: Any, default_destination: ir.Block, case_destinations: Any, case_values: Any = ..., branch_weights: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    default_operands: _builtins.list[ir.Value]
    case_operands: _builtins.list[_builtins.list[ir.Value]]
    default_destination: ir.Block
    case_destinations: _builtins.list[ir.Block]
    branch_weights: Any
    case_values: Any
    defaultOperands: _builtins.list[ir.Value]
    caseOperands: _builtins.list[_builtins.list[ir.Value]]

def switch(value: Operand, default_operands: Operands, case_operands: Any, default_destination: ir.Block, case_destinations: Any, case_values: Any = ..., branch_weights: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> SwitchOp: ...

class IntrTrapOp(ir.OpView):
    'Stops the program.'
    def __init__(self, *, loc: Loc = ..., ip: Ip = ...) -> None: ...

def intr_trap(*, loc: Loc = ..., ip: Ip = ...) -> IntrTrapOp: ...

class TruncOp(ir.OpView):
    'Drops the high bits of an integer.'
    @overload
    def __init__(self, arg: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult
    overflow: Any
    overflowFlags: Any

@overload
def trunc(arg: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def trunc(res: ir.Type, arg: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class UdivOp(ir.OpView):
    'Divides unsigned integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    is_exact: Any
    isExact: Any

@overload
def udiv(lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def udiv(res: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SdivOp(ir.OpView):
    'Divides signed integers, rounding towards zero.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    is_exact: Any
    isExact: Any

@overload
def sdiv(lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sdiv(res: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class LshrOp(ir.OpView):
    'Shifts to the right, and fills with zeros.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    is_exact: Any
    isExact: Any

@overload
def lshr(lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def lshr(res: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AshrOp(ir.OpView):
    'Shifts to the right, and fills with the sign.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    is_exact: Any
    isExact: Any

@overload
def ashr(lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def ashr(res: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class UnreachableOp(ir.OpView):
    'Ends a block that never runs to its end.'
    def __init__(self, *, loc: Loc = ..., ip: Ip = ...) -> None: ...

def unreachable(*, loc: Loc = ..., ip: Ip = ...) -> UnreachableOp: ...

class ZextOp(ir.OpView):
    'Widens an integer with zeros.'
    @overload
    def __init__(self, arg: Operand, is_non_negative: Any = ..., *, nonNeg: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, is_non_negative: Any = ..., *, nonNeg: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult
    is_non_negative: Any
    nonNeg: Any

@overload
def zext(arg: Operand, is_non_negative: Any = ..., *, nonNeg: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def zext(res: ir.Type, arg: Operand, is_non_negative: Any = ..., *, nonNeg: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class UIToFPOp(ir.OpView):
    'Rounds an unsigned integer to a float.'
    @overload
    def __init__(self, arg: Operand, is_non_negative: Any = ..., *, nonNeg: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, arg: Operand, is_non_negative: Any = ..., *, nonNeg: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    res: ir.OpResult
    is_non_negative: Any
    nonNeg: Any

@overload
def uitofp(arg: Operand, is_non_negative: Any = ..., *, nonNeg: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def uitofp(res: ir.Type, arg: Operand, is_non_negative: Any = ..., *, nonNeg: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrSaddWithOverflowOp(ir.OpView):
    'Adds signed integers.'
    @overload
    def __init__(self, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult

@overload
def intr_sadd_with_overflow(a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_sadd_with_overflow(res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrUaddWithOverflowOp(ir.OpView):
    'Adds unsigned integers.'
    @overload
    def __init__(self, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult

@overload
def intr_uadd_with_overflow(a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_uadd_with_overflow(res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrSsubWithOverflowOp(ir.OpView):
    'Subtracts signed integers.'
    @overload
    def __init__(self, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult

@overload
def intr_ssub_with_overflow(a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_ssub_with_overflow(res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IntrUsubWithOverflowOp(ir.OpView):
    'Subtracts unsigned integers.'
    @overload
    def __init__(self, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    res: ir.OpResult

@overload
def intr_usub_with_overflow(a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def intr_usub_with_overflow(res: ir.Type, a: Operand, b: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AddOp(ir.OpView):
    'Adds integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    overflow: Any
    overflowFlags: Any

@overload
def add(lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def add(res: ir.Type, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SubOp(ir.OpView):
    'Subtracts integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    overflow: Any
    overflowFlags: Any

@overload
def sub(lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sub(res: ir.Type, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MulOp(ir.OpView):
    'Multiplies integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    overflow: Any
    overflowFlags: Any

@overload
def mul(lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def mul(res: ir.Type, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ShlOp(ir.OpView):
    'Shifts to the left.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, res: ir.Type, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    res: ir.OpResult
    overflow: Any
    overflowFlags: Any

@overload
def shl(lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def shl(res: ir.Type, lhs: Operand, rhs: Operand, overflow: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...
