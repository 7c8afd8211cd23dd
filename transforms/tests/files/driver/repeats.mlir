// Lines that repeat an earlier one in all but their names, which the parser, the verifier and the printer make use of.

func.func @names(%a: i32, %b: i32, %a_rather_long_name: i32, %a_rather_long_game: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %b, %a : i32
  %2 = arith.subi %1, %1 : i32
  %3 = arith.subi %0, %2 : i32
  %12345678 = arith.subi %a_rather_long_name, %a_rather_long_game : i32
  %123456789 = arith.subi %a_rather_long_game, %3 : i32
  %p:2 = arith.mulsi_extended %12345678, %123456789 : i32
  %4 = arith.subi %p#0, %p#1 : i32
  %q:2 = arith.mulsi_extended %4, %a : i32
  %5 = arith.subi %q#0, %q#1 : i32
  %6 = arith.subi %q#0, %p#1 : i32
  return %6 : i32
}

// -----

// Equal names share an input of the map.
func.func @equal(%m: memref<?xf32>, %i: index, %j: index) {
  %0 = affine.load %m[%i + %j * 2] : memref<?xf32>
  %1 = affine.load %m[%j + %i * 2] : memref<?xf32>
  %2 = affine.load %m[%i + %i * 2] : memref<?xf32>
  %3 = affine.load %m[%j + %j * 2] : memref<?xf32>
  %4 = affine.load %m[%i + %j * 2] : memref<?xf32>
  %5 = affine.load %m[%j + %i * 2] : memref<?xf32>
  return
}

// -----

// What looks like a name in a string is none.
func.func @strings(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b {note = "%a"} : i32
  %1 = arith.addi %b, %a {note = "%b"} : i32
  %2 = arith.addi %a, %b {note = "%a"} : i32
  %3 = arith.addi %b, %a {note = "%b"} : i32
  return
}

// -----

// An op may go on in the next line.
func.func @continued(%m: memref<4xf32>) {
  %0 = memref.alloc() : memref<4xf32>
  %1 = memref.alloc() : memref<4xf32>
  %2 = arith.constant 1
  %3 = arith.constant 1
  %4 = arith.constant 1
    : i8
  vector.print punctuation <newline>
  vector.print punctuation <newline>
  vector.print punctuation <newline>
    {marked}
  return
}

// -----

// Each keeps its number, although all are printed from one text.
func.func @distinct() {
  %0 = arith.constant {id = distinct[7]<>} 1 : i8
  %1 = arith.constant {id = distinct[7]<>} 1 : i8
  %2 = arith.constant {id = distinct[3]<>} 1 : i8
  %3 = arith.constant {id = distinct[7]<>} 1 : i8
  %4 = arith.constant {id = distinct[3]<>} 1 : i8
  return
}

// -----

// expected-note @below {{%wide has the type i64 here}}
func.func @wrong_type(%a: i32, %b: i32, %wide: i64) {
  %0 = arith.addi %a, %b : i32
  // expected-error @below {{%wide has the type i32 here, but i64 before}}
  %1 = arith.addi %0, %wide : i32
  %2 = arith.addi %a, %b : i32
  return
}

// -----

func.func @too_early(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %0, %b : i32
  // expected-error @below {{uses operand #1 where it is not defined on every path}}
  %2 = arith.addi %1, %3 : i32
  // expected-note @below {{the operand is defined here}}
  %3 = arith.addi %a, %b : i32
  return
}

// -----

// The short name is that of `func.call` only directly in a function.
func.func @default_dialect(%c: i1) {
  call @default_dialect(%c) : (i1) -> ()
  call @default_dialect(%c) : (i1) -> ()
  scf.if %c {
    // expected-error @below {{unknown op 'call'}}
    call @default_dialect(%c) : (i1) -> ()
    call @default_dialect(%c) : (i1) -> ()
  }
  return
}

// -----

// These differ only in the type of their thirteenth operand.
func.func @many_operands(%a: i32, %b: i64) {
  %0 = "tensor.from_elements"(%a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> tensor<13xi32>
  // expected-error @below {{'tensor.from_elements' op}}
  %1 = "tensor.from_elements"(%a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %a, %b) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i64) -> tensor<13xi32>
  return
}
