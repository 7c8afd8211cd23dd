// ARGS: --optimize-allocation-liveness

func.func @after_the_last_alias(%c: i1, %x: f32, %box: memref<memref<f32>>) {
  %a = memref.alloc() : memref<f32>
  %stored = memref.alloc() : memref<f32>
  memref.store %stored, %box[] : memref<memref<f32>>
  %either = arith.select %c, %a, %a : memref<f32>
  scf.if %c {
    memref.store %x, %either[] : memref<f32>
  }
  "test.other"(%box) : (memref<memref<f32>>) -> ()
  memref.dealloc %stored : memref<f32>
  memref.dealloc %a : memref<f32>
  return
}
