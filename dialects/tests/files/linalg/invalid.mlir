// One broken rule in each case.

func.func @f(%v0: memref<2xf32>, %v1: memref<2xf32>) {
  // expected-error @below {{but 1 indexing maps}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%v0 : memref<2xf32>) outs(%v1 : memref<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v0: f32, %v1: memref<2xf32>) {
  // expected-error @below {{needs rank 1 for operand #0}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%v0 : f32) outs(%v1 : memref<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2xf32>) {
  // expected-error @below {{cannot have symbols}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i + s)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%v0 : memref<2xf32>) outs(%v1 : memref<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2xf32>) {
  // expected-error @below {{has no size for loop d0}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (0)>, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]} ins(%v0 : memref<2xf32>) outs(%v1 : memref<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2xf32>) {
  // expected-error @below {{reaches index -1}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%v0 : memref<2xf32>) outs(%v1 : memref<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v0: memref<2xi8>, %v1: memref<2xf32>) {
  // expected-error @below {{but its payload takes f32}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%v0 : memref<2xi8>) outs(%v1 : memref<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2xf32>) {
  // expected-error @below {{expected `iterator_types`}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["window"]} ins(%v0 : memref<2xf32>) outs(%v1 : memref<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%v0: memref<2xf32>) {
  linalg.map outs(%v0 : memref<2xf32>) (%a: f32) {
    // expected-error @below {{yields (), but the outputs hold (f32)}}
    linalg.yield
  }
  return
}

// -----

func.func @f(%v0: memref<2xindex>) {
  linalg.map outs(%v0 : memref<2xindex>) (%a: index) {
    // expected-error @below {{asks for loop 1}}
    %0 = linalg.index 1 : index
    linalg.yield %0 : index
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{must stand directly in a structured op}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @f(%v0: tensor<2xf32>, %v1: memref<2xf32>) {
  // expected-error @below {{but has both}}
  linalg.copy ins(%v0 : tensor<2xf32>) outs(%v1 : memref<2xf32>)
  return
}

// -----

func.func @f(%v0: f32, %v1: memref<*xf32>) {
  // expected-error @below {{of known rank}}
  linalg.fill ins(%v0 : f32) outs(%v1 : memref<*xf32>)
  return
}

// -----

func.func @f(%v0: f64, %v1: memref<2xf32>) {
  // expected-error @below {{computes f64, but its output holds f32}}
  linalg.fill ins(%v0 : f64) outs(%v1 : memref<2xf32>)
  return
}

// -----

func.func @f(%v0: memref<f32>, %v1: memref<2xf32>) {
  // expected-error @below {{needs a single element}}
  linalg.fill ins(%v0 : memref<f32>) outs(%v1 : memref<2xf32>)
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2xf32>) {
  // expected-error @below {{takes 2 `ins` and 1 `outs`}}
  linalg.add ins(%v0 : memref<2xf32>) outs(%v1 : memref<2xf32>)
  return
}

// -----

func.func @f(%v0: memref<2xi32>, %v1: memref<2xi32>) {
  // expected-error @below {{cannot compute `exp` of (i32)}}
  linalg.exp ins(%v0 : memref<2xi32>) outs(%v1 : memref<2xi32>)
  return
}

// -----

func.func @f(%v0: memref<2xf16>, %v1: memref<2xbf16>) {
  // expected-error @below {{cannot convert f16 to bf16}}
  linalg.copy ins(%v0 : memref<2xf16>) outs(%v1 : memref<2xbf16>)
  return
}

// -----

func.func @f(%v0: memref<2x3xf32>, %v1: memref<4x4xf32>, %v2: memref<2x4xf32>) {
  // expected-error @below {{needs size 3 in dimension 0 of operand #1}}
  linalg.matmul ins(%v0, %v1 : memref<2x3xf32>, memref<4x4xf32>) outs(%v2 : memref<2x4xf32>)
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2x2xf32>, %v2: memref<2x2xf32>) {
  // expected-error @below {{use 'linalg.contract'}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%v0, %v1 : memref<2xf32>, memref<2x2xf32>) outs(%v2 : memref<2x2xf32>)
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2xf32>, %v2: memref<2xf32>) {
  // expected-error @below {{needs a loop to sum over}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%v0, %v1 : memref<2xf32>, memref<2xf32>) outs(%v2 : memref<2xf32>)
  return
}

// -----

func.func @f(%v0: memref<4xf32>, %v1: memref<3xf32>, %v2: memref<3xf32>) {
  // expected-error @below {{reaches index 4}}
  linalg.conv_1d ins(%v0, %v1 : memref<4xf32>, memref<3xf32>) outs(%v2 : memref<3xf32>)
  return
}

// -----

func.func @f(%v0: memref<1x4x1xf32>, %v1: memref<2xf32>, %v2: memref<1x3x1xf32>) {
  // expected-error @below {{needs a tensor<1xi64> of positive numbers as `strides`}}
  linalg.pooling_nwc_sum {strides = dense<1> : tensor<2xi64>} ins(%v0, %v1 : memref<1x4x1xf32>, memref<2xf32>) outs(%v2 : memref<1x3x1xf32>)
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2xf32>, %v2: memref<2xf32>) {
  // expected-error @below {{unknown op 'arith.adf'}}
  linalg.map { arith.adf } ins(%v0, %v1 : memref<2xf32>, memref<2xf32>) outs(%v2 : memref<2xf32>)
  return
}

// -----

func.func @f(%v0: memref<?xf32>, %v1: memref<2xf32>) {
  // expected-error @below {{to have the same shape}}
  linalg.map { math.exp } ins(%v0 : memref<?xf32>) outs(%v1 : memref<2xf32>)
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2xf32>, %v2: memref<f32>, %v3: memref<f32>) {
  // expected-error @below {{as many `outs` as `ins`}}
  linalg.reduce { arith.addf } ins(%v0 : memref<2xf32>) outs(%v1, %v2, %v3 : memref<2xf32>, memref<f32>, memref<f32>) dimensions = [0]
  return
}

// -----

func.func @f(%v0: memref<2x2xf32>, %v1: memref<f32>) {
  // expected-error @below {{in increasing order}}
  linalg.reduce { arith.addf } ins(%v0 : memref<2x2xf32>) outs(%v1 : memref<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @f(%v0: memref<2x2xf32>, %v1: memref<2x2xf32>) {
  // expected-error @below {{needs `permutation` to be a permutation of the dimensions below 2, the rank of}}
  linalg.transpose ins(%v0 : memref<2x2xf32>) outs(%v1 : memref<2x2xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2x2xf32>) {
  // expected-error @below {{needs `dimensions` to be distinct dimensions below 2, the rank of `init`}}
  linalg.broadcast ins(%v0 : memref<2xf32>) outs(%v1 : memref<2x2xf32>) dimensions = [-1]
  return
}

// -----

func.func @f(%v0: memref<2xf32>, %v1: memref<2xf32>) {
  // expected-error @below {{needs `dimension` to be less than 1, the rank of `input` (memref<2xf32>), but}}
  linalg.softmax dimension(1) ins(%v0 : memref<2xf32>) outs(%v1 : memref<2xf32>)
  return
}

// -----

func.func @f(%v0: tensor<2x1x1x5xf32>, %v1: tensor<1x1x5x2xf32>) {
  // expected-error @below {{needs a filter of 3x3}}
  linalg.winograd_filter_transform fmr(F_4_3) ins(%v0 : tensor<2x1x1x5xf32>) outs(%v1 : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %b: tensor<2x4xf32>) {
  // expected-error @below {{needs a `padding_value`}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %b: tensor<2x4xf32>) {
  // expected-error @below {{needs each of `inner_tiles` to be more than 0, but has 0}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %b: tensor<2x4xf32>) {
  // expected-error @below {{needs tensor<4x2xf32> as the packed type}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<2xf32>) {
  // expected-error @below {{does not compute what its name says}}
  "linalg.add"(%a, %a, %b) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.mulf %x, %y : f32
    linalg.yield %0 : f32
  }) : (memref<2xf32>, memref<2xf32>, memref<2xf32>) -> ()
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<2xf32>) {
  // expected-error @below {{differs from its indexing maps}}
  "linalg.mul"(%a, %a, %b) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.mulf %x, %y : f32
    linalg.yield %0 : f32
  }) {linalg.memoized_indexing_maps = []} : (memref<2xf32>, memref<2xf32>, memref<2xf32>) -> ()
  return
}
