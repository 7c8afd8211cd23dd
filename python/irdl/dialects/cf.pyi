# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class AssertOp(ir.OpView):
    'Stops the program with a message unless a condition holds.'
    def __init__(self, arg: Operand, msg: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    arg: ir.Value
    msg: Any

def assert_(arg: Operand, msg: Any, *, loc: Loc = ..., ip: Ip = ...) -> AssertOp: ...

class BranchOp(ir.OpView):
    'Jumps to a block.'
    def __init__(self, dest_operands: Operands, dest: ir.Block, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    dest_operands: _builtins.list[ir.Value]
    dest: ir.Block
    destOperands: _builtins.list[ir.Value]

def br(dest_operands: Operands, dest: ir.Block, *, loc: Loc = ..., ip: Ip = ...) -> BranchOp: ...

class CondBranchOp(ir.OpView):
    'Jumps to one of two blocks.'
    def __init__(self, condition: Operand, true_dest_operands: Operands, false_dest_operands: Operands, true_dest: ir.Block, false_dest: ir.Block, branch_weights: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    condition: ir.Value
    true_dest_operands: _builtins.list[ir.Value]
    false_dest_operands: _builtins.list[ir.Value]
    true_dest: ir.Block
    false_dest: ir.Block
    branch_weights: Any
    trueDestOperands: _builtins.list[ir.Value]
    falseDestOperands: _builtins.list[ir.Value]

def cond_br(condition: Operand, true_dest_operands: Operands, false_dest_operands: Operands, true_dest: ir.Block, false_dest: ir.Block, branch_weights: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> CondBranchOp: ...

class SwitchOp(_helpers.cf.SwitchView):
    'Jumps to the block of the first case that equals an integer, or else to a default.'
    flag: ir.Value
    default_operands: _builtins.list[ir.Value]
    case_operands: _builtins.list[_builtins.list[ir.Value]]
    default_destination: ir.Block
    case_destinations: _builtins.list[ir.Block]
    case_values: Any
    defaultOperands: _builtins.list[ir.Value]
    caseOperands: _builtins.list[_builtins.list[ir.Value]]

def switch(*arguments: Any, **keywords: Any) -> SwitchOp: ...
