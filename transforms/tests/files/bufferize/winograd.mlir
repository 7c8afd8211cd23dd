// ARGS: --bufferize-pipeline --run=main
// Each variant of the algorithm adds to its output what a plain convolution does, so each pair of lines is equal.

func.func @main() {
  %filter = arith.constant dense<[[[[3.0]], [[-1.0]], [[4.0]]]]> : tensor<1x3x1x1xf64>
  %image = arith.constant
    dense<[[[[2.0]], [[7.0]], [[-1.0]], [[8.0]], [[2.0]], [[-8.0]]]]> : tensor<1x6x1x1xf64>
  %start = arith.constant dense<100.0> : tensor<1x4x1x1xf64>
  %0 = tensor.empty() : tensor<4x1x1x1xf64>
  %1 = tensor.empty() : tensor<4x1x2x1x1x1xf64>
  %f = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x3x1x1xf64>)
    outs(%0 : tensor<4x1x1x1xf64>) -> tensor<4x1x1x1xf64>
  %i = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x6x1x1xf64>)
    outs(%1 : tensor<4x1x2x1x1x1xf64>) -> tensor<4x1x2x1x1x1xf64>
  %spread = linalg.broadcast ins(%f : tensor<4x1x1x1xf64>) outs(%1 : tensor<4x1x2x1x1x1xf64>) dimensions = [2, 3]
  %products = arith.mulf %spread, %i : tensor<4x1x2x1x1x1xf64>
  %fast = linalg.winograd_output_transform fmr(F_2_3) ins(%products : tensor<4x1x2x1x1x1xf64>)
    outs(%start : tensor<1x4x1x1xf64>) -> tensor<1x4x1x1xf64>
  %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x6x1x1xf64>, tensor<1x3x1x1xf64>)
    outs(%start : tensor<1x4x1x1xf64>) -> tensor<1x4x1x1xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 4 : index
  scf.for %row = %c0 to %count step %c1 {
    %own = tensor.extract %fast[%c0, %row, %c0, %c0] : tensor<1x4x1x1xf64>
    %wanted = tensor.extract %plain[%c0, %row, %c0, %c0] : tensor<1x4x1x1xf64>
    vector.print %own : f64
    vector.print %wanted : f64
  }
  return
}

// -----

func.func @main() {
  %filter = arith.constant dense<[[[[3.0]], [[-1.0]], [[4.0]]]]> : tensor<1x3x1x1xf64>
  %image = arith.constant
    dense<[[[[2.0]], [[7.0]], [[-1.0]], [[8.0]], [[2.0]], [[-8.0]], [[1.0]], [[9.0]], [[4.0]], [[5.0]]]]> : tensor<1x10x1x1xf64>
  %start = arith.constant dense<100.0> : tensor<1x8x1x1xf64>
  %0 = tensor.empty() : tensor<6x1x1x1xf64>
  %1 = tensor.empty() : tensor<6x1x2x1x1x1xf64>
  %f = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<1x3x1x1xf64>)
    outs(%0 : tensor<6x1x1x1xf64>) -> tensor<6x1x1x1xf64>
  %i = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<1x10x1x1xf64>)
    outs(%1 : tensor<6x1x2x1x1x1xf64>) -> tensor<6x1x2x1x1x1xf64>
  %spread = linalg.broadcast ins(%f : tensor<6x1x1x1xf64>) outs(%1 : tensor<6x1x2x1x1x1xf64>) dimensions = [2, 3]
  %products = arith.mulf %spread, %i : tensor<6x1x2x1x1x1xf64>
  %fast = linalg.winograd_output_transform fmr(F_4_3) ins(%products : tensor<6x1x2x1x1x1xf64>)
    outs(%start : tensor<1x8x1x1xf64>) -> tensor<1x8x1x1xf64>
  %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x10x1x1xf64>, tensor<1x3x1x1xf64>)
    outs(%start : tensor<1x8x1x1xf64>) -> tensor<1x8x1x1xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 8 : index
  scf.for %row = %c0 to %count step %c1 {
    %own = tensor.extract %fast[%c0, %row, %c0, %c0] : tensor<1x8x1x1xf64>
    %wanted = tensor.extract %plain[%c0, %row, %c0, %c0] : tensor<1x8x1x1xf64>
    vector.print %own : f64
    vector.print %wanted : f64
  }
  return
}

// -----

func.func @main() {
  %filter = arith.constant dense<[[[[3.0]], [[-1.0]], [[4.0]], [[1.0]], [[-5.0]]]]> : tensor<1x5x1x1xf64>
  %image = arith.constant
    dense<[[[[2.0]], [[7.0]], [[-1.0]], [[8.0]], [[2.0]], [[-8.0]], [[1.0]], [[9.0]]]]> : tensor<1x8x1x1xf64>
  %start = arith.constant dense<100.0> : tensor<1x4x1x1xf64>
  %0 = tensor.empty() : tensor<6x1x1x1xf64>
  %1 = tensor.empty() : tensor<6x1x2x1x1x1xf64>
  %f = linalg.winograd_filter_transform fmr(F_2_5) ins(%filter : tensor<1x5x1x1xf64>)
    outs(%0 : tensor<6x1x1x1xf64>) -> tensor<6x1x1x1xf64>
  %i = linalg.winograd_input_transform fmr(F_2_5) ins(%image : tensor<1x8x1x1xf64>)
    outs(%1 : tensor<6x1x2x1x1x1xf64>) -> tensor<6x1x2x1x1x1xf64>
  %spread = linalg.broadcast ins(%f : tensor<6x1x1x1xf64>) outs(%1 : tensor<6x1x2x1x1x1xf64>) dimensions = [2, 3]
  %products = arith.mulf %spread, %i : tensor<6x1x2x1x1x1xf64>
  %fast = linalg.winograd_output_transform fmr(F_2_5) ins(%products : tensor<6x1x2x1x1x1xf64>)
    outs(%start : tensor<1x4x1x1xf64>) -> tensor<1x4x1x1xf64>
  %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x8x1x1xf64>, tensor<1x5x1x1xf64>)
    outs(%start : tensor<1x4x1x1xf64>) -> tensor<1x4x1x1xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 4 : index
  scf.for %row = %c0 to %count step %c1 {
    %own = tensor.extract %fast[%c0, %row, %c0, %c0] : tensor<1x4x1x1xf64>
    %wanted = tensor.extract %plain[%c0, %row, %c0, %c0] : tensor<1x4x1x1xf64>
    vector.print %own : f64
    vector.print %wanted : f64
  }
  return
}
