# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class AbsFOp(ir.OpView):
    'The magnitude.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def absf(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def absf(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AcosOp(ir.OpView):
    'The inverse cosine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def acos(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def acos(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AcoshOp(ir.OpView):
    'The inverse hyperbolic cosine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def acosh(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def acosh(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AsinOp(ir.OpView):
    'The inverse sine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def asin(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def asin(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AsinhOp(ir.OpView):
    'The inverse hyperbolic sine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def asinh(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def asinh(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AtanOp(ir.OpView):
    'The inverse tangent.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def atan(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def atan(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AtanhOp(ir.OpView):
    'The inverse hyperbolic tangent.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def atanh(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def atanh(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CbrtOp(ir.OpView):
    'The cube root.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def cbrt(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cbrt(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CeilOp(ir.OpView):
    'Rounds up to an integer.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def ceil(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def ceil(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CosOp(ir.OpView):
    'The cosine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def cos(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cos(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CoshOp(ir.OpView):
    'The hyperbolic cosine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def cosh(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cosh(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ErfOp(ir.OpView):
    'The error function.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def erf(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def erf(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ErfcOp(ir.OpView):
    'One minus the error function.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def erfc(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def erfc(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExpOp(ir.OpView):
    '`e` to the power of the operand.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def exp(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def exp(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class Exp2Op(ir.OpView):
    'Two to the power of the operand.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def exp2(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def exp2(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExpM1Op(ir.OpView):
    '`exp(x) - 1`, accurate near zero.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def expm1(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def expm1(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FloorOp(ir.OpView):
    'Rounds down to an integer.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def floor(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def floor(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class LogOp(ir.OpView):
    'The natural logarithm.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def log(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def log(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class Log10Op(ir.OpView):
    'The logarithm to base ten.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def log10(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def log10(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class Log1pOp(ir.OpView):
    '`log(1 + x)`, accurate near zero.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def log1p(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def log1p(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class Log2Op(ir.OpView):
    'The logarithm to base two.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def log2(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def log2(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class RoundOp(ir.OpView):
    'Rounds to the nearest integer, and ties away from zero.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def round(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def round(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class RoundEvenOp(ir.OpView):
    'Rounds to the nearest integer, and ties to even.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def roundeven(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def roundeven(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class RsqrtOp(ir.OpView):
    'One over the square root.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def rsqrt(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def rsqrt(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SinOp(ir.OpView):
    'The sine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def sin(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sin(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SinhOp(ir.OpView):
    'The hyperbolic sine.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def sinh(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sinh(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SqrtOp(ir.OpView):
    'The square root.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def sqrt(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sqrt(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class TanOp(ir.OpView):
    'The tangent.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def tan(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def tan(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class TanhOp(ir.OpView):
    'The hyperbolic tangent.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def tanh(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def tanh(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class TruncOp(ir.OpView):
    'Rounds toward zero to an integer.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def trunc(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def trunc(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class Atan2Op(ir.OpView):
    'The angle of the point whose `y` is `lhs` and whose `x` is `rhs`.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def atan2(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def atan2(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CopySignOp(ir.OpView):
    'The magnitude of `lhs` with the sign of `rhs`.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def copysign(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def copysign(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class PowFOp(ir.OpView):
    '`lhs` to the power of `rhs`.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def powf(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def powf(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IsFiniteOp(ir.OpView):
    'Whether a float is neither infinite nor a NaN.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def isfinite(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def isfinite(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IsInfOp(ir.OpView):
    'Whether a float is infinite.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def isinf(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def isinf(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IsNaNOp(ir.OpView):
    'Whether a float is a NaN.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def isnan(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def isnan(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IsNormalOp(ir.OpView):
    'Whether a float is finite, and neither zero nor subnormal.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    fastmath: Any

@overload
def isnormal(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def isnormal(result: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ClampFOp(ir.OpView):
    'The float nearest to `value` that lies between two bounds.'
    @overload
    def __init__(self, value: Operand, min: Operand, max: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, value: Operand, min: Operand, max: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    value: ir.Value
    min: ir.Value
    max: ir.Value
    fastmath: Any

@overload
def clampf(value: Operand, min: Operand, max: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def clampf(result: ir.Type, value: Operand, min: Operand, max: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FmaOp(ir.OpView):
    '`a * b + c`, rounded once.'
    @overload
    def __init__(self, a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    a: ir.Value
    b: ir.Value
    c: ir.Value
    fastmath: Any

@overload
def fma(a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fma(result: ir.Type, a: Operand, b: Operand, c: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class FPowIOp(ir.OpView):
    'A float to the power of a signed integer.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def fpowi(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def fpowi(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SincosOp(ir.OpView):
    'The sine and the cosine at once.'
    @overload
    def __init__(self, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, sin: ir.Type, cos: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value
    sin: ir.OpResult
    cos: ir.OpResult
    fastmath: Any

@overload
def sincos(operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> Any: ...
@overload
def sincos(sin: ir.Type, cos: ir.Type, operand: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> Any: ...

class AbsIOp(ir.OpView):
    'The magnitude of a signed integer.'
    @overload
    def __init__(self, operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value

@overload
def absi(operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def absi(result: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CountLeadingZerosOp(ir.OpView):
    'How many zeros stand above the highest set bit.'
    @overload
    def __init__(self, operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value

@overload
def ctlz(operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def ctlz(result: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CountTrailingZerosOp(ir.OpView):
    'How many zeros stand below the lowest set bit.'
    @overload
    def __init__(self, operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value

@overload
def cttz(operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cttz(result: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CtPopOp(ir.OpView):
    'How many bits are set.'
    @overload
    def __init__(self, operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value

@overload
def ctpop(operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def ctpop(result: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class IPowIOp(ir.OpView):
    'A signed integer to the power of another.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def ipowi(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def ipowi(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...
