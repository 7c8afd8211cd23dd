!row = memref<8xf32, strided<[1], offset: ?>>
func.func @row(%all: memref<4x8xf32>, %i: index) -> !row {
  %row = memref.subview %all[%i, 0] [1, 8] [1, 1] : memref<4x8xf32> to !row
  return %row : !row
}
