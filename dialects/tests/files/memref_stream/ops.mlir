func.func @generic(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32, %other: memref<2xi32>) {
  memref_stream.fill %out with %v : memref<2xi32>
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"], doc = "rows", library_call = "sum",
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) attrs = {tag} {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out, %other : memref<2xi32>, memref<2xi32>) inits(None, %v : i32) {
  ^bb0(%x: i32, %a: i32, %b: i32):
    %sum = arith.addi %a, %x : i32
    %product = arith.muli %b, %x : i32
    memref_stream.yield %sum, %product : i32, i32
  }
  memref_stream.generic {
    bounds = [1, 3, 2], iterator_types = ["parallel", "reduction", "interleaved"],
    indexing_maps = [affine_map<(i, j, l) -> (2 * i + l, j)>, affine_map<(i, l) -> (2 * i + l)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x0: i32, %x1: i32, %s0: i32, %s1: i32):
    %n0 = arith.addi %s0, %x0 : i32
    %n1 = arith.addi %s1, %x1 : i32
    memref_stream.yield %n0, %n1 : i32, i32
  }
  return
}

func.func @streams(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  memref_stream.streaming_region {patterns = [
    #memref_stream.stride_pattern<ub = [2], index_map = (i) -> (i, 2 - i)>,
    #memref_stream.stride_pattern<ub = [2], index_map = (i) -> (i)>
  ]} ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) attrs = {tag} {
  ^bb0(%source: !memref_stream.readable<i32>, %sink: !memref_stream.writable<i32>):
    %x = memref_stream.read from %source : i32
    memref_stream.write %x to %sink : i32
  }
  return
}
