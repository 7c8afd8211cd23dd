// ARGS: --transform-interpreter --canonicalize --cse --mlir-print-local-scope

// Only the last tile of a loop can be smaller.
func.func @f(%a: tensor<10x?xf32>, %b: tensor<?x16xf32>, %c: tensor<10x16xf32>) -> tensor<10x16xf32> {
  %m = linalg.matmul ins(%a, %b : tensor<10x?xf32>, tensor<?x16xf32>) outs(%c : tensor<10x16xf32>) -> tensor<10x16xf32>
  return %m : tensor<10x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:4 = transform.structured.tile_using_for %op tile_sizes [4, 8, 3] interchange = [1, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The tiles of a window overlap in the input.
func.func @f(%a: memref<?x?xf32>, %b: memref<3x3xf32>, %c: memref<?x?xf32>) {
  linalg.conv_2d ins(%a, %b : memref<?x?xf32>, memref<3x3xf32>) outs(%c : memref<?x?xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:2 = transform.structured.tile_using_forall %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The last threads get nothing.
func.func @f(%a: tensor<10x?xf32>, %b: tensor<?x16xf32>, %c: tensor<10x16xf32>) -> tensor<10x16xf32> {
  %m = linalg.matmul ins(%a, %b : tensor<10x?xf32>, tensor<?x16xf32>) outs(%c : tensor<10x16xf32>) -> tensor<10x16xf32>
  return %m : tensor<10x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:2 = transform.structured.tile_using_forall %op num_threads [7, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A size that the program computes, and a scalable one.
func.func private @size() -> index
func.func @f(%a: tensor<10x?xf32>, %b: tensor<?x16xf32>, %c: tensor<10x16xf32>) -> tensor<10x16xf32> {
  %n = call @size() : () -> index
  %m = linalg.matmul ins(%a, %b : tensor<10x?xf32>, tensor<?x16xf32>) outs(%c : tensor<10x16xf32>) -> tensor<10x16xf32>
  return %m : tensor<10x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %size = transform.structured.match ops{["func.call"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:3 = transform.structured.tile_using_for %op tile_sizes [%size, [4]] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// All sizes in one handle.
func.func private @size() -> index
func.func @f(%a: tensor<10x?xf32>, %b: tensor<?x16xf32>, %c: tensor<10x16xf32>) -> tensor<10x16xf32> {
  %n = call @size() : () -> index
  %m = linalg.matmul ins(%a, %b : tensor<10x?xf32>, tensor<?x16xf32>) outs(%c : tensor<10x16xf32>) -> tensor<10x16xf32>
  return %m : tensor<10x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %size = transform.structured.match ops{["func.call"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:2 = transform.structured.tile_using_forall %op tile_sizes *(%size) : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A tile that starts at a block is unpacked in its place.
func.func @f(%a: tensor<4x4xf32>, %c: tensor<16xf32>) -> tensor<16xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<4x4xf32> -> tensor<16xf32>
  return %r : tensor<16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:2 = transform.structured.tile_using_for %op tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
