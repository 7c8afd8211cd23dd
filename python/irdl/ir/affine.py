"""Affine expressions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Dumpable, expect, integer, resolve

__all__ = [
    "AffineAddExpr",
    "AffineBinaryExpr",
    "AffineCeilDivExpr",
    "AffineConstantExpr",
    "AffineDimExpr",
    "AffineExpr",
    "AffineFloorDivExpr",
    "AffineModExpr",
    "AffineMulExpr",
    "AffineSymbolExpr",
]


class AffineExpr(Dumpable):
    """An expression of dimensions and symbols. It is simplified and interned, so equal ones have one id.

    Calling a class on one casts it, or raises a ValueError.
    """

    context: ir.Context
    _id: Id
    # The position of a dimension or a symbol, or the value of a constant.
    _number: int
    _operands: list[Id]

    def __init__(self, expr: AffineExpr) -> None:
        if not isinstance(expect(expr, AffineExpr).maybe_downcast(), type(self)):
            raise ValueError(f"cannot cast {expr} to {type(self).__name__}")
        self.__dict__.update(expr.__dict__)

    @staticmethod
    def _wrap(context: ir.Context, id: Id) -> Any:
        name, number, operands = context._store.affine_parts(id)
        expr = object.__new__(getattr(ir, name))
        expr.__dict__.update(context=context, _id=id, _number=number, _operands=operands)
        return expr

    def maybe_downcast(self) -> Any:
        return AffineExpr._wrap(self.context, self._id)

    @staticmethod
    def get_dim(position: int, context: ir.Context | None = None) -> AffineDimExpr:
        context = resolve(context)
        return AffineDimExpr(AffineExpr._wrap(context, context._store.affine_dim(_count(position))))

    @staticmethod
    def get_symbol(position: int, context: ir.Context | None = None) -> AffineSymbolExpr:
        context = resolve(context)
        return AffineSymbolExpr(AffineExpr._wrap(context, context._store.affine_symbol(_count(position))))

    @staticmethod
    def get_constant(value: int, context: ir.Context | None = None) -> AffineConstantExpr:
        context = resolve(context)
        return AffineConstantExpr(AffineExpr._wrap(context, context._store.affine_constant(value)))

    def _leaves(self) -> Iterator[AffineExpr]:
        if not self._operands:
            yield self.maybe_downcast()
        for id in self._operands:
            yield from AffineExpr._wrap(self.context, id)._leaves()

    def _replaced(self, replacements: Mapping[AffineExpr, AffineExpr]) -> AffineExpr:
        if self in replacements or not self._operands:
            return replacements.get(self, self)
        binary: AffineBinaryExpr = self.maybe_downcast()
        return binary.get(binary.lhs._replaced(replacements), binary.rhs._replaced(replacements))

    def compose(self, map: ir.AffineMap) -> AffineExpr:
        """Puts the map's results in the place of the dimensions."""
        return self._replaced({self.get_dim(dim, self.context): it for dim, it in enumerate(map.results)})

    def shift_dims(self, num_dims: int, shift: int, offset: int = 0) -> AffineExpr:
        dim = AffineExpr.get_dim
        positions = range(offset, num_dims)
        return self._replaced({dim(at, self.context): dim(at + shift, self.context) for at in positions})

    def shift_symbols(self, num_symbols: int, shift: int, offset: int = 0) -> AffineExpr:
        symbol = AffineExpr.get_symbol
        positions = range(offset, num_symbols)
        return self._replaced(
            {symbol(at, self.context): symbol(at + shift, self.context) for at in positions}
        )

    @staticmethod
    def simplify_affine_expr(expr: AffineExpr, num_dims: int, num_symbols: int) -> AffineExpr:
        """Gathers like terms, in the order: dimensions, symbols, divisions, the constant."""
        (result,) = ir.AffineMap.get(num_dims, num_symbols, [expr]).results
        return _gathered(result)

    # These are also called on the class, as in `AffineExpr.get_add(2, d0)`, so `self` may be a number.

    def get_add(self: AffineExpr | int, other: AffineExpr | int) -> AffineExpr:
        return _combine(self, "+", other)

    def get_mul(self: AffineExpr | int, other: AffineExpr | int) -> AffineExpr:
        return _combine(self, "*", other)

    def get_mod(self: AffineExpr | int, other: AffineExpr | int) -> AffineExpr:
        return _combine(self, "mod", other)

    def get_floor_div(self: AffineExpr | int, other: AffineExpr | int) -> AffineExpr:
        return _combine(self, "floordiv", other)

    def get_ceil_div(self: AffineExpr | int, other: AffineExpr | int) -> AffineExpr:
        return _combine(self, "ceildiv", other)

    __add__ = __radd__ = get_add
    __mul__ = __rmul__ = get_mul
    __mod__ = get_mod

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + other * -1

    def __rsub__(self, other: int) -> AffineExpr:
        return self * -1 + other

    def __rmod__(self, other: int) -> AffineExpr:
        return _combine(other, "mod", self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AffineExpr) and self._id == other._id

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        return f"AffineExpr({self})"

    def __str__(self) -> str:
        # The core prints an expression in full only as part of a map.
        dim_count, symbol_count = self.context._store.affine_inputs(self)
        _, _, results = str(ir.AffineMap.get(dim_count, symbol_count, [self])).partition(" -> ")
        return results.removeprefix("(").removesuffix(")")


def _combine(left: AffineExpr | int, operator: str, right: AffineExpr | int) -> AffineExpr:
    context = left.context if isinstance(left, AffineExpr) else expect(right, AffineExpr).context
    if not isinstance(left, AffineExpr):
        left = AffineExpr.get_constant(left, context)
    if not isinstance(right, AffineExpr):
        right = AffineExpr.get_constant(right, context)
    expr: AffineExpr = AffineExpr._wrap(context, context._store.affine_binary(left, operator, right))
    return expr


class AffineDimExpr(AffineExpr):
    get = staticmethod(AffineExpr.get_dim)

    @property
    def position(self) -> int:
        return self._number


class AffineSymbolExpr(AffineExpr):
    get = staticmethod(AffineExpr.get_symbol)

    @property
    def position(self) -> int:
        return self._number


class AffineConstantExpr(AffineExpr):
    get = staticmethod(AffineExpr.get_constant)

    @property
    def value(self) -> int:
        return self._number


class AffineBinaryExpr(AffineExpr):
    _operator: ClassVar[str]

    @classmethod
    def get(cls, lhs: AffineExpr | int, rhs: AffineExpr | int) -> AffineExpr:
        return _combine(lhs, cls._operator, rhs)

    @property
    def lhs(self) -> Any:
        return AffineExpr._wrap(self.context, self._operands[0])

    @property
    def rhs(self) -> Any:
        return AffineExpr._wrap(self.context, self._operands[1])


class AffineAddExpr(AffineBinaryExpr):
    _operator = "+"


class AffineMulExpr(AffineBinaryExpr):
    _operator = "*"


class AffineModExpr(AffineBinaryExpr):
    _operator = "mod"


class AffineFloorDivExpr(AffineBinaryExpr):
    _operator = "floordiv"


class AffineCeilDivExpr(AffineBinaryExpr):
    _operator = "ceildiv"


def _add_terms(expr: AffineExpr, factor: int, terms: dict[AffineExpr, int]) -> None:
    """Adds `factor` times the expression to the coefficients. A constant counts as a multiple of 1."""
    if isinstance(expr, AffineAddExpr):
        _add_terms(expr.lhs, factor, terms)
        _add_terms(expr.rhs, factor, terms)
        return
    if isinstance(expr, AffineMulExpr) and isinstance(expr.rhs, AffineConstantExpr):
        _add_terms(expr.lhs, factor * expr.rhs.value, terms)
        return
    if isinstance(expr, AffineBinaryExpr):
        simpler = expr.get(_gathered(expr.lhs), _gathered(expr.rhs))
        if type(simpler) is not type(expr):
            _add_terms(simpler, factor, terms)
            return
        expr = simpler
    elif isinstance(expr, AffineConstantExpr):
        factor *= expr.value
        expr = AffineExpr.get_constant(1, expr.context)
    terms[expr] = terms.get(expr, 0) + factor


def _gathered(expr: AffineExpr) -> AffineExpr:
    terms: dict[AffineExpr, int] = {}
    _add_terms(expr, 1, terms)
    ranks: dict[type, int] = {AffineDimExpr: 0, AffineSymbolExpr: 1, AffineConstantExpr: 3}
    total: AffineExpr = AffineExpr.get_constant(0, expr.context)
    for term in sorted(terms, key=lambda term: (ranks.get(type(term), 2), term._number)):
        total += term * terms[term]
    return total


def _count(count: int) -> int:
    if not 0 <= integer(count) < 1 << 16:
        raise ValueError(f"{count} is out of range for a map's dimensions and symbols")
    return count
