// ARGS: -p memref-stream-unnest-out-parameters

func.func @rows(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

func.func @lanes(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  memref_stream.generic {
    bounds = [1, 3, 2], iterator_types = ["parallel", "reduction", "interleaved"],
    indexing_maps = [affine_map<(i, j, l) -> (2 * i + l, j)>, affine_map<(i, j, l) -> (2 * i + l)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x0: i32, %x1: i32, %s0: i32, %s1: i32):
    %n0 = arith.addi %s0, %x0 : i32
    %n1 = arith.addi %s1, %x1 : i32
    memref_stream.yield %n0, %n1 : i32, i32
  }
  return
}

func.func @output_moves_in_the_reduction(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  memref_stream.generic {
    bounds = [2, 2], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

func.func @output_is_an_input(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  memref_stream.generic {
    bounds = [2, 2], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>]
  } ins(%out : memref<2xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}
