// ARGS: --canonicalize --check-passes --mlir-print-local-scope

func.func @a_run_of_split_indices(%x: index, %y: index) -> (index, index, index) {
  %p:3 = affine.delinearize_index %x into (2, 3) : index, index, index
  %joined = affine.linearize_index [%y, %p#1, %p#2] by (2, 3) : index
  %q:2 = affine.delinearize_index %y into (3) : index, index
  %sum = affine.apply affine_map<(i, j) -> (i * 3 + j + 7)>(%q#0, %q#1)
  return %joined, %p#2, %sum : index, index, index
}

func.func @the_last_index_alone(%x: index) -> (index, index, index) {
  %c5 = arith.constant 5 : index
  %number = affine.linearize_index disjoint [%x, %c5] by (6) : index
  %p:3 = affine.delinearize_index %number into (2, 3) : index, index, index
  return %p#0, %p#1, %p#2 : index, index, index
}

func.func @converted_integers(%x: i8, %wide: i64) -> (i1, i1, i1, i1, f32) {
  %below = arith.constant -1.5 : f64
  %beyond = arith.constant 128.0 : f64
  %f = arith.sitofp %x : i8 to f64
  %0 = arith.cmpf ole, %f, %below : f64
  %1 = arith.cmpf oeq, %f, %below : f64
  %2 = arith.cmpf ult, %f, %beyond : f64
  %rounded = arith.sitofp %wide : i64 to f64
  %3 = arith.cmpf ole, %rounded, %below : f64
  %twice = arith.truncf %rounded : f64 to f32
  return %0, %1, %2, %3, %twice : i1, i1, i1, i1, f32
}

func.func @borders(%t: tensor<2xi32>, %x: i32, %whole: tensor<9xi32>) -> tensor<9xi32> {
  %0 = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<3xi32>
  %1 = tensor.pad %0 low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<3xi32> to tensor<6xi32>
  %filled = linalg.fill ins(%x : i32) outs(%whole : tensor<9xi32>) -> tensor<9xi32>
  %2 = tensor.insert_slice %1 into %filled[2] [6] [1] : tensor<6xi32> into tensor<9xi32>
  return %2 : tensor<9xi32>
}

// The second slice needs fewer tiles than there are.
func.func @slices_of_unpacked(%tiles: tensor<3x4xi32>, %t: tensor<12xi32>) -> (tensor<9xi32>, tensor<8xi32>) {
  %0 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<3x4xi32> -> tensor<12xi32>
  %long = tensor.extract_slice %0[0] [9] [1] : tensor<12xi32> to tensor<9xi32>
  %1 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<3x4xi32> -> tensor<12xi32>
  %short = tensor.extract_slice %1[0] [8] [1] : tensor<12xi32> to tensor<8xi32>
  return %long, %short : tensor<9xi32>, tensor<8xi32>
}

// The inner condition is poison just when the outer one is false.
func.func @a_guarded_condition(%x: i8, %cell: memref<i8>) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %is_positive = arith.cmpi ne, %x, %c0 : i8
  %less = arith.subi %x, %c1 overflow<nuw> : i8
  %is_one = arith.cmpi eq, %less, %c0 : i8
  scf.if %is_positive {
    scf.if %is_one {
      memref.store %x, %cell[] : memref<i8>
    }
  }
  return
}
