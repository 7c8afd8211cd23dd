"""Running a function on NumPy arrays, with every access to memory checked."""

from __future__ import annotations

import importlib
import sys
from typing import Any

from irdl import ir
from irdl._core import Id
from irdl.ir._base import Handle, expect
from irdl.ir.dense import _buffer_format

__all__ = ["run"]

_COMPLEX = {"complex<f32>": "F", "complex<f64>": "D"}

# NumPy's letters for bool, integer, float and complex. A Python number converts to its kind or a later one.
_KINDS = "bifc"


def run(
    function: ir.Operation | ir.OpView,
    *arguments: Any,
    check_leaks: bool = False,
    seed: int = 0,
    max_depth: int | None = None,
    max_bytes: int | None = None,
    max_steps: int | None = None,
) -> Any:
    """Calls a function op, without holding the interpreter lock, and returns None, its result or a tuple.

    An array that is passed for a memref is updated. A fault raises an MLIRError, and updates nothing.
    """
    numpy = importlib.import_module("numpy")
    expect(function, Handle)
    context = function.context
    store = context._store

    def dtype(element: Id) -> Any:
        type = ir.Type._wrap(context, element)
        return numpy.dtype(_COMPLEX.get(str(type)) or _buffer_format(type)).newbyteorder("<")

    inputs, outputs = store.run_signature(function)
    if len(arguments) != len(inputs):
        raise TypeError(f"the function takes {len(inputs)} arguments, but {len(arguments)} are given")
    result_types = [dtype(element) for element, _ in outputs]
    arrays = [
        _converted(numpy, position, argument, dtype(element))
        for position, (argument, (element, _)) in enumerate(zip(arguments, inputs, strict=True))
    ]
    settings = dict(
        seed=seed, check_leaks=check_leaks, max_depth=max_depth, max_bytes=max_bytes, max_steps=max_steps
    )
    given = [(array.shape, array.tobytes()) for array in arrays]
    results, buffers = store.run_function(function, given, settings, sys.stdout.write)

    memrefs = {position: buffer[1] for position, buffer in enumerate(buffers) if buffer is not None}
    changed = [position for position, data in memrefs.items() if data != given[position][1]]
    # All are checked before any is written, so that an error updates nothing.
    for position in changed:
        others = [arguments[other] for other in memrefs if other != position]
        _check_updatable(numpy, position, arguments[position], others)
    for position in changed:
        written = numpy.frombuffer(memrefs[position], arrays[position].dtype)
        arguments[position][...] = written.reshape(arrays[position].shape)

    values = []
    for (shape, data), type, (_, is_scalar) in zip(results, result_types, outputs, strict=True):
        array = numpy.frombuffer(data, type).reshape(shape).copy()
        values.append(array[()] if is_scalar else array)
    if len(values) > 1:
        return tuple(values)
    return values[0] if values else None


def _converted(numpy: Any, position: int, argument: Any, dtype: Any) -> Any:
    """An array must have the element type already, but for its sign. Python's numbers and lists take it."""
    array = numpy.asarray(argument)
    given_kind = array.dtype.kind.replace("u", "i")
    wanted_kind = dtype.kind.replace("u", "i")
    if isinstance(argument, numpy.ndarray | numpy.generic):
        if given_kind == wanted_kind and array.itemsize == dtype.itemsize:
            return array.astype(dtype, copy=False)
    elif array.size == 0 or 0 <= _KINDS.find(given_kind) <= _KINDS.find(wanted_kind):
        return numpy.asarray(argument, dtype)
    raise TypeError(f"argument {position} must hold {dtype.name}, but holds {array.dtype.name}")


def _check_updatable(numpy: Any, position: int, argument: Any, others: list[Any]) -> None:
    if not (isinstance(argument, numpy.ndarray) and argument.flags.writeable):
        raise ValueError(f"the function writes argument {position}, which is not a writable array")
    # Each memref gets a buffer of its own, so the function did not see this write through the other.
    if any(numpy.shares_memory(argument, other) for other in others):
        raise ValueError(f"the function writes argument {position}, which overlaps another")
