func.func @each(%x: f32, %all: memref<8xf32>) {
  scf.forall (%i) in (8) {
    memref.store %x, %all[%i] : memref<8xf32>
  }
  return
}
