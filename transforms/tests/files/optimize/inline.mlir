// ARGS: --inline --check-passes

// A function goes with its last call. One that nothing names goes too, and a public one stays.
func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func private @unnamed() { return }
func.func @quadruple(%x: i32) -> i32 {
  %y = call @twice(%x) : (i32) -> i32
  %z = call @twice(%y) : (i32) -> i32
  return %z : i32
}
func.func @main(%x: i32) -> i32 {
  %y = call @quadruple(%x) : (i32) -> i32
  return %y : i32
}

// -----

// A recursion stays, and takes in its helpers.
func.func private @less(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %m = arith.subi %n, %one : i32
  return %m : i32
}
func.func private @even(%n: i32) -> i1 {
  %zero = arith.constant 0 : i32
  %done = arith.cmpi eq, %n, %zero : i32
  %is = scf.if %done -> i1 {
    scf.yield %done : i1
  } else {
    %m = func.call @less(%n) : (i32) -> i32
    %odd = func.call @odd(%m) : (i32) -> i1
    scf.yield %odd : i1
  }
  return %is : i1
}
func.func private @odd(%n: i32) -> i1 {
  %true = arith.constant true
  %even = call @even(%n) : (i32) -> i1
  %odd = arith.xori %even, %true : i1
  return %odd : i1
}
func.func @main() -> i1 {
  %five = arith.constant 5 : i32
  %is = call @even(%five) : (i32) -> i1
  return %is : i1
}

// -----

// Several blocks join those of a function, but fit neither a loop nor a payload.
func.func private @at_least_zero(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %is_negative = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %is_negative, ^negative, ^other
^negative:
  vector.print %x : i32
  return %zero : i32
^other:
  return %x : i32
}
func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func @main(%x: i32, %all: tensor<4xi32>) -> (i32, tensor<4xi32>) {
  %a = call @at_least_zero(%x) : (i32) -> i32
  %b = arith.subi %a, %x : i32
  %c = call @at_least_zero(%b) : (i32) -> i32
  %mapped = linalg.map ins(%all : tensor<4xi32>) outs(%all : tensor<4xi32>) (%in: i32, %out: i32) {
    %d = func.call @at_least_zero(%in) : (i32) -> i32
    %e = func.call @square(%d) : (i32) -> i32
    linalg.yield %e : i32
  }
  return %c, %mapped : i32, tensor<4xi32>
}

// -----

// The stack must not grow in a loop.
func.func private @through_stack(%i: index) -> index {
  %scratch = memref.alloca() : memref<65536xindex>
  memref.store %i, %scratch[%i] : memref<65536xindex>
  %back = memref.load %scratch[%i] : memref<65536xindex>
  return %back : index
}
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %once = call @through_stack(%c1) : (index) -> index
  %sum = scf.for %i = %c0 to %c20 step %c1 iter_args(%partial = %once) -> index {
    %next = func.call @through_stack(%i) : (index) -> index
    %more = arith.addi %partial, %next : index
    scf.yield %more : index
  }
  return %sum : index
}

// -----

// An argument is an affine symbol, but the variable of an `scf.for` is none. Nor may an affine loop's variable take
// the place of a symbol.
func.func private @at(%all: memref<4xi32>, %i: index) -> i32 {
  %x = affine.load %all[symbol(%i)] : memref<4xi32>
  return %x : i32
}
func.func private @same(%i: index) -> index {
  return %i : index
}
func.func @main(%all: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %varying = func.call @at(%all, %i) : (memref<4xi32>, index) -> i32
    %fixed = func.call @at(%all, %c1) : (memref<4xi32>, index) -> i32
    vector.print %varying : i32
    vector.print %fixed : i32
  }
  affine.for %i = 0 to 4 {
    %j = func.call @same(%i) : (index) -> index
    %k = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%j]
    vector.print %k : index
  }
  return
}

// -----

// Each table has its own names, and a function that an attribute names stays.
func.func private @number() -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}
func.func @main() -> i32 attributes {other.fallback = @number} {
  %x = call @number() : () -> i32
  return %x : i32
}
module @inner {
  func.func private @number() -> i32 {
    %two = arith.constant 2 : i32
    return %two : i32
  }
  func.func @entry() -> i32 {
    %x = call @number() : () -> i32
    return %x : i32
  }
}
