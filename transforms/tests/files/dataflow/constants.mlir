// ARGS: --sccp --check-passes

// Only an optimistic analysis sees that %x stays 1, since the branch that changes it needs it not to be.
func.func @stays_one(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %one) -> i32 {
    %same = arith.cmpi eq, %x, %one : i32
    %y = scf.if %same -> i32 {
      scf.yield %x : i32
    } else {
      %more = arith.addi %x, %one : i32
      scf.yield %more : i32
    }
    scf.yield %y : i32
  }
  return %r : i32
}

func.func @blocks(%p: i1) -> i32 {
  %two = arith.constant 2 : i32
  %five = arith.constant 5 : i32
  cf.cond_br %p, ^choose(%two : i32), ^choose(%two : i32)
^choose(%flag: i32):
  cf.switch %flag : i32, [default: ^end(%two : i32), 1: ^end(%two : i32), 2: ^end(%five : i32)]
^end(%r: i32):
  return %r : i32
}

// -----

// Recursion ends, and a function whose address is taken may get any argument.
func.func private @down(%n: i32, %kept: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %done = arith.cmpi sle, %n, %zero : i32
  %r = scf.if %done -> i32 {
    scf.yield %kept : i32
  } else {
    %less = arith.subi %n, %one : i32
    %inner = func.call @down(%less, %kept) : (i32, i32) -> i32
    scf.yield %inner : i32
  }
  return %r : i32
}
func.func private @taken(%x: i32) -> i32 {
  return %x : i32
}
func.func @main(%x: i32) -> (i32, i32, i32) {
  %three = arith.constant 3 : i32
  %a = call @down(%three, %three) : (i32, i32) -> i32
  %b = call @taken(%three) : (i32) -> i32
  %f = constant @taken : (i32) -> i32
  %c = call_indirect %f(%x) : (i32) -> i32
  return %a, %b, %c : i32, i32, i32
}

// -----

// What a parallel loop combines is not what it is handed.
func.func @combined() -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i32
  %sum = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%one) -> i32 {
    scf.reduce(%one : i32) {
    ^bb0(%a: i32, %b: i32):
      %s = arith.addi %a, %b : i32
      scf.reduce.return %s : i32
    }
  }
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %part = arith.constant dense<7> : tensor<1xi32>
  %filled = scf.forall (%i) in (2) shared_outs(%out = %zeros) -> tensor<2xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %sum, %filled : i32, tensor<2xi32>
}

// The fold of %back gives %x, which is no operand of it, and is 0 only at first.
func.func @folds_to_earlier_value(%y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r:2 = scf.for %i = %c0 to %c4 step %c1 iter_args(%x = %zero, %last = %zero) -> (i32, i32) {
    %off = arith.subi %x, %y : i32
    %back = arith.addi %off, %y : i32
    %next = arith.addi %x, %one : i32
    scf.yield %next, %back : i32, i32
  }
  return %r#1 : i32
}
