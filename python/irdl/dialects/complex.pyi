# Written by python/scripts/write_stubs.py.
import builtins as _builtins
from typing import Any, overload

from irdl import _helpers, ir
from irdl._op_classes.signatures import Ip, Loc, Operand, Operands, Types

class ConstantOp(ir.OpView):
    'Makes a value of a constant complex number.'
    @overload
    def __init__(self, value: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, complex: ir.Type, value: Any, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.OpResult
    value: Any

@overload
def constant(value: Any, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def constant(complex: ir.Type, value: Any, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CreateOp(ir.OpView):
    'Makes a complex number of its parts.'
    @overload
    def __init__(self, real: Operand, imaginary: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, complex: ir.Type, real: Operand, imaginary: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    real: ir.Value
    imaginary: ir.Value
    complex: ir.OpResult

@overload
def create_(real: Operand, imaginary: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def create_(complex: ir.Type, real: Operand, imaginary: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ReOp(ir.OpView):
    'The real part.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, real: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    real: ir.OpResult
    fastmath: Any

@overload
def re(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def re(real: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ImOp(ir.OpView):
    'The imaginary part.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, imaginary: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    imaginary: ir.OpResult
    fastmath: Any

@overload
def im(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def im(imaginary: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AbsOp(ir.OpView):
    'The distance from zero.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def abs(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def abs(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AngleOp(ir.OpView):
    'The angle from the positive real axis.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def angle(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def angle(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class BitcastOp(ir.OpView):
    "Reads the bits of a complex number as one number of twice the parts' width, or the reverse."
    @overload
    def __init__(self, operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    operand: ir.Value

@overload
def bitcast(operand: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def bitcast(result: ir.Type, operand: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ConjOp(ir.OpView):
    'Negates the imaginary part.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def conj(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def conj(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class CosOp(ir.OpView):
    'The cosine.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def cos(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def cos(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExpOp(ir.OpView):
    '`e` to the power of the operand.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def exp(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def exp(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class ExpM1Op(ir.OpView):
    '`exp(z) - 1`, accurate near zero.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def expm1(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def expm1(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class LogOp(ir.OpView):
    'The natural logarithm.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def log(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def log(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class Log1pOp(ir.OpView):
    '`log(1 + z)`, accurate near zero.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def log1p(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def log1p(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class NegOp(ir.OpView):
    'Negates both parts.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def neg(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def neg(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class RsqrtOp(ir.OpView):
    'One over the square root.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def rsqrt(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def rsqrt(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SignOp(ir.OpView):
    'The number divided by its magnitude.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def sign(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sign(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SinOp(ir.OpView):
    'The sine.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def sin(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sin(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SqrtOp(ir.OpView):
    'The square root.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def sqrt(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sqrt(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class TanOp(ir.OpView):
    'The tangent.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def tan(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def tan(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class TanhOp(ir.OpView):
    'The hyperbolic tangent.'
    @overload
    def __init__(self, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    complex: ir.Value
    fastmath: Any

@overload
def tanh(complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def tanh(result: ir.Type, complex: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class AddOp(ir.OpView):
    'The sum.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def add(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def add(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class Atan2Op(ir.OpView):
    'The inverse tangent of `lhs / rhs`.'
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

class DivOp(ir.OpView):
    'The quotient.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def div(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def div(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class MulOp(ir.OpView):
    'The product.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def mul(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def mul(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class PowOp(ir.OpView):
    '`lhs` to the power of `rhs`.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def pow(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def pow(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class SubOp(ir.OpView):
    'The difference.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def sub(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def sub(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class EqualOp(ir.OpView):
    'Whether both parts are equal.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def eq(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def eq(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class NotEqualOp(ir.OpView):
    'Whether either part differs.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value

@overload
def neq(lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def neq(result: ir.Type, lhs: Operand, rhs: Operand, *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...

class PowiOp(ir.OpView):
    'A complex number to the power of a signed integer.'
    @overload
    def __init__(self, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> None: ...
    @overload
    def __init__(self, result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> None: ...
    lhs: ir.Value
    rhs: ir.Value
    fastmath: Any

@overload
def powi(lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ..., results: Types = ...) -> ir.OpResult: ...
@overload
def powi(result: ir.Type, lhs: Operand, rhs: Operand, fastmath: Any = ..., *, loc: Loc = ..., ip: Ip = ...) -> ir.OpResult: ...
