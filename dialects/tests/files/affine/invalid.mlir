func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  // expected-error @below {{expected 1 dimensions and 0 symbols, found 0 and 1}}
  %r = affine.apply affine_map<(d0) -> (d0)>()[%n]
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  // expected-error @below {{needs the number of results of `map` (affine_map<(d0) -> (d0, d0)>) to be 1, but}}
  %r = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{must be a dimension}}
    %r = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{cannot be an affine symbol}}
    %r = affine.load %m[symbol(%i)] : memref<?xf32>
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  scf.for %i = %n to %n step %n {
    // expected-error @below {{cannot be an affine dimension}}
    affine.store %x, %m[%i] : memref<?xf32>
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  // expected-error @below {{needs 1 subscripts}}
  %r = affine.load %m[0, 0] : memref<?xf32>
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  // expected-error @below {{gives several bounds}}
  affine.for %i = 0 to affine_map<() -> (4, 8)>() {
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {
    // expected-error @below {{yields (index)}}
    affine.yield %n : index
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  // expected-error @below {{has `results`, so it needs `else_region`}}
  %r = affine.if affine_set<(d0) : (d0 >= 0)>(%n) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  // expected-error @below {{requires that each of `reductions` applies to the matching item of `results`, but that is not so for item #0}}
  %r = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  // expected-error @below {{needs 1 upper bounds, the number of `steps`, but has 2}}
  affine.parallel (%i) = (0) to (4, 4) {
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  // expected-error @below {{has too few operands for `tag_map`}}
  "affine.dma_wait"(%m) {tag_map = affine_map<(d0) -> (d0)>} : (memref<?xf32>) -> ()
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  // expected-error @below {{needs each of `basis` to be more than 0, but has 0}}
  %r:2 = affine.delinearize_index %n into (0) : index, index
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<?xf32>) {
  // expected-error @below {{needs at least 2 indices, the number of `basis`, but has 1}}
  %r = affine.linearize_index [%n] by (2, 2) : index
  return
}
