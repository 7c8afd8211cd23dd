func.func @bad(%a: i32) {
  // expected-error @below {{float}}
  %0 = math.exp %a : i32
  return
}

// -----

func.func @bad(%a: vector<2xf32>, %i: i32) {
  // expected-error @below {{needs one shape, but has vector<2xf32> and i32}}
  %0 = math.fpowi %a, %i : vector<2xf32>, i32
  return
}
