"""NumPy arrays as the arguments and the results of a function."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import Any

from irdl import ir
from irdl._core import Id
from irdl.ir.dense import _buffer_format

_COMPLEX = {"complex<f32>": "F", "complex<f64>": "D"}

# NumPy's letters for bool, integer, float and complex. A Python number converts to its kind or a later one.
_KINDS = "bifc"


class Signature:
    """The element types that a function op takes and gives."""

    def __init__(self, function: ir.Operation | ir.OpView) -> None:
        # NumPy is needed only to run a function.
        self.numpy = importlib.import_module("numpy")
        self._context = function.context
        inputs, outputs = self._context._store.run_signature(function)
        self._inputs = [self._dtype(element) for element, _ in inputs]
        self.outputs = [self._dtype(element) for element, _ in outputs]
        self._are_scalars = [is_scalar for _, is_scalar in outputs]

    def _dtype(self, element: Id) -> Any:
        type = ir.Type._wrap(self._context, element)
        return self.numpy.dtype(_COMPLEX.get(str(type)) or _buffer_format(type)).newbyteorder("<")

    def arrays(self, arguments: Sequence[Any]) -> list[Any]:
        """The arguments as arrays, which are not copies if they have the right type."""
        if len(arguments) != len(self._inputs):
            raise TypeError(
                f"the function takes {len(self._inputs)} arguments, but {len(arguments)} are given"
            )
        return [self._converted(position, argument) for position, argument in enumerate(arguments)]

    def _converted(self, position: int, argument: Any) -> Any:
        """An array must have the element type, but for its sign. Python's numbers and lists take it."""
        dtype = self._inputs[position]
        array = self.numpy.asarray(argument)
        given_kind = array.dtype.kind.replace("u", "i")
        wanted_kind = dtype.kind.replace("u", "i")
        if isinstance(argument, self.numpy.ndarray | self.numpy.generic):
            if given_kind == wanted_kind and array.itemsize == dtype.itemsize:
                return array.astype(array.dtype.newbyteorder("<"), copy=False).view(dtype)
        elif array.size == 0 or 0 <= _KINDS.find(given_kind) <= _KINDS.find(wanted_kind):
            return self.numpy.asarray(argument, dtype)
        raise TypeError(f"argument {position} must hold {dtype.name}, but holds {array.dtype.name}")

    def update(self, arguments: Sequence[Any], memrefs: Sequence[int], changed: dict[int, Any]) -> None:
        """Writes to the arguments what the function has left in copies of them. `memrefs` are positions."""
        # All are checked before any is written, so that an error updates nothing.
        for position in changed:
            argument = arguments[position]
            if not (isinstance(argument, self.numpy.ndarray) and argument.flags.writeable):
                raise ValueError(f"the function writes argument {position}, which is not a writable array")
            # A copy has memory of its own, so the function did not see this write through the other.
            if any(
                self.numpy.shares_memory(argument, arguments[other]) for other in memrefs if other != position
            ):
                raise ValueError(f"the function writes argument {position}, which overlaps another")
        for position, contents in changed.items():
            arguments[position][...] = contents

    def outcome(self, results: Sequence[Any]) -> Any:
        """None, the one result, or a tuple."""
        values = [
            array[()] if is_scalar else array
            for array, is_scalar in zip(results, self._are_scalars, strict=True)
        ]
        if len(values) > 1:
            return tuple(values)
        return values[0] if values else None
