"""Affine maps and integer sets."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from irdl import ir
from irdl.ir._base import Dumpable, expect, resolve
from irdl.ir.affine import AffineExpr, AffineSymbolExpr, _count
from irdl.ir.attributes import Attribute

__all__ = [
    "AffineExprList",
    "AffineMap",
    "AffineMapAttr",
    "IntegerSet",
    "IntegerSetAttr",
    "IntegerSetConstraint",
    "IntegerSetConstraintList",
]


class AffineExprList(list[AffineExpr]): ...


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
    def results(self) -> AffineExprList:
        return AffineExprList(AffineExpr._wrap(self.context, id) for id in self._attribute._parts["results"])

    def get_submap(self, result_positions: Sequence[int]) -> AffineMap:
        results = self.results
        if not all(0 <= position < len(results) for position in result_positions):
            raise ValueError("result position out of bounds")
        chosen = [results[position] for position in result_positions]
        return AffineMap.get(self.n_dims, self.n_symbols, chosen, self.context)

    def get_major_submap(self, n_results: int) -> AffineMap:
        return self.get_submap(range(n_results))

    def get_minor_submap(self, n_results: int) -> AffineMap:
        count = len(self.results)
        return self.get_submap(range(count - n_results, count))

    def replace(
        self, expr: AffineExpr, replacement: AffineExpr, n_result_dims: int, n_result_syms: int
    ) -> AffineMap:
        results = [each._replaced({expr: replacement}) for each in self.results]
        return AffineMap.get(n_result_dims, n_result_syms, results, self.context)

    @staticmethod
    def compress_unused_symbols(
        maps: Sequence[AffineMap], context: ir.Context | None = None
    ) -> list[AffineMap]:
        """Drops the symbols that none of the maps uses, and numbers the others anew."""
        leaves = {leaf for each in maps for result in each.results for leaf in result._leaves()}
        used = sorted(
            (leaf for leaf in leaves if isinstance(leaf, AffineSymbolExpr)), key=lambda leaf: leaf.position
        )
        renumbered: dict[AffineExpr, AffineExpr] = {
            old: AffineExpr.get_symbol(position, old.context) for position, old in enumerate(used)
        }
        return [
            AffineMap.get(
                each.n_dims,
                len(used),
                [it._replaced(renumbered) for it in each.results],
                context or each.context,
            )
            for each in maps
        ]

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

    def __str__(self) -> str:
        return str(self._attribute)[len("affine_map<") : -1]

    def __repr__(self) -> str:
        return f"AffineMap({self})"


class AffineMapAttr(Attribute, kind="affine_map"):
    @staticmethod
    def get(affine_map: AffineMap) -> AffineMapAttr:
        return expect(affine_map, AffineMap)._attribute

    @property
    def value(self) -> AffineMap:
        return AffineMap(self)


class IntegerSetConstraint(NamedTuple):
    """Says that `expr` is zero, or that it is at least zero."""

    expr: AffineExpr
    is_eq: bool


class IntegerSetConstraintList(list[IntegerSetConstraint]): ...


class IntegerSet(Dumpable):
    """The points that satisfy some constraints."""

    def __init__(self, attribute: IntegerSetAttr) -> None:
        self._attribute = attribute
        self.context = attribute.context
        self.n_dims: int = attribute._parts["dims"]
        self.n_symbols: int = attribute._parts["symbols"]
        self.n_inputs = self.n_dims + self.n_symbols

    @staticmethod
    def get(
        num_dims: int,
        num_symbols: int,
        exprs: Sequence[AffineExpr],
        eq_flags: Sequence[bool],
        context: ir.Context | None = None,
    ) -> IntegerSet:
        if not exprs or len(exprs) != len(eq_flags):
            raise ValueError("expected at least one constraint, and one flag for each")
        as_map = AffineMap.get(num_dims, num_symbols, exprs, context)
        inputs, _, _ = str(as_map).partition(" -> ")
        relations = [
            f"{expr} {'==' if is_eq else '>='} 0" for expr, is_eq in zip(exprs, eq_flags, strict=True)
        ]
        return IntegerSet(as_map.context.parse_attr(f"affine_set<{inputs} : ({', '.join(relations)})>"))

    @staticmethod
    def get_empty(num_dims: int, num_symbols: int, context: ir.Context | None = None) -> IntegerSet:
        return IntegerSet.get(num_dims, num_symbols, [AffineExpr.get_constant(1, context)], [True])

    def get_replaced(
        self,
        dim_exprs: Sequence[AffineExpr],
        symbol_exprs: Sequence[AffineExpr],
        num_result_dims: int,
        num_result_symbols: int,
    ) -> IntegerSet:
        if (len(dim_exprs), len(symbol_exprs)) != (self.n_dims, self.n_symbols):
            raise ValueError("expected one expression for each dimension and for each symbol")
        replacements: dict[AffineExpr, AffineExpr] = {}
        for position, expr in enumerate(dim_exprs):
            replacements[AffineExpr.get_dim(position, self.context)] = expr
        for position, expr in enumerate(symbol_exprs):
            replacements[AffineExpr.get_symbol(position, self.context)] = expr
        exprs = [each.expr._replaced(replacements) for each in self.constraints]
        return IntegerSet.get(
            num_result_dims, num_result_symbols, exprs, [each.is_eq for each in self.constraints]
        )

    @property
    def constraints(self) -> IntegerSetConstraintList:
        return IntegerSetConstraintList(
            IntegerSetConstraint(AffineExpr._wrap(self.context, id), is_eq)
            for id, is_eq in self._attribute._parts["constraints"]
        )

    @property
    def n_equalities(self) -> int:
        return sum(each.is_eq for each in self.constraints)

    @property
    def n_inequalities(self) -> int:
        return len(self.constraints) - self.n_equalities

    @property
    def is_canonical_empty(self) -> bool:
        return self == IntegerSet.get_empty(self.n_dims, self.n_symbols, self.context)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IntegerSet) and self._attribute == other._attribute

    def __hash__(self) -> int:
        return hash(self._attribute)

    def __str__(self) -> str:
        return str(self._attribute)[len("affine_set<") : -1]

    def __repr__(self) -> str:
        return f"IntegerSet({self})"


class IntegerSetAttr(Attribute, kind="integer_set"):
    @staticmethod
    def get(integer_set: IntegerSet) -> IntegerSetAttr:
        return expect(integer_set, IntegerSet)._attribute

    @property
    def value(self) -> IntegerSet:
        return IntegerSet(self)
