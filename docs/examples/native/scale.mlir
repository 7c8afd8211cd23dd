func.func @scale(%all: memref<?xf32>, %by: f32) attributes {llvm.emit_c_interface} {
  linalg.map ins(%all : memref<?xf32>) outs(%all : memref<?xf32>) (%x: f32, %old: f32) {
    %y = arith.mulf %x, %by : f32
    linalg.yield %y : f32
  }
  return
}
