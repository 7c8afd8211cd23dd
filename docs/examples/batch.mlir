func.func @layers(%x: tensor<?x16xf32>, %up: tensor<16x32xf32>, %w: tensor<32x32xf32>, %down: tensor<32x8xf32>) -> tensor<?x8xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?x16xf32>
  %wide = tensor.splat %zero[%n] : tensor<?x32xf32>
  %narrow = tensor.splat %zero[%n] : tensor<?x8xf32>
  %a = linalg.matmul ins(%x, %up : tensor<?x16xf32>, tensor<16x32xf32>) outs(%wide : tensor<?x32xf32>) -> tensor<?x32xf32>
  %b = linalg.matmul ins(%a, %w : tensor<?x32xf32>, tensor<32x32xf32>) outs(%wide : tensor<?x32xf32>) -> tensor<?x32xf32>
  %c = linalg.matmul ins(%b, %down : tensor<?x32xf32>, tensor<32x8xf32>) outs(%narrow : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %c : tensor<?x8xf32>
}
