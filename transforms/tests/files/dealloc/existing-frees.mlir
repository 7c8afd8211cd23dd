// ARGS: --buffer-deallocation-pipeline

func.func private @use(memref<i32>)

func.func @kept_and_replaced(%c: i1) {
  %always = memref.alloc() : memref<i32>
  %sometimes = memref.alloc() : memref<i32>
  call @use(%always) : (memref<i32>) -> ()
  memref.dealloc %always : memref<i32>
  call @use(%sometimes) : (memref<i32>) -> ()
  scf.if %c {
    memref.dealloc %sometimes : memref<i32>
  }
  return
}

func.func @manual(%given: memref<i32>) {
  %mine = memref.alloc() {bufferization.manual_deallocation} : memref<i32>
  call @use(%mine) : (memref<i32>) -> ()
  memref.dealloc %given {bufferization.manual_deallocation} : memref<i32>
  return
}

// -----

func.func @argument(%given: memref<i32>) {
  // expected-error @below {{frees a buffer that the function may not own}}
  memref.dealloc %given : memref<i32>
  return
}
