// ARGS: --canonicalize

func.func @unused_inputs(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32, %stream: !memref_stream.readable<i32>) {
  memref_stream.generic {
    bounds = [2], iterator_types = ["parallel"],
    indexing_maps = [affine_map<(i) -> (i, 0)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>]
  } ins(%in, %stream, %v : memref<2x3xi32>, !memref_stream.readable<i32>, i32) outs(%out : memref<2xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32, %old: i32):
    memref_stream.yield %c : i32
  }
  return
}
