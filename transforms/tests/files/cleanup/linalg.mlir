// ARGS: --canonicalize

#id = affine_map<(i) -> (i)>

func.func @memref_casts(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<5xf32>) {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %b : memref<4xf32> to memref<?xf32>
  linalg.exp ins(%0 : memref<?xf32>) outs(%1 : memref<?xf32>)
  linalg.softmax dimension(0) ins(%0 : memref<?xf32>) outs(%1 : memref<?xf32>)
  // Without the casts this one would not verify.
  %2 = memref.cast %c : memref<5xf32> to memref<?xf32>
  linalg.copy ins(%0 : memref<?xf32>) outs(%2 : memref<?xf32>)
  return
}

func.func @tensor_casts(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x4xf32> {
  %0 = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  %1 = linalg.matmul ins(%0, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %2 = tensor.cast %1 : tensor<?x?xf32> to tensor<?x4xf32>
  return %2 : tensor<?x4xf32>
}

func.func @idle_on_memrefs(%a: memref<4xf32>, %none: memref<0xf32>, %x: f32) {
  linalg.copy ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

func.func @identities(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>) {
  %0 = linalg.transpose ins(%a : tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) permutation = [0, 1]
  %1 = linalg.broadcast ins(%a : tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) dimensions = []
  // This copies only the diagonal.
  %2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x4xf32>
  return %0, %1, %2 : tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>
}

func.func @index_of_unit_loop(%a: memref<1x4xindex>) {
  linalg.map outs(%a : memref<1x4xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  }
  return
}

func.func @users_of_fill(%x: f32, %i: index, %a: tensor<2x4xf32>, %b: tensor<4x2xf32>, %c: tensor<2x4xf32>, %d: tensor<2x4xf64>, %e: tensor<2x2x2xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<2x4xf32>) -> tensor<2x4xf32>
  %element = tensor.extract %0[%i, %i] : tensor<2x4xf32>
  %flat = tensor.collapse_shape %0 [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %turned = linalg.transpose ins(%0 : tensor<2x4xf32>) outs(%b : tensor<4x2xf32>) permutation = [1, 0]
  %copied = linalg.copy ins(%0 : tensor<2x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  %overwritten = linalg.copy ins(%c : tensor<2x4xf32>) outs(%0 : tensor<2x4xf32>) -> tensor<2x4xf32>
  %widened = linalg.copy ins(%0 : tensor<2x4xf32>) outs(%d : tensor<2x4xf64>) -> tensor<2x4xf64>
  %packed = linalg.pack %0 inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<2x4xf32> -> tensor<2x2x2xf32>
  %joined = tensor.concat dim(0) %0, %0 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
  %padded = tensor.pad %0 low[1, 0] high[0, 0] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<2x4xf32> to tensor<3x4xf32>
  "test.use"(%element, %flat, %turned, %copied, %overwritten, %widened, %packed, %joined, %padded)
    : (f32, tensor<8xf32>, tensor<4x2xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf64>, tensor<2x2x2xf32>, tensor<4x4xf32>, tensor<3x4xf32>) -> ()
  return
}

func.func @transposes(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %c: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%c : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  return %1 : tensor<4x3x2xf32>
}

func.func @broadcasts(%a: tensor<3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.broadcast ins(%a : tensor<3xf32>) outs(%b : tensor<3x4xf32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<3x4xf32>) outs(%c : tensor<2x3x4xf32>) dimensions = [0]
  return %1 : tensor<2x3x4xf32>
}

func.func @transpose_of_broadcast(%a: tensor<?x4xf32>, %b: tensor<?x3x4xf32>, %c: tensor<3x4x?xf32>) -> tensor<3x4x?xf32> {
  %0 = linalg.broadcast ins(%a : tensor<?x4xf32>) outs(%b : tensor<?x3x4xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<?x3x4xf32>) outs(%c : tensor<3x4x?xf32>) permutation = [1, 2, 0]
  return %1 : tensor<3x4x?xf32>
}

func.func @pack_and_unpack(%a: tensor<8xf32>, %b: tensor<2x4xf32>, %c: tensor<8xf32>, %x: f32) -> (tensor<8xf32>, tensor<2x4xf32>) {
  %0 = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<2x4xf32> -> tensor<8xf32>
  %2 = linalg.unpack %b inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<2x4xf32> -> tensor<8xf32>
  %3 = linalg.pack %2 inner_dims_pos = [0] inner_tiles = [4] into %0 : tensor<8xf32> -> tensor<2x4xf32>
  return %1, %3 : tensor<8xf32>, tensor<2x4xf32>
}
