// ARGS: --bufferize-pipeline --run=main
// Each op without a model, on small values. Each comment says what is printed.

func.func private @twice(%t: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %sum = arith.addi %t, %t : tensor<2xi32>
  return %sum, %t : tensor<2xi32>, tensor<2xi32>
}

func.func private @apply(%f: (tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>), %t: tensor<2xi32>) -> tensor<2xi32> {
  %a, %b = call_indirect %f(%t) : (tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  %sum = arith.addi %a, %b : tensor<2xi32>
  %all = arith.addi %sum, %t : tensor<2xi32>
  return %all : tensor<2xi32>
}

// Prints each row as the digits of one number.
func.func private @print(%t: tensor<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %ten = arith.constant 10 : i32
  %rows = tensor.dim %t, %c0 : tensor<?x?xi32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xi32>
  scf.for %row = %c0 to %rows step %c1 {
    %number = scf.for %column = %c0 to %columns step %c1 iter_args(%digits = %zero) -> i32 {
      %digit = tensor.extract %t[%row, %column] : tensor<?x?xi32>
      %shifted = arith.muli %digits, %ten : i32
      %next = arith.addi %shifted, %digit : i32
      scf.yield %next : i32
    }
    vector.print %number : i32
  }
  return
}

func.func private @move(%t: tensor<?x?xi32>, %at: tensor<2x1xi32>, %tile: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // 789, 123
  %rows = tensor.gather %t[%at] gather_dims([0]) : (tensor<?x?xi32>, tensor<2x1xi32>) -> tensor<2x?xi32>
  %0 = tensor.cast %rows : tensor<2x?xi32> to tensor<?x?xi32>
  call @print(%0) : (tensor<?x?xi32>) -> ()

  // 127, 258, 389
  %columns = tensor.scatter %rows into %t[%at] scatter_dims([1]) unique
    : (tensor<2x?xi32>, tensor<?x?xi32>, tensor<2x1xi32>) -> tensor<?x?xi32>
  call @print(%columns) : (tensor<?x?xi32>) -> ()

  // 30, 60, 90
  %zero = arith.constant 0 : i32
  %room = tensor.empty(%tile) : tensor<2x3x?xi32>
  %packed = linalg.pack %t padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1]
    inner_tiles = [%tile] into %room : tensor<?x?xi32> -> tensor<2x3x?xi32>
  %last = tensor.extract_slice %packed[1, 0, 0] [1, 3, %tile] [1, 1, 1] : tensor<2x3x?xi32> to tensor<3x?xi32>
  %1 = tensor.cast %last : tensor<3x?xi32> to tensor<?x?xi32>
  call @print(%1) : (tensor<?x?xi32>) -> ()

  // 123, 456, 789
  %any = ub.poison : tensor<3x3xi32>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%tile]
    into %any : tensor<2x3x?xi32> -> tensor<3x3xi32>
  %2 = tensor.cast %unpacked : tensor<3x3xi32> to tensor<?x?xi32>
  call @print(%2) : (tensor<?x?xi32>) -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %square = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
  %t = tensor.cast %square : tensor<3x3xi32> to tensor<?x?xi32>
  %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  call @move(%t, %at, %c2) : (tensor<?x?xi32>, tensor<2x1xi32>, index) -> ()

  // 1073741824
  %floats = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %bits = tensor.bitcast %floats : tensor<2xf32> to tensor<2xi32>
  %two = tensor.extract %bits[%c1] : tensor<2xi32>
  vector.print %two : i32

  // 20
  %pair = arith.constant dense<[3, 5]> : tensor<2xi32>
  %f = func.constant @twice : (tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  %four_times = call @apply(%f, %pair) : ((tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>), tensor<2xi32>) -> tensor<2xi32>
  %twenty = tensor.extract %four_times[%c1] : tensor<2xi32>
  vector.print %twenty : i32

  // 85
  %total = scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c2) step (%c1, %c1) init (%pair) -> tensor<2xi32> {
    scf.reduce(%four_times : tensor<2xi32>) {
    ^bb0(%a: tensor<2xi32>, %b: tensor<2xi32>):
      %sum = arith.addi %a, %b : tensor<2xi32>
      scf.reduce.return %sum : tensor<2xi32>
    }
  }
  %last = tensor.extract %total[%c1] : tensor<2xi32>
  vector.print %last : i32
  return
}
