// ARGS: --bufferize-pipeline

// What the conditional yields is freed before the result is allocated.
func.func @either(%flag: i1, %x: tensor<64xf32>, %i: index) -> tensor<64xf32> {
  %either = scf.if %flag -> tensor<64xf32> {
    %new = math.exp %x : tensor<64xf32>
    scf.yield %new : tensor<64xf32>
  } else {
    scf.yield %x : tensor<64xf32>
  }
  %element = tensor.extract %either[%i] : tensor<64xf32>
  %result = tensor.splat %element : tensor<64xf32>
  return %result : tensor<64xf32>
}
