func.func @shift(%x: f32, %all: memref<8xf32>) {
  affine.for %i = 0 to 7 {
    affine.store %x, %all[%i + 1] : memref<8xf32>
  }
  return
}
