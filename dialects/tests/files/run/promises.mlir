// ARGS: --run

// A broken promise gives poison: a signed sum.
func.func @main() -> i8 {
  %a = arith.constant 100 : i8
  %good = arith.constant 27 : i8
  %bad = arith.constant 28 : i8
  %kept = arith.addi %a, %good overflow<nsw> : i8
  vector.print %kept : i8
  // expected-note @below {{the result of this op is undefined}}
  %broken = arith.addi %a, %bad overflow<nsw> : i8
  // expected-error @below {{returns poison}}
  return %broken : i8
}

// -----

// An unsigned difference.
func.func @main() -> i64 {
  %a = arith.constant 5 : i64
  %good = arith.constant 5 : i64
  %bad = arith.constant 6 : i64
  %kept = arith.subi %a, %good overflow<nuw> : i64
  vector.print %kept : i64
  // expected-note @below {{the result of this op is undefined}}
  %broken = arith.subi %a, %bad overflow<nuw> : i64
  // expected-error @below {{returns poison}}
  return %broken : i64
}

// -----

// A wide product.
func.func @main() -> i65 {
  %a = arith.constant 0x8000000000000000 : i65
  %good = arith.constant 1 : i65
  %bad = arith.constant 4 : i65
  %kept = arith.muli %a, %good overflow<nuw> : i65
  vector.print %kept : i65
  // expected-note @below {{the result of this op is undefined}}
  %broken = arith.muli %a, %bad overflow<nuw> : i65
  // expected-error @below {{returns poison}}
  return %broken : i65
}

// -----

// A shift into the sign.
func.func @main() -> i8 {
  %a = arith.constant 1 : i8
  %good = arith.constant 6 : i8
  %bad = arith.constant 7 : i8
  %kept = arith.shli %a, %good overflow<nsw> : i8
  vector.print %kept : i8
  // expected-note @below {{the result of this op is undefined}}
  %broken = arith.shli %a, %bad overflow<nsw> : i8
  // expected-error @below {{returns poison}}
  return %broken : i8
}

// -----

// A division with a remainder.
func.func @main() -> i32 {
  %a = arith.constant -6 : i32
  %good = arith.constant 3 : i32
  %bad = arith.constant 4 : i32
  %kept = arith.divsi %a, %good exact : i32
  vector.print %kept : i32
  // expected-note @below {{the result of this op is undefined}}
  %broken = arith.divsi %a, %bad exact : i32
  // expected-error @below {{returns poison}}
  return %broken : i32
}

// -----

// A shift that drops a set bit.
func.func @main() -> i32 {
  %a = arith.constant 12 : i32
  %good = arith.constant 2 : i32
  %bad = arith.constant 3 : i32
  %kept = arith.shrui %a, %good exact : i32
  vector.print %kept : i32
  // expected-note @below {{the result of this op is undefined}}
  %broken = arith.shrui %a, %bad exact : i32
  // expected-error @below {{returns poison}}
  return %broken : i32
}

// -----

// A truncation that changes the number.
func.func @main() -> i8 {
  %a = arith.constant 0 : i16
  %good = arith.constant -128 : i16
  %bad = arith.constant 128 : i16
  %kept = arith.trunci %good overflow<nsw> : i16 to i8
  vector.print %kept : i8
  // expected-note @below {{the result of this op is undefined}}
  %broken = arith.trunci %bad overflow<nsw> : i16 to i8
  // expected-error @below {{returns poison}}
  return %broken : i8
}

// -----

// An infinite quotient.
func.func @main() -> f32 {
  %a = arith.constant 1.0 : f32
  %good = arith.constant 2.0 : f32
  %bad = arith.constant 0.0 : f32
  %kept = arith.divf %a, %good fastmath<ninf> : f32
  vector.print %kept : f32
  // expected-note @below {{the result of this op is undefined}}
  %broken = arith.divf %a, %bad fastmath<ninf> : f32
  // expected-error @below {{returns poison}}
  return %broken : f32
}

// -----

// A root that is a NaN.
func.func @main() -> f64 {
  %a = arith.constant 0.0 : f64
  %good = arith.constant 4.0 : f64
  %bad = arith.constant -4.0 : f64
  %kept = math.sqrt %good fastmath<nnan> : f64
  vector.print %kept : f64
  // expected-note @below {{the result of this op is undefined}}
  %broken = math.sqrt %bad fastmath<nnan> : f64
  // expected-error @below {{returns poison}}
  return %broken : f64
}

// -----

// An index beyond its size.
func.func @main() -> index {
  %a = arith.constant 1 : index
  %good = arith.constant 3 : index
  %bad = arith.constant 4 : index
  %kept = affine.linearize_index disjoint [%a, %good] by (2, 4) : index
  vector.print %kept : index
  // expected-note @below {{the result of this op is undefined}}
  %broken = affine.linearize_index disjoint [%a, %bad] by (2, 4) : index
  // expected-error @below {{returns poison}}
  return %broken : index
}
