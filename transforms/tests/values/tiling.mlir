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
