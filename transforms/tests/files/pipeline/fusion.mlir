// ARGS: --bufferize-pipeline --mlir-print-local-scope

// The squares get no buffer.
func.func @norms(%x: tensor<8x64xf32>, %start: tensor<8xf32>) -> tensor<8xf32> {
  %squares = arith.mulf %x, %x : tensor<8x64xf32>
  %sums = linalg.reduce { arith.addf } ins(%squares : tensor<8x64xf32>) outs(%start : tensor<8xf32>) dimensions = [1]
  return %sums : tensor<8xf32>
}

// -----

// Fusing would take each exponential eight times.
func.func @repeats(%x: tensor<64xf32>, %y: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %powers = math.exp %x : tensor<64xf32>
  %empty = tensor.empty() : tensor<8x64xf32>
  %rows = linalg.broadcast ins(%powers : tensor<64xf32>) outs(%empty : tensor<8x64xf32>) dimensions = [0]
  %scaled = arith.mulf %rows, %y : tensor<8x64xf32>
  return %scaled : tensor<8x64xf32>
}

// -----

// Fusing would read %x after the insertion, which would then need a copy.
func.func @updated(%x: tensor<64xf32> {bufferization.writable = true}, %new: f32, %at: index) -> tensor<64xf32> {
  %powers = math.exp %x : tensor<64xf32>
  %changed = tensor.insert %new into %x[%at] : tensor<64xf32>
  %sum = arith.addf %powers, %changed : tensor<64xf32>
  return %sum : tensor<64xf32>
}
