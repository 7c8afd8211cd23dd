// ARGS: --canonicalize

func.func @constants_are_gathered(%a: i32, %c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %unused = arith.constant 9 : i32
  "test.use"(%one) : (i32) -> ()
  scf.if %c {
    %three = arith.constant 3 : i32
    "test.use"(%three) : (i32) -> ()
  }
  %two = arith.constant 2 : i32
  %again = arith.constant 1 : i32
  "test.region"() ({
    %own = arith.constant 1 : i32
    "test.use"(%own, %again) : (i32, i32) -> ()
  }) : () -> ()
  %product = arith.muli %two, %a : i32
  return %product : i32
}

func.func @dead_chains_go(%m: memref<i32>) {
  %0 = memref.load %m[] : memref<i32>
  %1 = arith.addi %0, %0 : i32
  %2 = memref.alloc() : memref<i32>
  memref.store %0, %m[] : memref<i32>
  return
}

func.func @a_counter_that_feeds_only_itself(%start: i32, %flag: i32) -> i32 {
  cf.br ^loop(%start, %start : i32, i32)
^loop(%counter: i32, %kept: i32):
  %next = arith.addi %counter, %start : i32
  %new = "test.step"(%kept) : (i32) -> i32
  cf.switch %flag : i32, [
    default: ^exit(%next, %new : i32, i32),
    1: ^loop(%next, %new : i32, i32),
    2: ^exit(%next, %kept : i32, i32)
  ]
^unreachable:
  %cycle = arith.addi %cycle, %start : i32
  cf.br ^exit(%cycle, %cycle : i32, i32)
^exit(%ignored: i32, %result: i32):
  return %result : i32
}

func.func @an_unknown_branch_keeps_arguments(%a: i32) {
  "test.branch"(%a)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}
