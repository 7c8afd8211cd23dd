// ARGS: --bufferize-pipeline=plan-memory

// expected-remark @below {{an arena of 192 bytes holds 3 buffers; the lower bound is 192 bytes}}
func.func @layers(%x: tensor<4x2xf32>, %a: tensor<2x8xf32>, %b: tensor<8x3xf32>, %c: tensor<3x5xf32>, %i: index) -> f32 {
  %wide = arith.constant dense<0.0> : tensor<4x8xf32>
  %narrow = arith.constant dense<0.0> : tensor<4x3xf32>
  %middling = arith.constant dense<0.0> : tensor<4x5xf32>
  %0 = linalg.matmul ins(%x, %a : tensor<4x2xf32>, tensor<2x8xf32>) outs(%wide : tensor<4x8xf32>) -> tensor<4x8xf32>
  %1 = linalg.matmul ins(%0, %b : tensor<4x8xf32>, tensor<8x3xf32>) outs(%narrow : tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = linalg.matmul ins(%1, %c : tensor<4x3xf32>, tensor<3x5xf32>) outs(%middling : tensor<4x5xf32>) -> tensor<4x5xf32>
  %element = tensor.extract %2[%i, %i] : tensor<4x5xf32>
  return %element : f32
}

// -----

// The first product borrows the result's buffer.
// expected-remark @below {{an arena of 64 bytes holds 1 buffer;}}
func.func @lent(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zeros = arith.constant dense<0.0> : tensor<4x4xf32>
  %b = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %c = linalg.matmul ins(%b, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %d = linalg.matmul ins(%c, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %d : tensor<4x4xf32>
}

// -----

func.func private @use(memref<8xi32>)

// A branch and a loop share the arena, but the runs of a parallel loop could not.
// expected-remark @below {{an arena of 32 bytes holds 2 buffers;}}
func.func @regions(%condition: i1, %count: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.if %condition {
    %buffer = memref.alloc() : memref<8xi32>
    func.call @use(%buffer) : (memref<8xi32>) -> ()
  }
  scf.for %i = %c0 to %count step %c1 {
    %buffer = memref.alloc() : memref<8xi32>
    func.call @use(%buffer) : (memref<8xi32>) -> ()
  }
  scf.forall (%i) in (%count) {
    %buffer = memref.alloc() : memref<8xi32>
    func.call @use(%buffer) : (memref<8xi32>) -> ()
  }
  return
}

// -----

func.func private @use(memref<8xi32>)

// expected-remark @below {{an arena of 32 bytes holds 1 buffer;}}
func.func @blocks(%condition: i1) {
  cf.cond_br %condition, ^again, ^done
^again:
  %buffer = memref.alloc() : memref<8xi32>
  call @use(%buffer) : (memref<8xi32>) -> ()
  cf.cond_br %condition, ^again, ^done
^done:
  return
}
