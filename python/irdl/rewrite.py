"""Rewrite patterns that are Python functions, with the API of `mlir.rewrite`."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Enum, Handle, Owner, expect, resolve
from irdl.ir.operations import _OperationBase

__all__ = [
    "FrozenRewritePatternSet",
    "GreedyRewriteConfig",
    "GreedyRewriteStrictness",
    "GreedySimplifyRegionLevel",
    "PatternRewriter",
    "RewritePatternSet",
    "apply_patterns_and_fold_greedily",
    "walk_and_apply_patterns",
]

AnyOp = ir.Operation | ir.OpView


class PatternRewriter:
    """What a pattern gets beside its op. The driver also hears of the changes that are made without it."""

    __slots__ = ("_op",)

    def __init__(self, op: ir.OpView) -> None:
        self._op = op

    @property
    def ip(self) -> ir.InsertionPoint:
        """The place before the op."""
        return ir.InsertionPoint(self._op)

    def replace_op(self, op: AnyOp, values: AnyOp | ir.Value | Sequence[ir.Value]) -> None:
        """Gives the uses of the op's results to these values, or to another op's results, and erases it."""
        if not isinstance(op, Handle):
            raise TypeError(f"expected Operation, got {type(op).__name__}")
        owner = op._owner
        linked: Sequence[Handle]
        if isinstance(values, _OperationBase):
            linked = (values,)
            owner.store.replace_op_with(op._id, values._id)
        else:
            linked = (values,) if isinstance(values, ir.Value) else tuple(values)
            owner.store.replace_op(op._id, linked)
        for each in linked:
            if each._owner is not owner:
                owner.merge(each._owner)

    def erase_op(self, op: AnyOp) -> None:
        op.erase()


Pattern = Callable[[Any, PatternRewriter], object]


class RewritePatternSet:
    """Functions of an op and a rewriter. One returns nothing if it has rewritten the op, and True if not."""

    def __init__(self, context: ir.Context | None = None) -> None:
        self._context = resolve(context)
        self._patterns: list[tuple[str, Pattern, int]] = []

    def add(self, root: type[ir.OpView] | str, fn: Pattern, benefit: int = 1) -> None:
        """Adds a pattern for the ops of a class or a name. Those of higher benefit are tried first."""
        name = root if isinstance(root, str) else getattr(root, "OPERATION_NAME", None)
        if name is None or not callable(fn):
            raise TypeError("expected an op class or an op's name, and a function")
        self._patterns.append((name, fn, benefit))

    def freeze(self) -> FrozenRewritePatternSet:
        by_root: dict[str, list[Pattern]] = {}
        for name, pattern, _ in sorted(self._patterns, key=lambda entry: -entry[2]):
            by_root.setdefault(name, []).append(pattern)
        return FrozenRewritePatternSet(by_root)


class FrozenRewritePatternSet:
    """Patterns that are ready to be applied."""

    def __init__(self, by_root: dict[str, list[Pattern]]) -> None:
        self._by_root = by_root

    def _matchers(self, owner: Owner, allowed: set[Id] | None = None) -> dict[str, Callable[[Id], bool]]:
        """For each op name, a function that tries its patterns and returns whether one has matched."""

        def matcher(name: str, patterns: list[Pattern]) -> Callable[[Id], bool]:
            view = owner.context._view_class(name)

            def try_patterns(id: Id) -> bool:
                if allowed is not None and id not in allowed:
                    return False
                op = object.__new__(view)
                op._owner = owner
                op._id = id
                rewriter = PatternRewriter(op)
                for pattern in patterns:
                    if not pattern(op, rewriter):
                        return True
                return False

            return try_patterns

        return {name: matcher(name, patterns) for name, patterns in self._by_root.items()}


class GreedyRewriteStrictness(int, Enum):
    ANY_OP = 0
    EXISTING_AND_NEW_OPS = 1
    EXISTING_OPS = 2


class GreedySimplifyRegionLevel(int, Enum):
    DISABLED = 0
    NORMAL = 1
    AGGRESSIVE = 2


@dataclasses.dataclass(slots=True)
class GreedyRewriteConfig:
    """How patterns are applied. A limit of -1 is none."""

    max_iterations: int = 10
    max_num_rewrites: int = -1
    use_top_down_traversal: bool = False
    enable_folding: bool = True
    strictness: GreedyRewriteStrictness = GreedyRewriteStrictness.ANY_OP
    region_simplification_level: GreedySimplifyRegionLevel = GreedySimplifyRegionLevel.AGGRESSIVE
    enable_constant_cse: bool = True


def _operation(op: ir.Module | AnyOp) -> ir.Operation:
    return op.operation if isinstance(op, ir.Module) else ir.OpView(op).operation


def _ids_in(root: ir.Operation) -> set[Id]:
    ids: set[Id] = set()
    root.walk(lambda op: ids.add(op._id))
    return ids


def apply_patterns_and_fold_greedily(
    op: ir.Module | AnyOp, set: FrozenRewritePatternSet, config: GreedyRewriteConfig | None = None
) -> None:
    """Applies patterns and folds to the ops in `op`, and erases dead ops, until nothing changes."""
    root = _operation(op)
    config = config or GreedyRewriteConfig()
    allowed = _ids_in(root) if config.strictness == GreedyRewriteStrictness.EXISTING_OPS else None
    matchers = expect(set, FrozenRewritePatternSet)._matchers(root._owner, allowed)
    with root.context:
        has_settled = root._owner.store.apply_patterns(root, matchers, config)
    if not has_settled:
        raise RuntimeError(
            f"pattern application failed to converge in {config.max_iterations} sweeps: "
            "a pattern that does not apply must return True"
        )


def walk_and_apply_patterns(op: ir.Module | AnyOp, set: FrozenRewritePatternSet) -> None:
    """Tries the patterns once on each op in `op`, the inner ops first. Nothing else is folded or erased."""
    root = _operation(op)
    matchers = expect(set, FrozenRewritePatternSet)._matchers(root._owner)

    def visit(inner: ir.Operation) -> None:
        if inner != root and inner.name in matchers:
            matchers[inner.name](inner._id)

    with root.context:
        root.walk(visit)
