// ARGS: --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map buffer-alignment=0'

// What writes all of a constant needs no copy of it. What writes a part does: a diagonal, a row, masked lanes.
func.func @partial(%x: i32, %v: vector<2xi32>, %m: vector<2xi1>) -> (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %k = arith.constant dense<5> : tensor<2x2xi32>
  %short = arith.constant dense<5> : tensor<2xi32>
  %all = linalg.fill ins(%x : i32) outs(%k : tensor<2x2xi32>) -> tensor<2x2xi32>
  %diagonal = linalg.generic {indexing_maps = [affine_map<(d) -> (d)>, affine_map<(d) -> (d, d)>], iterator_types = ["parallel"]}
      ins(%short : tensor<2xi32>) outs(%k : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %x : i32
  } -> tensor<2x2xi32>
  %row = vector.transfer_write %v, %k[%c0, %c0] : vector<2xi32>, tensor<2x2xi32>
  %lanes = vector.mask %m { vector.transfer_write %v, %short[%c0] : vector<2xi32>, tensor<2xi32> } : vector<2xi1> -> tensor<2xi32>
  return %all, %diagonal, %row, %lanes : tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2xi32>
}

// -----

// A loop yields neither a constant nor one buffer twice.
func.func @yields(%t: tensor<2xi32>, %u: tensor<2xi32>, %w: tensor<2xi32>, %n: index, %x: i32) -> tensor<2xi32> {
  %r:3 = scf.for %i = %n to %n step %n iter_args(%a = %t, %b = %u, %c = %w) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
    %k = arith.constant dense<1> : tensor<2xi32>
    %fresh = tensor.from_elements %x, %x : tensor<2xi32>
    scf.yield %k, %fresh, %fresh : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
  }
  return %r#0 : tensor<2xi32>
}

// -----

// A while loop whose condition writes does not go on in a buffer from outside.
func.func @while(%t: tensor<2xi32>, %outer: tensor<2xi32>, %i: index, %x: i32, %c: i1) -> i32 {
  scf.while (%a = %t) : (tensor<2xi32>) -> () {
    %n = tensor.insert %x into %a[%i] : tensor<2xi32>
    scf.condition(%c)
  } do {
    scf.yield %outer : tensor<2xi32>
  }
  %v = tensor.extract %outer[%i] : tensor<2xi32>
  return %v : i32
}

// -----

// A global that is stored to while its old value is needed is copied when it is loaded; otherwise it is not.
ml_program.global private mutable @state(dense<0> : tensor<2xi32>) : tensor<2xi32>
func.func @exchange(%new: tensor<2xi32>, %i: index) -> (i32, i32) {
  %old = ml_program.global_load @state : tensor<2xi32>
  ml_program.global_store @state = %new : tensor<2xi32>
  %a = tensor.extract %old[%i] : tensor<2xi32>
  %now = ml_program.global_load @state : tensor<2xi32>
  %b = tensor.extract %now[%i] : tensor<2xi32>
  return %a, %b : i32, i32
}

// -----

// A strided slice is copied for a callee and for a reshape that want it contiguous.
func.func private @take(tensor<2xi32> {bufferization.access = "read"})
func.func @strided(%t: tensor<4xi32>, %shape: tensor<2xindex>) -> tensor<1x2xi32> {
  %odd = tensor.extract_slice %t[1] [2] [2] : tensor<4xi32> to tensor<2xi32>
  call @take(%odd) : (tensor<2xi32>) -> ()
  %r = tensor.reshape %odd(%shape) : (tensor<2xi32>, tensor<2xindex>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// -----

// Each run of a parallel loop fills a buffer of its own.
func.func @scratch(%n: index, %x: i32, %out: memref<?xi32>) {
  %e = tensor.empty() : tensor<2xi32>
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    %f = linalg.fill ins(%x : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
    %v = tensor.extract %f[%i] : tensor<2xi32>
    memref.store %v, %out[%i] : memref<?xi32>
  }
  return
}
