"""Shorthands, with the API of `mlir.extras`."""
