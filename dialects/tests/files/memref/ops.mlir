memref.global "private" constant @table : memref<2xi32> = dense<[3, 5]> {alignment = 16}
memref.global @scratch : memref<4xf32, 1> = uninitialized
memref.global @elsewhere : memref<f32>

func.func @allocation(%n: index) -> f32 {
  %heap = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  %stack = memref.alloca()[%n] : memref<2xf32, strided<[1], offset: ?>>
  %larger = memref.realloc %heap(%n) : memref<?xf32> to memref<?xf32>
  memref.dealloc %larger : memref<?xf32>
  %table = memref.get_global @table : memref<2xi32>
  memref.alloca_scope {
  }
  %x = memref.alloca_scope -> f32 {
    %y = memref.load %stack[%n] : memref<2xf32, strided<[1], offset: ?>>
    memref.alloca_scope.return %y : f32
  } {note}
  return %x : f32
}

func.func @access(%m: memref<8xf32>, %far: memref<?xf32, 2>, %tag: memref<i32>, %i: index) {
  %x = memref.load %m[%i] {nontemporal = true} : memref<8xf32>
  memref.store %x, %m[%i] {alignment = 4} : memref<8xf32>
  memref.copy %m, %far : memref<8xf32> to memref<?xf32, 2>
  memref.prefetch %m[%i], write, locality<2>, instr {note} : memref<8xf32>
  %old = memref.atomic_rmw maximumf %x, %m[%i] : (f32, memref<8xf32>) -> f32
  %new = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
  ^bb0(%y: f32):
    %z = arith.mulf %x, %y : f32
    memref.atomic_yield %z : f32
  }
  memref.dma_start %m[%i], %far[%i], %i, %tag[] : memref<8xf32>, memref<?xf32, 2>, memref<i32>
  memref.dma_start %m[%i], %far[%i], %i, %tag[], %i, %i {note} : memref<8xf32>, memref<?xf32, 2>, memref<i32>
  memref.dma_wait %tag[], %i : memref<i32>
  return
}

func.func @metadata(%m: memref<4x?xf32>, %i: index) {
  %size = memref.dim %m, %i : memref<4x?xf32>
  %any = memref.cast %m : memref<4x?xf32> to memref<*xf32>
  %rank = memref.rank %any : memref<*xf32>
  %far = memref.memory_space_cast %m : memref<4x?xf32> to memref<4x?xf32, 1>
  %aligned = memref.assume_alignment %m, 32 : memref<4x?xf32>
  %apart:2 = memref.distinct_objects %m, %far : memref<4x?xf32>, memref<4x?xf32, 1>
  %address = memref.extract_aligned_pointer_as_index %any : memref<*xf32> -> index
  %parts:6 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  return
}

func.func @views(%m: memref<6x8xf32>, %bytes: memref<96xi8>, %sizes: memref<1xindex>, %i: index) {
  %box = memref.subview %m[1, 2] [2, 4] [2, 1] : memref<6x8xf32> to memref<2x4xf32, strided<[16, 1], offset: 10>>
  %down = memref.subview %m[0, %i] [1, 1] [1, 1] : memref<6x8xf32> to memref<1xf32, strided<[8], offset: ?>>
  %across = memref.subview %m[0, %i] [1, 1] [1, 1] : memref<6x8xf32> to memref<1xf32, strided<[1], offset: ?>>
  %anew = memref.reinterpret_cast %m to offset: [%i], sizes: [3], strides: [2]
      : memref<6x8xf32> to memref<3xf32, strided<[2], offset: ?>>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<6x8xf32> to memref<8x6xf32, strided<[1, 8]>>
  %typed = memref.view %bytes[%i][%i] : memref<96xi8> to memref<?x2xf64>
  %flat = memref.reshape %m(%sizes) : (memref<6x8xf32>, memref<1xindex>) -> memref<?xf32>
  %more = memref.expand_shape %box [[0], [1, 2]] output_shape [2, 2, 2]
      : memref<2x4xf32, strided<[16, 1], offset: 10>> into memref<2x2x2xf32, strided<[16, 2, 1], offset: 10>>
  %fewer = memref.collapse_shape %more [[0], [1, 2]]
      : memref<2x2x2xf32, strided<[16, 2, 1], offset: 10>> into memref<2x4xf32, strided<[16, 1], offset: 10>>
  // Older releases had no `output_shape`.
  %older = memref.expand_shape %m [[0, 1], [2]] : memref<6x8xf32> into memref<2x3x8xf32>
  return
}
