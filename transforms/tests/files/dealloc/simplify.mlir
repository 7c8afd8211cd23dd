// ARGS: --buffer-deallocation-simplification

func.func private @use(memref<4xi32>, memref<4xi32>)

func.func @allocations(%given: memref<4xi32>, %c: i1, %d: i1) -> (i1, i1) {
  %a = memref.alloc() : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  call @use(%a, %b) : (memref<4xi32>, memref<4xi32>) -> ()
  %view = memref.cast %a : memref<4xi32> to memref<?xi32>
  %owned:2 = bufferization.dealloc (%a, %b : memref<4xi32>, memref<4xi32>) if (%c, %d)
      retain (%view, %given : memref<?xi32>, memref<4xi32>)
  return %owned#0, %owned#1 : i1, i1
}

// Arguments may alias one another, so nothing is known.
func.func @arguments(%a: memref<4xi32>, %b: memref<4xi32>, %kept: memref<4xi32>, %c: i1) -> i1 {
  %owned = bufferization.dealloc (%a, %b : memref<4xi32>, memref<4xi32>) if (%c, %c) retain (%kept : memref<4xi32>)
  return %owned : i1
}
