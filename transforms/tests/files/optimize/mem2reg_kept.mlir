// ARGS: --mem2reg

// These stay: one escapes, one is used in a region, one is large, and one would cross an unknown branch.
func.func private @take(%address: memref<i32>) { return }
func.func @kept(%p: i1, %x: i32, %i: index) -> i32 {
  %escapes = memref.alloca() : memref<i32>
  %nested = memref.alloca() : memref<i32>
  %large = memref.alloca() : memref<2xi32>
  %crosses = memref.alloca() : memref<i32>
  call @take(%escapes) : (memref<i32>) -> ()
  scf.if %p {
    memref.store %x, %nested[] : memref<i32>
  }
  memref.store %x, %large[%i] : memref<2xi32>
  "other.branch"()[^store, ^join] : () -> ()
^store:
  memref.store %x, %crosses[] : memref<i32>
  cf.br ^join
^join:
  %y = memref.load %crosses[] : memref<i32>
  return %y : i32
}
