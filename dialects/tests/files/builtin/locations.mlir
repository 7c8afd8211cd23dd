// ARGS: --mlir-print-debuginfo

#early = loc("model.py":1:2)
func.func @f(%given: i32 loc("argument"), %implied: i32) {
  "other.implied"() : () -> ()
  "other.range"() : () -> () loc("model.py":3:4 to 5:6)
  "other.call"() : () -> () loc(callsite("callee"(#early) at "model.py":9:1))
  "other.fused"() : () -> () loc(fused<"why">[#early, "other.py":7:8])
  return loc(#late)
} loc(unknown)
#late = loc("defined below")

// -----

// expected-error @below {{nowhere}}
"other.op"() : () -> () loc(#nowhere)
