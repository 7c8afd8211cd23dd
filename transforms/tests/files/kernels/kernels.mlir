// ARGS: --optimize-kernels --canonicalize --cse

// Both fills call one function, whose rows are one loop. What is left after the vectors is done on scalars.
func.func @shared(%a: memref<5x7xf32>, %b: memref<5x7xf32>, %x: f32, %y: f32) {
  linalg.fill ins(%x : f32) outs(%a : memref<5x7xf32>)
  linalg.fill ins(%y : f32) outs(%b : memref<5x7xf32>)
  return
}

// -----

// The arguments may overlap, so their addresses are compared.
func.func @guarded(%a: memref<64xf32>, %b: memref<64xf32>) {
  linalg.negf ins(%a : memref<64xf32>) outs(%b : memref<64xf32>)
  return
}

// -----

// A sum to one number stays in order, in a register.
func.func @total(%a: memref<8x8xf32>) -> memref<f32> {
  %sum = memref.alloc() : memref<f32>
  linalg.reduce { arith.addf } ins(%a : memref<8x8xf32>) outs(%sum : memref<f32>) dimensions = [0, 1]
  return %sum : memref<f32>
}

// -----

// Large enough for threads.
func.func @threads(%a: memref<1024x1024xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%a : memref<1024x1024xf32>)
  return
}

// -----

// These stay: a small op, and one that reads what it writes at other indices.
func.func @left(%small: memref<4xf32>, %square: memref<8x8xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%small : memref<4xf32>)
  linalg.transpose ins(%square : memref<8x8xf32>) outs(%square : memref<8x8xf32>) permutation = [1, 0]
  return
}
