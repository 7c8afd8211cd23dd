// Four dense layers. The first has its weights stored by output.
func.func @perceptron(%x: tensor<8x16xf32>, %w1: tensor<128x16xf32>, %w2: tensor<128x64xf32>,
                      %w3: tensor<64x96xf32>, %w4: tensor<96x4xf32>) -> tensor<8x4xf32> {
  %empty = tensor.empty() : tensor<16x128xf32>
  %turned = linalg.transpose ins(%w1 : tensor<128x16xf32>) outs(%empty : tensor<16x128xf32>) permutation = [1, 0]
  %zeros1 = arith.constant dense<0.0> : tensor<8x128xf32>
  %sum1 = linalg.matmul ins(%x, %turned : tensor<8x16xf32>, tensor<16x128xf32>)
                        outs(%zeros1 : tensor<8x128xf32>) -> tensor<8x128xf32>
  %layer1 = math.tanh %sum1 : tensor<8x128xf32>
  %zeros2 = arith.constant dense<0.0> : tensor<8x64xf32>
  %sum2 = linalg.matmul ins(%layer1, %w2 : tensor<8x128xf32>, tensor<128x64xf32>)
                        outs(%zeros2 : tensor<8x64xf32>) -> tensor<8x64xf32>
  %layer2 = math.tanh %sum2 : tensor<8x64xf32>
  %zeros3 = arith.constant dense<0.0> : tensor<8x96xf32>
  %sum3 = linalg.matmul ins(%layer2, %w3 : tensor<8x64xf32>, tensor<64x96xf32>)
                        outs(%zeros3 : tensor<8x96xf32>) -> tensor<8x96xf32>
  %layer3 = math.tanh %sum3 : tensor<8x96xf32>
  %zeros4 = arith.constant dense<0.0> : tensor<8x4xf32>
  %y = linalg.matmul ins(%layer3, %w4 : tensor<8x96xf32>, tensor<96x4xf32>)
                     outs(%zeros4 : tensor<8x4xf32>) -> tensor<8x4xf32>
  return %y : tensor<8x4xf32>
}
