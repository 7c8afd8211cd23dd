// ARGS: --bufferize-pipeline

// The product and its absolute value exist for only a quarter of the rows at a time.
func.func @perceptron(%x: tensor<16x8xf32>, %up: tensor<8x2048xf32>, %down: tensor<2048x8xf32>) -> tensor<16x8xf32> {
  %zero = arith.constant 0.0 : f32
  %wide = tensor.splat %zero : tensor<16x2048xf32>
  %narrow = tensor.splat %zero : tensor<16x8xf32>
  %a = linalg.matmul ins(%x, %up : tensor<16x8xf32>, tensor<8x2048xf32>) outs(%wide : tensor<16x2048xf32>) -> tensor<16x2048xf32>
  %b = math.absf %a : tensor<16x2048xf32>
  %c = linalg.matmul ins(%b, %down : tensor<16x2048xf32>, tensor<2048x8xf32>) outs(%narrow : tensor<16x8xf32>) -> tensor<16x8xf32>
  return %c : tensor<16x8xf32>
}

// The exponentials are computed again at the end, rather than kept beside the larger tensor.
func.func @waits(%x: tensor<16385xf32>, %i: index) -> (tensor<16385xf32>, f32) {
  %waits = math.exp %x : tensor<16385xf32>
  %element = tensor.extract %waits[%i] : tensor<16385xf32>
  %large = tensor.splat %element : tensor<32768xf32>
  %changed = tensor.insert %element into %large[%i] : tensor<32768xf32>
  %c0 = arith.constant 0 : index
  %first = tensor.extract %changed[%c0] : tensor<32768xf32>
  return %waits, %first : tensor<16385xf32>, f32
}
