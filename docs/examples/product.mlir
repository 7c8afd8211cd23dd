func.func @square(%a: tensor<256x256xf32>) -> tensor<256x256xf32> {
  %zeros = arith.constant dense<0.0> : tensor<256x256xf32>
  %product = linalg.matmul ins(%a, %a : tensor<256x256xf32>, tensor<256x256xf32>)
                           outs(%zeros : tensor<256x256xf32>) -> tensor<256x256xf32>
  return %product : tensor<256x256xf32>
}
