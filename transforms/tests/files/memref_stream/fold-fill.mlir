// ARGS: -p memref-stream-fold-fill

func.func private @opaque()
func.func private @keep(memref<2xi32>)

func.func @attributes_stay(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  memref_stream.fill %out with %v : memref<2xi32>
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) attrs = {tag} {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

func.func @earlier_inits_stay(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32, %other: memref<2xi32>, %w: i32) {
  memref_stream.fill %out with %v : memref<2xi32>
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out, %other : memref<2xi32>, memref<2xi32>) inits(None, %w : i32) {
  ^bb0(%x: i32, %a: i32, %b: i32):
    %sum = arith.addi %a, %x : i32
    %product = arith.muli %b, %x : i32
    memref_stream.yield %sum, %product : i32, i32
  }
  return
}

func.func @lanes(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  memref_stream.fill %out with %v : memref<2xi32>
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

func.func @overwritten_unread(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32, %i: index) {
  memref_stream.fill %out with %v : memref<2xi32>
  memref.store %v, %out[%i] : memref<2xi32>
  memref_stream.fill %out with %v : memref<2xi32>
  return
}

func.func @call_cannot_reach_it_yet(%in: memref<2x3xi32>, %v: i32) {
  %out = memref.alloc() : memref<2xi32>
  memref_stream.fill %out with %v : memref<2xi32>
  func.call @opaque() : () -> ()
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  func.call @keep(%out) : (memref<2xi32>) -> ()
  return
}
