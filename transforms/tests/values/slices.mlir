// A tile that is transposed and put back lies in the same slice, but its elements must move.
// PASSES: ONE_SHOT
// GIVES: ( ( 0, 2, 4 ), ( 6, 8, 14 ), ( 12, 10, 16 ) )
func.func private @flip(%t: tensor<3x3xi8>) -> tensor<3x3xi8> {
  %empty = tensor.empty() : tensor<3x3xi8>
  %twice = linalg.add ins(%t, %t : tensor<3x3xi8>, tensor<3x3xi8>) outs(%empty : tensor<3x3xi8>) -> tensor<3x3xi8>
  %tile = tensor.extract_slice %twice[1, 1] [2, 2] [1, 1] : tensor<3x3xi8> to tensor<2x2xi8>
  %room = tensor.empty() : tensor<2x2xi8>
  %flipped = linalg.transpose ins(%tile : tensor<2x2xi8>) outs(%room : tensor<2x2xi8>) permutation = [1, 0]
  %all = tensor.insert_slice %flipped into %twice[1, 1] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<3x3xi8>
  return %all : tensor<3x3xi8>
}
func.func @main() -> tensor<3x3xi8> {
  %t = arith.constant dense<[[0, 1, 2], [3, 4, 5], [6, 7, 8]]> : tensor<3x3xi8>
  %r = call @flip(%t) : (tensor<3x3xi8>) -> tensor<3x3xi8>
  return %r : tensor<3x3xi8>
}

// -----
// So must those of a slice that a loop or a call reverses, and of a whole output that a run reverses.
// PASSES: ONE_SHOT
// PASSES: ONE_SHOT copy-before-write
// PASSES: ONE_SHOT no-analysis-func-filter=each
// GIVES: ( 1, 4, 3, 2 ) ( 1, 4, 3, 2 ) ( 4, 3, 2, 1 )
func.func private @reversed(%t: tensor<3xi8>) -> tensor<3xi8> {
  %r = tensor.extract_slice %t[2] [3] [-1] : tensor<3xi8> to tensor<3xi8>
  return %r : tensor<3xi8>
}
func.func private @each(%a: tensor<4xi8>, %b: tensor<4xi8>, %c: tensor<4xi8>, %n: index) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tail = tensor.extract_slice %a[1] [3] [1] : tensor<4xi8> to tensor<3xi8>
  %turned = scf.for %i = %c0 to %n step %c1 iter_args(%own = %tail) -> tensor<3xi8> {
    %r = tensor.extract_slice %own[2] [3] [-1] : tensor<3xi8> to tensor<3xi8>
    scf.yield %r : tensor<3xi8>
  }
  %by_loop = tensor.insert_slice %turned into %a[1] [3] [1] : tensor<3xi8> into tensor<4xi8>
  %rest = tensor.extract_slice %b[1] [3] [1] : tensor<4xi8> to tensor<3xi8>
  %returned = call @reversed(%rest) : (tensor<3xi8>) -> tensor<3xi8>
  %by_call = tensor.insert_slice %returned into %b[1] [3] [1] : tensor<3xi8> into tensor<4xi8>
  %by_run = scf.forall (%i) in (%n) shared_outs(%all = %c) -> tensor<4xi8> {
    %r = tensor.extract_slice %all[3] [4] [-1] : tensor<4xi8> to tensor<4xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %r into %all[0] [4] [1] : tensor<4xi8> into tensor<4xi8>
    }
  }
  return %by_loop, %by_call, %by_run : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}
func.func @main() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %once = arith.constant 1 : index
  %r:3 = call @each(%t, %t, %t, %once) : (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, index) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>)
  return %r#0, %r#1, %r#2 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// -----
// Each iteration patches another element of one tensor, and must not see the earlier patches.
// PASSES: ONE_SHOT
// GIVES: ( 0, 5, 5 ) ( 5, 0, 5 ) ( 5, 5, 0 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  %five = arith.constant 5 : i8
  %base = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %five : i8
  } : tensor<3xi8>
  affine.for %i = 0 to 3 {
    %cell = tensor.extract_slice %base[%i] [1] [1] : tensor<3xi8> to tensor<1xi8>
    %patch = tensor.insert %zero into %cell[%c0] : tensor<1xi8>
    %patched = tensor.insert_slice %patch into %base[%i] [1] [1] : tensor<1xi8> into tensor<3xi8>
    %all = vector.transfer_read %patched[%c0], %zero : tensor<3xi8>, vector<3xi8>
    vector.print %all : vector<3xi8>
  }
  return
}

// -----
// A stride may be 0 at run time, and a write to one element must then spare its repetitions.
// PASSES: ONE_SHOT
// GIVES: ( 9, 2, 2 )
func.func private @set_first(%t: tensor<3xi8>, %stride: index) -> tensor<3xi8> {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i8
  %picked = tensor.extract_slice %t[1] [3] [%stride] : tensor<3xi8> to tensor<3xi8>
  %r = tensor.insert %nine into %picked[%c0] : tensor<3xi8>
  return %r : tensor<3xi8>
}
func.func @main() -> tensor<3xi8> {
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %zero = arith.constant 0 : index
  %r = call @set_first(%t, %zero) : (tensor<3xi8>, index) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----
// The indices of a gather and a scatter count the elements of the slice, not those of its buffer.
// PASSES: ONE_SHOT
// GIVES: ( ( 1, 4, 3 ), ( 2, 5, 6 ) )
func.func private @swap(%t: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %c0 = arith.constant 0 : index
  %from = arith.constant dense<[1, 2]> : vector<2xindex>
  %to = arith.constant dense<[2, 1]> : vector<2xindex>
  %all = arith.constant dense<true> : vector<2xi1>
  %none = arith.constant dense<0> : vector<2xi8>
  %left = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<2x3xi8> to tensor<2x2xi8>
  %lanes = vector.gather %left[%c0, %c0] [%from], %all, %none : tensor<2x2xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  %new = vector.scatter %left[%c0, %c0] [%to], %all, %lanes : tensor<2x2xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8> -> tensor<2x2xi8>
  %r = tensor.insert_slice %new into %t[0, 0] [2, 2] [1, 1] : tensor<2x2xi8> into tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}
func.func @main() -> tensor<2x3xi8> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %r = call @swap(%t) : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}

// -----
// A buffer without strides is sliced, expanded and updated through copies.
// PASSES: ONE_SHOT
// GIVES: ( ( 1, 2 ), ( 3, 4 ) ) ( 3, 4, 3, 4 )
func.func private @views(%t: tensor<4xi8> {bufferization.buffer_layout = affine_map<(i) -> (i floordiv 2 + (i mod 2) * 2)>}) -> (tensor<2x2xi8>, tensor<4xi8>) {
  %square = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : tensor<4xi8> into tensor<2x2xi8>
  %end = tensor.extract_slice %t[2] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %moved = tensor.insert_slice %end into %t[0] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %shared = scf.forall (%i) in (2) shared_outs(%all = %moved) -> tensor<4xi8> {
    %one = tensor.extract_slice %all[%i] [1] [1] : tensor<4xi8> to tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %all[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return %square, %shared : tensor<2x2xi8>, tensor<4xi8>
}
func.func @main() -> (tensor<2x2xi8>, tensor<4xi8>) {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %r:2 = call @views(%t) : (tensor<4xi8>) -> (tensor<2x2xi8>, tensor<4xi8>)
  return %r#0, %r#1 : tensor<2x2xi8>, tensor<4xi8>
}

// -----
// Parts without elements come last, and a size that the type fixes is given as a value.
// PASSES: ONE_SHOT
// GIVES: ( ( 1 ), ( 2 ) ) ( 7, 7 )
func.func private @ends(%t: tensor<2xi8>, %none: tensor<0xi8>, %open: tensor<?xi8>, %rows: index) -> (tensor<2x1xi8>, tensor<2xi8>) {
  %seven = arith.constant 7 : i8
  %joined = tensor.concat dim(0) %t, %none, %open : (tensor<2xi8>, tensor<0xi8>, tensor<?xi8>) -> tensor<2xi8>
  %column = tensor.expand_shape %joined [[0, 1]] output_shape [%rows, 1] : tensor<2xi8> into tensor<2x1xi8>
  %border = tensor.pad %none low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %seven : i8
  } : tensor<0xi8> to tensor<2xi8>
  return %column, %border : tensor<2x1xi8>, tensor<2xi8>
}
func.func @main() -> (tensor<2x1xi8>, tensor<2xi8>) {
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %none = tensor.empty() : tensor<0xi8>
  %open = tensor.empty(%c0) : tensor<?xi8>
  %r:2 = call @ends(%t, %none, %open, %c2) : (tensor<2xi8>, tensor<0xi8>, tensor<?xi8>, index) -> (tensor<2x1xi8>, tensor<2xi8>)
  return %r#0, %r#1 : tensor<2x1xi8>, tensor<2xi8>
}

// -----
// The body of a pad runs only for the border. Here it would read out of bounds anywhere else.
// PASSES: ONE_SHOT
// GIVES: 2 3 ( 1, 2, 1, 2 )
func.func @main() -> tensor<4xi8> {
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %wrapped = tensor.pad %t low[0] high[2] {
  ^bb0(%i: index):
    vector.print %i : index
    %from = arith.subi %i, %c2 : index
    %x = tensor.extract %t[%from] : tensor<2xi8>
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<4xi8>
  return %wrapped : tensor<4xi8>
}

// -----
// Two choices of a select differ in size, so neither can stand for the other's shape.
// PASSES: --convert-elementwise-to-linalg; ONE_SHOT
// PASSES: --eliminate-empty-tensors; ONE_SHOT
// GIVES: 3 ( 4, 0, 0 )
func.func private @choose(%first: i1, %long: index, %short: index, %whole: tensor<3xi8>) -> (index, tensor<3xi8>) {
  %c0 = arith.constant 0 : index
  %four = arith.constant 4 : i8
  %room = tensor.empty(%long) : tensor<?xi8>
  %a = linalg.fill ins(%four : i8) outs(%room : tensor<?xi8>) -> tensor<?xi8>
  %size = tensor.dim %a, %c0 : tensor<?xi8>
  %b = tensor.splat %four[%short] : tensor<?xi8>
  %chosen = arith.select %first, %a, %b : tensor<?xi8>
  %r = tensor.insert_slice %chosen into %whole[0] [%short] [1] : tensor<?xi8> into tensor<3xi8>
  return %size, %r : index, tensor<3xi8>
}
func.func @main() -> (index, tensor<3xi8>) {
  %no = arith.constant false
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %whole = arith.constant dense<0> : tensor<3xi8>
  %r:2 = call @choose(%no, %c3, %c1, %whole) : (i1, index, index, tensor<3xi8>) -> (index, tensor<3xi8>)
  return %r#0, %r#1 : index, tensor<3xi8>
}

// -----
// Only a condition keeps the slice in bounds, so the part cannot be computed there beforehand.
// PASSES: --eliminate-empty-tensors; ONE_SHOT
// GIVES: ( 0, 0 )
func.func private @set(%whole: tensor<2xi8>, %at: index) -> tensor<2xi8> {
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i8
  %room = tensor.empty() : tensor<1xi8>
  %part = linalg.fill ins(%one : i8) outs(%room : tensor<1xi8>) -> tensor<1xi8>
  %fits = arith.cmpi ult, %at, %c2 : index
  %r = scf.if %fits -> tensor<2xi8> {
    %new = tensor.insert_slice %part into %whole[%at] [1] [1] : tensor<1xi8> into tensor<2xi8>
    scf.yield %new : tensor<2xi8>
  } else {
    scf.yield %whole : tensor<2xi8>
  }
  return %r : tensor<2xi8>
}
func.func @main() -> tensor<2xi8> {
  %far = arith.constant 9 : index
  %whole = arith.constant dense<0> : tensor<2xi8>
  %r = call @set(%whole, %far) : (tensor<2xi8>, index) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----
// A function returns views of its argument, so it must clone them in their own odd layouts.
// PASSES: ONE_SHOT; --buffer-deallocation-pipeline; --convert-bufferization-to-memref; --run-leaks
// GIVES: ( ( 3, 2, 1 ), ( 6, 5, 4 ) ) ( ( 2, 2 ), ( 5, 5 ) )
func.func private @views(%t: tensor<2x3xi8> {bufferization.buffer_layout = strided<[?, 1], offset: ?>}) -> (tensor<2x3xi8>, tensor<2x2xi8>) {
  %mirrored = tensor.extract_slice %t[0, 2] [2, 3] [1, -1] : tensor<2x3xi8> to tensor<2x3xi8>
  %repeated = tensor.extract_slice %t[0, 1] [2, 2] [1, 0] : tensor<2x3xi8> to tensor<2x2xi8>
  return %mirrored, %repeated : tensor<2x3xi8>, tensor<2x2xi8>
}
func.func @main() -> (tensor<2x3xi8>, tensor<2x2xi8>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %r:2 = call @views(%t) : (tensor<2x3xi8>) -> (tensor<2x3xi8>, tensor<2x2xi8>)
  return %r#0, %r#1 : tensor<2x3xi8>, tensor<2x2xi8>
}
