// ARGS: -p memref-stream-generalize-fill

func.func @static(%in: memref<2x3xi32>, %out: memref<2xi32>, %v: i32) {
  memref_stream.fill %out with %v : memref<2xi32>
  return
}

// -----

func.func @f(%out: memref<?xi32>, %v: i32) {
  // expected-error @below {{needs static bounds}}
  memref_stream.fill %out with %v : memref<?xi32>
  return
}
