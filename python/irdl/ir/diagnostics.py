"""Errors, warnings and remarks, and the handlers that a context passes them to."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Sequence
from typing import Any

from irdl import ir
from irdl.ir._base import Enum

__all__ = ["Diagnostic", "DiagnosticHandler", "DiagnosticInfo", "DiagnosticSeverity"]


class DiagnosticSeverity(Enum):
    ERROR = 0
    WARNING = 1
    NOTE = 2
    REMARK = 3


class DiagnosticInfo:
    """A message at a location, with its notes."""

    severity: DiagnosticSeverity
    location: ir.Location
    message: str
    notes: Sequence[DiagnosticInfo]
    # What standard error gets if no handler takes it.
    _text: str

    def __init__(self, diag: DiagnosticInfo) -> None:
        self.__dict__.update(diag.__dict__)

    def __str__(self) -> str:
        return self.message


class Diagnostic(DiagnosticInfo):
    """What a handler is given. It may keep it."""

    def __init__(
        self,
        severity: DiagnosticSeverity,
        location: ir.Location,
        message: str,
        notes: Sequence[Diagnostic] = (),
    ) -> None:
        self.severity = severity
        self.location = location
        self.message = message
        self.notes = tuple(notes)
        self._text = f"{location}: {severity.name.lower()}: {message}"


def from_report(context: ir.Context, report: Any) -> Diagnostic:
    """The diagnostic that the core has described."""
    text, severity, location, message, raw_notes = report
    notes = [Diagnostic(DiagnosticSeverity.NOTE, ir.Location(context, id), note) for id, note in raw_notes]
    diagnostic = Diagnostic(
        DiagnosticSeverity[severity.upper()], ir.Location(context, location), message, notes
    )
    diagnostic._text = text
    return diagnostic


class DiagnosticHandler:
    """A function that is attached to a context, until `detach` or the end of a `with` statement."""

    def __init__(self, handlers: list[DiagnosticHandler], callback: Callable[[Any], object]) -> None:
        self._handlers = handlers
        self._callback = callback
        self.had_error = False
        handlers.append(self)

    @property
    def attached(self) -> bool:
        return self in self._handlers

    def detach(self) -> None:
        if self.attached:
            self._handlers.remove(self)

    def _takes(self, diagnostic: DiagnosticInfo) -> bool:
        """A handler that raises must not hide the diagnostic, which goes on to the next."""
        try:
            return bool(self._callback(diagnostic))
        except Exception:
            self.had_error = True
            traceback.print_exc()
            return False

    def __enter__(self) -> DiagnosticHandler:
        return self

    def __exit__(self, *exception: object) -> None:
        self.detach()
