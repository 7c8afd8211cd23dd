func.func @bad(%f: !stencil.field<[-4,12]xf64>, %t: !stencil.temp<?xf64>) {
  // expected-error @below {{in all dimensions, or in none}}
  %a = stencil.alloc : !stencil.field<?x[0,4]xf64>
  return
}

// -----

func.func @bad(%f: !stencil.field<[-4,12]xf64>, %t: !stencil.temp<?xf64>) {
  // expected-error @below {{needs each of `upper` to be more than 4, the matching item of `lower`, but has 4}}
  %a = stencil.alloc : !stencil.field<[4,4]xf64>
  return
}

// -----

func.func @bad(%f: !stencil.field<[-4,12]xf64>, %t: !stencil.temp<?xf64>) {
  // expected-error @below {{needs `result` (!stencil.field<[0,16]xf64>) to have the same bounds as `field`}}
  %a = stencil.cast %f : !stencil.field<[-4,12]xf64> -> !stencil.field<[0,16]xf64>
  return
}

// -----

func.func @bad(%f: !stencil.field<[-4,12]xf64>, %t: !stencil.temp<?xf64>) {
  // expected-error @below {{the field only has [-4,12]}}
  %a = stencil.load %f : !stencil.field<[-4,12]xf64> -> !stencil.temp<[0,13]xf64>
  return
}

// -----

func.func @bad(%f: !stencil.field<[-4,12]xf64>, %t: !stencil.temp<?xf64>) {
  // expected-error @below {{needs at most 1 dimensions in its bounds, the rank of `field`}}
  stencil.store %t to %f(<[0, 0], [1, 1]>) : !stencil.temp<?xf64> to !stencil.field<[-4,12]xf64>
  return
}

// -----

func.func @bad(%f: !stencil.field<[-4,12]xf64>, %t: !stencil.temp<?xf64>) {
  // expected-error @below {{can only buffer}}
  %a = stencil.buffer %t : !stencil.temp<?xf64> -> !stencil.temp<?xf64>
  return
}

// -----

func.func @bad(%f: !stencil.field<[-4,12]xf64>, %t: !stencil.temp<?xf64>) {
  // expected-error @below {{needs `dim` to be less than 1, the rank of each of `results`, but has 1}}
  %a = stencil.combine 1 at 0 lower = (%t : !stencil.temp<?xf64>) upper = (%t : !stencil.temp<?xf64>) : !stencil.temp<?xf64>
  return
}

// -----

func.func @bad(%f: !stencil.field<[-4,12]xf64>, %t: !stencil.temp<?xf64>) {
  // expected-error @below {{must stand inside}}
  %a = stencil.access %t[0] : !stencil.temp<?xf64>
  return
}

// -----

func.func @bad(%t: !stencil.temp<?xf64>, %u: f64) {
  %r = stencil.apply(%x = %t : !stencil.temp<?xf64>, %z = %u : f64) -> (!stencil.temp<?xf64>) {
    // expected-error @below {{needs the number of coordinates of `offset` (#stencil.index<[0, 0]>) to be 1}}
    %a = stencil.access %x[0, 0] : !stencil.temp<?xf64>
    stencil.return %z : f64
  }
  return
}

// -----

func.func @bad(%t: !stencil.temp<?xf64>, %u: f64) {
  %r = stencil.apply(%x = %t : !stencil.temp<?xf64>, %z = %u : f64) -> (!stencil.temp<?xf64>) {
    // expected-error @below {{has `offset_mapping`, so it needs the coordinates of `offset_mapping`}}
    %a = stencil.access %x[_, 0] : !stencil.temp<?xf64>
    stencil.return %z : f64
  }
  return
}

// -----

func.func @bad(%t: !stencil.temp<?xf64>, %u: f64) {
  %r = stencil.apply(%x = %t : !stencil.temp<?xf64>, %z = %u : f64) -> (!stencil.temp<?xf64>) {
    // expected-error @below {{needs `dim` to be less than 1, the stencil rank, but has 1}}
    %a = stencil.index 1 <[0]>
    stencil.return %z : f64
  }
  return
}

// -----

func.func @bad(%t: !stencil.temp<?xf64>, %u: f64) {
  %r = stencil.apply(%x = %t : !stencil.temp<?xf64>, %z = %u : f64) -> (!stencil.temp<?xf64>) {
    // expected-error @below {{needs 2 values}}
    stencil.return %z unroll <[2]> : f64
  }
  return
}
