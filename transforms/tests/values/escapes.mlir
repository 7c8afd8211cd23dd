// A function that is called by another keeps the buffer in a global, which a later block reads.
// PASSES: --buffer-deallocation-pipeline; --run-leaks
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// PASSES: --buffer-deallocation-pipeline; --optimize-allocation-liveness; --run-leaks
// GIVES: 3
ml_program.global private mutable @slot : memref<i32>
func.func private @keep(%m: memref<i32>) {
  ml_program.global_store @slot = %m : memref<i32>
  return
}
func.func private @pass(%m: memref<i32>) {
  call @keep(%m) : (memref<i32>) -> ()
  return
}
func.func @main() -> i32 {
  %three = arith.constant 3 : i32
  %cell = memref.alloc() : memref<i32>
  memref.store %three, %cell[] : memref<i32>
  call @pass(%cell) : (memref<i32>) -> ()
  cf.br ^later
^later:
  %found = ml_program.global_load @slot : memref<i32>
  %read = memref.load %found[] : memref<i32>
  return %read : i32
}

// -----
// A buffer that is put in a global once outlives the function that allocates it.
// PASSES: --buffer-deallocation-pipeline
// PASSES: --bufferize-pipeline=plan-memory
// PASSES: --promote-buffers-to-stack
// GIVES: 4
ml_program.global private mutable @slot : memref<i32>
func.func private @set_up() {
  %four = arith.constant 4 : i32
  %cell = memref.alloc() : memref<i32>
  memref.store %four, %cell[] : memref<i32>
  ml_program.global_store @slot = %cell : memref<i32>
  return
}
func.func @main() -> i32 {
  call @set_up() : () -> ()
  %found = ml_program.global_load @slot : memref<i32>
  %read = memref.load %found[] : memref<i32>
  return %read : i32
}

// -----
// A function frees its argument, which therefore stays on the heap, and its clone stays too.
// PASSES: --promote-buffers-to-stack; --run-leaks
// PASSES: --canonicalize; --run-leaks
// GIVES: 6
func.func private @drop(%m: memref<i32>) {
  memref.dealloc %m : memref<i32>
  return
}
func.func @main() -> i32 {
  %six = arith.constant 6 : i32
  %cell = memref.alloc() : memref<i32>
  memref.store %six, %cell[] : memref<i32>
  %copy = bufferization.clone %cell : memref<i32> to memref<i32>
  call @drop(%cell) : (memref<i32>) -> ()
  %read = memref.load %copy[] : memref<i32>
  memref.dealloc %copy : memref<i32>
  return %read : i32
}

// -----
// The source of a transfer is read until `memref.dma_wait`, so the buffer after it cannot take its place.
// PASSES: --buffer-deallocation-pipeline; --run-leaks
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: 7
func.func @main() -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %five = arith.constant 5 : i32
  %two = arith.constant 2 : i32
  %tag = memref.alloc() : memref<1xi32>
  %target = memref.alloc() : memref<1xi32, 1>
  %source = memref.alloc() : memref<1xi32>
  memref.store %five, %source[%zero] : memref<1xi32>
  memref.dma_start %source[%zero], %target[%zero], %one, %tag[%zero] : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
  %other = memref.alloc() : memref<1xi32>
  memref.store %two, %other[%zero] : memref<1xi32>
  %early = memref.load %other[%zero] : memref<1xi32>
  memref.dma_wait %tag[%zero], %one : memref<1xi32>
  %moved = memref.load %target[%zero] : memref<1xi32, 1>
  %sum = arith.addi %moved, %early : i32
  return %sum : i32
}

// -----
// The source of a transfer is read until `affine.dma_wait`, so the buffer after it cannot take its place.
// PASSES: --buffer-deallocation-pipeline; --run-leaks
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --bufferize-pipeline=plan-memory; --run-leaks
// GIVES: 7
func.func @main() -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %five = arith.constant 5 : i32
  %two = arith.constant 2 : i32
  %tag = memref.alloc() : memref<1xi32>
  %target = memref.alloc() : memref<1xi32, 1>
  %source = memref.alloc() : memref<1xi32>
  memref.store %five, %source[%zero] : memref<1xi32>
  affine.dma_start %source[0], %target[0], %tag[0], %one : memref<1xi32>, memref<1xi32, 1>, memref<1xi32>
  %other = memref.alloc() : memref<1xi32>
  memref.store %two, %other[%zero] : memref<1xi32>
  %early = memref.load %other[%zero] : memref<1xi32>
  affine.dma_wait %tag[0], %one : memref<1xi32>
  %moved = memref.load %target[%zero] : memref<1xi32, 1>
  %sum = arith.addi %moved, %early : i32
  return %sum : i32
}

// -----
// Shifted views of new pools pass through a loop, a conditional, a branch and a return.
// PASSES: --buffer-deallocation-pipeline; --run-leaks
// PASSES: --bufferize-pipeline; --run-leaks
// PASSES: --buffer-deallocation-pipeline=private-function-dynamic-ownership; --run-leaks
// GIVES: 16
func.func private @double(%times: index, %from_pool: i1) -> memref<i32> {
  %zero = arith.constant 0 : index
  %step = arith.constant 1 : index
  %shift = arith.constant 16 : index
  %one = arith.constant 1 : i32
  %first = memref.alloc() : memref<i32>
  memref.store %one, %first[] : memref<i32>
  %last = scf.for %i = %zero to %times step %step iter_args(%old = %first) -> memref<i32> {
    %pool = memref.alloc() : memref<32xi8>
    %new = scf.if %from_pool -> memref<i32> {
      %cell = memref.view %pool[%shift][] : memref<32xi8> to memref<i32>
      scf.yield %cell : memref<i32>
    } else {
      scf.yield %old : memref<i32>
    }
    %x = memref.load %old[] : memref<i32>
    %twice = arith.addi %x, %x : i32
    memref.store %twice, %new[] : memref<i32>
    scf.yield %new : memref<i32>
  }
  cf.cond_br %from_pool, ^end(%last : memref<i32>), ^other
^other:
  %spare = memref.alloc() : memref<i32>
  memref.store %one, %spare[] : memref<i32>
  cf.br ^end(%spare : memref<i32>)
^end(%result: memref<i32>):
  return %result : memref<i32>
}
func.func @main() -> i32 {
  %four = arith.constant 4 : index
  %true = arith.constant true
  %cell = call @double(%four, %true) : (index, i1) -> memref<i32>
  %read = memref.load %cell[] : memref<i32>
  return %read : i32
}

// -----
// Two results are views of one pool, which the caller must not free twice.
// PASSES: --buffer-deallocation-pipeline; --run-leaks
// PASSES: --bufferize-pipeline; --run-leaks
// GIVES: 18
func.func private @halves() -> (memref<i32>, memref<i32>) {
  %low = arith.constant 0 : index
  %high = arith.constant 16 : index
  %nine = arith.constant 9 : i32
  %pool = memref.alloc() : memref<32xi8>
  %a = memref.view %pool[%low][] : memref<32xi8> to memref<i32>
  %b = memref.view %pool[%high][] : memref<32xi8> to memref<i32>
  memref.store %nine, %a[] : memref<i32>
  memref.store %nine, %b[] : memref<i32>
  return %a, %b : memref<i32>, memref<i32>
}
func.func @main() -> i32 {
  %a, %b = call @halves() : () -> (memref<i32>, memref<i32>)
  %x = memref.load %a[] : memref<i32>
  %y = memref.load %b[] : memref<i32>
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}

// -----
// An allocation is listed twice, and only its second condition holds.
// PASSES: --bufferization-lower-deallocations; --run-leaks
// GIVES: 1
func.func @main() -> i32 {
  %one = arith.constant 1 : i32
  %false = arith.constant false
  %true = arith.constant true
  %cell = memref.alloc() : memref<2xi32>
  %view = memref.cast %cell : memref<2xi32> to memref<?xi32>
  bufferization.dealloc (%view, %cell : memref<?xi32>, memref<2xi32>) if (%false, %true)
  return %one : i32
}

// -----
// Element 2 is (1e9 - 1e9) + 2 only if the parallel loop stays inside the reduction.
// PASSES: --convert-linalg-to-memref-stream
// PASSES: --convert-linalg-to-memref-stream; --memref-stream-unnest-out-parameters; --convert-memref-stream-to-loops
// GIVES: 2
memref.global @terms : memref<3x3xf32> = dense<[[0.0, 0.0, 1.0e9], [0.0, -1.0e9, 0.0], [2.0, 0.0, 0.0]]>
memref.global @diagonals : memref<5xf32> = dense<0.0>
func.func @main() -> i32 {
  %middle = arith.constant 2 : index
  %terms = memref.get_global @terms : memref<3x3xf32>
  %diagonals = memref.get_global @diagonals : memref<5xf32>
  linalg.generic {
    indexing_maps = [affine_map<(r, c) -> (r, c)>, affine_map<(r, c) -> (r + c)>],
    iterator_types = ["reduction", "parallel"]
  } ins(%terms : memref<3x3xf32>) outs(%diagonals : memref<5xf32>) {
  ^bb0(%term: f32, %sum: f32):
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  }
  %sum = memref.load %diagonals[%middle] : memref<5xf32>
  %whole = arith.fptosi %sum : f32 to i32
  return %whole : i32
}

// -----
// A call gives a kernel one buffer twice, so the sum is also its own input.
// PASSES: --memref-stream-unnest-out-parameters; --memref-stream-fold-fill
// GIVES: 4
func.func private @add_twice(%in: memref<i32>, %out: memref<i32>) {
  %one = arith.constant 1 : i32
  memref_stream.fill %out with %one : memref<i32>
  memref_stream.generic {
    bounds = [2], indexing_maps = [affine_map<(k) -> ()>, affine_map<(k) -> ()>], iterator_types = ["reduction"]
  } ins(%in : memref<i32>) outs(%out : memref<i32>) {
  ^bb0(%term: i32, %sum: i32):
    %next = arith.addi %sum, %term : i32
    memref_stream.yield %next : i32
  }
  return
}
func.func @main() -> i32 {
  %cell = memref.alloca() : memref<i32>
  call @add_twice(%cell, %cell) : (memref<i32>, memref<i32>) -> ()
  %read = memref.load %cell[] : memref<i32>
  return %read : i32
}

// -----
// A temp is carried by a loop and returned, and its memory is freed all the same.
// PASSES: --convert-stencil-to-ll-mlir; --run-leaks
// GIVES: 8
func.func private @powers() -> !stencil.temp<[0,2]xi32> {
  %zero = arith.constant 0 : index
  %step = arith.constant 1 : index
  %times = arith.constant 3 : index
  %ones = stencil.apply() -> (!stencil.temp<[0,2]xi32>) {
    %one = arith.constant 1 : i32
    stencil.return %one : i32
  }
  %last = scf.for %i = %zero to %times step %step iter_args(%old = %ones) -> !stencil.temp<[0,2]xi32> {
    %new = stencil.apply(%t = %old : !stencil.temp<[0,2]xi32>) -> (!stencil.temp<[0,2]xi32>) {
      %x = stencil.access %t[0] : !stencil.temp<[0,2]xi32>
      %twice = arith.addi %x, %x : i32
      stencil.return %twice : i32
    }
    scf.yield %new : !stencil.temp<[0,2]xi32>
  }
  return %last : !stencil.temp<[0,2]xi32>
}
func.func @main() -> i32 {
  %zero = arith.constant 0 : index
  %array = memref.alloca() : memref<2xi32>
  %field = stencil.external_load %array : memref<2xi32> -> !stencil.field<[0,2]xi32>
  %powers = call @powers() : () -> !stencil.temp<[0,2]xi32>
  stencil.store %powers to %field(<[0], [2]>) : !stencil.temp<[0,2]xi32> to !stencil.field<[0,2]xi32>
  %read = memref.load %array[%zero] : memref<2xi32>
  return %read : i32
}
