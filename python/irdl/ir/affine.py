"""Affine expressions and maps."""

from __future__ import annotations

from collections.abc import Sequence

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Dumpable, expect, integer, resolve
from irdl.ir.attributes import Attribute

__all__ = [
    "AffineConstantExpr",
    "AffineDimExpr",
    "AffineExpr",
    "AffineMap",
    "AffineMapAttr",
    "AffineSymbolExpr",
]


class AffineExpr(Dumpable):
    """An expression of dimensions and symbols. It is simplified and interned, so equal ones have one id."""

    def __init__(self, context: ir.Context, id: Id) -> None:
        self.context = context
        self._id = id

    @staticmethod
    def get_dim(position: int, context: ir.Context | None = None) -> AffineExpr:
        context = resolve(context)
        return AffineExpr(context, context._store.affine_dim(_count(position)))

    @staticmethod
    def get_symbol(position: int, context: ir.Context | None = None) -> AffineExpr:
        context = resolve(context)
        return AffineExpr(context, context._store.affine_symbol(_count(position)))

    @staticmethod
    def get_constant(value: int, context: ir.Context | None = None) -> AffineExpr:
        context = resolve(context)
        return AffineExpr(context, context._store.affine_constant(value))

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
        # The core prints an expression in full only as part of a map.
        dim_count, symbol_count = self.context._store.affine_inputs(self)
        _, _, results = str(AffineMap.get(dim_count, symbol_count, [self])).partition(" -> ")
        return results.removeprefix("(").removesuffix(")")


def _combine(left: AffineExpr | int, operator: str, right: AffineExpr | int) -> AffineExpr:
    context = left.context if isinstance(left, AffineExpr) else expect(right, AffineExpr).context
    if not isinstance(left, AffineExpr):
        left = AffineExpr.get_constant(left, context)
    if not isinstance(right, AffineExpr):
        right = AffineExpr.get_constant(right, context)
    return AffineExpr(context, context._store.affine_binary(left, operator, right))


class AffineDimExpr:
    get = staticmethod(AffineExpr.get_dim)


class AffineSymbolExpr:
    get = staticmethod(AffineExpr.get_symbol)


class AffineConstantExpr:
    get = staticmethod(AffineExpr.get_constant)


def _count(count: int) -> int:
    if not 0 <= integer(count) < 1 << 16:
        raise ValueError(f"{count} is out of range for a map's dimensions and symbols")
    return count


class AffineMap(Dumpable):
    def __init__(self, attribute: AffineMapAttr) -> None:
        self._attribute = attribute

    @staticmethod
    def get(
        dim_count: int, symbol_count: int, exprs: Sequence[AffineExpr], context: ir.Context | None = None
    ) -> AffineMap:
        results = [expect(each, AffineExpr) for each in exprs]
        if context is None and results:
            context = results[0].context
        context = resolve(context)
        id = context._store.make_affine_map(_count(dim_count), _count(symbol_count), results)
        return AffineMap(Attribute._wrap(context, id))

    @staticmethod
    def get_empty(context: ir.Context | None = None) -> AffineMap:
        return AffineMap.get(0, 0, [], context)

    @staticmethod
    def get_constant(value: int, context: ir.Context | None = None) -> AffineMap:
        return AffineMap.get(0, 0, [AffineExpr.get_constant(value, context)])

    @staticmethod
    def get_identity(n_dims: int, context: ir.Context | None = None) -> AffineMap:
        return AffineMap.get_minor_identity(n_dims, n_dims, context)

    @staticmethod
    def get_minor_identity(n_dims: int, n_results: int, context: ir.Context | None = None) -> AffineMap:
        dims = range(_count(n_dims) - n_results, n_dims)
        return AffineMap.get(n_dims, 0, [AffineExpr.get_dim(dim, context) for dim in dims], context)

    @staticmethod
    def get_permutation(permutation: Sequence[int], context: ir.Context | None = None) -> AffineMap:
        if sorted(permutation) != list(range(len(permutation))):
            raise ValueError(f"{permutation} is not a permutation")
        return AffineMap.get(
            len(permutation), 0, [AffineExpr.get_dim(dim, context) for dim in permutation], context
        )

    @property
    def context(self) -> ir.Context:
        return self._attribute.context

    @property
    def n_dims(self) -> int:
        return int(self._attribute._parts["dims"])

    @property
    def n_symbols(self) -> int:
        return int(self._attribute._parts["symbols"])

    @property
    def n_inputs(self) -> int:
        return self.n_dims + self.n_symbols

    @property
    def results(self) -> list[AffineExpr]:
        return [AffineExpr(self.context, id) for id in self._attribute._parts["results"]]

    @property
    def is_permutation(self) -> bool:
        return bool(self._attribute._parts["permutation"])

    @property
    def is_projected_permutation(self) -> bool:
        return bool(self._attribute._parts["projected"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AffineMap) and self._attribute == other._attribute

    def __hash__(self) -> int:
        return hash(self._attribute)

    def __repr__(self) -> str:
        return str(self._attribute)[len("affine_map<") : -1]


class AffineMapAttr(Attribute):
    @staticmethod
    def get(affine_map: AffineMap) -> AffineMapAttr:
        return expect(affine_map, AffineMap)._attribute

    @property
    def value(self) -> AffineMap:
        return AffineMap(self)
