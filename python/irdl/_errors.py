"""The exception that the core raises for a diagnostic."""


class MLIRError(ValueError):
    """Text that does not parse, IR that does not verify, or a failed pass or run. It holds the diagnostic."""
