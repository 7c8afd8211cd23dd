func.func @bad() {
  // expected-error @below {{two numbers of type f32}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @bad(%z: complex<f32>) {
  // expected-error @below {{as wide}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

func.func @bad() {
  // expected-error @below {{f64}}
  "some.op"() {a = #complex.number<:f32 1.0, 2.0> : complex<f64>} : () -> ()
  return
}
