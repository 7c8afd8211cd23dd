// ARGS: --one-shot-bufferize='allow-unknown-ops copy-before-write dialect-filter=tensor,bufferization use-encoding-for-memory-space'

// Only the tensor ops change. The insert copies, though nothing else reads its destination.
func.func @f(%t: tensor<4xi32, 3>, %i: index, %x: i32) -> tensor<4xi32, 3> {
  %f = linalg.fill ins(%x : i32) outs(%t : tensor<4xi32, 3>) -> tensor<4xi32, 3>
  %n = tensor.insert %x into %f[%i] : tensor<4xi32, 3>
  %u = "other.op"(%n) : (tensor<4xi32, 3>) -> tensor<4xi32, 3>
  return %u : tensor<4xi32, 3>
}
