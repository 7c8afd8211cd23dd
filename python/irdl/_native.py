"""Calling a function as machine code, on the very memory of NumPy arrays."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

from irdl import ir
from irdl._arrays import Signature

# The attribute by which a function may write to a tensor that it is given.
_WRITABLE = "bufferization.writable"


class CompiledFunction:
    """A function op as machine code. Call it as `irdl.interpreter.run` would call the op."""

    def __init__(self, function: ir.Operation | ir.OpView, settings: dict[str, Any]) -> None:
        self._signature = Signature(function)
        self._store = function.context._store
        self._program = self._store.compile_function(function, settings)
        arguments = function.regions[0].blocks[0].arguments
        self._is_tensor = [
            isinstance(it.type, ir.RankedTensorType | ir.UnrankedTensorType) for it in arguments
        ]
        self._may_write_tensors = "arg_attrs" in function.attributes and _WRITABLE in str(
            function.attributes["arg_attrs"]
        )

    def __call__(self, *arguments: Any) -> Any:
        arrays = self._signature.arrays(arguments)
        given: list[Any] = []
        buffers = {}
        for position, array in enumerate(arrays):
            layout = self._store.required_layout(self._program, position, array.shape)
            if layout is None:
                given.append((array.shape, array.tobytes()))
                continue
            offset, strides = layout
            buffer = buffers[position] = self._placed(position, arguments[position], array, strides)
            own = [stride // buffer.itemsize for stride in buffer.strides]
            strides_given = [own[at] if stride is None else stride for at, stride in enumerate(strides)]
            given.append((buffer.ctypes.data - offset * buffer.itemsize, offset, buffer.shape, strides_given))

        results = self._store.run_program(self._program, given, sys.stdout.write)

        memrefs = [position for position in buffers if not self._is_tensor[position]]
        copied = [position for position in memrefs if buffers[position] is not arrays[position]]
        changed = {at: buffers[at] for at in copied if buffers[at].tobytes() != arrays[at].tobytes()}
        self._signature.update(arguments, memrefs, changed)
        numpy = self._signature.numpy
        pairs = zip(results, self._signature.outputs, strict=True)
        return self._signature.outcome([numpy.asarray(_Result(dtype, *result)) for result, dtype in pairs])

    def _placed(self, position: int, argument: Any, array: Any, strides: Sequence[int | None]) -> Any:
        """`array` itself if the function can work on that, and else a copy with the right strides."""
        if self._is_tensor[position]:
            may_share = not self._may_write_tensors
        else:
            is_callers = isinstance(argument, self._signature.numpy.ndarray) and argument.dtype.isnative
            may_share = is_callers and array.flags.writeable
        if may_share and _has_strides(array, strides):
            return array
        for order in "CF":
            copy = array.copy(order)
            if _has_strides(copy, strides):
                return copy
        raise ValueError(f"argument {position} must have the strides {list(strides)}, in elements")


def _has_strides(array: Any, wanted: Sequence[int | None]) -> bool:
    for size, own, stride in zip(array.shape, array.strides, wanted, strict=True):
        is_right = own % array.itemsize == 0 if stride is None else own == stride * array.itemsize
        if size > 1 and array.size > 0 and not is_right:
            return False
    return True


class _Result:
    """Shows NumPy the memory of a result, and keeps that for as long as an array uses it."""

    def __init__(
        self, dtype: Any, memory: object, address: int, offset: int, sizes: list[int], strides: list[int]
    ) -> None:
        self._memory = memory
        self.__array_interface__ = {
            "version": 3,
            "typestr": dtype.str,
            "data": (address + offset * dtype.itemsize, False),
            "shape": tuple(sizes),
            "strides": tuple(stride * dtype.itemsize for stride in strides),
        }
