func.func @f() {
  // expected-error @below {{needs 1 `symbol_operands`, the number of layout symbols of `memref`}}
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f() {
  // expected-error @below {{power of two}}
  %0 = memref.alloc() {alignment = 12} : memref<4xf32>
  return
}

// -----

// expected-error @below {{such as a function}}
%0 = memref.alloca() : memref<4xf32>

// -----

// expected-error @below {{needs the contents of `initial_value` (tensor<3xi8>) to have the same shape as}}
"memref.global"() <{sym_name = "g", type = memref<2xi8>, initial_value = dense<1> : tensor<3xi8>}> : () -> ()

// -----

func.func @f() {
  // expected-error @below {{no such}}
  %0 = memref.get_global @missing : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{needs `result` (memref<8xf32, 1>) to have the same memory space as `source`}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index) {
  // expected-error @below {{needs 2 `indices`, the rank of `memref` (memref<4x6xf32>), but has 1}}
  %0 = memref.load %m[%i] : memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index) {
  // expected-error @below {{needs `localityHint` to be at most 3, but has 4}}
  memref.prefetch %m[%i, %i], read, locality<4>, data : memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @below {{requires that `kind` (addi) applies to `value` (f32)}}
  %0 = memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    // expected-error @below {{may touch memory}}
    %y = memref.load %m[] : memref<f32>
    memref.atomic_yield %y : f32
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{two strides or none}}
  memref.dma_start %m[%i], %m[%i], %i, %m[%i], %i : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{requires that `source` (memref<4x6xf32>) can cast to `dest`}}
  %0 = memref.cast %m : memref<4x6xf32> to memref<4x6xf32, strided<[8, 1]>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{needs `dest` (memref<?x6xf32, 1>) to have the same shape as `source`}}
  %0 = memref.memory_space_cast %m : memref<4x6xf32> to memref<?x6xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{gives memref<2xf32, strided<[1], offset: 7>>}}
  %0 = memref.subview %m[1, 1] [1, 2] [1, 1] : memref<4x6xf32> to memref<2xf32, strided<[6], offset: 7>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index) {
  // expected-error @below {{needs the offset of `result` (memref<2xf32>) to be implied by [?], the value of}}
  %0 = memref.reinterpret_cast %m to offset: [%i], sizes: [2], strides: [1] : memref<4x6xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{permutes the 2 dimensions}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<4x6xf32> to memref<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32, strided<[8, 1]>>) {
  // expected-error @below {{not contiguous}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<6xf32, strided<[2]>>) {
  // expected-error @below {{gives memref<2x3xf32, strided<[6, 2]>>}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<8xi8, strided<[2]>>, %i: index) {
  // expected-error @below {{requires that `source` (memref<8xi8, strided<[2]>>) has identity layout}}
  %0 = memref.view %m[%i][] : memref<8xi8, strided<[2]>> to memref<f32>
  return
}
