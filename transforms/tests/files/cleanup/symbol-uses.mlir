// ARGS: --symbol-dce

// Each symbol but @unused is named in one place.

func.func @main() attributes {test.id = distinct[0]<@in_distinct>, test.text = #test.ref<@"with \22quotes\22">} {
  %0 = "test.make"() : () -> tuple<memref<2xf32, {space = @in_result}>>
  %1 = "test.make"() : () -> !test.handle<@in_dialect_type>
  "test.use"() {value = dense<1> : tensor<2xi8, @in_constant>} : () -> ()
  "test.region"() ({
  ^bb0(%a: tensor<2xf32, @in_argument> loc(fused<@in_argument_location>["a"])):
    "test.end"() : () -> ()
  }) : () -> ()
  return loc(callsite("f"(fused<@in_location>["b"]) at "c"))
}
func.func private @in_distinct()
func.func private @"with \22quotes\22"()
func.func private @in_result()
func.func private @in_dialect_type()
func.func private @in_constant()
func.func private @in_argument()
func.func private @in_argument_location()
func.func private @in_location()
func.func private @unused(tensor<2xf32, @unused>)
ml_program.global private mutable @in_outer_table : tensor<i32>
module @inner {
  func.func @read() -> tensor<i32> {
    %0 = ml_program.global_load @in_outer_table : tensor<i32>
    return %0 : tensor<i32>
  }
}
