"""Pass pipelines, with the API of `mlir.passmanager`."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from irdl import ir
from irdl._errors import failing_as
from irdl.ir._base import Handle, expect, resolve
from irdl.ir.diagnostics import from_report

__all__ = ["ExternalPass", "PassManager"]


class ExternalPass:
    """What a pass in Python gets beside its op."""

    def __init__(self) -> None:
        self._has_failed = False

    def signal_pass_failure(self) -> None:
        """Ends the pipeline with an MLIRError once the pass has returned."""
        self._has_failed = True


class _PythonPass(NamedTuple):
    run: Callable[[ir.Operation, ExternalPass], object]
    name: str
    op_name: str

    def __str__(self) -> str:
        return self.name


class _Printing(NamedTuple):
    """When `enable_ir_printing` prints, and with which options of `get_asm`."""

    before: bool = False
    after: bool = False
    only_changes: bool = False
    after_failure: bool = False
    module_scope: bool = False
    options: dict[str, Any] = {}


class PassManager:
    """Passes to run on an op called `anchor_op`, or on any that is isolated from above."""

    def __init__(self, anchor_op: str = "any", context: ir.Context | None = None) -> None:
        self._anchor = anchor_op
        self._context = resolve(context)
        self._steps: list[str | _PythonPass] = []
        self._verifies = True
        self._printing: _Printing | None = None
        self._is_timed = False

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

    def add(
        self,
        pipeline: str | Callable[[ir.Operation, ExternalPass], object] = "",
        name: str | None = None,
        argument: str = "",
        description: str = "",
        op_name: str = "",
        *,
        run: Callable[[ir.Operation, ExternalPass], object] | None = None,
    ) -> None:
        """Adds the passes of a text, or a function that takes the op and an ExternalPass.

        With `op_name`, the function runs on the op if that has this name, or else on each such op in it.
        """
        if callable(pipeline):
            run = pipeline
        if run is not None:
            name = argument or name or getattr(run, "__name__", type(run).__name__)
            self._steps.append(_PythonPass(run, str(name), op_name))
            return
        self._context._store.check_pipeline(f"any({pipeline})")
        if str(pipeline).strip():
            self._steps.append(str(pipeline).strip())

    def enable_ir_printing(
        self,
        print_before_all: bool = False,
        print_after_all: bool = True,
        print_module_scope: bool = False,
        print_after_change: bool = False,
        print_after_failure: bool = False,
        large_elements_limit: int | None = None,
        large_resource_limit: int | None = None,
        enable_debug_info: bool = False,
        print_generic_op_form: bool = False,
    ) -> None:
        """Writes the IR to standard error around each pass. A nested pipeline counts as one pass."""
        options = {
            "large_elements_limit": large_elements_limit,
            "large_resource_limit": large_resource_limit,
            "enable_debug_info": enable_debug_info,
            "print_generic_op_form": print_generic_op_form,
        }
        self._printing = _Printing(
            print_before_all,
            print_after_all,
            print_after_change,
            print_after_failure,
            print_module_scope,
            options,
        )

    def enable_timing(self) -> None:
        """Writes the time of each pass to standard error."""
        self._is_timed = True

    def enable_verifier(self, enable: bool) -> None:
        """Sets whether the IR is verified after each pass. It always is before a pass of the core."""
        self._verifies = enable

    def run(self, operation: ir.Operation | ir.OpView | ir.Module) -> None:
        """Transforms the op. A failure raises an MLIRError, and what a Python pass raises comes out as is."""
        op = expect(operation.operation if isinstance(operation, ir.Module) else operation, Handle)
        store = self._context._store
        if self._anchor not in ("any", store.op_name(op)):
            raise ir.MLIRError(f"cannot run a pipeline for '{self._anchor}' on '{store.op_name(op)}'")
        with failing_as("Failure while executing pass pipeline"), self._context:
            for step in self._batches():
                self._run_observed(step, ir.Operation._at(op._owner, op._id))

    def _batches(self) -> Iterator[str | _PythonPass]:
        """The steps. Neighbouring passes of the core run in one call, unless each is to be observed."""
        texts: list[str] = []
        for step in self._steps:
            if isinstance(step, _PythonPass):
                if texts:
                    yield ",".join(texts)
                texts = []
                yield step
            elif self._printing or self._is_timed:
                yield from self._written_out(step)
            else:
                texts.append(step)
        if texts or not self._steps:
            yield ",".join(texts)

    def _written_out(self, passes: str) -> list[str]:
        """Each pass or nested pipeline of a text, with all its options."""
        # The core writes one pass to a line, and indents each level by two.
        lines = self._context._store.check_pipeline(f"any({passes})").removeprefix("any(").removesuffix(")")
        return [re.sub(r"\n *", "", step).strip() for step in re.split(r",\n(?=  \S)", lines)]

    def _run_observed(self, step: str | _PythonPass, op: ir.Operation) -> None:
        printing = self._printing or _Printing()
        shown = op
        while printing.module_scope and shown.parent is not None:
            shown = shown.parent

        def dump(title: str) -> None:
            text = shown.get_asm(**printing.options)
            print(f"// -----// IR Dump {title} //----- //\n{text}", file=sys.stderr)

        name = re.sub(r"\{.*?\}", "", str(step))
        if printing.before:
            dump(f"Before {name}")
        before = str(op) if printing.only_changes else None
        start = time.perf_counter()
        try:
            self._run_step(step, op)
        except ir.MLIRError:
            if printing.after or printing.after_failure:
                dump(f"After {name} Failed")
            raise
        if self._is_timed:
            print(f"{time.perf_counter() - start:10.4f} s  {name}", file=sys.stderr)
        if printing.after and not printing.after_failure and (before is None or before != str(op)):
            dump(f"After {name}")

    def _run_step(self, step: str | _PythonPass, op: ir.Operation) -> None:
        if isinstance(step, str):
            for report in self._context._store.run_pipeline(op, f"any({step})", self._verifies):
                self._context._emit(from_report(self._context, report))
            return
        targets = [op]
        if step.op_name not in ("", op.name):
            members = (member.operation for region in op.regions for block in region for member in block)
            targets = [member for member in members if member.name == step.op_name]
        for target in filter(op._owner.store.is_alive, targets):
            state = ExternalPass()
            name = target.name
            step.run(target, state)
            if state._has_failed:
                raise ir.MLIRError(f"the pass `{step.name}` has failed on '{name}'")
        if self._verifies:
            op._owner.store.verify(op)

    def __str__(self) -> str:
        return f"{self._anchor}({','.join(map(str, self._steps))})"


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
