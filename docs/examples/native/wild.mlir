func.func @main() -> f32 {
  %far = arith.constant 0x10000000000000 : index
  %buffer = memref.alloc() : memref<4xf32>
  %element = memref.load %buffer[%far] : memref<4xf32>
  return %element : f32
}
