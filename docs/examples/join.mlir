func.func @join(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %left = linalg.exp ins(%a : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %right = linalg.log ins(%b : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %both = tensor.concat dim(0) %left, %right : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %both : tensor<8xf32>
}
