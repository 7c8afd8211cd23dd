"""Build, walk and transform MLIR-compatible IR. See `irdl.ir`, `irdl.dialects` and `irdl.passmanager`."""
