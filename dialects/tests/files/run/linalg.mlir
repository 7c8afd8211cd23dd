// ARGS: --run

func.func @main() -> (tensor<2x2xi32>, tensor<2xi32>, tensor<2x2x2xi32>, tensor<2x3xi32>, tensor<2x3xindex>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %zero = arith.constant 0 : i32
  %tall = tensor.empty() : tensor<3x2xi32>
  %turned = linalg.transpose ins(%t : tensor<2x3xi32>) outs(%tall : tensor<3x2xi32>) permutation = [1, 0]
  %ones = arith.constant dense<1> : tensor<2x2xi32>
  %product = linalg.matmul ins(%t, %turned : tensor<2x3xi32>, tensor<3x2xi32>) outs(%ones : tensor<2x2xi32>) -> tensor<2x2xi32>
  // The digits show the order of the reduction.
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %ten = arith.constant 10 : i32
  %digits = linalg.reduce ins(%t : tensor<2x3xi32>) outs(%zeros : tensor<2xi32>) dimensions = [1]
    (%digit: i32, %number: i32) {
      %shifted = arith.muli %number, %ten : i32
      %sum = arith.addi %shifted, %digit : i32
      linalg.yield %sum : i32
    }
  %tiles = tensor.empty() : tensor<2x2x2xi32>
  %packed = linalg.pack %t padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
    into %tiles : tensor<2x3xi32> -> tensor<2x2x2xi32>
  %wide = tensor.empty() : tensor<2x3xi32>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
    into %wide : tensor<2x2x2xi32> -> tensor<2x3xi32>
  %grid = tensor.empty() : tensor<2x3xindex>
  %indices = linalg.map outs(%grid : tensor<2x3xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %shifted = arith.shli %j, %i : index
    linalg.yield %shifted : index
  }
  return %product, %digits, %packed, %unpacked, %indices
    : tensor<2x2xi32>, tensor<2xi32>, tensor<2x2x2xi32>, tensor<2x3xi32>, tensor<2x3xindex>
}

// -----

// Operands that overlap see the order of the loop: each element is the sum of those before it.
func.func @main() -> memref<5xi32> {
  %one = arith.constant 1 : i32
  %all = memref.alloc() : memref<5xi32>
  linalg.fill ins(%one : i32) outs(%all : memref<5xi32>)
  %early = memref.subview %all[0] [4] [1] : memref<5xi32> to memref<4xi32, strided<[1]>>
  %late = memref.subview %all[1] [4] [1] : memref<5xi32> to memref<4xi32, strided<[1], offset: 1>>
  linalg.add ins(%early, %late : memref<4xi32, strided<[1]>>, memref<4xi32, strided<[1], offset: 1>>)
             outs(%late : memref<4xi32, strided<[1], offset: 1>>)
  return %all : memref<5xi32>
}

// -----

// A payload that reads a tensor runs point by point.
func.func @main() -> (tensor<3xf32>, tensor<3xf32>) {
  %table = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %picks = arith.constant dense<[2, 2, 0]> : tensor<3xindex>
  %picked = linalg.map ins(%picks : tensor<3xindex>) outs(%table : tensor<3xf32>) (%pick: index, %old: f32) {
    %element = tensor.extract %table[%pick] : tensor<3xf32>
    linalg.yield %element : f32
  }
  %shares = linalg.softmax dimension(0) ins(%table : tensor<3xf32>) outs(%table : tensor<3xf32>) -> tensor<3xf32>
  return %picked, %shares : tensor<3xf32>, tensor<3xf32>
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %short = tensor.empty(%c2) : tensor<?xf32>
  %long = tensor.empty() : tensor<3xf32>
  // expected-error @below {{give loop 0 the sizes 2 and 3}}
  %copy = linalg.copy ins(%short : tensor<?xf32>) outs(%long : tensor<3xf32>) -> tensor<3xf32>
  return
}
