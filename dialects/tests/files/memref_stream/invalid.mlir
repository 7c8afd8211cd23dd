func.func @f(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  // expected-error @below {{needs 1 `iterator_types`, the number of `bounds`, but has 2}}
  memref_stream.generic {
    bounds = [2], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

// -----

func.func @f(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  // expected-error @below {{parallel loops first}}
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["reduction", "parallel"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

// -----

func.func @f(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  // expected-error @below {{needs at most 1 interleaved loops, but has 2}}
  memref_stream.generic {
    bounds = [1, 1], iterator_types = ["interleaved", "interleaved"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

// -----

func.func @f(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  // expected-error @below {{needs the number of lanes to be more than 0, since that is the bound of its interleaved loop, but has 0}}
  memref_stream.generic {
    bounds = [2, 0], iterator_types = ["parallel", "interleaved"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

// -----

func.func @f(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  // expected-error @below {{needs 2 `indexing_maps`, the number of `inputs` plus the number of `outputs`}}
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

// -----

func.func @f(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  // expected-error @below {{indexing map #0 takes 1}}
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i) -> (i, 0)>, affine_map<(i) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

// -----

func.func @f(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  // expected-error @below {{can only have inits if}}
  memref_stream.generic {
    bounds = [2, 3], iterator_types = ["parallel", "reduction"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) inits(%v : i32) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

// -----

func.func @f(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  // expected-error @below {{needs 4 payload arguments, the number of `indexing_maps` times the number of lanes, but has 2}}
  memref_stream.generic {
    bounds = [2, 2], iterator_types = ["parallel", "interleaved"],
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>]
  } ins(%in : memref<2x3xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    memref_stream.yield %next : i32
  }
  return
}

// -----

// expected-error @below {{needs 1 bounds, the number of dims of `index_map`, but has 2}}
"some.op"() {pattern = #memref_stream.stride_pattern<ub = [2, 2], index_map = (i) -> (i)>} : () -> ()
