// ARGS: -p memref-stream-infer-fill

func.func @transposed(%in: memref<2x3xi32>, %v: i32) {
  memref_stream.generic {
    bounds = [3, 2], iterator_types = ["parallel", "parallel"],
    indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (j, i)>]
  } ins(%v : i32) outs(%in : memref<2x3xi32>) {
  ^bb0(%x: i32, %old: i32):
    memref_stream.yield %x : i32
  }
  return
}

func.func @reversed(%in: memref<2x3xi32>, %v: i32) {
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "parallel"],
    indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, 2 - j)>]
  } ins(%v : i32) outs(%in : memref<2x3xi32>) {
  ^bb0(%x: i32, %old: i32):
    memref_stream.yield %x : i32
  }
  return
}

func.func @first_column_is_no_fill(%in: memref<2x3xi32>, %v: i32) {
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "parallel"],
    indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, 0)>]
  } ins(%v : i32) outs(%in : memref<2x3xi32>) {
  ^bb0(%x: i32, %old: i32):
    memref_stream.yield %x : i32
  }
  return
}
