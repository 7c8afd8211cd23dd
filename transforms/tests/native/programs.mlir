// Unranked memrefs go through calls, copies and a reshape, and two from one cast stay apart.
func.func private @pass(%any: memref<*xi16>) -> (memref<*xi16>, index) {
  %rank = memref.rank %any : memref<*xi16>
  return %any, %rank : memref<*xi16>, index
}
func.func @main(%all: memref<4x6xi16>) -> (memref<2x3xi16>, index, index, memref<?x?xi16>, memref<*xi16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %part = memref.subview %all[1, 0] [2, 3] [2, 2] : memref<4x6xi16> to memref<2x3xi16, strided<[12, 2], offset: 6>>
  %any = memref.cast %part : memref<2x3xi16, strided<[12, 2], offset: 6>> to memref<*xi16>
  %same, %rank = call @pass(%any) : (memref<*xi16>) -> (memref<*xi16>, index)
  %copy = memref.alloc() : memref<2x3xi16>
  %target = memref.cast %copy : memref<2x3xi16> to memref<*xi16>
  memref.copy %same, %target : memref<*xi16> to memref<*xi16>
  %older, %newer = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %any, %b = %any) -> (memref<*xi16>, memref<*xi16>) {
    %row = memref.subview %all[0, 0] [1, %i] [1, 1] : memref<4x6xi16> to memref<?xi16, strided<[1]>>
    %next = memref.cast %row : memref<?xi16, strided<[1]>> to memref<*xi16>
    scf.yield %b, %next : memref<*xi16>, memref<*xi16>
  }
  %size = memref.dim %older, %c0 : memref<*xi16>
  %shape = memref.alloca(%c2) : memref<?xi32>
  %sizes = arith.constant dense<[8, 3]> : vector<2xi32>
  vector.store %sizes, %shape[%c0] : memref<?xi32>, vector<2xi32>
  %reshaped = memref.reshape %all(%shape) : (memref<4x6xi16>, memref<?xi32>) -> memref<*xi16>
  %tall = memref.cast %reshaped : memref<*xi16> to memref<?x?xi16>
  return %copy, %rank, %size, %tall, %same : memref<2x3xi16>, index, index, memref<?x?xi16>, memref<*xi16>
}

// -----

// Stack memory of any size and alignment, in a scope in a loop.
func.func @main() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %aligned = memref.alloca() {alignment = 256} : memref<3xi8>
  %address = memref.extract_aligned_pointer_as_index %aligned : memref<3xi8> -> index
  %rest = arith.remui %address, %c256 : index
  %total = scf.for %i = %c1 to %c256 step %c1 iter_args(%sum = %c0) -> index {
    %next = memref.alloca_scope -> index {
      %scratch = memref.alloca(%i) : memref<?xindex>
      linalg.fill ins(%i : index) outs(%scratch : memref<?xindex>)
      %last = arith.subi %i, %c1 : index
      %found = memref.load %scratch[%last] : memref<?xindex>
      %added = arith.addi %sum, %found : index
      memref.alloca_scope.return %added : index
    }
    scf.yield %next : index
  }
  return %total, %rest : index, index
}

// -----

// A large parallel loop is shared among threads, and its step does not divide its length.
func.func @main() -> vector<4xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c96 = arith.constant 96 : index
  %c100 = arith.constant 100 : index
  %c3000 = arith.constant 3000 : index
  %all = memref.alloc() : memref<100xindex>
  linalg.fill ins(%c0 : index) outs(%all : memref<100xindex>)
  scf.parallel (%i) = (%c0) to (%c100) step (%c3) {
    scf.for %j = %c0 to %c3000 step %c1 {
      %old = memref.load %all[%i] : memref<100xindex>
      %new = arith.addi %old, %i : index
      memref.store %new, %all[%i] : memref<100xindex>
    }
  }
  %end = vector.load %all[%c96] : memref<100xindex>, vector<4xindex>
  return %end : vector<4xindex>
}

// -----

// An `i1` or an `i4` has a byte of its own in a memref, though not in a vector.
func.func @main(%bits: memref<11xi1>, %nibbles: memref<2x5xi4>, %rows: memref<2xvector<2x3xi4>>)
    -> (vector<8xi1>, memref<2x5xi4>, vector<2x3xi4>, vector<2xi12>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %eight = vector.load %bits[%c1] : memref<11xi1>, vector<8xi1>
  %block = memref.load %rows[%c1] : memref<2xvector<2x3xi4>>
  vector.store %block, %nibbles[%c0, %c1] : memref<2x5xi4>, vector<2x3xi4>
  %flat = vector.shape_cast %block : vector<2x3xi4> to vector<6xi4>
  %wide = vector.bitcast %flat : vector<6xi4> to vector<2xi12>
  return %eight, %nibbles, %block, %wide : vector<8xi1>, memref<2x5xi4>, vector<2x3xi4>, vector<2xi12>
}

// -----

// Atomic updates, with and without an instruction of their own.
func.func @main(%floats: memref<2xf32>, %integers: memref<2xi16>) -> (f32, memref<2xf32>, memref<2xi16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %half = arith.constant 0.5 : f32
  %five = arith.constant 5 : i16
  %old = memref.atomic_rmw mulf %half, %floats[%c0] : (f32, memref<2xf32>) -> f32
  memref.atomic_rmw maximumf %half, %floats[%c1] : (f32, memref<2xf32>) -> f32
  memref.atomic_rmw addi %five, %integers[%c0] : (i16, memref<2xi16>) -> i16
  memref.generic_atomic_rmw %integers[%c1] : memref<2xi16> {
  ^bb0(%current: i16):
    %new = arith.subi %five, %current : i16
    memref.atomic_yield %new : i16
  }
  return %old, %floats, %integers : f32, memref<2xf32>, memref<2xi16>
}

// -----

// Packed vectors: masks that stay in registers, shuffles, and lanes picked at run time.
func.func @main(%a: vector<8xf32>, %b: vector<8xf32>, %n: vector<8xi32>, %w: vector<8xi16>, %at: index)
    -> (vector<8xi32>, vector<8xi16>, vector<4xf32>, vector<8xf32>, f32, vector<8xi1>) {
  %less = arith.cmpf olt, %a, %b : vector<8xf32>
  %one = arith.constant dense<1> : vector<8xi32>
  %more = arith.cmpi sgt, %n, %one : vector<8xi32>
  %either = arith.xori %less, %more : vector<8xi1>
  %chosen = arith.select %either, %n, %one : vector<8xi1>, vector<8xi32>
  %zero = arith.constant dense<9> : vector<8xi16>
  %narrow = arith.select %either, %w, %zero : vector<8xi1>, vector<8xi16>
  %mixed = vector.shuffle %a, %b [7, 8, 5, 11] : vector<8xf32>, vector<8xf32>
  %lane = vector.extract %a[%at] : f32 from vector<8xf32>
  %put = vector.insert %lane, %b[%at] : f32 into vector<8xf32>
  return %chosen, %narrow, %mixed, %put, %lane, %either
    : vector<8xi32>, vector<8xi16>, vector<4xf32>, vector<8xf32>, f32, vector<8xi1>
}

// -----

// A function named as one of C's library, a function as a value, and weights that the file leaves out.
func.func private @exp(%x: f64) -> f64 {
  %y = math.exp %x : f64
  return %y : f64
}
func.func @main(%x: f64) -> (f64, tensor<2x2xf32>) {
  %function = func.constant @exp : (f64) -> f64
  %y = func.call_indirect %function(%x) : (f64) -> f64
  %weights = arith.constant dense_resource<__elided__> : tensor<2x2xf32>
  return %y, %weights : f64, tensor<2x2xf32>
}
