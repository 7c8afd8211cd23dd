// ARGS: --promote-buffers-to-stack=max-alloc-size-in-bytes=16

func.func @sizes(%any: memref<*xf32>, %n: index) {
  %fits = memref.alloc() {alignment = 32} : memref<4xf32>
  %too_big = memref.alloc() : memref<5xf32>
  %with_gaps = memref.alloc() : memref<2xf32, strided<[100]>>
  %rank = memref.rank %any : memref<*xf32>
  %shape = memref.alloc(%rank) : memref<?xindex>
  %unbounded = memref.alloc(%n) : memref<?xi8>
  return
}

func.func @all_stay(%box: memref<memref<f32>>, %c: i1) -> memref<?xf32> {
  %returned = memref.alloc() : memref<1xf32>
  %view = memref.cast %returned : memref<1xf32> to memref<?xf32>
  %stored = memref.alloc() : memref<f32>
  memref.store %stored, %box[] : memref<memref<f32>>
  %freed = memref.alloc() : memref<f32>
  memref.dealloc %freed : memref<f32>
  cf.br ^again
^again:
  %repeated = memref.alloc() : memref<f32>
  cf.cond_br %c, ^again, ^end
^end:
  return %view : memref<?xf32>
}
