func.func @grow(%old: memref<4xf32>, %n: index) -> memref<?xf32> {
  %new = memref.realloc %old(%n) : memref<4xf32> to memref<?xf32>
  return %new : memref<?xf32>
}
