// ARGS: --cse

func.func @operands_commute(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  %4 = arith.addi %a, %b {test.tag} : i32
  %dead = arith.muli %0, %0 : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

func.func @only_dominators_count(%c: i1, %a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %1, %a : i32
  return %2 : i32
^right:
  %3 = arith.muli %0, %a : i32
  return %3 : i32
}

func.func @writes_separate_reads(%m: memref<i32>, %c: i1) -> (i32, i32, i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  scf.if %c {
    memref.store %0, %m[] : memref<i32>
  }
  %2 = memref.load %m[] : memref<i32>
  %3 = memref.load %m[] : memref<i32>
  "test.anything"() : () -> ()
  %4 = memref.load %m[] : memref<i32>
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

func.func @a_read_in_a_loop_stays(%m: memref<i32>, %n: index) {
  %0 = memref.load %m[] : memref<i32>
  scf.for %i = %n to %n step %n {
    %1 = memref.load %m[] : memref<i32>
    %2 = arith.addi %0, %1 : i32
    memref.store %2, %m[] : memref<i32>
  }
  return
}

func.func @allocations_differ() -> (memref<i32>, memref<i32>) {
  %0 = memref.alloc() : memref<i32>
  %1 = memref.alloc() : memref<i32>
  return %0, %1 : memref<i32>, memref<i32>
}

func.func @regions_are_compared(%n: index) -> (index, index, index) {
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
    %y = arith.subi %x, %i : index
    scf.yield %y : index
  }
  %1 = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
    %y = arith.subi %x, %i : index
    scf.yield %y : index
  }
  %2 = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
    %y = arith.subi %i, %x : index
    scf.yield %y : index
  }
  return %0, %1, %2 : index, index, index
}

func.func @an_unknown_op_may_be_isolated() -> i32 {
  %0 = arith.constant 1 : i32
  "test.region"() ({
    %1 = arith.constant 1 : i32
    "test.use"(%1) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}

// -----

func.func private @free(%t: tensor<2xi32>) {
  bufferization.dealloc_tensor %t : tensor<2xi32>
  return
}

func.func @a_callee_frees_one_of_two_equal_tensors(%x: i32) -> tensor<2xi32> {
  %freed = tensor.splat %x : tensor<2xi32>
  %kept = tensor.splat %x : tensor<2xi32>
  call @free(%freed) : (tensor<2xi32>) -> ()
  return %kept : tensor<2xi32>
}

// -----

func.func @only_buffers_that_are_not_written_are_shared(%t: tensor<i32>, %x: i32) -> (i32, i32) {
  %written = bufferization.to_buffer %t : tensor<i32> to memref<i32>
  %read = bufferization.to_buffer %t : tensor<i32> to memref<i32>
  %again = bufferization.to_buffer %t : tensor<i32> to memref<i32>
  memref.store %x, %written[] : memref<i32>
  %0 = memref.load %read[] : memref<i32>
  %1 = memref.load %again[] : memref<i32>
  return %0, %1 : i32, i32
}
