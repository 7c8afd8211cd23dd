// ARGS: --canonicalize --mlir-print-local-scope

func.func @apply(%a: index, %b: index) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %constant = affine.apply affine_map<(d0) -> (-d0 floordiv 2)>(%c7)
  %first = affine.apply affine_map<(d0, d1) -> (d0 * 4 + d1)>(%a, %b)
  %composed = affine.apply affine_map<(d0, d1)[s0] -> (d0 - d1 + s0)>(%first, %b)[%c7]
  %cancelled = affine.apply affine_map<(d0, d1) -> ((d0 - d1) floordiv 4)>(%first, %b)
  %product = affine.apply affine_map<()[s0, s1] -> ((s0 * s1) floordiv s1 + s1 * s0 + s1)>()[%a, %b]
  %undefined = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%c7, %c0]
  return %constant, %composed, %cancelled, %product, %undefined : index, index, index, index, index
}

func.func @extrema(%a: index, %b: index) -> (index, index, index) {
  %c7 = arith.constant 7 : index
  %constant = affine.max affine_map<(d0) -> (d0, 3)>(%c7)
  %single = affine.min affine_map<(d0, d1) -> (d0 + 1, d1 + 1)>(%a, %a)
  %inner = affine.min affine_map<(d0) -> (d0 * 2, 16)>(%a)
  %merged = affine.min affine_map<(d0, d1) -> (d1, d0, 16)>(%inner, %b)
  return %constant, %single, %merged : index, index, index
}

func.func @subscripts(%m: memref<64x64xf32>, %n: index) {
  %loose = memref.cast %m : memref<64x64xf32> to memref<?x?xf32>
  affine.for %i = 0 to 64 step 8 {
    affine.for %j = 0 to 8 {
      %k = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
      %x = affine.load %loose[%k floordiv 8, %k mod 8] : memref<?x?xf32>
      affine.store %x, %m[%j floordiv 8 + %n, %j mod 4] : memref<64x64xf32>
    }
  }
  return
}

func.func @loops(%x: f32, %y: f32, %n: index) -> (f32, f32, f32) {
  %c4 = arith.constant 4 : index
  affine.for %i = 0 to %c4 {
    affine.for %j = max affine_map<(d0) -> (d0, 0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 8, 32, s0)>(%i)[%n] {
      "test.use"(%j) : (index) -> ()
    }
  }
  affine.parallel (%i) = (0) to (symbol(%c4)) {
    "test.use"(%i) : (index) -> ()
  }
  %never = affine.for %i = 4 to 4 iter_args(%a = %x) -> f32 {
    %b = "test.step"(%a) : (f32) -> f32
    affine.yield %b : f32
  }
  %unchanged = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    affine.yield %a : f32
  }
  %maybe = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    affine.yield %y : f32
  }
  return %never, %unchanged, %maybe : f32, f32, f32
}

func.func @conditionals(%n: index) {
  %c0 = arith.constant 0 : index
  affine.if affine_set<(d0) : (d0 == 0)>(%c0) {
    "test.always"() : () -> ()
  }
  %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%n)
  affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%next) {
    "test.sometimes"() : () -> ()
  } else {
  }
  return
}

func.func @grids(%a: index, %b: index) {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %minus = arith.constant -3 : index
  %constant:2 = affine.delinearize_index %minus into (%c4) : index, index
  %unit:3 = affine.delinearize_index %a into (%b, 1, %c4) : index, index, index
  %back = affine.linearize_index [%unit#0, %unit#2] by (4) : index
  %shorter = affine.linearize_index [%c0, %a, %b] by (2, %c4, 8) : index
  %joined = affine.linearize_index disjoint [%a, %b] by (2, 8) : index
  %split:2 = affine.delinearize_index %joined into (8) : index, index
  "test.use"(%constant#0, %constant#1, %unit#0, %unit#1, %back, %shorter, %split#0, %split#1)
      : (index, index, index, index, index, index, index, index) -> ()
  return
}
