// ARGS: --buffer-deallocation-pipeline --verify-diagnostics

func.func private @keep(%box: memref<memref<?xi8>>, %row: memref<2xi8>) {
  %open = memref.cast %row : memref<2xi8> to memref<?xi8>
  memref.store %open, %box[] : memref<memref<?xi8>>
  return
}
func.func @fill(%box: memref<memref<?xi8>>) {
  %row = memref.alloc() : memref<2xi8>
  // expected-error @below {{stores a buffer in a memref that may outlive it}}
  call @keep(%box, %row) : (memref<memref<?xi8>>, memref<2xi8>) -> ()
  return
}

// -----

func.func private @send(%from: memref<4xf32>, %to: memref<4xf32, 1>, %tag: memref<1xi32>, %count: index) {
  affine.dma_start %from[0], %to[0], %tag[0], %count : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  return
}
func.func @post(%to: memref<4xf32, 1>, %tag: memref<1xi32>, %count: index) {
  %letter = memref.alloc() : memref<4xf32>
  // expected-error @below {{starts a transfer that may outlive its buffer}}
  call @send(%letter, %to, %tag, %count) : (memref<4xf32>, memref<4xf32, 1>, memref<1xi32>, index) -> ()
  return
}
