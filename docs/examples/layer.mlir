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
