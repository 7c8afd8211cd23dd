"""Running a function on NumPy arrays: with every access to memory checked, or as machine code."""

from __future__ import annotations

import sys
from typing import Any

from irdl import ir
from irdl._arrays import Signature
from irdl._native import CompiledFunction
from irdl.ir._base import Handle, expect

__all__ = ["CompiledFunction", "compile", "run"]


def run(
    function: ir.Operation | ir.OpView,
    *arguments: Any,
    native: bool = False,
    check_leaks: bool = False,
    seed: int = 0,
    max_depth: int | None = None,
    max_bytes: int | None = None,
    max_steps: int | None = None,
) -> Any:
    """Calls a function op, without holding the interpreter lock, and returns None, its result or a tuple.

    An array that is passed for a memref is updated. A fault raises an MLIRError, and updates nothing. With
    `native`, the function is compiled first and works on the arrays themselves, so what it has written stays.
    """
    expect(function, Handle)
    settings = dict(
        seed=seed, check_leaks=check_leaks, max_depth=max_depth, max_bytes=max_bytes, max_steps=max_steps
    )
    if native:
        return CompiledFunction(function, settings)(*arguments)

    signature = Signature(function)
    arrays = signature.arrays(arguments)
    given = [(array.shape, array.tobytes()) for array in arrays]
    results, buffers = function.context._store.run_function(function, given, settings, sys.stdout.write)

    read = signature.numpy.frombuffer
    memrefs = {position: buffer[1] for position, buffer in enumerate(buffers) if buffer is not None}
    changed = {
        position: read(data, arrays[position].dtype).reshape(arrays[position].shape)
        for position, data in memrefs.items()
        if data != given[position][1]
    }
    signature.update(arguments, list(memrefs), changed)
    pairs = zip(results, signature.outputs, strict=True)
    return signature.outcome([read(data, dtype).reshape(shape).copy() for (shape, data), dtype in pairs])


def compile(
    function: ir.Operation | ir.OpView,
    *,
    check_leaks: bool = False,
    seed: int = 0,
    max_depth: int | None = None,
    max_bytes: int | None = None,
    max_steps: int | None = None,
) -> CompiledFunction:
    """Compiles a function op once, for many calls like those of `run(..., native=True)`."""
    expect(function, Handle)
    return CompiledFunction(
        function,
        dict(
            seed=seed, check_leaks=check_leaks, max_depth=max_depth, max_bytes=max_bytes, max_steps=max_steps
        ),
    )
