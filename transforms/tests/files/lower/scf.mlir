// ARGS: --convert-scf-to-cf --check-passes

func.func @a_static_buffer_is_made_once(%n: index, %x: f32, %out: memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.forall (%j) in (2) {
      %scratch = memref.alloca() : memref<f32>
      memref.store %x, %scratch[] : memref<f32>
      memref.copy %scratch, %out : memref<f32> to memref<f32>
    }
  } {llvm.loop_annotation = "hint", other}
  return
}

func.func @a_dynamic_buffer_gets_a_scope(%n: index, %flag: i1, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%kept = %x) -> f32 {
    %scratch = memref.alloca(%n) : memref<?xf32>
    memref.store %kept, %scratch[%i] : memref<?xf32>
    scf.if %flag {
      memref.store %x, %scratch[%i] : memref<?xf32>
    }
    %read = memref.load %scratch[%i] : memref<?xf32>
    scf.yield %read : f32
  }
  return %last : f32
}

func.func @a_narrow_variable_lands_on_the_bound(%low: i8, %high: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %last = scf.for %i = %low to %high step %c3 iter_args(%seen = %low) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %last : i8
}
