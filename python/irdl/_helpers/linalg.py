"""Structured ops, with their regions filled."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from irdl import ir
from irdl._core import BUNDLED
from irdl._helpers._common import Case, Operand, dialect, split_mixed, value, values
from irdl._op_classes import CustomConstructor, catalog, describe, op_class, results_or_op
from irdl._op_classes.constructor import is_types
from irdl._op_classes.names import builder_name
from irdl.extras.meta import region_op

__all__ = [
    "ElementwiseKind",
    "IteratorType",
    "TypeFn",
    "broadcast",
    "fill_builtin_region",
    "generic",
    "map",
    "pack",
    "reduce",
    "transpose",
    "unpack",
]


class IteratorType(Case):
    parallel = 0
    reduction = 1


class TypeFn(Case):
    cast_signed = 0
    cast_unsigned = 1


class ElementwiseKind(Case):
    exp = 0
    log = 1
    abs = 2
    ceil = 3
    floor = 4
    negf = 5
    reciprocal = 6
    round = 7
    sqrt = 8
    rsqrt = 9
    square = 10
    tanh = 11
    erf = 12
    add = 13
    sub = 14
    mul = 15
    div = 16
    div_unsigned = 17
    max_signed = 18
    min_signed = 19
    max_unsigned = 20
    min_unsigned = 21
    powf = 22
    select = 23


def fill_builtin_region(op: ir.Operation | ir.OpView) -> None:
    """Gives a named op the body that its name implies."""
    if op.operation.name in ("linalg.transpose", "linalg.broadcast"):
        block = op.regions[0].blocks.append(*(each.type.element_type for each in op.operands))
        dialect("linalg").YieldOp([block.arguments[0]], loc=op.location, ip=ir.InsertionPoint(block))
    else:
        op._owner.store.fill_payload(op)


def _filled(op: Any) -> Any:
    try:
        fill_builtin_region(op)
    except ir.MLIRError:
        op.erase()
        raise
    return op


def _named_builder(name: str) -> Callable[..., Any]:
    def build(*ins: Operand, outs: Sequence[Operand], **keywords: Any) -> Any:
        view: Any = op_class(BUNDLED, name)
        if name == "linalg.copy":
            keywords.setdefault("cast", TypeFn.cast_signed)
        for key in ("strides", "dilations"):
            if isinstance(keywords.get(key), list | tuple):
                i64 = ir.IntegerType.get_signless(64, value(ins[0]).context)
                elements = [ir.IntegerAttr.get(i64, number) for number in keywords[key]]
                keywords[key] = ir.DenseElementsAttr.get(elements)
        return results_or_op(_filled(view(inputs=values(ins), outputs=values(outs), **keywords)))

    build.__name__ = build.__qualname__ = builder_name(name)
    build.__doc__ = (
        f"Creates a `{name}` with its body, and returns its result, or the op if it writes a memref."
    )
    return build


def _has_implied_body(name: str) -> bool:
    description = describe(BUNDLED, name)
    is_structured = (
        description is not None and {"inputs", "outputs", "result_tensors"} <= description.keywords
    )
    return is_structured and name != "linalg.generic"


NAMED = {
    builder_name(name): _named_builder(name)
    for name in catalog(BUNDLED).op_names("linalg")
    if _has_implied_body(name)
}


class ElementwiseView(CustomConstructor):
    """Without `indexing_maps`, each operand has the identity."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        positional = [each for each in arguments if not is_types(each)]
        if keywords.get("indexing_maps") is None and "maps" not in keywords and len(positional) < 4:
            inputs, outputs = positional[:2] or (keywords["inputs"], keywords["outputs"])
            (output,) = values(outputs)
            identity = ir.AffineMap.get_identity(output.type.rank, output.context)
            keywords["indexing_maps"] = [identity] * (len(values(inputs)) + 1)
        self._construct(*arguments, **keywords)


def transpose(input: Operand, *, outs: Sequence[Operand], permutation: Any, **keywords: Any) -> Any:
    """Creates the op with its body, and returns the op."""
    (init,) = values(outs)
    return _filled(dialect("linalg").TransposeOp(input, init, permutation, **keywords))


def broadcast(input: Operand, *, outs: Sequence[Operand], dimensions: Any, **keywords: Any) -> Any:
    """Creates the op with its body, and returns the op."""
    (init,) = values(outs)
    return _filled(dialect("linalg").BroadcastOp(input, init, dimensions, **keywords))


def _relayout(view: Any, source: Operand, dest: Operand, positions: Any, tiles: Any, keywords: Any) -> Any:
    dynamic, static = split_mixed(tiles)
    fields = {"inner_dims_pos": positions, "inner_tiles": dynamic, "static_inner_tiles": static}
    return results_or_op(view(value(dest).type, source, dest, **fields, **keywords))


def pack(source: Operand, dest: Operand, inner_dims_pos: Any, inner_tiles: Any, **keywords: Any) -> Any:
    """Each tile is a number or a value. Also takes `padding_value` and `outer_dims_perm`."""
    return _relayout(dialect("linalg").PackOp, source, dest, inner_dims_pos, inner_tiles, keywords)


def unpack(source: Operand, dest: Operand, inner_dims_pos: Any, inner_tiles: Any, **keywords: Any) -> Any:
    """Each tile is a number or a value. Also takes `outer_dims_perm`."""
    return _relayout(dialect("linalg").UnPackOp, source, dest, inner_dims_pos, inner_tiles, keywords)


def _with_body(class_name: str) -> Callable[..., Any]:
    """The decorator that makes the op, and fills its body from a function of the elements."""

    def create(*arguments: Any, **keywords: Any) -> Any:
        return getattr(dialect("linalg"), class_name)(*arguments, **keywords)

    return region_op(create, terminator=lambda results: dialect("linalg").YieldOp(results))


def generic(
    inputs: Sequence[Operand],
    outputs: Sequence[Operand],
    indexing_maps: Any,
    iterator_types: Any,
    **keywords: Any,
) -> Any:
    """A decorator for the function that computes the outputs' elements from those of all operands."""
    return _with_body("GenericOp")(None, inputs, outputs, indexing_maps, iterator_types, **keywords)


map = _with_body("MapOp")
reduce = _with_body("ReduceOp")

VIEWS = {"linalg.elementwise": ElementwiseView}
