func.func @clear(%whole: tensor<8xf32>, %zero: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %part = linalg.fill ins(%zero : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %all = tensor.insert_slice %part into %whole[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %all : tensor<8xf32>
}
