func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{names 1 `iteration_arguments`, but has 2 types for them}}
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> (f32, f32) {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{passes (index) to a region that takes (f32)}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs region `region` to take 1 argument}}
  "scf.for"(%n, %n, %n) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{has `results`, so it needs `else_region`}}
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{ends with 'scf.condition'}}
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs `cases` to be distinct, but has 1 twice}}
  scf.index_switch %n
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  %zero = arith.constant 0 : index
  // expected-error @below {{needs positive steps}}
  scf.parallel (%i) = (%n) to (%n) step (%zero) {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs 1 reductions, the number of `results`, but has 0}}
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      // expected-error @below {{needs the type of `result` to be f32, the combined type, but has index}}
      scf.reduce.return %n : index
    }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{names 2 `induction_variables`, but has 1 `upper_bound`}}
  scf.forall (%i, %j) in (4) {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs the number of mapped dimensions to be 0, 2 or 3, but has 1}}
  scf.forall (%i, %j) in (4, 4) {
  } {mapping = [#device.thread<x>]}
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
      // expected-error @below {{can only update one of}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  "other.op"() ({
    // expected-error @below {{must stand directly in}}
    scf.yield
  }) : () -> ()
  return
}
