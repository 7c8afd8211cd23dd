"""Affine expressions and maps."""

from __future__ import annotations

from collections.abc import Sequence

from irdl import ir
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
    """An expression of dimensions and symbols, in the simplified form that a map would hold."""

    def __init__(self, context: ir.Context, text: str, dims: int, symbols: int) -> None:
        self.context, self._text, self._dims, self._symbols = context, text, dims, symbols

    @staticmethod
    def get_dim(position: int, context: ir.Context | None = None) -> AffineExpr:
        return AffineExpr(resolve(context), f"d{_count(position)}", position + 1, 0)

    @staticmethod
    def get_symbol(position: int, context: ir.Context | None = None) -> AffineExpr:
        return AffineExpr(resolve(context), f"s{_count(position)}", 0, position + 1)

    @staticmethod
    def get_constant(value: int, context: ir.Context | None = None) -> AffineExpr:
        return AffineExpr(resolve(context), str(integer(value)), 0, 0)

    def _combine(self, operator: str, other: AffineExpr | int) -> AffineExpr:
        right = other if isinstance(other, AffineExpr) else AffineExpr.get_constant(other, self.context)
        if right.context is not self.context:
            raise ValueError("the expression belongs to another context")
        dims, symbols = max(self._dims, right._dims), max(self._symbols, right._symbols)
        whole = AffineExpr(self.context, f"({self}) {operator} ({right})", dims, symbols)
        return AffineMap.get(dims, symbols, [whole]).results[0]

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("+", other)

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("-", other)

    def __rsub__(self, other: int) -> AffineExpr:
        return self * -1 + other

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("*", other)

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("mod", other)

    def get_floor_div(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("floordiv", other)

    def get_ceil_div(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("ceildiv", other)

    get_add = __radd__ = __add__
    get_mul = __rmul__ = __mul__
    get_mod = __mod__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AffineExpr) and (self.context, self._text) == (other.context, other._text)

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return self._text


class AffineDimExpr:
    get = staticmethod(AffineExpr.get_dim)


class AffineSymbolExpr:
    get = staticmethod(AffineExpr.get_symbol)


class AffineConstantExpr:
    get = staticmethod(AffineExpr.get_constant)


def _count(count: int) -> int:
    if not 0 <= integer(count) <= 1 << 16:
        raise ValueError(f"{count} is out of range for a map's dimensions and symbols")
    return count


class AffineMap(Dumpable):
    def __init__(self, attribute: AffineMapAttr) -> None:
        self._attribute = attribute

    @staticmethod
    def get(
        dim_count: int, symbol_count: int, exprs: Sequence[AffineExpr], context: ir.Context | None = None
    ) -> AffineMap:
        results = ", ".join(str(expect(each, AffineExpr)) for each in exprs)
        context = resolve(context or (exprs[0].context if exprs else None))
        dims = ", ".join(f"d{index}" for index in range(_count(dim_count)))
        symbols = ", ".join(f"s{index}" for index in range(_count(symbol_count)))
        return AffineMap(context.parse_attr(f"affine_map<({dims})[{symbols}] -> ({results})>"))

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
        texts = self._attribute._parts["results"]
        return [AffineExpr(self.context, text, self.n_dims, self.n_symbols) for text in texts]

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
