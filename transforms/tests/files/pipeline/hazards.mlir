// ARGS: --bufferize-pipeline --run

// What a loop carries may grow, so the next value does not go into the present one: size 3, all 4.
func.func private @grow(%n: index) -> (index, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1.0 : f32
  %e = tensor.empty(%n) : tensor<?xf32>
  %first = linalg.fill ins(%one : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %last = scf.for %i = %c1 to %c4 step %c1 iter_args(%x = %first) -> tensor<?xf32> {
    %v = tensor.extract %x[%c0] : tensor<?xf32>
    %w = arith.addf %v, %one : f32
    %room = tensor.empty(%i) : tensor<?xf32>
    %next = linalg.fill ins(%w : f32) outs(%room : tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %d = tensor.dim %last, %c0 : tensor<?xf32>
  return %d, %last : index, tensor<?xf32>
}
func.func @main() -> (index, tensor<?xf32>) {
  %c1 = arith.constant 1 : index
  %r:2 = call @grow(%c1) : (index) -> (index, tensor<?xf32>)
  return %r#0, %r#1 : index, tensor<?xf32>
}

// -----

// The first column of the windows is shorter than their source: -1 to -4.
func.func @main() -> tensor<4xf32> {
  %a = arith.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]> : tensor<6xf32>
  %e = tensor.empty() : tensor<4x3xf32>
  %windows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<6xf32>) outs(%e : tensor<4x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<4x3xf32>
  %f = tensor.empty() : tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, 0)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%windows : tensor<4x3xf32>) outs(%f : tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// A concatenation has read the memref before the store: all -1.
func.func @main() -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %m = memref.alloc() : memref<2xf32>
  linalg.fill ins(%one : f32) outs(%m : memref<2xf32>)
  %t = bufferization.to_tensor %m restrict : memref<2xf32> to tensor<2xf32>
  %c = tensor.concat dim(0) %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  memref.store %two, %m[%c0] : memref<2xf32>
  %e = tensor.empty() : tensor<4xf32>
  %r = linalg.negf ins(%c : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// So has a copy in a callee: all -1.
func.func private @f(%t: tensor<2xf32>, %m: memref<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %two = arith.constant 2.0 : f32
  %e = tensor.empty() : tensor<2xf32>
  %c = linalg.copy ins(%t : tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  memref.store %two, %m[%c0] : memref<2xf32>
  %r = linalg.negf ins(%c : tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
func.func @main() -> tensor<2xf32> {
  %one = arith.constant 1.0 : f32
  %m = memref.alloc() : memref<2xf32>
  linalg.fill ins(%one : f32) outs(%m : memref<2xf32>)
  %t = bufferization.to_tensor %m restrict : memref<2xf32> to tensor<2xf32>
  %r = call @f(%t, %m) : (tensor<2xf32>, memref<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// The load comes before the write into the memref: 1, and then -5 and -6.
func.func @main() -> (f32, tensor<2xf32>) {
  %a = arith.constant dense<[5.0, 6.0]> : tensor<2xf32>
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %m = memref.alloc() : memref<2xf32>
  linalg.fill ins(%one : f32) outs(%m : memref<2xf32>)
  %t = bufferization.to_tensor %m restrict writable : memref<2xf32> to tensor<2xf32>
  %e = tensor.empty() : tensor<2xf32>
  %r = linalg.negf ins(%a : tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  %old = memref.load %m[%c0] : memref<2xf32>
  %s = bufferization.materialize_in_destination %r in %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %old, %s : f32, tensor<2xf32>
}

// -----

// A copy that leaves a memory space stays: -5 and -6.
func.func private @choose(%b: i1) -> tensor<2xf32> {
  %a = arith.constant dense<[5.0, 6.0]> : tensor<2xf32>
  %far = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<2xf32>
  %t = linalg.negf ins(%a : tensor<2xf32>) outs(%far : tensor<2xf32>) -> tensor<2xf32>
  %e = tensor.empty() : tensor<2xf32>
  %c = linalg.copy ins(%t : tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  %r = scf.if %b -> tensor<2xf32> { scf.yield %c : tensor<2xf32> } else { scf.yield %a : tensor<2xf32> }
  return %r : tensor<2xf32>
}
func.func @main() -> tensor<2xf32> {
  %true = arith.constant true
  %r = call @choose(%true) : (i1) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// A slice in a branch that does not run says nothing about the size of another: 9, 2 and 3.
func.func private @f(%t: tensor<8xf32>, %n: index, %long: i1) -> (f32, f32, f32) {
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9.0 : f32
  %w = tensor.extract_slice %t[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %p = scf.if %long -> f32 {
    %c = tensor.extract_slice %w[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %v = tensor.extract %c[%c3] : tensor<4xf32>
    scf.yield %v : f32
  } else {
    scf.yield %nine : f32
  }
  %s = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %f = tensor.insert %nine into %s[%c3] : tensor<4xf32>
  %q = tensor.extract %f[%n] : tensor<4xf32>
  %part = tensor.splat %nine[%n] : tensor<?xf32>
  %r = tensor.insert_slice %part into %t[0] [%n] [1] : tensor<?xf32> into tensor<8xf32>
  %kept = tensor.extract %r[%c3] : tensor<8xf32>
  return %p, %q, %kept : f32, f32, f32
}
func.func @main() -> (f32, f32, f32) {
  %t = arith.constant dense<[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]> : tensor<8xf32>
  %n = arith.constant 2 : index
  %long = arith.constant false
  %r:3 = call @f(%t, %n, %long) : (tensor<8xf32>, index, i1) -> (f32, f32, f32)
  return %r#0, %r#1, %r#2 : f32, f32, f32
}
