// ARGS: --bufferize-pipeline

func.func @padded(%a: tensor<4x4xf32>, %x: f32) -> tensor<6x4xf32> {
  %zeros = arith.constant dense<0.0> : tensor<4x4xf32>
  %product = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %roots = math.sqrt %product : tensor<4x4xf32>
  %padded = tensor.pad %roots low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32> to tensor<6x4xf32>
  return %padded : tensor<6x4xf32>
}

// -----

// The source is read again, inside the padded tensor.
func.func @residual(%a: tensor<4xf32>, %kernel: tensor<3xf32>, %x: f32) -> tensor<4xf32> {
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %roots = math.sqrt %a : tensor<4xf32>
  %padded = tensor.pad %roots low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  %smooth = linalg.conv_1d ins(%padded, %kernel : tensor<6xf32>, tensor<3xf32>) outs(%zeros : tensor<4xf32>) -> tensor<4xf32>
  %sum = arith.addf %roots, %smooth : tensor<4xf32>
  return %sum : tensor<4xf32>
}

// -----

// Of an argument, only the ends are padded.
func.func @strips(%a: tensor<32xf32>, %kernel: tensor<3xf32>, %x: f32) -> tensor<32xf32> {
  %zeros = arith.constant dense<0.0> : tensor<32xf32>
  %padded = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<32xf32> to tensor<34xf32>
  %smooth = linalg.conv_1d ins(%padded, %kernel : tensor<34xf32>, tensor<3xf32>) outs(%zeros : tensor<32xf32>) -> tensor<32xf32>
  return %smooth : tensor<32xf32>
}

// -----

func.func @concatenated(%a: tensor<4xf32>, %b: tensor<2xf32>) -> tensor<6xf32> {
  %right = math.exp %b : tensor<2xf32>
  %left = math.sqrt %a : tensor<4xf32>
  %both = tensor.concat dim(0) %left, %right : (tensor<4xf32>, tensor<2xf32>) -> tensor<6xf32>
  return %both : tensor<6xf32>
}

// -----

// The parts are arguments, so their reader is applied to each.
func.func @distributed(%a: tensor<4xf32>, %b: tensor<2xf32>, %scale: tensor<6xf32>) -> tensor<6xf32> {
  %both = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<2xf32>) -> tensor<6xf32>
  %scaled = arith.mulf %both, %scale : tensor<6xf32>
  return %scaled : tensor<6xf32>
}

// -----

func.func @row(%cache: tensor<8x4xf32> {bufferization.writable = true}, %a: tensor<4xf32>, %i: index) -> f32 {
  %roots = math.sqrt %a : tensor<4xf32>
  %new = tensor.insert_slice %roots into %cache[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
  %element = tensor.extract %new[%i, %i] : tensor<8x4xf32>
  return %element : f32
}
