// ARGS: --run

// The sums of the columns, less one, by a perfect nest.
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %pad = arith.constant -1 : i32
  %sums = memref.alloca() : memref<4xi32>
  memref_stream.fill %sums with %pad : memref<4xi32>
  memref_stream.generic {
    bounds = [4, 3],
    indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> (j)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%grid : memref<3x4xi32>) outs(%sums : memref<4xi32>) {
  ^bb0(%element: i32, %sum: i32):
    %next = arith.addi %sum, %element : i32
    memref_stream.yield %next : i32
  }
  %all = vector.load %sums[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %all : vector<4xi32>
  return
}

// -----

// The same from an init, in two lanes.
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %pad = arith.constant -1 : i32
  %sums = memref.alloca() : memref<4xi32>
  memref_stream.generic {
    bounds = [2, 3, 2],
    indexing_maps = [affine_map<(j, i, lane) -> (i, j * 2 + lane)>, affine_map<(j, lane) -> (j * 2 + lane)>],
    iterator_types = ["parallel", "reduction", "interleaved"]
  } ins(%grid : memref<3x4xi32>) outs(%sums : memref<4xi32>) inits(%pad : i32) {
  ^bb0(%left: i32, %right: i32, %left_sum: i32, %right_sum: i32):
    %0 = arith.addi %left_sum, %left : i32
    %1 = arith.addi %right_sum, %right : i32
    memref_stream.yield %0, %1 : i32, i32
  }
  %all = vector.load %sums[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %all : vector<4xi32>
  return
}

// -----

// The same over streams, of which the output runs backwards.
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %pad = arith.constant -1 : i32
  %sums = memref.alloca() : memref<4xi32>
  memref_stream.streaming_region {
    patterns = [
      #memref_stream.stride_pattern<ub = [4, 3], index_map = (j, i) -> (i, j)>,
      #memref_stream.stride_pattern<ub = [4], index_map = (j) -> (3 - j)>
    ]
  } ins(%grid : memref<3x4xi32>) outs(%sums : memref<4xi32>) {
  ^bb0(%in: !memref_stream.readable<i32>, %out: !memref_stream.writable<i32>):
    memref_stream.generic {
      bounds = [4, 3],
      indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel", "reduction"]
    } ins(%in : !memref_stream.readable<i32>) outs(%out : !memref_stream.writable<i32>) inits(%pad : i32) {
    ^bb0(%element: i32, %sum: i32):
      %next = arith.addi %sum, %element : i32
      memref_stream.yield %next : i32
    }
  }
  %all = vector.load %sums[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %all : vector<4xi32>
  return
}

// -----

// A stream ends.
func.func @main() {
  %sums = memref.alloca() : memref<4xi32>
  memref_stream.streaming_region {
    patterns = [#memref_stream.stride_pattern<ub = [1], index_map = (i) -> (i)>]
  } ins(%sums : memref<4xi32>) {
  ^bb0(%in: !memref_stream.readable<i32>):
    %first = memref_stream.read from %in : i32
    // expected-error @below {{goes past the end of a stream}}
    %second = memref_stream.read from %in : i32
  }
  return
}
