// ARGS: --mem2reg --check-passes

// Two slots in a loop, and one whose value no load needs.
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %count = memref.alloca() : memref<i32>
  %sum = memref.alloca() : memref<i32>
  %unread = memref.alloca() : memref<i32>
  memref.store %zero, %count[] : memref<i32>
  memref.store %zero, %sum[] : memref<i32>
  cf.br ^head
^head:
  %i = memref.load %count[] : memref<i32>
  %goes_on = arith.cmpi slt, %i, %five : i32
  cf.cond_br %goes_on, ^body, ^done
^body:
  %next = arith.addi %i, %one : i32
  memref.store %next, %count[] : memref<i32>
  memref.store %next, %unread[] : memref<i32>
  cf.switch %i : i32, [default: ^add, 1: ^head, 3: ^head]
^add:
  %partial = memref.load %sum[] : memref<i32>
  %more = arith.addi %partial, %i : i32
  memref.store %more, %sum[] : memref<i32>
  cf.br ^head
^done:
  %total = memref.load %sum[] : memref<i32>
  return %total : i32
}

// -----

// A path without a store gives poison, and so does a block that is never reached.
func.func @partly(%p: i1, %x: i32, %i: index) -> i32 {
  %slot = memref.alloca() : memref<1xi32>
  cf.cond_br %p, ^store, ^join
^store:
  memref.store %x, %slot[%i] : memref<1xi32>
  cf.br ^join
^join:
  %y = memref.load %slot[%i] : memref<1xi32>
  return %y : i32
^never:
  memref.store %z, %slot[%i] : memref<1xi32>
  %z = memref.load %slot[%i] : memref<1xi32>
  cf.br ^join
}

// -----

// A slot whose address is in another slot goes once that one has.
func.func @main(%x: i32) -> i32 {
  %inner = memref.alloca() : memref<i32>
  %outer = memref.alloca() : memref<memref<i32>>
  memref.store %inner, %outer[] : memref<memref<i32>>
  %address = memref.load %outer[] : memref<memref<i32>>
  memref.store %x, %address[] : memref<i32>
  %y = memref.load %inner[] : memref<i32>
  return %y : i32
}
