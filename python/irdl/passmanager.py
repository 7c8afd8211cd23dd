"""Pass pipelines, with the API of `mlir.passmanager`."""

from __future__ import annotations

import re
import sys

from irdl import ir
from irdl.ir._base import Handle, expect, resolve

__all__ = ["PassManager"]


class PassManager:
    """Passes to run on an op called `anchor_op`, or on any that is isolated from above."""

    def __init__(self, anchor_op: str = "any", context: ir.Context | None = None) -> None:
        self._anchor = anchor_op
        self._context = resolve(context)
        self._steps: list[str] = []
        self._verifies = True

    @staticmethod
    def parse(pipeline: str, context: ir.Context | None = None) -> PassManager:
        """Reads a pipeline such as `builtin.module(cse, func.func(canonicalize))`."""
        resolve(context)._store.check_pipeline(pipeline)
        anchored = re.fullmatch(r"\s*([\w.]+)\s*\((.*)\)\s*", pipeline, re.DOTALL)
        if anchored and _is_balanced(anchored[2]):
            anchor, steps = anchored.groups()
        else:
            anchor = "any"
            steps = pipeline
        manager = PassManager(anchor, context)
        manager.add(steps)
        return manager

    def add(self, pipeline: str) -> None:
        self._context._store.check_pipeline(f"any({pipeline})")
        if pipeline.strip():
            self._steps.append(pipeline.strip())

    def enable_verifier(self, enable: bool) -> None:
        """Sets whether the IR is verified after each pass. It always is before the first."""
        self._verifies = enable

    def run(self, operation: ir.Operation | ir.OpView | ir.Module) -> None:
        """Transforms the op, without holding the interpreter lock. A failure raises an MLIRError."""
        op = expect(operation.operation if isinstance(operation, ir.Module) else operation, Handle)
        store = self._context._store
        if self._anchor not in ("any", store.op_name(op)):
            raise ir.MLIRError(f"cannot run a pipeline for '{self._anchor}' on '{store.op_name(op)}'")
        sys.stderr.writelines(store.run_pipeline(op, f"any({','.join(self._steps)})", self._verifies))

    def __str__(self) -> str:
        return f"{self._anchor}({','.join(self._steps)})"


def _is_balanced(text: str) -> bool:
    """Tells the inside of `a(b, c)` from that of `a(b), c(d)`."""
    depth = 0
    for character in text:
        if character == "(":
            depth += 1
        elif character == ")":
            depth -= 1
        if depth < 0:
            return False
    return True
