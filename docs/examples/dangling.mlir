func.func @main() -> f32 {
  %buffer = memref.alloc() : memref<f32>
  memref.dealloc %buffer : memref<f32>
  %element = memref.load %buffer[] : memref<f32>
  return %element : f32
}
