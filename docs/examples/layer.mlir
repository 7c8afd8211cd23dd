// One residual layer: relu(x * w + x).
func.func @layer(%x: tensor<8x8xf32>, %w: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8x8xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  // The zeros are read again below, so the product gets a copy of them.
  %product = linalg.matmul ins(%x, %w : tensor<8x8xf32>, tensor<8x8xf32>)
                           outs(%zeros : tensor<8x8xf32>) -> tensor<8x8xf32>
  %sum = linalg.add ins(%product, %x : tensor<8x8xf32>, tensor<8x8xf32>)
                    outs(%product : tensor<8x8xf32>) -> tensor<8x8xf32>
  %relu = linalg.max ins(%sum, %zeros : tensor<8x8xf32>, tensor<8x8xf32>)
                     outs(%sum : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %relu : tensor<8x8xf32>
}

// With every x = 1 and w = 2, each element is 8 * 2 + 1.
func.func @main() {
  %c0 = arith.constant 0 : index
  %x = arith.constant dense<1.0> : tensor<8x8xf32>
  %w = arith.constant dense<2.0> : tensor<8x8xf32>
  %y = call @layer(%x, %w) : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
  %first = tensor.extract %y[%c0, %c0] : tensor<8x8xf32>
  vector.print %first : f32
  return
}
