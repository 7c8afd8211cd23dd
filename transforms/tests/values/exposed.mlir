// A tensor that is freed was read before, and shares its buffer with nothing that is read later.
// PASSES: --convert-elementwise-to-linalg; ONE_SHOT
// GIVES: ( 6, 12 ) ( 2, 4 )
func.func private @scaled(%t: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %scratch = bufferization.alloc_tensor() : tensor<2xi8>
  %twice = linalg.add ins(%t, %t : tensor<2xi8>, tensor<2xi8>) outs(%scratch : tensor<2xi8>) -> tensor<2xi8>
  %room = tensor.empty() : tensor<2xi8>
  %copy = linalg.copy ins(%twice : tensor<2xi8>) outs(%room : tensor<2xi8>) -> tensor<2xi8>
  %three = arith.constant dense<3> : tensor<2xi8>
  %product = arith.muli %twice, %three : tensor<2xi8>
  bufferization.dealloc_tensor %twice : tensor<2xi8>
  return %product, %copy : tensor<2xi8>, tensor<2xi8>
}
func.func @main() -> (tensor<2xi8>, tensor<2xi8>) {
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %r:2 = call @scaled(%t) : (tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>)
  return %r#0, %r#1 : tensor<2xi8>, tensor<2xi8>
}

// -----
// A public function's argument is read-only, but its caller's memref still changes during the call.
// PASSES: ONE_SHOT
// GIVES: ( ( 1, 3 ), ( 2, 4 ) )
func.func @turn_then_clear(%t: tensor<2x2xi8>, %m: memref<2x2xi8>) -> tensor<2x2xi8> {
  %zero = arith.constant 0 : i8
  %room = tensor.empty() : tensor<2x2xi8>
  %turned = linalg.transpose ins(%t : tensor<2x2xi8>) outs(%room : tensor<2x2xi8>) permutation = [1, 0]
  linalg.fill ins(%zero : i8) outs(%m : memref<2x2xi8>)
  %other = tensor.empty() : tensor<2x2xi8>
  %r = linalg.max ins(%turned, %turned : tensor<2x2xi8>, tensor<2x2xi8>) outs(%other : tensor<2x2xi8>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
memref.global "private" @state : memref<2x2xi8> = dense<[[1, 2], [3, 4]]>
func.func @main() -> tensor<2x2xi8> {
  %m = memref.get_global @state : memref<2x2xi8>
  %t = bufferization.to_tensor %m restrict : memref<2x2xi8> to tensor<2x2xi8>
  %r = call @turn_then_clear(%t, %m) : (tensor<2x2xi8>, memref<2x2xi8>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// -----
// A tensor whose buffer is held as a memref does not die at its last use.
// PASSES: ONE_SHOT
// GIVES: 6 ( 12, 12 )
func.func private @doubled(%t: tensor<2xi8>) -> (i8, tensor<2xi8>) {
  %c0 = arith.constant 0 : index
  %first = tensor.empty() : tensor<2xi8>
  %twice = linalg.add ins(%t, %t : tensor<2xi8>, tensor<2xi8>) outs(%first : tensor<2xi8>) -> tensor<2xi8>
  %held = bufferization.to_buffer %twice read_only : tensor<2xi8> to memref<2xi8>
  %second = tensor.empty() : tensor<2xi8>
  %again = linalg.add ins(%twice, %twice : tensor<2xi8>, tensor<2xi8>) outs(%second : tensor<2xi8>) -> tensor<2xi8>
  %seen = memref.load %held[%c0] : memref<2xi8>
  return %seen, %again : i8, tensor<2xi8>
}
func.func @main() -> (i8, tensor<2xi8>) {
  %t = arith.constant dense<3> : tensor<2xi8>
  %r:2 = call @doubled(%t) : (tensor<2xi8>) -> (i8, tensor<2xi8>)
  return %r#0, %r#1 : i8, tensor<2xi8>
}

// -----
// A memref gets a tensor when the program says so: a load before sees the old contents, and the tensor does not
// see a store after.
// PASSES: --eliminate-empty-tensors; ONE_SHOT
// GIVES: 1 7 8
func.func @main() -> (i8, i8, i8) {
  %one = arith.constant 1 : i8
  %seven = arith.constant 7 : i8
  %eight = arith.constant 8 : i8
  %m = memref.alloca() : memref<i8>
  %n = memref.alloca() : memref<i8>
  memref.store %one, %m[] : memref<i8>
  %room = tensor.empty() : tensor<i8>
  %sevens = linalg.fill ins(%seven : i8) outs(%room : tensor<i8>) -> tensor<i8>
  %before = memref.load %m[] : memref<i8>
  bufferization.materialize_in_destination %sevens in restrict writable %m : (tensor<i8>, memref<i8>) -> ()
  %after = memref.load %m[] : memref<i8>
  %other = tensor.empty() : tensor<i8>
  %eights = linalg.fill ins(%eight : i8) outs(%other : tensor<i8>) -> tensor<i8>
  bufferization.materialize_in_destination %eights in restrict writable %n : (tensor<i8>, memref<i8>) -> ()
  memref.store %one, %n[] : memref<i8>
  %kept = tensor.extract %eights[] : tensor<i8>
  return %before, %after, %kept : i8, i8, i8
}

// -----
// Neither an earlier step of what goes into a memref, nor a later update of it, lies in that memref.
// PASSES: --eliminate-empty-tensors; ONE_SHOT
// GIVES: 2 2
func.func @main() -> (i8, i8) {
  %two = arith.constant 2 : i8
  %nine = arith.constant 9 : i8
  %m = memref.alloca() : memref<i8>
  %n = memref.alloca() : memref<i8>
  %room = tensor.empty() : tensor<i8>
  %twos = linalg.fill ins(%two : i8) outs(%room : tensor<i8>) -> tensor<i8>
  %nines = tensor.insert %nine into %twos[] : tensor<i8>
  bufferization.materialize_in_destination %nines in restrict writable %m : (tensor<i8>, memref<i8>) -> ()
  %earlier = tensor.extract %twos[] : tensor<i8>
  %other = tensor.empty() : tensor<i8>
  %stored = linalg.fill ins(%two : i8) outs(%other : tensor<i8>) -> tensor<i8>
  bufferization.materialize_in_destination %stored in restrict writable %n : (tensor<i8>, memref<i8>) -> ()
  %later = tensor.insert %nine into %stored[] : tensor<i8>
  %in_memory = memref.load %n[] : memref<i8>
  return %earlier, %in_memory : i8, i8
}

// -----
// A memref keeps what its tensor held, also when a callee gave it and the tensor is updated afterwards.
// PASSES: ONE_SHOT
// GIVES: 3 3 ( 9 )
func.func private @lend(%t: tensor<i8>) -> memref<i8> {
  %m = bufferization.to_buffer %t read_only : tensor<i8> to memref<i8>
  return %m : memref<i8>
}
func.func @main() -> (i8, i8, tensor<i8>) {
  %three = arith.constant 3 : i8
  %nine = arith.constant 9 : i8
  %t = tensor.from_elements %three : tensor<i8>
  %own = bufferization.to_buffer %t read_only : tensor<i8> to memref<i8>
  %lent = call @lend(%t) : (tensor<i8>) -> memref<i8>
  %new = tensor.insert %nine into %t[] : tensor<i8>
  %first = memref.load %own[] : memref<i8>
  %second = memref.load %lent[] : memref<i8>
  return %first, %second, %new : i8, i8, tensor<i8>
}
