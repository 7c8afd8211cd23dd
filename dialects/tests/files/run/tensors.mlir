// ARGS: --run

// An update leaves its operand as it was, also in a loop and in a branch.
func.func @main() -> (tensor<4xindex>, tensor<4xindex>, tensor<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %start = tensor.splat %c4 : tensor<4xindex>
  %counted, %lagging = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %start, %old = %start)
      -> (tensor<4xindex>, tensor<4xindex>) {
    %skips = arith.cmpi eq, %i, %c1 : index
    %next = scf.if %skips -> tensor<4xindex> {
      scf.yield %t : tensor<4xindex>
    } else {
      %updated = tensor.insert %i into %t[%i] : tensor<4xindex>
      scf.yield %updated : tensor<4xindex>
    }
    scf.yield %next, %t : tensor<4xindex>, tensor<4xindex>
  }
  return %start, %counted, %lagging : tensor<4xindex>, tensor<4xindex>, tensor<4xindex>
}

// -----

func.func @main() -> (tensor<2xi32>, tensor<3x4xi32>, tensor<2x6xi32>, tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x3xi32>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %column = tensor.extract_slice %t[0, 1] [2, 1] [1, 1] : tensor<2x3xi32> to tensor<2xi32>
  %padded = tensor.pad %t low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    %difference = arith.subi %i, %j : index
    %value = arith.index_cast %difference : index to i32
    tensor.yield %value : i32
  } : tensor<2x3xi32> to tensor<3x4xi32>
  %joined = tensor.concat dim(1) %t, %t : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x6xi32>
  %picks = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %gathered = tensor.gather %t[%picks] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %others = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %scattered = tensor.scatter %gathered into %t[%others] scatter_dims([1]) unique
    : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>
  %tiled = scf.forall (%j) = (0) to (3) step (2) shared_outs(%shared = %t) -> tensor<2x3xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %column into %shared[0, %j] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
    }
  }
  return %column, %padded, %joined, %gathered, %scattered, %tiled
    : tensor<2xi32>, tensor<3x4xi32>, tensor<2x6xi32>, tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x3xi32>
}
