// ARGS: --promote-buffers-to-stack

func.func @loops(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {
    %unknown_count = memref.alloc() : memref<1xi8>
    memref.alloca_scope {
      %scoped_goes = memref.alloc() : memref<2xi8>
    }
  }
  affine.for %i = 0 to 100 {
    %few_goes = memref.alloc() : memref<3xi8>
    affine.parallel (%j) = (0) to (100) {
      %many = memref.alloc() : memref<4xi8>
    }
  }
  scf.forall (%i) in (100000) {
    %many = memref.alloc() : memref<5xi8>
  }
  return
}

func.func @ping() {
  %recursive = memref.alloc() : memref<6xi8>
  call @pong() : () -> ()
  return
}

func.func @pong() {
  call @leaf() : () -> ()
  call @ping() : () -> ()
  return
}

func.func @leaf() {
  %goes = memref.alloc() : memref<7xi8>
  return
}
