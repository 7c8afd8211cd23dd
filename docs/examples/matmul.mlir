// C = A * B, as two loop nests: one clears C, and one accumulates into it.
func.func @matmul(%a: memref<2x3xf32>, %b: memref<3x4xf32>, %c: memref<2x4xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%zero : f32) outs(%c : memref<2x4xf32>) {
  ^bb0(%value: f32, %old: f32):
    linalg.yield %value : f32
  }
  linalg.generic {
    indexing_maps = [
      affine_map<(i, k, j) -> (i, k)>,
      affine_map<(i, k, j) -> (k, j)>,
      affine_map<(i, k, j) -> (i, j)>
    ],
    iterator_types = ["parallel", "reduction", "parallel"]
  } ins(%a, %b : memref<2x3xf32>, memref<3x4xf32>) outs(%c : memref<2x4xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  }
  return
}
