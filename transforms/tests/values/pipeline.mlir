// Arithmetic on tensors of unknown rank, one of which is a slice with gaps.
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: ( ( 2, 6 ), ( 8, 12 ) ) ( ( 1, 9 ), ( 16, 36 ) )
func.func private @twice(%x: tensor<*xi32>) -> tensor<*xi32> {
  %sum = arith.addi %x, %x : tensor<*xi32>
  return %sum : tensor<*xi32>
}
func.func @main() -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %all = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %one = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %own = tensor.insert %one into %all[%c0, %c0] : tensor<2x3xi32>
  %slice = tensor.extract_slice %own[0, 0] [2, 2] [1, 2] : tensor<2x3xi32> to tensor<2x2xi32>
  %x = tensor.cast %slice : tensor<2x2xi32> to tensor<*xi32>
  %twice = call @twice(%x) : (tensor<*xi32>) -> tensor<*xi32>
  %square = arith.muli %x, %x : tensor<*xi32>
  %a = tensor.cast %twice : tensor<*xi32> to tensor<2x2xi32>
  %b = tensor.cast %square : tensor<*xi32> to tensor<2x2xi32>
  return %a, %b : tensor<2x2xi32>, tensor<2x2xi32>
}

// -----

// A bitcast and a comparison of unknown rank, on a tensor without dimensions.
// PASSES: --bufferize-pipeline; --run-leaks
// GIVES: ( 1065353216 )
func.func private @bits(%x: tensor<*xf32>) -> tensor<*xi32> {
  %is_number = arith.cmpf ord, %x, %x : tensor<*xf32>
  %negated = arith.negf %x : tensor<*xf32>
  %chosen = arith.select %is_number, %x, %negated : tensor<*xi1>, tensor<*xf32>
  %bits = tensor.bitcast %chosen : tensor<*xf32> to tensor<*xi32>
  return %bits : tensor<*xi32>
}
func.func @main() -> tensor<i32> {
  %one = arith.constant dense<1.0> : tensor<f32>
  %x = tensor.cast %one : tensor<f32> to tensor<*xf32>
  %bits = call @bits(%x) : (tensor<*xf32>) -> tensor<*xi32>
  %result = tensor.cast %bits : tensor<*xi32> to tensor<i32>
  return %result : tensor<i32>
}

// -----

// An `affine.parallel` keeps the last tensor, and sums a number beside it.
// PASSES: --bufferize-pipeline; --run-leaks
// GIVES: ( 7, 7 ) 30
func.func @main() -> (tensor<2xi32>, i32) {
  %last, %sum = affine.parallel (%i, %j) = (0, 1) to (3, 6) step (1, 4) reduce ("assign", "addi") -> (tensor<2xi32>, i32) {
    %index = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
    %number = arith.index_cast %index : index to i32
    %one = arith.constant 1 : i32
    %next = arith.addi %number, %one : i32
    %both = tensor.splat %number : tensor<2xi32>
    affine.yield %both, %next : tensor<2xi32>, i32
  }
  return %last, %sum : tensor<2xi32>, i32
}

// -----

// Dynamic dimensions are padded and joined, and one part has no elements.
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: ( 18, 4, 8, 18, 18, 2, 4 ) ( 18, 18, 18 )
func.func @grow(%x: tensor<?xi32>) -> tensor<?xi32> {
  %nine = arith.constant 9 : i32
  %twice = arith.addi %x, %x : tensor<?xi32>
  %padded = tensor.pad %twice low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %nine : i32
  } : tensor<?xi32> to tensor<?xi32>
  %joined = tensor.concat dim(0) %padded, %x : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  %result = arith.addi %joined, %joined : tensor<?xi32>
  return %result : tensor<?xi32>
}
func.func @main() -> (tensor<?xi32>, tensor<?xi32>) {
  %two = arith.constant dense<[1, 2]> : tensor<2xi32>
  %none = tensor.empty() : tensor<0xi32>
  %x = tensor.cast %two : tensor<2xi32> to tensor<?xi32>
  %y = tensor.cast %none : tensor<0xi32> to tensor<?xi32>
  %a = call @grow(%x) : (tensor<?xi32>) -> tensor<?xi32>
  %b = call @grow(%y) : (tensor<?xi32>) -> tensor<?xi32>
  return %a, %b : tensor<?xi32>, tensor<?xi32>
}

// -----

// What a loop carries grows, so no buffer of one iteration fits the next.
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: ( 1, 2, 2, 4, 2, 4, 4, 8 )
func.func @main() -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %start = tensor.splat %one[%c1] : tensor<?xi32>
  %result = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %start) -> tensor<?xi32> {
    %twice = arith.addi %x, %x : tensor<?xi32>
    %joined = tensor.concat dim(0) %x, %twice : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    scf.yield %joined : tensor<?xi32>
  }
  return %result : tensor<?xi32>
}

// -----

// Three buffers of unrelated sizes share an arena, and each in turn is the largest.
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: 6 6 6
func.func @sum(%a: index, %b: index, %c: index) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %x = memref.alloc(%a) : memref<?xi32>
  linalg.fill ins(%one : i32) outs(%x : memref<?xi32>)
  %y = memref.alloc(%b) : memref<?xi32>
  linalg.fill ins(%two : i32) outs(%y : memref<?xi32>)
  %first = memref.load %x[%c0] : memref<?xi32>
  %z = memref.alloc(%c) : memref<?xi32>
  linalg.fill ins(%three : i32) outs(%z : memref<?xi32>)
  %second = memref.load %y[%c0] : memref<?xi32>
  %third = memref.load %z[%c0] : memref<?xi32>
  %part = arith.addi %first, %second : i32
  %sum = arith.addi %part, %third : i32
  return %sum : i32
}
func.func @main() -> (i32, i32, i32) {
  %few = arith.constant 3 : index
  %many = arith.constant 99 : index
  %a = call @sum(%many, %few, %few) : (index, index, index) -> i32
  %b = call @sum(%few, %many, %few) : (index, index, index) -> i32
  %c = call @sum(%few, %few, %many) : (index, index, index) -> i32
  return %a, %b, %c : i32, i32, i32
}

// -----

// The rows of all sequences of a batch are cut into bands.
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: ( 64, 128, 192, 256, 320, 384, 448, 512, 576, 640, 704, 768 )
func.func @widen_and_sum(%x: tensor<?x4xi32>, %w: tensor<1x64xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x4xi32> into tensor<?xi32>
  %n = tensor.dim %flat, %c0 : tensor<?xi32>
  %column = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 1] : tensor<?xi32> into tensor<?x1xi32>
  %wide = tensor.splat %zero[%n] : tensor<?x64xi32>
  %product = linalg.matmul ins(%column, %w : tensor<?x1xi32>, tensor<1x64xi32>) outs(%wide : tensor<?x64xi32>) -> tensor<?x64xi32>
  %zeros = tensor.splat %zero[%n] : tensor<?xi32>
  %sums = linalg.reduce { arith.addi } ins(%product : tensor<?x64xi32>) outs(%zeros : tensor<?xi32>) dimensions = [1]
  return %sums : tensor<?xi32>
}
func.func @main() -> tensor<?xi32> {
  %rows = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi32>
  %x = tensor.cast %rows : tensor<3x4xi32> to tensor<?x4xi32>
  %ones = arith.constant dense<1> : tensor<1x64xi32>
  %sums = call @widen_and_sum(%x, %ones) : (tensor<?x4xi32>, tensor<1x64xi32>) -> tensor<?xi32>
  return %sums : tensor<?xi32>
}
