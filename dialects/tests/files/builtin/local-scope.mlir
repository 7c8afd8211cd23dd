// ARGS: --mlir-print-local-scope --mlir-print-debuginfo --mlir-print-op-generic

module {
  "other.op"() {map = affine_map<(i) -> (i + 1)>} : () -> () loc("name"("model.py":1:2))
} loc(unknown)
