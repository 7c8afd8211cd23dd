# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types
from irdl._helpers.arith import AtomicRMWKind as AtomicRMWKind
from irdl._helpers.arith import CmpFPredicate as CmpFPredicate
from irdl._helpers.arith import CmpIPredicate as CmpIPredicate
from irdl._helpers.arith import FastMathFlags as FastMathFlags
from irdl._helpers.arith import IntegerOverflowFlags as IntegerOverflowFlags
from irdl._helpers.arith import RoundingMode as RoundingMode

class ConstantOp(_helpers.arith.ConstantView):
    'Makes a value of a number, or of a vector or tensor of them.'
    value: Any

def constant(*arguments: Any, **keywords: Any) -> ir.OpResult: ...

class AddIOp(ir.OpView):
    'Adds two integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    overflow_flags: Any
    overflowFlags: Any

@overload
def addi(lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def addi(result: ir.Type, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SubIOp(ir.OpView):
    'Subtracts an integer from another.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    overflow_flags: Any
    overflowFlags: Any

@overload
def subi(lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def subi(result: ir.Type, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MulIOp(ir.OpView):
    'Multiplies two integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    overflow_flags: Any
    overflowFlags: Any

@overload
def muli(lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def muli(result: ir.Type, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ShLIOp(ir.OpView):
    'Shifts left. A shift by the width or more gives poison.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    overflow_flags: Any
    overflowFlags: Any

@overload
def shli(lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def shli(result: ir.Type, lhs: Operand, rhs: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class DivUIOp(ir.OpView):
    'Divides unsigned integers, rounding down. Division by zero is undefined.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    is_exact: Any
    isExact: Any

@overload
def divui(lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def divui(result: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class DivSIOp(ir.OpView):
    'Divides signed integers, rounding toward zero. Division by zero and overflow are undefined.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    is_exact: Any
    isExact: Any

@overload
def divsi(lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def divsi(result: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ShRUIOp(ir.OpView):
    'Shifts right, filling with zeros. A shift by the width or more gives poison.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    is_exact: Any
    isExact: Any

@overload
def shrui(lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def shrui(result: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ShRSIOp(ir.OpView):
    'Shifts right, filling with the sign. A shift by the width or more gives poison.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    is_exact: Any
    isExact: Any

@overload
def shrsi(lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def shrsi(result: ir.Type, lhs: Operand, rhs: Operand, is_exact: Any = ..., *, isExact: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CeilDivUIOp(ir.OpView):
    'Divides unsigned integers, rounding up. Division by zero is undefined.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def ceildivui(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def ceildivui(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CeilDivSIOp(ir.OpView):
    'Divides signed integers, rounding up. Division by zero and overflow are undefined.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def ceildivsi(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def ceildivsi(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FloorDivSIOp(ir.OpView):
    'Divides signed integers, rounding down. Division by zero and overflow are undefined.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def floordivsi(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def floordivsi(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class RemUIOp(ir.OpView):
    'The remainder of an unsigned division. Division by zero is undefined.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def remui(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def remui(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class RemSIOp(ir.OpView):
    'The remainder of a signed division, with the sign of `lhs`. Division by zero is undefined.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def remsi(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def remsi(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AndIOp(ir.OpView):
    'The bits that are set in both.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def andi(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def andi(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class OrIOp(ir.OpView):
    'The bits that are set in either.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def ori(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def ori(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class XOrIOp(ir.OpView):
    'The bits that differ.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def xori(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def xori(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MaxSIOp(ir.OpView):
    'The greater of two signed integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def maxsi(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def maxsi(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MaxUIOp(ir.OpView):
    'The greater of two unsigned integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def maxui(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def maxui(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MinSIOp(ir.OpView):
    'The lesser of two signed integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def minsi(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def minsi(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MinUIOp(ir.OpView):
    'The lesser of two unsigned integers.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def minui(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def minui(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AddUIExtendedOp(ir.OpView):
    'Adds two unsigned integers, and tells whether the sum wrapped around.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, sum: ir.Type, overflow: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    sum: ir.OpResult
    overflow: ir.OpResult

@overload
def addui_extended(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def addui_extended(sum: ir.Type, overflow: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class MulSIExtendedOp(ir.OpView):
    'Multiplies signed integers in full.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, low: ir.Type, high: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    low: ir.OpResult
    high: ir.OpResult

@overload
def mulsi_extended(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def mulsi_extended(low: ir.Type, high: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class MulUIExtendedOp(ir.OpView):
    'Multiplies unsigned integers in full.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, low: ir.Type, high: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    low: ir.OpResult
    high: ir.OpResult

@overload
def mului_extended(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def mului_extended(low: ir.Type, high: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class NegFOp(ir.OpView):
    'Flips the sign of a float.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def negf(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def negf(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AddFOp(ir.OpView):
    'Adds two floats.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def addf(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def addf(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SubFOp(ir.OpView):
    'Subtracts a float from another.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def subf(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def subf(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MulFOp(ir.OpView):
    'Multiplies two floats.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def mulf(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def mulf(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class DivFOp(ir.OpView):
    'Divides a float by another.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def divf(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def divf(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class RemFOp(ir.OpView):
    'The remainder of a division that rounds toward zero, with the sign of `lhs`.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def remf(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def remf(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MaximumFOp(ir.OpView):
    'The greater of two floats, or a NaN if either is one. Zero is greater than its negative.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def maximumf(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def maximumf(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MinimumFOp(ir.OpView):
    'The lesser of two floats, or a NaN if either is one. Zero is greater than its negative.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def minimumf(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def minimumf(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MaxNumFOp(ir.OpView):
    'The greater of two floats. If one is a quiet NaN, the other.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def maxnumf(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def maxnumf(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MinNumFOp(ir.OpView):
    'The lesser of two floats. If one is a quiet NaN, the other.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def minnumf(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def minnumf(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExtUIOp(ir.OpView):
    'Widens an integer with zeros.'
    @overload
    def __init__(self, in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult

@overload
def extui(in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def extui(out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExtSIOp(ir.OpView):
    'Widens an integer with its sign.'
    @overload
    def __init__(self, in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult

@overload
def extsi(in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def extsi(out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class UIToFPOp(ir.OpView):
    'The float nearest to an unsigned integer.'
    @overload
    def __init__(self, in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult

@overload
def uitofp(in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def uitofp(out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SIToFPOp(ir.OpView):
    'The float nearest to a signed integer.'
    @overload
    def __init__(self, in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult

@overload
def sitofp(in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sitofp(out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FPToUIOp(ir.OpView):
    'Rounds a float toward zero, to an unsigned integer. If that does not fit, it is poison.'
    @overload
    def __init__(self, in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult

@overload
def fptoui(in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fptoui(out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FPToSIOp(ir.OpView):
    'Rounds a float toward zero, to a signed integer. If that does not fit, it is poison.'
    @overload
    def __init__(self, in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult

@overload
def fptosi(in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fptosi(out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IndexCastOp(ir.OpView):
    'Converts to or from `index`, widening with the sign.'
    @overload
    def __init__(self, in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult

@overload
def index_cast(in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def index_cast(out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IndexCastUIOp(ir.OpView):
    'Converts to or from `index`, widening with zeros.'
    @overload
    def __init__(self, in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult

@overload
def index_castui(in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def index_castui(out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class BitcastOp(ir.OpView):
    'Reads the same bits as another type.'
    @overload
    def __init__(self, in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult

@overload
def bitcast(in_: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def bitcast(out: ir.Type, in_: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class TruncIOp(ir.OpView):
    'Drops the most significant bits of an integer.'
    @overload
    def __init__(self, in_: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult
    overflow_flags: Any
    overflowFlags: Any

@overload
def trunci(in_: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def trunci(out: ir.Type, in_: Operand, overflow_flags: Any = ..., *, overflowFlags: Any = ..., loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExtFOp(ir.OpView):
    'Converts a float to a wider format.'
    @overload
    def __init__(self, in_: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult
    fastmath: Any

@overload
def extf(in_: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def extf(out: ir.Type, in_: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class TruncFOp(ir.OpView):
    'Rounds a float to a narrower format.'
    @overload
    def __init__(self, in_: Operand, roundingmode: Any = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, roundingmode: Any = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    out: ir.OpResult
    fastmath: Any
    roundingmode: Any

@overload
def truncf(in_: Operand, roundingmode: Any = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def truncf(out: ir.Type, in_: Operand, roundingmode: Any = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ScalingExtFOp(ir.OpView):
    'Converts a float to a wider format, and multiplies it by a scale.'
    @overload
    def __init__(self, in_: Operand, scale: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, scale: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    scale: ir.Value
    out: ir.OpResult
    fastmath: Any

@overload
def scaling_extf(in_: Operand, scale: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def scaling_extf(out: ir.Type, in_: Operand, scale: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ScalingTruncFOp(ir.OpView):
    'Divides a float by a scale, and rounds it to a narrower format.'
    @overload
    def __init__(self, in_: Operand, scale: Operand, roundingmode: Any = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, out: ir.Type, in_: Operand, scale: Operand, roundingmode: Any = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    in_: ir.Value
    scale: ir.Value
    out: ir.OpResult
    fastmath: Any
    roundingmode: Any

@overload
def scaling_truncf(in_: Operand, scale: Operand, roundingmode: Any = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def scaling_truncf(out: ir.Type, in_: Operand, scale: Operand, roundingmode: Any = ..., fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CmpIOp(ir.OpView):
    'Compares two integers.'
    @overload
    def __init__(self, predicate: Any, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, predicate: Any, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    predicate: Any

@overload
def cmpi(predicate: Any, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cmpi(result: ir.Type, predicate: Any, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CmpFOp(ir.OpView):
    'Compares two floats.'
    @overload
    def __init__(self, predicate: Any, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, predicate: Any, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any
    predicate: Any

@overload
def cmpf(predicate: Any, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cmpf(result: ir.Type, predicate: Any, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SelectOp(ir.OpView):
    'Chooses one of two values, as a whole or element by element.'
    @overload
    def __init__(self, condition: Operand, true_value: Operand, false_value: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, condition: Operand, true_value: Operand, false_value: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    condition: ir.Value
    true_value: ir.Value
    false_value: ir.Value

@overload
def select(condition: Operand, true_value: Operand, false_value: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def select(result: ir.Type, condition: Operand, true_value: Operand, false_value: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...
