func.func @fill(%x: f32, %all: memref<4x8xf32>) {
  linalg.fill ins(%x : f32) outs(%all : memref<4x8xf32>)
  return
}
