// ARGS: --bufferize-pipeline

// The weights are neither transposed nor repeated for the batch.
func.func @weights(%x: tensor<2x3x4xf32>, %w: tensor<5x4xf32>) -> tensor<2x3x5xf32> {
  %zeros = arith.constant dense<0.0> : tensor<2x3x5xf32>
  %one = tensor.empty() : tensor<4x5xf32>
  %turned = linalg.transpose ins(%w : tensor<5x4xf32>) outs(%one : tensor<4x5xf32>) permutation = [1, 0]
  %two = tensor.empty() : tensor<2x4x5xf32>
  %batch = linalg.broadcast ins(%turned : tensor<4x5xf32>) outs(%two : tensor<2x4x5xf32>) dimensions = [0]
  %y = linalg.batch_matmul ins(%x, %batch : tensor<2x3x4xf32>, tensor<2x4x5xf32>)
                           outs(%zeros : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  return %y : tensor<2x3x5xf32>
}

// -----

func.func @bias(%x: tensor<3x4xf32>, %bias: tensor<4xf32>) -> tensor<3x4xf32> {
  %empty = tensor.empty() : tensor<3x4xf32>
  %rows = linalg.broadcast ins(%bias : tensor<4xf32>) outs(%empty : tensor<3x4xf32>) dimensions = [0]
  %y = linalg.add ins(%x, %rows : tensor<3x4xf32>, tensor<3x4xf32>) outs(%empty : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %y : tensor<3x4xf32>
}

// -----

// Nothing else tells how long the reduction is, so the broadcast stays.
func.func @only_extent(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %empty = tensor.empty() : tensor<3x4xf32>
  %rows = linalg.broadcast ins(%x : tensor<4xf32>) outs(%empty : tensor<3x4xf32>) dimensions = [0]
  %y = linalg.reduce { arith.addf } ins(%rows : tensor<3x4xf32>) outs(%zeros : tensor<4xf32>) dimensions = [0]
  return %y : tensor<4xf32>
}

// -----

// Flattening needs the elements in their new order.
func.func @flattened(%x: tensor<3x4xf32>) -> tensor<12xf32> {
  %empty = tensor.empty() : tensor<4x3xf32>
  %turned = linalg.transpose ins(%x : tensor<3x4xf32>) outs(%empty : tensor<4x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %turned [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
  return %flat : tensor<12xf32>
}
