// A buffer that is stored in another is read through that one, after its own last use.
// PASSES: --buffer-deallocation-pipeline; --run-leaks
// GIVES: 21
func.func @main() -> i32 {
  %number = arith.constant 21 : i32
  %box = memref.alloc() : memref<memref<i32>>
  %cell = memref.alloc() : memref<i32>
  memref.store %number, %cell[] : memref<i32>
  memref.store %cell, %box[] : memref<memref<i32>>
  cf.br ^later
^later:
  %found = memref.load %box[] : memref<memref<i32>>
  %read = memref.load %found[] : memref<i32>
  return %read : i32
}

// -----
// A loop of branches replaces its buffer in each round, beside one that the program frees itself.
// PASSES: --buffer-deallocation-pipeline; --run-leaks
// GIVES: 8
func.func @main() -> i32 {
  %one = arith.constant 1 : i32
  %limit = arith.constant 8 : i32
  %own = memref.alloc() : memref<i32>
  memref.dealloc %own : memref<i32>
  %first = memref.alloc() : memref<i32>
  memref.store %one, %first[] : memref<i32>
  cf.br ^round(%first : memref<i32>)
^round(%current: memref<i32>):
  %old = memref.load %current[] : memref<i32>
  %doubled = arith.addi %old, %old : i32
  %next = memref.alloc() : memref<i32>
  memref.store %doubled, %next[] : memref<i32>
  %goes_on = arith.cmpi slt, %doubled, %limit : i32
  cf.cond_br %goes_on, ^round(%next : memref<i32>), ^end
^end:
  %last = memref.load %next[] : memref<i32>
  return %last : i32
}

// -----
// A private function whose address is taken keeps its signature.
// PASSES: --buffer-deallocation-pipeline=private-function-dynamic-ownership; --run-leaks
// GIVES: 5
func.func private @five() -> memref<i32> {
  %five = arith.constant 5 : i32
  %cell = memref.alloc() : memref<i32>
  memref.store %five, %cell[] : memref<i32>
  return %cell : memref<i32>
}
func.func @main() -> i32 {
  %function = constant @five : () -> memref<i32>
  %cell = call_indirect %function() : () -> memref<i32>
  %read = memref.load %cell[] : memref<i32>
  return %read : i32
}

// -----
// An allocation does not leave its loop without its free.
// PASSES: --buffer-loop-hoisting; --run-leaks
// GIVES: 3
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %total = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %c0) -> index {
    %cell = memref.alloc() : memref<index>
    memref.store %i, %cell[] : memref<index>
    %read = memref.load %cell[] : memref<index>
    memref.dealloc %cell : memref<index>
    %next = arith.addi %sum, %read : index
    scf.yield %next : index
  }
  return %total : index
}

// -----
// A function returns one buffer twice, and both out-parameters get its contents.
// PASSES: --buffer-results-to-out-params=hoist-static-allocs
// GIVES: 6 6
func.func private @twice() -> (memref<i32>, memref<i32>) {
  %six = arith.constant 6 : i32
  %cell = memref.alloc() : memref<i32>
  memref.store %six, %cell[] : memref<i32>
  return %cell, %cell : memref<i32>, memref<i32>
}
func.func @main() -> (i32, i32) {
  %cells:2 = call @twice() : () -> (memref<i32>, memref<i32>)
  %first = memref.load %cells#0[] : memref<i32>
  %second = memref.load %cells#1[] : memref<i32>
  return %first, %second : i32, i32
}

// -----
// A part is filled before the place where it goes is known.
// PASSES: --eliminate-empty-tensors; ONE_SHOT; --canonicalize; --cse; --canonicalize
// GIVES: ( 1, 2, 9 )
func.func @main() -> tensor<3xi8> {
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i8
  %whole = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %empty = tensor.empty() : tensor<1xi8>
  %part = linalg.fill ins(%nine : i8) outs(%empty : tensor<1xi8>) -> tensor<1xi8>
  %offset = arith.addi %c1, %c1 : index
  %joined = tensor.insert_slice %part into %whole[%offset] [1] [1] : tensor<1xi8> into tensor<3xi8>
  return %joined : tensor<3xi8>
}

// -----
// A masked read of a buffer comes before its free.
// PASSES: --buffer-deallocation-pipeline; --run-leaks
// GIVES: ( 4, 0 )
func.func @main() -> vector<2xindex> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %cell = memref.alloc() : memref<1xindex>
  memref.store %c4, %cell[%c0] : memref<1xindex>
  %first = vector.constant_mask [1] : vector<2xi1>
  %read = vector.mask %first {
    vector.transfer_read %cell[%c0], %c0 : memref<1xindex>, vector<2xindex>
  } : vector<2xi1> -> vector<2xindex>
  return %read : vector<2xindex>
}

// -----
// A shifted view keeps its pool alive, also after it has been stored in a memref and loaded again.
// PASSES: --buffer-deallocation-pipeline; --convert-bufferization-to-memref; --run-leaks
// GIVES: 6
func.func private @unboxed(%from_pool: i1) -> i8 {
  %shift = arith.constant 8 : index
  %six = arith.constant 6 : i8
  %cell = scf.if %from_pool -> memref<i8> {
    %pool = memref.alloc() : memref<16xi8>
    %view = memref.view %pool[%shift][] : memref<16xi8> to memref<i8>
    %box = memref.alloca() : memref<memref<i8>>
    memref.store %view, %box[] : memref<memref<i8>>
    %loaded = memref.load %box[] : memref<memref<i8>>
    scf.yield %loaded : memref<i8>
  } else {
    %own = memref.alloc() : memref<i8>
    scf.yield %own : memref<i8>
  }
  memref.store %six, %cell[] : memref<i8>
  %r = memref.load %cell[] : memref<i8>
  return %r : i8
}
func.func @main() -> i8 {
  %yes = arith.constant true
  %r = call @unboxed(%yes) : (i1) -> i8
  return %r : i8
}

// -----

// A loop with constant bounds may pile up a little, also in a block that a branch leads to.
// PASSES: --promote-buffers-to-stack; --check-passes
// GIVES: 3
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  cf.br ^later
^later:
  %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%so_far = %c0) -> index {
    %cell = memref.alloc() : memref<index>
    memref.store %i, %cell[] : memref<index>
    %read = memref.load %cell[] : memref<index>
    %next = arith.addi %so_far, %read : index
    scf.yield %next : index
  }
  return %sum : index
}
