// ARGS: --run

// Complex functions at infinities and NaNs, and where a square of a part would overflow.
!z = complex<f64>
func.func @main() -> (!z, !z, !z, !z, !z, !z, !z, !z, !z, !z, !z, !z, !z) {
  %a0 = complex.constant [1.0, 1.0] : !z
  %b0 = complex.constant [1.0, 0x7FF0000000000000 : f64] : !z
  %div_0 = complex.div %a0, %b0 : !z
  %a1 = complex.constant [0x7FF0000000000000 : f64, 0x7FF0000000000000 : f64] : !z
  %b1 = complex.constant [1.0, 0.0] : !z
  %div_1 = complex.div %a1, %b1 : !z
  %a2 = complex.constant [1.0, -2.0] : !z
  %b2 = complex.constant [0.0, 0.0] : !z
  %div_2 = complex.div %a2, %b2 : !z
  %a3 = complex.constant [1.0e300, 1.0e300] : !z
  %b3 = complex.constant [1.0e300, 1.0e300] : !z
  %div_3 = complex.div %a3, %b3 : !z
  %a4 = complex.constant [0xFFF0000000000000 : f64, 1.0] : !z
  %sqrt_4 = complex.sqrt %a4 : !z
  %a5 = complex.constant [0x7FF8000000000000 : f64, 0xFFF0000000000000 : f64] : !z
  %sqrt_5 = complex.sqrt %a5 : !z
  %a6 = complex.constant [0.0, 2.0e300] : !z
  %sqrt_6 = complex.sqrt %a6 : !z
  %a7 = complex.constant [0x7FF0000000000000 : f64, 1.0] : !z
  %rsqrt_7 = complex.rsqrt %a7 : !z
  %a8 = complex.constant [0x7FF0000000000000 : f64, 0.0] : !z
  %exp_8 = complex.exp %a8 : !z
  %a9 = complex.constant [710.0, 1.5] : !z
  %exp_9 = complex.exp %a9 : !z
  %a10 = complex.constant [0x7FF0000000000000 : f64, 0x7FF8000000000000 : f64] : !z
  %tanh_10 = complex.tanh %a10 : !z
  %a11 = complex.constant [0.0, 0.0] : !z
  %b11 = complex.constant [0.0, 0.0] : !z
  %pow_11 = complex.pow %a11, %b11 : !z
  %a12 = complex.constant [-1.0, 0.0] : !z
  %log1p_12 = complex.log1p %a12 : !z
  return %div_0, %div_1, %div_2, %div_3, %sqrt_4, %sqrt_5, %sqrt_6, %rsqrt_7, %exp_8, %exp_9, %tanh_10, %pow_11, %log1p_12
    : !z, !z, !z, !z, !z, !z, !z, !z, !z, !z, !z, !z, !z
}

// -----

// Wide square roots are correctly rounded over the whole range. A logarithm there cannot be computed.
func.func @main() -> f80 {
  %two = arith.constant 2.0 : f128
  %root = math.sqrt %two : f128
  %nearest = arith.constant 0x3FFF6A09E667F3BCC908B2FB1366EA95 : f128
  %is_nearest = arith.cmpf oeq, %root, %nearest : f128
  vector.print %is_nearest : i1
  %huge = arith.constant 0x5FFF8000000000000000 : f80
  %large = math.sqrt %huge : f80
  vector.print %large : f80
  // expected-note @below {{computed in f64}}
  %logarithm = math.log %huge : f80
  // expected-error @below {{returns a number that cannot be computed}}
  return %logarithm : f80
}

// -----

// Only a quiet NaN is skipped, the first of two sparse values counts, and an exponent may have any width.
func.func @main() -> (f32, f32, tensor<2xi32>, f32, i8) {
  %signalling = arith.constant 0x7FA00000 : f32
  %half = arith.constant 0.5 : f32
  %greater = arith.maxnumf %half, %signalling : f32
  %lanes = vector.from_elements %signalling, %half : vector<2xf32>
  %least = vector.reduction <minnumf>, %lanes : vector<2xf32> into f32
  %sparse = arith.constant sparse<[[1], [1]], [3, 4]> : tensor<2xi32>
  %exponent = arith.constant 0x10000000000000000 : i128
  %power = math.fpowi %half, %exponent : f32, i128
  %parts = complex.constant [1 : i4, 2 : i4] : complex<i4>
  %byte = complex.bitcast %parts : complex<i4> to i8
  return %greater, %least, %sparse, %power, %byte : f32, f32, tensor<2xi32>, f32, i8
}

// -----

func.func @main() {
  %zero = arith.constant 0.0 : f64
  // expected-error @below {{nothing receives the result}}
  stencil.reduce %zero init %zero {
  ^bb0(%total: f64, %next: f64):
    stencil.yield %next : f64
  } : f64
  return
}
