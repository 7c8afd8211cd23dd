// ARGS: --bufferize-pipeline

// The next value goes into the present one, and the temporary leaves the loop.
func.func @in_place(%a: tensor<4x4xf32>, %count: index) -> tensor<4x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zeros = arith.constant dense<0.0> : tensor<4x4xf32>
  %last = scf.for %i = %c0 to %count step %c1 iter_args(%x = %zeros) -> tensor<4x4xf32> {
    %y = linalg.matmul ins(%x, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
    %next = math.exp %y : tensor<4x4xf32>
    scf.yield %next : tensor<4x4xf32>
  }
  return %last : tensor<4x4xf32>
}

// -----

// Two buffers take turns, in both loops.
func.func @ping_pong(%a: tensor<4x4xf32>, %count: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zeros = arith.constant dense<0.0> : tensor<4x4xf32>
  %last = scf.for %i = %c0 to %count step %c1 iter_args(%x = %a) -> tensor<4x4xf32> {
    %next = linalg.matmul ins(%x, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
    scf.yield %next : tensor<4x4xf32>
  }
  %later = scf.for %i = %c0 to %count step %c1 iter_args(%x = %last) -> tensor<4x4xf32> {
    %next = linalg.matmul ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
    scf.yield %next : tensor<4x4xf32>
  }
  %element = tensor.extract %later[%c0, %c0] : tensor<4x4xf32>
  return %element : f32
}

// -----

func.func @recurrence(%a: tensor<4xi32>, %count: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %c0 to %count step %c1 iter_args(%older = %a, %newer = %a) -> (tensor<4xi32>, tensor<4xi32>) {
    %next = arith.addi %older, %newer : tensor<4xi32>
    scf.yield %newer, %next : tensor<4xi32>, tensor<4xi32>
  }
  %element = tensor.extract %last#1[%c0] : tensor<4xi32>
  return %element : i32
}

// -----

// A program's own buffer is read after the loop, so it is no spare.
func.func @still_needed(%x: f32, %count: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<f32>
  memref.store %x, %first[] : memref<f32>
  %last = scf.for %i = %c0 to %count step %c1 iter_args(%old = %first) -> memref<f32> {
    %new = memref.alloc() : memref<f32>
    linalg.exp ins(%old : memref<f32>) outs(%new : memref<f32>)
    scf.yield %new : memref<f32>
  }
  linalg.add ins(%first, %last : memref<f32>, memref<f32>) outs(%last : memref<f32>)
  %sum = memref.load %last[] : memref<f32>
  return %sum : f32
}

// -----

// The first buffer takes the place of one that promises an alignment. A reshape does not keep it from going round.
func.func @aligned(%count: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %flat = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%flat : memref<4xi32>)
  %first = memref.expand_shape %flat [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  %last = scf.for %i = %c0 to %count step %c1 iter_args(%old = %first) -> memref<2x2xi32> {
    %new = memref.alloc() {alignment = 4096} : memref<2x2xi32>
    %aligned = memref.assume_alignment %new, 4096 : memref<2x2xi32>
    linalg.transpose ins(%old : memref<2x2xi32>) outs(%aligned : memref<2x2xi32>) permutation = [1, 0]
    scf.yield %new : memref<2x2xi32>
  }
  %corner = memref.load %last[%c0, %c1] : memref<2x2xi32>
  return %corner : i32
}
