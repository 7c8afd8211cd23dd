// ARGS: --run

// A loop counts with every bit of its type.
func.func @main() {
  %start = arith.constant -0x10000000000000000 : i128
  %end = arith.constant 0x20000000000000000 : i128
  %step = arith.constant 0x10000000000000000 : i128
  scf.for %i = %start to %end step %step : i128 {
    %steps = arith.divsi %i, %step : i128
    vector.print %steps : i128
  }
  return
}

// -----

// The distance between the bounds need not fit an index.
func.func @main() {
  affine.for %i = -9000000000000000000 to 9000000000000000000 step 4000000000000000000 {
    %signed = arith.index_cast %i : index to i64
    vector.print %signed : i64
  }
  return
}

// -----

// Directed rounding at the ends of formats that lack infinities or a negative zero.
func.func @main() -> (vector<2xf8E4M3FN>, vector<2xf8E4M3FN>, vector<2xf4E2M1FN>, vector<2xf8E4M3FNUZ>, vector<2xf16>) {
  %huge = arith.constant dense<[1.0e6, -1.0e6]> : vector<2xf32>
  %tiny = arith.constant dense<[1.0e-20, -1.0e-20]> : vector<2xf32>
  %inward = arith.truncf %huge toward_zero : vector<2xf32> to vector<2xf8E4M3FN>
  %up = arith.truncf %huge upward : vector<2xf32> to vector<2xf8E4M3FN>
  %saturated = arith.truncf %huge upward : vector<2xf32> to vector<2xf4E2M1FN>
  %down = arith.truncf %tiny downward : vector<2xf32> to vector<2xf8E4M3FNUZ>
  %half = arith.truncf %huge downward : vector<2xf32> to vector<2xf16>
  return %inward, %up, %saturated, %down, %half
    : vector<2xf8E4M3FN>, vector<2xf8E4M3FN>, vector<2xf4E2M1FN>, vector<2xf8E4M3FNUZ>, vector<2xf16>
}

// -----

// In such a format, a maximum starts from the least number.
func.func @main() -> (f4E2M1FN, f4E2M1FN, f8E4M3FN) {
  %results:3 = affine.parallel (%i) = (0) to (2) reduce ("maximumf", "maxnumf", "minimumf")
      -> (f4E2M1FN, f4E2M1FN, f8E4M3FN) {
    %negative = arith.constant -1.0 : f4E2M1FN
    %positive = arith.constant 2.0 : f8E4M3FN
    affine.yield %negative, %negative, %positive : f4E2M1FN, f4E2M1FN, f8E4M3FN
  }
  return %results#0, %results#1, %results#2 : f4E2M1FN, f4E2M1FN, f8E4M3FN
}

// -----

// Complex functions far from zero, and at a pole.
func.func @main() -> (f64, f64, f64) {
  %left = complex.constant [-400.0, 1.0] : complex<f64>
  %high = complex.constant [1.0, 400.0] : complex<f64>
  %zero = complex.constant [0.0, 0.0] : complex<f64>
  %tanh = complex.tanh %left : complex<f64>
  %tan = complex.tan %high : complex<f64>
  %rsqrt = complex.rsqrt %zero : complex<f64>
  %minus_one = complex.re %tanh : complex<f64>
  %one = complex.im %tan : complex<f64>
  %infinity = complex.re %rsqrt : complex<f64>
  return %minus_one, %one, %infinity : f64, f64, f64
}
