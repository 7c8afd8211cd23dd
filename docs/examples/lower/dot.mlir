func.func @dot(%a: memref<4xf32>, %b: memref<4xf32>, %sum: memref<f32>) {
  linalg.dot ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%sum : memref<f32>)
  return
}
