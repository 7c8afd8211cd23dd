// ARGS: --run
// Each variant gives what the convolution does.

!tiles = tensor<4x4x2x1x1x1xf64>
func.func @main(%image: tensor<1x6x4x1xf64>, %filter: tensor<1x3x3x1xf64>) -> (tensor<1x4x2x1xf64>, tensor<1x4x2x1xf64>) {
  %ones = arith.constant dense<1.0> : tensor<1x4x2x1xf64>
  %direct = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x6x4x1xf64>, tensor<1x3x3x1xf64>)
    outs(%ones : tensor<1x4x2x1xf64>) -> tensor<1x4x2x1xf64>
  %tile = tensor.empty() : tensor<4x4x1x1xf64>
  %weights = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x3x3x1xf64>)
    outs(%tile : tensor<4x4x1x1xf64>) -> tensor<4x4x1x1xf64>
  %tiles = tensor.empty() : !tiles
  %inputs = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x6x4x1xf64>) outs(%tiles : !tiles) -> !tiles
  %spread = linalg.broadcast ins(%weights : tensor<4x4x1x1xf64>) outs(%tiles : !tiles) dimensions = [2, 3]
  %products = arith.mulf %inputs, %spread : !tiles
  %fast = linalg.winograd_output_transform fmr(F_2_3) ins(%products : !tiles)
    outs(%ones : tensor<1x4x2x1xf64>) -> tensor<1x4x2x1xf64>
  return %direct, %fast : tensor<1x4x2x1xf64>, tensor<1x4x2x1xf64>
}

// -----

!tiles = tensor<6x6x2x1x1x1xf64>
func.func @main(%image: tensor<1x10x6x1xf64>, %filter: tensor<1x3x3x1xf64>) -> (tensor<1x8x4x1xf64>, tensor<1x8x4x1xf64>) {
  %ones = arith.constant dense<1.0> : tensor<1x8x4x1xf64>
  %direct = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x10x6x1xf64>, tensor<1x3x3x1xf64>)
    outs(%ones : tensor<1x8x4x1xf64>) -> tensor<1x8x4x1xf64>
  %tile = tensor.empty() : tensor<6x6x1x1xf64>
  %weights = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<1x3x3x1xf64>)
    outs(%tile : tensor<6x6x1x1xf64>) -> tensor<6x6x1x1xf64>
  %tiles = tensor.empty() : !tiles
  %inputs = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<1x10x6x1xf64>) outs(%tiles : !tiles) -> !tiles
  %spread = linalg.broadcast ins(%weights : tensor<6x6x1x1xf64>) outs(%tiles : !tiles) dimensions = [2, 3]
  %products = arith.mulf %inputs, %spread : !tiles
  %fast = linalg.winograd_output_transform fmr(F_4_3) ins(%products : !tiles)
    outs(%ones : tensor<1x8x4x1xf64>) -> tensor<1x8x4x1xf64>
  return %direct, %fast : tensor<1x8x4x1xf64>, tensor<1x8x4x1xf64>
}

// -----

!tiles = tensor<6x6x2x1x1x1xf64>
func.func @main(%image: tensor<1x8x6x1xf64>, %filter: tensor<1x5x5x1xf64>) -> (tensor<1x4x2x1xf64>, tensor<1x4x2x1xf64>) {
  %ones = arith.constant dense<1.0> : tensor<1x4x2x1xf64>
  %direct = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x8x6x1xf64>, tensor<1x5x5x1xf64>)
    outs(%ones : tensor<1x4x2x1xf64>) -> tensor<1x4x2x1xf64>
  %tile = tensor.empty() : tensor<6x6x1x1xf64>
  %weights = linalg.winograd_filter_transform fmr(F_2_5) ins(%filter : tensor<1x5x5x1xf64>)
    outs(%tile : tensor<6x6x1x1xf64>) -> tensor<6x6x1x1xf64>
  %tiles = tensor.empty() : !tiles
  %inputs = linalg.winograd_input_transform fmr(F_2_5) ins(%image : tensor<1x8x6x1xf64>) outs(%tiles : !tiles) -> !tiles
  %spread = linalg.broadcast ins(%weights : tensor<6x6x1x1xf64>) outs(%tiles : !tiles) dimensions = [2, 3]
  %products = arith.mulf %inputs, %spread : !tiles
  %fast = linalg.winograd_output_transform fmr(F_2_5) ins(%products : !tiles)
    outs(%ones : tensor<1x4x2x1xf64>) -> tensor<1x4x2x1xf64>
  return %direct, %fast : tensor<1x4x2x1xf64>, tensor<1x4x2x1xf64>
}
