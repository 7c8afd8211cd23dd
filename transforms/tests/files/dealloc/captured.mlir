// ARGS: --ownership-based-buffer-deallocation

func.func @transfer_leaves_region(%c: i1, %target: memref<f32, 1>, %tag: memref<i32>, %n: index) {
  scf.if %c {
    %source = memref.alloc() : memref<f32>
    // expected-error @below {{starts a transfer that may outlive its buffer}}
    memref.dma_start %source[], %target[], %n, %tag[] : memref<f32>, memref<f32, 1>, memref<i32>
  }
  memref.dma_wait %tag[], %n : memref<i32>
  return
}

// -----

func.func @address_is_returned() -> i64 {
  %cell = memref.alloc() : memref<f32>
  // expected-error @below {{keeps a reference that may outlive its buffer}}
  %address = memref.extract_aligned_pointer_as_index %cell : memref<f32> -> index
  %bits = arith.index_cast %address : index to i64
  return %bits : i64
}

// -----

ml_program.global private mutable @state : memref<f32>
func.func @replaces_its_state() {
  %old = ml_program.global_load @state : memref<f32>
  %new = memref.alloc() : memref<f32>
  memref.copy %old, %new : memref<f32> to memref<f32>
  // expected-error @below {{keeps a reference that may outlive its buffer}}
  ml_program.global_store @state = %new : memref<f32>
  return
}
