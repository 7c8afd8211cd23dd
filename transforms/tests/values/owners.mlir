// A returned view of a new buffer belongs to the caller, and the buffer before it is freed.
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: 36
func.func @f(%x: tensor<4xi32>) -> tensor<2x2xi32> {
  %twice = arith.addi %x, %x : tensor<4xi32>
  %square = call @square(%twice) : (tensor<4xi32>) -> tensor<4xi32>
  %view = tensor.expand_shape %square [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  return %view : tensor<2x2xi32>
}
func.func @square(%x: tensor<4xi32>) -> tensor<4xi32> {
  %square = arith.muli %x, %x : tensor<4xi32>
  return %square : tensor<4xi32>
}
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %x = tensor.splat %three : tensor<4xi32>
  %y = call @f(%x) : (tensor<4xi32>) -> tensor<2x2xi32>
  %element = tensor.extract %y[%c1, %c1] : tensor<2x2xi32>
  return %element : i32
}

// -----

// A returned argument must be copied, or the caller would free it twice.
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: 3
func.func @f(%x: tensor<4xi32>) -> tensor<4xi32> {
  return %x : tensor<4xi32>
}
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %x = tensor.splat %three : tensor<4xi32>
  %y = call @f(%x) : (tensor<4xi32>) -> tensor<4xi32>
  %element = tensor.extract %y[%c1] : tensor<4xi32>
  return %element : i32
}

// -----

// A returned constant must be copied, or the caller would free a global.
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: 6
func.func @f(%x: tensor<4xi32>) -> tensor<4xi32> {
  %constant = arith.constant dense<[5, 6, 7, 8]> : tensor<4xi32>
  return %constant : tensor<4xi32>
}
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %x = tensor.splat %three : tensor<4xi32>
  %y = call @f(%x) : (tensor<4xi32>) -> tensor<4xi32>
  %element = tensor.extract %y[%c1] : tensor<4xi32>
  return %element : i32
}

// -----

// Two results of a call are one buffer, which is freed once.
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: 12
func.func @f(%x: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %twice = arith.addi %x, %x : tensor<4xi32>
  return %twice, %twice : tensor<4xi32>, tensor<4xi32>
}
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %x = tensor.splat %three : tensor<4xi32>
  %y:2 = call @f(%x) : (tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)
  %left = tensor.extract %y#0[%c1] : tensor<4xi32>
  %right = tensor.extract %y#1[%c1] : tensor<4xi32>
  %element = arith.addi %left, %right : i32
  return %element : i32
}

// -----

// The result of a call is freed even if nothing reads it.
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: 3
func.func @f(%x: tensor<4xi32>) -> tensor<4xi32> {
  %twice = arith.addi %x, %x : tensor<4xi32>
  return %twice : tensor<4xi32>
}
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %x = tensor.splat %three : tensor<4xi32>
  %unread = call @f(%x) : (tensor<4xi32>) -> tensor<4xi32>
  %element = tensor.extract %x[%c1] : tensor<4xi32>
  return %element : i32
}

// -----

// Of two new buffers, the one that is not chosen is freed.
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: 9
func.func @f(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %first = tensor.extract %x[%c0] : tensor<4xi32>
  %is_zero = arith.cmpi eq, %first, %zero : i32
  %twice = arith.addi %x, %x : tensor<4xi32>
  %square = arith.muli %x, %x : tensor<4xi32>
  %chosen = arith.select %is_zero, %twice, %square : tensor<4xi32>
  return %chosen : tensor<4xi32>
}
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %x = tensor.splat %three : tensor<4xi32>
  %y = call @f(%x) : (tensor<4xi32>) -> tensor<4xi32>
  %element = tensor.extract %y[%c1] : tensor<4xi32>
  return %element : i32
}
