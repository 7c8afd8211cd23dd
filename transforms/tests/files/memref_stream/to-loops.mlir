// ARGS: -p convert-memref-stream-to-loops

func.func @perfect(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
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

func.func @one_init(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32, %other: memref<2xi32>) {
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out, %other : memref<2xi32>, memref<2xi32>) inits(None, %v : i32) {
  ^bb0(%x: i32, %a: i32, %b: i32):
    %sum = arith.addi %a, %x : i32
    %product = arith.muli %b, %x : i32
    memref_stream.yield %sum, %product : i32, i32
  }
  return
}

func.func @lanes(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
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

func.func @streams(%in: !memref_stream.readable<i32>, %out: !memref_stream.writable<i32>, %v: i32) {
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>]
  } ins(%in : !memref_stream.readable<i32>) outs(%out : !memref_stream.writable<i32>) inits(%v : i32) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

func.func @dynamic_fill(%out: memref<?x2xi32>, %v: i32) {
  memref_stream.fill %out with %v : memref<?x2xi32>
  return
}

// -----

func.func @f(%in: !memref_stream.readable<i32>, %out: !memref_stream.writable<i32>, %v: i32) {
  // expected-error @below {{which is a writable stream}}
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>]
  } ins(%in : !memref_stream.readable<i32>) outs(%out : !memref_stream.writable<i32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

// -----

func.func @f(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  // expected-error @below {{its map gives 1 indices}}
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

// -----

func.func @f(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  // expected-error @below {{but its outputs hold}}
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    memref_stream.yield
  }
  return
}
