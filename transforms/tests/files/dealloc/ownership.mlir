// ARGS: --ownership-based-buffer-deallocation=private-function-dynamic-ownership --canonicalize

func.func private @called(%given: memref<i32>, %c: i1) -> memref<i32> {
  %new = memref.alloc() : memref<i32>
  %either = arith.select %c, %given, %new : memref<i32>
  return %either : memref<i32>
}

// Its address is taken, so it keeps its type and copies its result.
func.func private @exposed(%given: memref<i32>) -> memref<i32> {
  return %given : memref<i32>
}

// So does one that an attribute names, however deep.
func.func private @listed(%given: memref<i32>) -> memref<i32> attributes {table = [{entry = @listed}]} {
  return %given : memref<i32>
}

func.func @caller(%given: memref<i32>, %c: i1) -> ((memref<i32>) -> memref<i32>) {
  %result = call @called(%given, %c) : (memref<i32>, i1) -> memref<i32>
  %function = constant @exposed : (memref<i32>) -> memref<i32>
  return %function : (memref<i32>) -> memref<i32>
}

// -----

func.func @unknown_effects(%buffer: memref<i32>) {
  // expected-error @below {{has unknown memory effects}}
  "other.use"(%buffer) : (memref<i32>) -> ()
  return
}

// -----

func.func @leaves_an_unknown_region() {
  "other.region"() ({
    %buffer = memref.alloc() : memref<i32>
    // expected-error @below {{has unknown memory effects}}
    "other.yield"(%buffer) : (memref<i32>) -> ()
  }) : () -> ()
  return
}

// -----

func.func @twice(%buffer: memref<i32>, %c: i1) {
  // expected-error @below {{is here already}}
  bufferization.dealloc (%buffer : memref<i32>) if (%c)
  return
}
