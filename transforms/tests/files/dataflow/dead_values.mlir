// ARGS: --remove-dead-values --check-passes

// %spare only feeds itself through the recursion. The attributes stay with their arguments and results.
func.func private @count(%spare: i32 {my.spare}, %n: i32 {my.n}) -> (i32 {my.unused}, i32 {my.used}) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %done = arith.cmpi sle, %n, %zero : i32
  %r:2 = scf.if %done -> (i32, i32) {
    scf.yield %spare, %zero : i32, i32
  } else {
    %less = arith.subi %n, %one : i32
    %square = arith.muli %spare, %spare : i32
    %inner:2 = func.call @count(%square, %less) : (i32, i32) -> (i32, i32)
    %more = arith.addi %inner#1, %one : i32
    scf.yield %inner#0, %more : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
func.func private @taken(%unused: i32) -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}
func.func @main(%unused: i32, %x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %r:2 = call @count(%x, %three) {arg_attrs = [{my.spare}, {my.n}]} : (i32, i32) -> (i32, i32)
  %f = constant @taken : (i32) -> i32
  %ignored = call_indirect %f(%x) : (i32) -> i32
  return %r#1 : i32
}

// -----

// The first value is needed only inside the loop, the second only after it, and the third nowhere.
func.func @carried(%x: i32, %p: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %first = arith.addi %x, %x : i32
  %second = arith.muli %x, %x : i32
  %third = arith.xori %x, %first : i32
  %r:3 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %first, %b = %second, %c = %third) -> (i32, i32, i32) {
    vector.print %a : i32
    %next = arith.addi %c, %a : i32
    scf.yield %x, %a, %next : i32, i32, i32
  }
  cf.cond_br %p, ^end(%r#2, %r#1 : i32, i32), ^end(%third, %x : i32, i32)
^end(%dead: i32, %live: i32):
  return %live : i32
}

// The counted loop goes. The other may not end, so it stays with all that steers it.
func.func @unused_loops(%n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %next = arith.addi %a, %a : i32
    scf.yield %next : i32
  }
  %w:2 = scf.while (%k = %n, %a = %x) : (index, i32) -> (index, i32) {
    %more = arith.cmpi ne, %k, %c0 : index
    scf.condition(%more) %k, %a : index, i32
  } do {
  ^bb0(%k: index, %a: i32):
    %half = arith.shrui %k, %c1 : index
    scf.yield %half, %a : index, i32
  }
  return
}
