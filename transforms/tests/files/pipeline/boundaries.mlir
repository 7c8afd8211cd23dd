// ARGS: --bufferize-pipeline

// A public function leaves its argument alone, and its result is the caller's.
func.func @kept(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  return %new, %t : tensor<4xf32>, tensor<4xf32>
}

// -----

func.func @writable(%t: tensor<4xf32> {bufferization.writable = true}, %x: f32, %i: index, %j: index) -> f32 {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  %element = tensor.extract %new[%j] : tensor<4xf32>
  return %element : f32
}

// -----

// A private function works in its argument, and need not return it.
func.func private @square(%t: tensor<?xf32>) -> tensor<?xf32> {
  %squares = arith.mulf %t, %t : tensor<?xf32>
  return %squares : tensor<?xf32>
}

func.func @dynamic(%t: tensor<?xf32>) -> tensor<?xf32> {
  %sums = arith.addf %t, %t : tensor<?xf32>
  %squares = call @square(%sums) : (tensor<?xf32>) -> tensor<?xf32>
  return %squares : tensor<?xf32>
}

// -----

func.func private @next(tensor<4xf32>) -> tensor<4xf32>

func.func @external(%t: tensor<4xf32>, %i: index) -> f32 {
  %next = call @next(%t) : (tensor<4xf32>) -> tensor<4xf32>
  %element = tensor.extract %next[%i] : tensor<4xf32>
  return %element : f32
}

// -----

// The transposition is not put off past the store.
func.func @own_buffer(%x: f32, %i: index) -> tensor<2x2xf32> {
  %buffer = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%x : f32) outs(%buffer : memref<2x2xf32>)
  %t = bufferization.to_tensor %buffer restrict : memref<2x2xf32> to tensor<2x2xf32>
  %empty = tensor.empty() : tensor<2x2xf32>
  %turned = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) permutation = [1, 0]
  memref.store %x, %buffer[%i, %i] : memref<2x2xf32>
  memref.dealloc %buffer : memref<2x2xf32>
  %sums = arith.addf %turned, %turned : tensor<2x2xf32>
  return %sums : tensor<2x2xf32>
}

// -----

ml_program.global private mutable @state(dense<0.0> : tensor<4xf32>) : tensor<4xf32>

func.func @accumulate(%t: tensor<4xf32>) {
  %old = ml_program.global_load @state : tensor<4xf32>
  %new = arith.addf %old, %t : tensor<4xf32>
  ml_program.global_store @state = %new : tensor<4xf32>
  return
}

// -----

// The choices may have different sizes.
func.func @choice(%condition: i1, %a: tensor<?xf32>, %b: tensor<?xf32>, %i: index) -> f32 {
  %chosen = arith.select %condition, %a, %b : tensor<?xf32>
  %element = tensor.extract %chosen[%i] : tensor<?xf32>
  return %element : f32
}
