// ARGS: "--inline=default-pipeline=canonicalize op-pipelines=func.func(cse) inlining-threshold=100" --check-passes
// ARGS: --mlir-print-debuginfo --mlir-print-local-scope

// Only the small callee is inlined, `cse` runs in place of `canonicalize`, and locations name the call.
func.func private @small(%x: i32 loc("x")) -> i32 {
  %zero = arith.constant 0 : i32 loc("zero")
  %y = arith.addi %x, %zero : i32 loc("sum")
  return %y : i32 loc(unknown)
} loc(unknown)
func.func private @large(%x: i32 loc("x")) -> i32 {
  %a = arith.muli %x, %x : i32 loc(unknown)
  %b = arith.muli %a, %a : i32 loc(unknown)
  %c = arith.muli %b, %b : i32 loc(unknown)
  %d = arith.muli %c, %c : i32 loc(unknown)
  %e = arith.muli %d, %d : i32 loc(unknown)
  %f = arith.muli %e, %e : i32 loc(unknown)
  %g = arith.muli %f, %f : i32 loc(unknown)
  %h = arith.muli %g, %g : i32 loc(unknown)
  %i = arith.muli %h, %h : i32 loc(unknown)
  %j = arith.muli %i, %i : i32 loc(unknown)
  return %j : i32 loc(unknown)
} loc(unknown)
func.func @main(%x: i32 loc("x")) -> (i32, i32, i32) {
  %a = call @large(%x) : (i32) -> i32 loc(unknown)
  %b = call @small(%x) : (i32) -> i32 loc("first")
  %c = call @small(%x) : (i32) -> i32 loc("second")
  return %a, %b, %c : i32, i32, i32 loc(unknown)
} loc(unknown)
