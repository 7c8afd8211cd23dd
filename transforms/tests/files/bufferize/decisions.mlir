// ARGS: --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops test-analysis-only'

// The old contents are read after the update, so it needs a copy; the second update does not.
func.func @read_after_write(%t: tensor<4xi32>, %i: index, %x: i32) -> (tensor<4xi32>, i32) {
  %a = tensor.insert %x into %t[%i] : tensor<4xi32>
  %b = tensor.insert %x into %a[%i] : tensor<4xi32>
  %old = tensor.extract %t[%i] : tensor<4xi32>
  return %b, %old : tensor<4xi32>, i32
}

// -----

// A slice that goes back where it came from is updated in place, also if its offset is computed twice.
func.func @matching_slices(%t: tensor<8xi32>, %i: index, %x: i32) -> tensor<8xi32> {
  %from = arith.addi %i, %i : index
  %to = arith.addi %i, %i : index
  %s = tensor.extract_slice %t[%from] [2] [1] : tensor<8xi32> to tensor<2xi32>
  %f = linalg.fill ins(%x : i32) outs(%s : tensor<2xi32>) -> tensor<2xi32>
  %r = tensor.insert_slice %f into %t[%to] [2] [1] : tensor<2xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}

// -----

// One branch may write what only the other reads.
func.func @exclusive(%t: tensor<4xi32>, %i: index, %x: i32, %c: i1) -> i32 {
  %r = scf.if %c -> i32 {
    %u = tensor.insert %x into %t[%i] : tensor<4xi32>
    %v = tensor.extract %u[%i] : tensor<4xi32>
    scf.yield %v : i32
  } else {
    %v = tensor.extract %t[%i] : tensor<4xi32>
    scf.yield %v : i32
  }
  return %r : i32
}

// -----

// In a loop the next iteration reads what this one would write: in scf, in affine, and in branches.
func.func @loops(%t: tensor<4xi32>, %u: tensor<4xi32>, %w: tensor<4xi32>, %i: index, %c: i1) {
  scf.for %j = %i to %i step %i {
    %v = tensor.extract %t[%j] : tensor<4xi32>
    %n = tensor.insert %v into %t[%i] : tensor<4xi32>
  }
  affine.for %j = 0 to 4 {
    %v = tensor.extract %u[%j] : tensor<4xi32>
    %n = tensor.insert %v into %u[%i] : tensor<4xi32>
  }
  cf.br ^again
^again:
  %v = tensor.extract %w[%i] : tensor<4xi32>
  %n = tensor.insert %v into %w[%i] : tensor<4xi32>
  cf.cond_br %c, ^again, ^done
^done:
  return
}

// -----

// A write in one arm is seen after the join.
func.func @join(%t: tensor<4xi32>, %i: index, %x: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^arm, ^after
^arm:
  %n = tensor.insert %x into %t[%i] : tensor<4xi32>
  cf.br ^after
^after:
  %v = tensor.extract %t[%i] : tensor<4xi32>
  return %v : i32
}

// -----

// Two results that are one buffer, and a result that is a constant, are not written in place.
func.func private @pair(%x: i32) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %s = tensor.splat %x : tensor<4xi32>
  %k = arith.constant dense<3> : tensor<4xi32>
  return %s, %s, %k : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}
func.func @results(%i: index, %x: i32) -> i32 {
  %a, %b, %k = call @pair(%x) : (i32) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>)
  %n = tensor.insert %x into %a[%i] : tensor<4xi32>
  %m = tensor.insert %x into %k[%i] : tensor<4xi32>
  %v = tensor.extract %b[%i] : tensor<4xi32>
  return %v : i32
}

// -----

// The same holds of a constant that comes out of a recursion.
func.func private @deep(%c: i1) -> tensor<4xi32> {
  %r = scf.if %c -> tensor<4xi32> {
    %k = arith.constant dense<3> : tensor<4xi32>
    scf.yield %k : tensor<4xi32>
  } else {
    %d = func.call @deep(%c) : (i1) -> tensor<4xi32>
    scf.yield %d : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
func.func @recursion(%i: index, %x: i32, %c: i1) -> tensor<4xi32> {
  %d = call @deep(%c) : (i1) -> tensor<4xi32>
  %n = tensor.insert %x into %d[%i] : tensor<4xi32>
  return %n : tensor<4xi32>
}

// -----

// Two loop-carried values do not share the one empty tensor that they start from.
func.func @two_carried(%i: index, %x: i32) {
  %e = tensor.empty() : tensor<4xi32>
  %r:2 = scf.for %j = %i to %i step %i iter_args(%a = %e, %b = %e) -> (tensor<4xi32>, tensor<4xi32>) {
    scf.yield %a, %b : tensor<4xi32>, tensor<4xi32>
  }
  return
}

// -----

// Updates of a forall's terminator run one after the other, so a swap needs a copy.
func.func @swap(%t: tensor<4xi32>, %u: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r:2 = scf.forall (%j) in (4) shared_outs(%a = %t, %b = %u) -> (tensor<4xi32>, tensor<4xi32>) {
    %p = tensor.extract_slice %a[%j] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %q = tensor.extract_slice %b[%j] [1] [1] : tensor<4xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %b[%j] [1] [1] : tensor<1xi32> into tensor<4xi32>
      tensor.parallel_insert_slice %q into %a[%j] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}
