// ARGS: --canonicalize

func.func @neutral(%x: i32) -> (i32, i32, i32, i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %ones = arith.constant -1 : i32
  %r0 = arith.addi %zero, %x : i32
  %r1 = arith.muli %x, %one : i32
  %r2 = arith.andi %x, %ones : i32
  %r3 = arith.maxui %x, %ones : i32
  %r4 = arith.remsi %x, %one : i32
  %r5 = arith.xori %x, %x : i32
  return %r0, %r1, %r2, %r3, %r4, %r5 : i32, i32, i32, i32, i32, i32
}

func.func @inverse(%x: i32, %y: i32) -> (i32, i32, i32) {
  %sum = arith.addi %x, %y : i32
  %r0 = arith.subi %sum, %x : i32
  %exact = arith.muli %x, %y overflow<nsw> : i32
  %r1 = arith.divsi %exact, %y : i32
  %r2 = arith.divui %exact, %y : i32
  return %r0, %r1, %r2 : i32, i32, i32
}

// The second sum loses `nsw`, since its constant wraps.
func.func @joined_constants(%x: i8) -> (i8, i8, i8, i8) {
  %a = arith.constant 100 : i8
  %b = arith.constant 3 : i8
  %s = arith.addi %x, %a overflow<nsw> : i8
  %r0 = arith.addi %s, %b overflow<nsw> : i8
  %r1 = arith.addi %s, %a overflow<nsw> : i8
  %r2 = arith.subi %b, %s : i8
  %p = arith.muli %x, %b : i8
  %r3 = arith.muli %p, %b : i8
  return %r0, %r1, %r2, %r3 : i8, i8, i8, i8
}

func.func @signed_zeros(%x: f32) -> (f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %r0 = arith.addf %x, %zero : f32
  %r1 = arith.addf %x, %minus : f32
  %r2 = arith.mulf %x, %zero : f32
  %r3 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  return %r0, %r1, %r2, %r3 : f32, f32, f32, f32
}

// The first loses bits on the way, and stays.
func.func @round_trips(%i: index, %n: i32, %h: f16) -> (index, i32, i8, i128, f16) {
  %cut = arith.index_cast %i : index to i32
  %r0 = arith.index_cast %cut : i32 to index
  %grown = arith.index_cast %n : i32 to index
  %r1 = arith.index_cast %grown : index to i32
  %wide = arith.extui %n : i32 to i64
  %r2 = arith.trunci %wide : i64 to i8
  %r3 = arith.extsi %wide : i64 to i128
  %f = arith.extf %h : f16 to f32
  %r4 = arith.truncf %f : f32 to f16
  return %r0, %r1, %r2, %r3, %r4 : index, i32, i8, i128, f16
}

func.func @conditions(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, i1) {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %not = arith.xori %c, %true : i1
  %r0 = arith.select %not, %x, %y : i32
  %r1 = arith.select %c, %one, %zero : i32
  %same = arith.cmpi eq, %x, %y : i32
  %r2 = arith.select %same, %x, %y : i32
  %less = arith.cmpi slt, %one, %x : i32
  %r3 = arith.xori %less, %true : i1
  return %r0, %r1, %r2, %r3 : i32, i32, i32, i1
}
