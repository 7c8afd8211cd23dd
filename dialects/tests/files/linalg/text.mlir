// The custom forms, with each optional part.

func.func @generic(%v0: tensor<?x4xindex>, %v1: tensor<?xindex>) {
  linalg.generic {doc = "sums rows", indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"], library_call = "sum", first} ins(%v0 : tensor<?x4xindex>) outs(%v1 : tensor<?xindex>) attrs = {second} {
  ^bb0(%x: index, %sum: index):
    %j = linalg.index 1 : index
    %new = arith.addi %x, %j : index
    linalg.yield %new : index
  } -> tensor<?xindex>
  return
}

func.func @two_results(%v0: vector<2xf32>, %v1: tensor<2xf32>, %v2: tensor<2xi8>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%v0 : vector<2xf32>) outs(%v1, %v2 : tensor<2xf32>, tensor<2xi8>) {
  ^bb0(%v: vector<2xf32>, %a: f32, %b: i8):
    linalg.yield %a, %b : f32, i8
  } -> (tensor<2xf32>, tensor<2xi8>)
  return
}

func.func @default_maps_are_hidden(%v0: memref<2x3xf32>, %v1: memref<3x4xf32>, %v2: memref<2x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%v0, %v1 : memref<2x3xf32>, memref<3x4xf32>) outs(%v2 : memref<2x4xf32>)
  return
}

func.func @transposed_and_broadcast(%v0: tensor<3x2xi8>, %v1: tensor<3xi8>, %v2: tensor<2x4xi32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%v0, %v1 : tensor<3x2xi8>, tensor<3xi8>) outs(%v2 : tensor<2x4xi32>) -> tensor<2x4xi32>
  return
}

func.func @batch_reduce(%v0: memref<5x2x3xf32>, %v1: memref<5x3x4xf32>, %v2: memref<2x4xf32>) {
  linalg.batch_reduce_matmul ins(%v0, %v1 : memref<5x2x3xf32>, memref<5x3x4xf32>) outs(%v2 : memref<2x4xf32>)
  return
}

func.func @contract(%v0: memref<3xf32>, %v1: memref<3xf32>, %v2: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>] ins(%v0, %v1 : memref<3xf32>, memref<3xf32>) outs(%v2 : memref<f32>)
  return
}

func.func @elementwise(%v0: memref<3xf32>, %v1: f32, %v2: memref<3xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>] ins(%v0, %v1 : memref<3xf32>, f32) outs(%v2 : memref<3xf32>)
  return
}

func.func @strided(%v0: tensor<1x3x7x7xf32>, %v1: tensor<8x3x3x3xf32>, %v2: tensor<1x8x3x5xf32>) {
  linalg.conv_2d_nchw_fchw {strides = dense<[2, 1]> : tensor<2xi64>} ins(%v0, %v1 : tensor<1x3x7x7xf32>, tensor<8x3x3x3xf32>) outs(%v2 : tensor<1x8x3x5xf32>) -> tensor<1x8x3x5xf32>
  return
}

func.func @short_map(%v0: tensor<4xi32>, %v1: tensor<4xi32>, %v2: tensor<4xi1>) {
  linalg.map { arith.cmpi {predicate = 2} } ins(%v0, %v1 : tensor<4xi32>, tensor<4xi32>) outs(%v2 : tensor<4xi1>) {note}
  return
}

func.func @swapped_map_stays_long(%v0: memref<4xi32>, %v1: memref<4xi32>, %v2: memref<4xi32>) {
  linalg.map ins(%v0, %v1 : memref<4xi32>, memref<4xi32>) outs(%v2 : memref<4xi32>) (%x: i32, %y: i32, %old: i32) {
    %0 = arith.subi %y, %x : i32
    linalg.yield %0 : i32
  }
  return
}

func.func @unused_op_stays_long(%v0: memref<4xf32>, %v1: memref<4xf32>) {
  linalg.map ins(%v0 : memref<4xf32>) outs(%v1 : memref<4xf32>) (%x: f32, %old: f32) {
    %0 = arith.negf %x : f32
    linalg.yield %x : f32
  }
  return
}

func.func @map_before_mlir_22(%v0: memref<4xf32>, %v1: memref<4xf32>) {
  linalg.map ins(%v0 : memref<4xf32>) outs(%v1 : memref<4xf32>) (%x: f32) {
    %0 = math.exp %x : f32
    linalg.yield %0 : f32
  }
  return
}

func.func @short_reduce(%v0: tensor<2x?x4xf32>, %v1: tensor<?xf32>) {
  linalg.reduce { arith.subf } ins(%v0 : tensor<2x?x4xf32>) outs(%v1 : tensor<?xf32>) dimensions = [0, 2]
  return
}

func.func @swapped_reduce_stays_long(%v0: memref<4xf32>, %v1: memref<f32>) {
  linalg.reduce ins(%v0 : memref<4xf32>) outs(%v1 : memref<f32>) dimensions = [0] (%x: f32, %sum: f32) {
    %0 = arith.subf %x, %sum : f32
    linalg.yield %0 : f32
  }
  return
}

func.func @transpose(%v0: tensor<2x3x4xf32>, %v1: tensor<3x4x2xf32>) {
  linalg.transpose ins(%v0 : tensor<2x3x4xf32>) outs(%v1 : tensor<3x4x2xf32>) permutation = [1, 2, 0] {note}
  return
}

func.func @broadcast(%v0: tensor<3xf32>, %v1: tensor<2x3x?xf32>) {
  linalg.broadcast ins(%v0 : tensor<3xf32>) outs(%v1 : tensor<2x3x?xf32>) dimensions = [0, 2]
  return
}

func.func @softmax(%v0: tensor<2x?xf32>, %v1: tensor<2x5xf32>) {
  linalg.softmax dimension(1) ins(%v0 : tensor<2x?xf32>) outs(%v1 : tensor<2x5xf32>) -> tensor<2x5xf32>
  return
}

func.func @winograd_filter(%v0: tensor<2x3x1x5xf32>, %v1: tensor<6x1x5x2xf32>) {
  linalg.winograd_filter_transform fmr(F_4_3) ins(%v0 : tensor<2x3x1x5xf32>) outs(%v1 : tensor<6x1x5x2xf32>) -> tensor<6x1x5x2xf32>
  return
}

func.func @winograd_input(%v0: tensor<1x6x8x5xf32>, %v1: tensor<4x4x2x3x1x5xf32>) {
  linalg.winograd_input_transform fmr(F_2_3) ins(%v0 : tensor<1x6x8x5xf32>) outs(%v1 : tensor<4x4x2x3x1x5xf32>) -> tensor<4x4x2x3x1x5xf32>
  return
}

func.func @winograd_output(%v0: tensor<6x6x2x3x1x5xf32>, %v1: tensor<1x4x6x5xf32>) {
  linalg.winograd_output_transform fmr(F_2_5) ins(%v0 : tensor<6x6x2x3x1x5xf32>) outs(%v1 : tensor<1x4x6x5xf32>) -> tensor<1x4x6x5xf32>
  return
}

func.func @tiles(%flat: tensor<7x8xf32>, %tiled: tensor<?x2x4x?xf32>, %zero: f32, %n: index) {
  %0 = linalg.pack %flat padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n] into %tiled : tensor<7x8xf32> -> tensor<?x2x4x?xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n] into %flat : tensor<?x2x4x?xf32> -> tensor<7x8xf32>
  return
}
