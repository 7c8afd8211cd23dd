// ARGS: --run

// While a transfer is in flight, its source may be read, and the rest of both buffers is free.
func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %source = memref.alloc() : memref<4xi32>
  %target = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  linalg.fill ins(%one : i32) outs(%source : memref<4xi32>)
  memref.dma_start %source[%c0], %target[%c0], %c2, %tag[%c0] : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
  %read = memref.load %source[%c0] : memref<4xi32>
  memref.store %one, %source[%c2] : memref<4xi32>
  memref.store %one, %target[%c2] : memref<4xi32, 1>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  %moved = memref.load %target[%c0] : memref<4xi32, 1>
  memref.dealloc %source : memref<4xi32>
  return %read, %moved : i32, i32
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %source = memref.alloc() : memref<4xi32>
  %target = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  linalg.fill ins(%one : i32) outs(%source : memref<4xi32>)
  // expected-note @below {{transfer starts here}}
  memref.dma_start %source[%c0], %target[%c0], %c2, %tag[%c0] : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
  // expected-error @below {{reads memory that a DMA transfer is still using}}
  %early = memref.load %target[%c0] : memref<4xi32, 1>
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %source = memref.alloc() : memref<4xi32>
  %target = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  linalg.fill ins(%one : i32) outs(%source : memref<4xi32>)
  // expected-note @below {{transfer starts here}}
  memref.dma_start %source[%c0], %target[%c0], %c2, %tag[%c0] : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
  // expected-error @below {{writes memory that a DMA transfer is still using}}
  linalg.fill ins(%one : i32) outs(%source : memref<4xi32>)
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %source = memref.alloc() : memref<4xi32>
  %target = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  linalg.fill ins(%one : i32) outs(%source : memref<4xi32>)
  // expected-note @below {{transfer starts here}}
  memref.dma_start %source[%c0], %target[%c0], %c2, %tag[%c0] : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
  // expected-error @below {{frees memory that a DMA transfer is still using}}
  memref.dealloc %source : memref<4xi32>
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %source = memref.alloc() : memref<4xi32>
  %target = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  linalg.fill ins(%one : i32) outs(%source : memref<4xi32>)
  // expected-error @below {{waits for a transfer that is not in flight}}
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  return
}
