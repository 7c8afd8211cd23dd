// ARGS: --canonicalize

func.func @constant_sizes_reach_the_users(%x: f32, %n: index) -> (f32, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %m = memref.alloc(%c5, %n) {alignment = 64} : memref<?x?xf32>
  memref.store %x, %m[%c0, %c0] : memref<?x?xf32>
  %y = memref.load %m[%c1, %c1] : memref<?x?xf32>
  %rows = memref.dim %m, %c0 : memref<?x?xf32>
  %columns = memref.dim %m, %c1 : memref<?x?xf32>
  memref.dealloc %m : memref<?x?xf32>
  return %y, %rows, %columns : f32, index, index
}

func.func @unread_buffer_goes_but_a_stored_one_stays(%box: memref<memref<?xf32>>, %x: f32) {
  %unread = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  %stored = memref.alloc() : memref<2xf32>
  %vague = memref.cast %stored : memref<2xf32> to memref<?xf32>
  memref.store %vague, %box[] : memref<memref<?xf32>>
  return
}

func.func @subview_of_a_cast(%m: memref<6x8xf32>, %out: memref<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %vague = memref.cast %m : memref<6x8xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %column = memref.subview %vague[0, %c2] [%n, 1] [1, 1]
      : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  memref.copy %column, %out : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32>
  memref.copy %out, %out : memref<?xf32> to memref<?xf32>
  %size = memref.dim %column, %c0 : memref<?xf32, strided<[?], offset: ?>>
  return %size : index
}

func.func @undefined_programs_stay_valid(%m: memref<4xf32>) -> (memref<?xf32>, memref<1xf32, strided<[1], offset: ?>>, memref<5xf32>) {
  %minus = arith.constant -3 : index
  %c9 = arith.constant 9 : index
  %negative = memref.alloc(%minus) : memref<?xf32>
  %outside = memref.subview %m[%c9] [1] [1] : memref<4xf32> to memref<1xf32, strided<[1], offset: ?>>
  %vague = memref.cast %m : memref<4xf32> to memref<?xf32>
  %wrong = memref.cast %vague : memref<?xf32> to memref<5xf32>
  return %negative, %outside, %wrong : memref<?xf32>, memref<1xf32, strided<[1], offset: ?>>, memref<5xf32>
}

func.func @taken_apart_and_put_together(%m: memref<?x4xf32>) -> (memref<?x4xf32, strided<[?, ?], offset: ?>>, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  %same = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0, 4], strides: [%strides#0, %strides#1]
      : memref<f32> to memref<?x4xf32, strided<[?, ?], offset: ?>>
  return %same, %strides#0 : memref<?x4xf32, strided<[?, ?], offset: ?>>, index
}

func.func @reshapes_and_transposes_merge(%m: memref<2x3x4xf32>) -> (memref<6x4xf32>, memref<4x2x3xf32, strided<[1, 12, 4]>>) {
  %flat = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [6, 4] : memref<24xf32> into memref<6x4xf32>
  %once = memref.transpose %m (i, j, k) -> (i, k, j) : memref<2x3x4xf32> to memref<2x4x3xf32, strided<[12, 1, 4]>>
  %twice = memref.transpose %once (i, j, k) -> (j, i, k)
      : memref<2x4x3xf32, strided<[12, 1, 4]>> to memref<4x2x3xf32, strided<[1, 12, 4]>>
  return %rows, %twice : memref<6x4xf32>, memref<4x2x3xf32, strided<[1, 12, 4]>>
}

func.func @only_a_scope_that_frees_something_stays(%m: memref<f32>) -> f32 {
  %x = memref.alloca_scope -> f32 {
    %y = memref.load %m[] : memref<f32>
    memref.alloca_scope.return %y : f32
  }
  memref.alloca_scope {
    %local = memref.alloca() : memref<f32>
    memref.copy %local, %m : memref<f32> to memref<f32>
  }
  memref.store %x, %m[] : memref<f32>
  return %x : f32
}
