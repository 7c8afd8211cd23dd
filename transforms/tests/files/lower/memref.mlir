// ARGS: --expand-strided-metadata --check-passes

func.func @through_casts(%n: index) -> (index, index, index) {
  %all = memref.alloc(%n) : memref<4x?xf32>
  %any = memref.cast %all : memref<4x?xf32> to memref<?x?xf32>
  %row = memref.subview %any[2, 0] [1, %n] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %row
    : memref<?xf32, strided<[1], offset: ?>> -> memref<f32>, index, index, index
  memref.dealloc %base : memref<f32>
  return %offset, %size, %stride : index, index, index
}

func.func @a_product_of_loop_variables(%all: memref<64xf32>, %x: f32) {
  affine.for %i = 1 to 4 {
    %spread = memref.subview %all[0] [8] [%i] : memref<64xf32> to memref<8xf32, strided<[?]>>
    %one = memref.subview %spread[%i] [1] [1] : memref<8xf32, strided<[?]>> to memref<f32, strided<[], offset: ?>>
    memref.store %x, %one[] : memref<f32, strided<[], offset: ?>>
  }
  return
}
