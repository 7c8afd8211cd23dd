// ARGS: -p memref-stream-fold-fill
// Every fill stays.

func.func private @opaque()
func.func private @keep(memref<2xi32>)
func.func private @fetch() -> memref<2xi32>
memref.global @shared : memref<2xi32>

func.func @store_through_view(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32, %i: index) {
  %view = memref.cast %out : memref<2xi32> to memref<?xi32>
  memref_stream.fill %out with %v : memref<2xi32>
  memref.store %v, %view[%i] : memref<?xi32>
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

func.func @call_after_escape(%in: memref<2x3xi32>, %v: i32) {
  %out = memref.alloc() : memref<2xi32>
  func.call @keep(%out) : (memref<2xi32>) -> ()
  memref_stream.fill %out with %v : memref<2xi32>
  func.call @opaque() : () -> ()
  memref_stream.fill %out with %v : memref<2xi32>
  return
}

func.func @same_global(%in: memref<2x3xi32>, %v: i32, %i: index) {
  %out = memref.get_global @shared : memref<2xi32>
  %again = memref.get_global @shared : memref<2xi32>
  memref_stream.fill %out with %v : memref<2xi32>
  %x = memref.load %again[%i] : memref<2xi32>
  memref_stream.fill %out with %v : memref<2xi32>
  return
}

func.func @call_may_give_the_global(%in: memref<2x3xi32>, %v: i32, %i: index) {
  %out = memref.get_global @shared : memref<2xi32>
  %again = func.call @fetch() : () -> memref<2xi32>
  memref_stream.fill %out with %v : memref<2xi32>
  %x = memref.load %again[%i] : memref<2xi32>
  memref_stream.fill %out with %v : memref<2xi32>
  return
}

func.func @generic_repeats(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32, %i: index) {
  memref_stream.fill %out with %v : memref<2xi32>
  scf.for %k = %i to %i step %i {
    memref_stream.generic {
      bounds = [2, 3], iterator_types = ["parallel", "reduction"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>]
    } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
    ^bb0(%x: i32, %sum: i32):
      %next = arith.addi %sum, %x : i32
      memref_stream.yield %next : i32
    }
  }
  return
}

func.func @half_covered(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  memref_stream.fill %out with %v : memref<2xi32>
  memref_stream.generic {
    bounds = [1, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

func.func @output_twice(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  memref_stream.fill %out with %v : memref<2xi32>
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out, %out : memref<2xi32>, memref<2xi32>) {
  ^bb0(%x: i32, %a: i32, %b: i32):
    %sum = arith.addi %a, %x : i32
    %product = arith.muli %b, %x : i32
    memref_stream.yield %sum, %product : i32, i32
  }
  return
}

func.func @payload_reads_it(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32, %i: index) {
  memref_stream.fill %out with %v : memref<2xi32>
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %y = memref.load %out[%i] : memref<2xi32>
    memref_stream.yield %y : i32
  }
  return
}
