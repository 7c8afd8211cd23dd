// ARGS: --buffer-loop-hoisting

func.func @nest(%n: index) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      scf.execute_region {
        %outermost = memref.alloc() : memref<1xf32>
        memref.dealloc %outermost : memref<1xf32>
        scf.yield
      }
      %between = memref.alloc(%i) : memref<?xf32>
    }
  }
  return
}

func.func @all_stay(%n: index, %c: i1, %first: memref<f32>, %box: memref<memref<f32>>) {
  %r = scf.for %i = %n to %n step %n iter_args(%old = %first) -> memref<f32> {
    %carried = memref.alloc() : memref<f32>
    %stored = memref.alloc() : memref<f32>
    memref.store %stored, %box[] : memref<memref<f32>>
    %freed_sometimes = memref.alloc() : memref<f32>
    scf.if %c {
      %conditional = memref.alloc() : memref<f32>
      memref.dealloc %freed_sometimes : memref<f32>
    }
    scf.yield %carried : memref<f32>
  }
  affine.parallel (%i) = (0) to (8) {
    %private = memref.alloc() : memref<f32>
  }
  return
}
