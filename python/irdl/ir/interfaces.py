"""Asking for the types of an op's results before it is made."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdl import ir
from irdl.ir._base import resolve

__all__ = ["InferShapedTypeOpInterface", "InferTypeOpInterface", "ShapedTypeComponents"]


class _Inference:
    """Made from an op, or from an op class. Asking raises an MLIRError if the types cannot be inferred."""

    def __init__(self, object: Any, context: ir.Context | None = None) -> None:
        self._op = None if isinstance(object, type) else object
        self._name: str = object.OPERATION_NAME if self._op is None else object.operation.name
        self._context = resolve(context) if self._op is None else object.context
        if not self._context.is_registered_operation(self._name):
            raise ValueError(f"'{self._name}' is not registered, so it infers no types")

    @property
    def operation(self) -> ir.Operation:
        if self._op is None:
            raise TypeError("the interface was made from a class, so it has no operation")
        return ir.OpView(self._op).operation

    @property
    def opview(self) -> Any:
        return self.operation.opview

    def _infer(
        self,
        operands: Sequence[ir.Value] | None = None,
        attributes: ir.DictAttr | None = None,
        *,
        context: ir.Context | None = None,
        loc: ir.Location | None = None,
    ) -> list[ir.Type]:
        entries = {} if attributes is None else dict(ir.DictAttr(attributes).items())
        loc = ir.Location._default(loc, context or self._context)
        trial = ir.Operation.create(self._name, None, operands, entries, loc=loc, ip=False, infer_type=True)
        types = trial.results.types
        trial.erase()
        return types


class InferTypeOpInterface(_Inference):
    inferReturnTypes = _Inference._infer


class InferShapedTypeOpInterface(_Inference):
    def inferReturnTypeComponents(self, *arguments: Any, **keywords: Any) -> list[ShapedTypeComponents]:
        """Takes what `inferReturnTypes` takes."""
        types = map(ir.ShapedType, self._infer(*arguments, **keywords))
        return [ShapedTypeComponents(it.shape if it.has_rank else None, it.element_type) for it in types]


class ShapedTypeComponents:
    """An element type, and a shape if there is a rank."""

    def __init__(self, shape: Sequence[int] | None, element_type: ir.Type) -> None:
        self.shape = None if shape is None else list(shape)
        self.element_type = element_type
        self.has_rank = shape is not None
        self.rank = None if shape is None else len(shape)

    @staticmethod
    def get(shape: Any = None, element_type: Any = None) -> ShapedTypeComponents:
        """Takes a shape and an element type, or only the latter."""
        if element_type is None:
            return ShapedTypeComponents(None, shape)
        return ShapedTypeComponents(shape, element_type)
