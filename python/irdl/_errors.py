"""The exception that the core raises for a diagnostic."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from irdl import ir


class MLIRError(ValueError):
    """Text that does not parse, IR that does not verify, or a failed pass or run.

    `message` says what has failed, and `error_diagnostics` has the errors with their locations.
    """

    def __init__(self, text: str, store_serial: int | None = None, report: Any = None) -> None:
        from irdl.ir.context import contexts
        from irdl.ir.diagnostics import from_report

        super().__init__(text)
        self.message = text
        self.error_diagnostics: list[ir.DiagnosticInfo] = []
        if store_serial is not None and store_serial in contexts:
            self.error_diagnostics.append(from_report(contexts[store_serial], report))

    def __reduce__(self) -> tuple[type[MLIRError], tuple[Any, ...]]:
        """Locations cannot leave their process."""
        return MLIRError, self.args


@contextlib.contextmanager
def failing_as(message: str) -> Iterator[None]:
    """Gives an MLIRError its `message`. In a context that emits its errors, the handlers get them instead."""
    try:
        yield
    except MLIRError as error:
        error.message = message
        for diagnostic in list(error.error_diagnostics):
            context = diagnostic.location.context
            if context.emit_error_diagnostics:
                error.error_diagnostics.remove(diagnostic)
                context._emit(diagnostic)
        raise
