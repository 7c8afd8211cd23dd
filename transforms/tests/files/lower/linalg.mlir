// ARGS: --linalg-generalize-named-ops --convert-linalg-to-parallel-loops --check-passes

func.func @convolution(%image: memref<6xf32>, %filter: memref<3xf32>, %out: memref<4xf32>) {
  linalg.conv_1d ins(%image, %filter : memref<6xf32>, memref<3xf32>) outs(%out : memref<4xf32>)
  return
}

func.func @rank_0(%x: f32, %out: memref<f32>) {
  linalg.fill ins(%x : f32) outs(%out : memref<f32>)
  return
}

func.func @tensors_get_no_loops(%a: tensor<4xf32>) -> tensor<4xf32> {
  %sum = linalg.add ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %sum : tensor<4xf32>
}
