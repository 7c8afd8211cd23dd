// ARGS: --bufferize-pipeline --explain-copies

// expected-note @below {{the read-only definition}}
func.func @argument(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  // expected-remark @below {{argument #0 of 'func.func' would be written, but is read-only}}
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  return %new : tensor<4xf32>
}

// -----

func.func @ownership(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{'func.return' must hand over a buffer that can be freed}}
  return %t : tensor<4xf32>
}

// -----

func.func @own(%from: memref<4xf32>, %to: memref<4xf32>) {
  // expected-remark @below {{'memref.copy' asks for it}}
  memref.copy %from, %to : memref<4xf32> to memref<4xf32>
  return
}

// -----

// Bufferizing makes a copy here, and cleaning up removes it.
func.func @removed(%t: tensor<4xf32> {bufferization.writable = true}, %x: f32, %i: index) -> f32 {
  %part = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %new = tensor.insert %x into %part[%i] : tensor<2xf32>
  %whole = tensor.insert_slice %new into %t[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %y = tensor.extract %whole[%i] : tensor<4xf32>
  return %y : f32
}

// -----

func.func @stored_moves(%x: tensor<?x4x8xf32>, %bias: tensor<8xf32>) -> (tensor<?x32xf32>, tensor<2x8xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x4x8xf32>
  %empty = tensor.empty(%n) : tensor<?x8x4xf32>
  // expected-remark @below {{copy of 128 × dim(%arg0, 0) bytes (memref<?x8x4xf32>): 'linalg.transpose' stores a transposition, which 'tensor.collapse_shape' takes}}
  %turned = linalg.transpose ins(%x : tensor<?x4x8xf32>) outs(%empty : tensor<?x8x4xf32>) permutation = [0, 2, 1]
  // expected-note @below {{the op that needs it}}
  %flat = tensor.collapse_shape %turned [[0], [1, 2]] : tensor<?x8x4xf32> into tensor<?x32xf32>
  %two = tensor.empty() : tensor<2x8xf32>
  // expected-remark @below {{copy of 64 bytes (memref<2x8xf32>): 'linalg.broadcast' stores a broadcast, which 'func.return' takes}}
  %rows = linalg.broadcast ins(%bias : tensor<8xf32>) outs(%two : tensor<2x8xf32>) dimensions = [0]
  // expected-note @below {{the op that needs it}}
  return %flat, %rows : tensor<?x32xf32>, tensor<2x8xf32>
}
