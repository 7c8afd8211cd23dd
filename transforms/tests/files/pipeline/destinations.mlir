// ARGS: --bufferize-pipeline

// Each product gets zeros of its own, and the third takes the first one's dead buffer.
func.func @shared_fill(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %splat = arith.constant dense<1.0> : tensor<4x4xf32>
  %b = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %c = linalg.matmul ins(%b, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %d = linalg.matmul ins(%c, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %e = linalg.matmul ins(%d, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%splat : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %e : tensor<4x4xf32>
}

// -----

// The sum is read twice, so only its last reader overwrites it. The `library_call` keeps the ops from fusing.
func.func @dying_operands(%a: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %sum = arith.addf %a, %a : tensor<1x4xf32>
  %root = math.sqrt %sum : tensor<1x4xf32>
  %empty = tensor.empty() : tensor<1x4xf32>
  %difference = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (0, j)>, affine_map<(i, j) -> (0, j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"], library_call = "subtract"
  } ins(%sum, %root : tensor<1x4xf32>, tensor<1x4xf32>) outs(%empty : tensor<1x4xf32>) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %z = arith.subf %x, %y : f32
    linalg.yield %z : f32
  } -> tensor<1x4xf32>
  return %difference : tensor<1x4xf32>
}

// -----

// An op that also reads its operand in another order cannot overwrite it.
func.func @symmetric(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %sum = arith.addf %a, %a : tensor<4x4xf32>
  %empty = tensor.empty() : tensor<4x4xf32>
  %turned = linalg.transpose ins(%sum : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>) permutation = [1, 0]
  %both = arith.addf %sum, %turned : tensor<4x4xf32>
  return %both : tensor<4x4xf32>
}

// -----

// Each large tensor is reduced before the next is made.
func.func @order(%a: tensor<64xf32>, %start: tensor<f32>) -> tensor<f32> {
  %sums = arith.addf %a, %a : tensor<64xf32>
  %products = arith.mulf %a, %a : tensor<64xf32>
  %first = linalg.dot ins(%sums, %a : tensor<64xf32>, tensor<64xf32>) outs(%start : tensor<f32>) -> tensor<f32>
  %second = linalg.dot ins(%products, %a : tensor<64xf32>, tensor<64xf32>) outs(%start : tensor<f32>) -> tensor<f32>
  %ratio = arith.divf %first, %second : tensor<f32>
  return %ratio : tensor<f32>
}

// -----

// A temporary is no place to insist on.
func.func @materialized(%a: tensor<4xf32>, %i: index) -> f32 {
  %empty = tensor.empty() : tensor<4xf32>
  %same = bufferization.materialize_in_destination %a in %empty : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %element = tensor.extract %same[%i] : tensor<4xf32>
  return %element : f32
}
