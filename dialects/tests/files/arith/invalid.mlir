func.func @bad() {
  // expected-error @below {{signless integer}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @bad() {
  // expected-error @below {{must hold an integer, a float}}
  %0 = arith.constant "a" : i8
  return
}

// -----

func.func @bad(%a: f32) {
  // expected-error @below {{signless integer}}
  %0 = arith.addi %a, %a : f32
  return
}

// -----

func.func @bad(%a: i32) {
  // expected-error @below {{needs `out` (i32) to have a greater element width than `in` (i32), but has 32}}
  %0 = arith.extsi %a : i32 to i32
  return
}

// -----

func.func @bad(%a: f16) {
  // expected-error @below {{needs `out` (bf16) to have a smaller element width than `in` (f16), but has 16}}
  %0 = arith.truncf %a : f16 to bf16
  return
}

// -----

func.func @bad(%a: i8) {
  // expected-error @below {{needs `out` (f32) to have the same element width as `in` (i8), but has 32}}
  %0 = arith.bitcast %a : i8 to f32
  return
}

// -----

func.func @bad(%a: i8) {
  // expected-error @below {{between index and an integer}}
  %0 = arith.index_cast %a : i8 to i32
  return
}

// -----

func.func @bad(%a: tensor<?xi8>) {
  // expected-error @below {{cannot change the shape}}
  %0 = arith.extui %a : tensor<?xi8> to tensor<4xi32>
  return
}

// -----

func.func @bad(%a: vector<4xi8>) {
  // expected-error @below {{differ in shape or kind}}
  %0 = arith.index_cast %a : vector<4xi8> to memref<4xindex>
  return
}

// -----

func.func @bad(%c: vector<2xi1>, %a: vector<4xf32>) {
  // expected-error @below {{condition}}
  %0 = arith.select %c, %a, %a : vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @bad(%a: i8) {
  // expected-error @below {{`slt`}}
  %0 = arith.cmpi olt, %a, %a : i8
  return
}
