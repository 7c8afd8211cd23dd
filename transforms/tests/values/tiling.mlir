// The fill must not move into the loop over a reduction, where it would wipe out the sum so far.
// PASSES: --transform-interpreter; --check-passes
// GIVES: ( 20, 20 )
func.func @main() -> tensor<2xi32> {
  %zero = arith.constant 0 : i32
  %a = arith.constant dense<[[1, 2, 3, 4], [4, 3, 2, 1]]> : tensor<2x4xi32>
  %x = arith.constant dense<2> : tensor<4xi32>
  %empty = tensor.empty() : tensor<2xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %y = linalg.matvec ins(%a, %x : tensor<2x4xi32>, tensor<4xi32>) outs(%zeros : tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:3 = transform.structured.fuse %op tile_sizes [1, 2]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A softmax is fused by whole rows, and is left alone where a tile has only a part of a row.
// PASSES: --transform-interpreter; --check-passes
// PASSES: --transform-interpreter=entry-point=columns; --check-passes
// GIVES: ( ( -0.5, -0.5 ), ( -0.5, -0.5 ) )
func.func @main() -> tensor<2x2xf32> {
  %a = arith.constant dense<[[1.0, 1.0], [3.0, 3.0]]> : tensor<2x2xf32>
  %empty = tensor.empty() : tensor<2x2xf32>
  %shares = linalg.softmax dimension(1) ins(%a : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = linalg.negf ins(%shares : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:2 = transform.structured.fuse %op tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @columns(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:2 = transform.structured.fuse %op tile_sizes [0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The producer reads memory that is written before its consumer runs.
// PASSES: --linalg-generalize-named-ops; --linalg-fuse-elementwise-ops; ONE_SHOT
// PASSES: --transform-interpreter; ONE_SHOT
// GIVES: ( 4, 4 )
func.func @main() -> tensor<2xi32> {
  %one = arith.constant 1 : i32
  %nine = arith.constant 9 : i32
  %memory = memref.alloca() : memref<2xi32>
  linalg.fill ins(%one : i32) outs(%memory : memref<2xi32>)
  %ones = bufferization.to_tensor %memory restrict : memref<2xi32> to tensor<2xi32>
  %empty = tensor.empty() : tensor<2xi32>
  %twos = linalg.add ins(%ones, %ones : tensor<2xi32>, tensor<2xi32>) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  linalg.fill ins(%nine : i32) outs(%memory : memref<2xi32>)
  %fours = linalg.mul ins(%twos, %twos : tensor<2xi32>, tensor<2xi32>) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  return %fours : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.mul"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:2 = transform.structured.fuse %op tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A pad of dynamic amounts is fused into an op with two results, in an affine loop, and the tile is tiled again.
// PASSES: --transform-interpreter; --check-passes
// PASSES: --transform-interpreter; --bufferize-pipeline; --check-passes
// GIVES: ( 9, 1, 2, 3, 9 ) ( 48 )
func.func private @work(%x: tensor<?xi32>, %all: tensor<?xi32>, %start: tensor<i32>) -> (tensor<?xi32>, tensor<i32>) {
  %nine = arith.constant 9 : i32
  %r:2 = affine.for %low = 0 to 2 iter_args(%old = %all, %sum = %start) -> (tensor<?xi32>, tensor<i32>) {
    %high = affine.apply affine_map<(low) -> (2 - low)>(%low)
    %padded = tensor.pad %x low[%low] high[%high] {
    ^bb0(%i: index):
      tensor.yield %nine : i32
    } : tensor<?xi32> to tensor<?xi32>
    %new:2 = linalg.generic {
        indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
        ins(%padded : tensor<?xi32>) outs(%old, %sum : tensor<?xi32>, tensor<i32>) {
    ^bb0(%element: i32, %unused: i32, %so_far: i32):
      %next = arith.addi %so_far, %element : i32
      linalg.yield %element, %next : i32, i32
    } -> (tensor<?xi32>, tensor<i32>)
    affine.yield %new#0, %new#1 : tensor<?xi32>, tensor<i32>
  }
  return %r#0, %r#1 : tensor<?xi32>, tensor<i32>
}
func.func @main() -> (tensor<?xi32>, tensor<i32>) {
  %three = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %five = arith.constant dense<0> : tensor<5xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %x = tensor.cast %three : tensor<3xi32> to tensor<?xi32>
  %all = tensor.cast %five : tensor<5xi32> to tensor<?xi32>
  %r:2 = call @work(%x, %all, %zero) : (tensor<?xi32>, tensor<?xi32>, tensor<i32>) -> (tensor<?xi32>, tensor<i32>)
  return %r#0, %r#1 : tensor<?xi32>, tensor<i32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %outer:2 = transform.structured.fuse %op tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %inner:2 = transform.structured.fuse %outer#0 tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
