"""Build, walk, transform and run MLIR-compatible IR.

See `irdl.ir`, `irdl.dialects`, `irdl.passmanager` and `irdl.interpreter`.
"""
