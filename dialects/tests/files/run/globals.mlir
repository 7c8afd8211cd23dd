// ARGS: --run

// A tensor that was loaded does not change with its global.
ml_program.global private mutable @state(dense<[1, 2]> : tensor<2xi32>) : tensor<2xi32>
ml_program.global private @step(5 : i32) : i32
func.func @main() {
  %c0 = arith.constant 0 : index
  %old = ml_program.global_load @state : tensor<2xi32>
  %step = ml_program.global_load_const @step : i32
  %new = tensor.insert %step into %old[%c0] : tensor<2xi32>
  ml_program.global_store @state = %new : tensor<2xi32>
  %now = ml_program.global_load @state : tensor<2xi32>
  %was = tensor.extract %old[%c0] : tensor<2xi32>
  vector.print %was : i32
  %is = tensor.extract %now[%c0] : tensor<2xi32>
  vector.print %is : i32
  return
}

// -----

// The value is not in the file.
// expected-note @below {{declared here}}
ml_program.global private @weights(#ml_program.extern : tensor<2xf32>) : tensor<2xf32>
func.func @main() {
  // expected-error @below {{whose value is not in the program}}
  %weights = ml_program.global_load_const @weights : tensor<2xf32>
  return
}

// -----

// A pointer leads into a memref.
func.func @main() {
  %cell = memref.alloca() : memref<f32>
  %pointer = builtin.unrealized_conversion_cast %cell : memref<f32> to !llvm.ptr
  %one = arith.constant 1.0 : f32
  llvm.store %one, %pointer : f32, !llvm.ptr
  %bits = llvm.load %pointer : !llvm.ptr -> i32
  vector.print %bits : i32
  return
}
