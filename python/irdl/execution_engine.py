"""Compiling the `llvm` dialect and calling it through `ctypes`, as `mlir.execution_engine` does."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from irdl import ir
from irdl._core import Engine

__all__ = ["ExecutionEngine"]

# What `llvm.emit_c_interface` puts before the name of a function's wrapper.
_WRAPPER = "_mlir_ciface_"


class ExecutionEngine:
    """A module as machine code. Later changes to the module do not affect it.

    `opt_level`, `enable_object_dump` and `enable_pic` are accepted for MLIR's sake, and change nothing.
    """

    def __init__(
        self,
        module: ir.Module,
        opt_level: int = 2,
        shared_libs: Sequence[str | os.PathLike[str]] = (),
        enable_object_dump: bool = True,
        enable_pic: bool = False,
    ) -> None:
        self._store = module.context._store
        self._module = module.operation.clone(ip=False)
        self._libraries = [os.fspath(library) for library in shared_libs]
        self._symbols: dict[str, int] = {}
        # Addresses that have been looked up, and callbacks, must stay valid.
        self._kept: list[object] = []
        self._compiled: Engine | None = None
        self.initialize()

    def _engine(self) -> Engine:
        if self._compiled is None:
            try:
                self._compiled = self._store.compile_module(self._module, self._symbols, self._libraries)
            except ir.MLIRError as error:
                raise RuntimeError(f"Failure while creating the ExecutionEngine.\n{error}") from error
            self._kept.append(self._compiled)
        return self._compiled

    def initialize(self) -> None:
        """Compiles the module, if a function has been registered since that was last done."""
        self._engine()

    def raw_lookup(self, func_name: str) -> int:
        """The address of a wrapper that takes a list of pointers to the arguments and the result, or 0."""
        return self._engine().packed_address(func_name) or 0

    def lookup(self, name: str) -> Any:
        """Such a wrapper for a function that has `llvm.emit_c_interface`. A crash in it ends the process."""
        address = self.raw_lookup(_WRAPPER + name)
        if not address:
            raise RuntimeError(f"Unknown function {name}")
        return ctypes.CFUNCTYPE(None, ctypes.c_void_p)(address)

    def invoke(self, name: str, *ctypes_args: Any) -> None:
        """Calls a function that has `llvm.emit_c_interface`, on pointers to the arguments and the result."""
        self.lookup(name)
        addresses = [ctypes.cast(argument, ctypes.c_void_p).value or 0 for argument in ctypes_args]
        # A list that is too short then leads to a null pointer, whose use is reported, and not to chance.
        addresses += [0] * 64
        self._store.invoke_packed(self._engine(), _WRAPPER + name, addresses, sys.stdout.write)

    def raw_register_runtime(self, name: str, callback: Any) -> None:
        """Defines a function that the module only declares, by a `ctypes` function or its address."""
        self._symbols[name] = ctypes.cast(callback, ctypes.c_void_p).value or 0
        self._kept.append(callback)
        self._compiled = None

    def register_runtime(self, name: str, ctypes_callback: Any) -> None:
        """As `raw_register_runtime`, for a declaration that has `llvm.emit_c_interface`."""
        self.raw_register_runtime(_WRAPPER + name, ctypes_callback)

    def dump_to_object_file(self, file_name: str | os.PathLike[str]) -> None:
        """Writes the module as an object file."""
        Path(file_name).write_bytes(self._store.object_file(self._module))
