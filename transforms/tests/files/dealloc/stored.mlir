// ARGS: --buffer-deallocation-pipeline

func.func private @use(memref<i32>)

func.func @outlives_its_last_use(%c: i1) {
  %box = memref.alloca() : memref<memref<i32>>
  %inner = memref.alloc() : memref<i32>
  memref.store %inner, %box[] : memref<memref<i32>>
  cf.cond_br %c, ^read, ^done
^read:
  %again = memref.load %box[] : memref<memref<i32>>
  call @use(%again) : (memref<i32>) -> ()
  cf.br ^done
^done:
  return
}

// -----

func.func @in_an_argument(%box: memref<memref<i32>>) {
  %inner = memref.alloc() : memref<i32>
  // expected-error @below {{stores a buffer in a memref that may outlive it}}
  memref.store %inner, %box[] : memref<memref<i32>>
  return
}

// -----

func.func @from_a_nested_region(%c: i1) -> memref<i32> {
  %box = memref.alloca() : memref<memref<i32>>
  scf.if %c {
    %inner = memref.alloc() : memref<i32>
    // expected-error @below {{stores a buffer in a memref that may outlive it}}
    memref.store %inner, %box[] : memref<memref<i32>>
  }
  %again = memref.load %box[] : memref<memref<i32>>
  return %again : memref<i32>
}
