// ARGS: --canonicalize

func.func @signed_and_unsigned() -> (i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %r0 = arith.divsi %a, %b : i8
  %r1 = arith.divui %a, %b : i8
  %r2 = arith.ceildivsi %a, %b : i8
  %r3 = arith.floordivsi %a, %b : i8
  %r4 = arith.remsi %a, %b : i8
  %r5 = arith.shrui %a, %b : i8
  %r6 = arith.maxui %a, %b : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : i8, i8, i8, i8, i8, i8, i8
}

func.func @undefined_is_left_alone() -> (i8, i8, i8, i8) {
  %min = arith.constant -128 : i8
  %m1 = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %eight = arith.constant 8 : i8
  %big = arith.constant 300.0 : f32
  %r0 = arith.divsi %min, %m1 : i8
  %r1 = arith.remui %m1, %zero : i8
  %r2 = arith.shli %m1, %eight : i8
  %r3 = arith.fptoui %big : f32 to i8
  return %r0, %r1, %r2, %r3 : i8, i8, i8, i8
}

func.func @wide() -> (i64, i100, i100, f32) {
  %a = arith.constant -1 : i64
  %b = arith.constant 18446744073709551617 : i100
  %low, %r0 = arith.mului_extended %a, %a : i64
  %r1 = arith.muli %b, %b : i100
  %r2 = arith.extui %a : i64 to i100
  %r3 = arith.uitofp %b : i100 to f32
  return %r0, %r1, %r2, %r3 : i64, i100, i100, f32
}

func.func @elements() -> (vector<3xi4>, vector<3xi4>, vector<3xf16>) {
  %a = arith.constant dense<[1, -2, 3]> : vector<3xi4>
  %b = arith.constant dense<3> : vector<3xi4>
  %r0 = arith.muli %a, %b : vector<3xi4>
  %less = arith.cmpi slt, %a, %b : vector<3xi4>
  %r1 = arith.select %less, %b, %r0 : vector<3xi1>, vector<3xi4>
  %r2 = arith.sitofp %a : vector<3xi4> to vector<3xf16>
  return %r0, %r1, %r2 : vector<3xi4>, vector<3xi4>, vector<3xf16>
}

func.func @floats() -> (f32, f32, f128, f32) {
  %zero = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %one = arith.constant 1.0 : f128
  %three = arith.constant 3.0 : f128
  %tenth = arith.constant 0.1 : f64
  %r0 = arith.divf %zero, %zero : f32
  %r1 = arith.minimumf %zero, %minus : f32
  %r2 = arith.divf %one, %three : f128
  %r3 = arith.truncf %tenth : f64 to f32
  return %r0, %r1, %r2, %r3 : f32, f32, f128, f32
}

func.func @poison(%c: i1, %x: i32) -> (i32, i32) {
  %p = ub.poison : i32
  %r0 = arith.addi %x, %p : i32
  %r1 = arith.select %c, %p, %x : i32
  return %r0, %r1 : i32, i32
}

func.func @math() -> (f32, f32, f32, f32, f16, i8, i8, i1) {
  %f = arith.constant -2.5 : f32
  %g = arith.constant 6.25 : f16
  %i = arith.constant 12 : i8
  %three = arith.constant 3 : i8
  %r0 = math.round %f : f32
  %r1 = math.roundeven %f : f32
  %r2 = math.absf %f : f32
  %r3 = math.exp %f : f32
  %r4 = math.sqrt %g : f16
  %r5 = math.ctlz %i : i8
  %r6 = math.ipowi %i, %three : i8
  %r7 = math.isnormal %f : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : f32, f32, f32, f32, f16, i8, i8, i1
}

// Only what is the same for 32 and 64 bits is folded.
func.func @index() -> (index, index, i1, i16, i64) {
  %big = arith.constant 4294967296 : index
  %two = arith.constant 2 : index
  %r0 = index.add %big, %two
  %r1 = index.divu %big, %two
  %r2 = index.cmp ult(%two, %big)
  %r3 = index.casts %big : index to i16
  %r4 = index.casts %big : index to i64
  return %r0, %r1, %r2, %r3, %r4 : index, index, i1, i16, i64
}

func.func @complex(%x: f32, %y: f32) -> (f32) {
  %z = complex.create %x, %y : complex<f32>
  %n = complex.neg %z : complex<f32>
  %back = complex.neg %n : complex<f32>
  %r0 = complex.im %back : complex<f32>
  return %r0 : f32
}
