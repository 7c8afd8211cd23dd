// ARGS: --convert-elementwise-to-linalg --eliminate-empty-tensors --empty-tensor-to-alloc-tensor

// The fill starts from the slice, whose offset moves up before it.
func.func @late_offset(%t: tensor<8xi32>, %i: index, %x: i32) -> tensor<8xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %f = linalg.fill ins(%x : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  %at = arith.muli %i, %i : index
  %r = tensor.insert_slice %f into %t[%at] [2] [1] : tensor<2xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}

// -----

// The offset depends on the fill, so the empty tensor stays.
func.func @dependent_offset(%t: tensor<8xindex>, %i: index) -> tensor<8xindex> {
  %e = tensor.empty() : tensor<2xindex>
  %f = linalg.fill ins(%i : index) outs(%e : tensor<2xindex>) -> tensor<2xindex>
  %at = tensor.extract %f[%i] : tensor<2xindex>
  %r = tensor.insert_slice %f into %t[%at] [2] [1] : tensor<2xindex> into tensor<8xindex>
  return %r : tensor<8xindex>
}

// -----

// The comparison becomes a generic, which then writes straight into the memref.
func.func @compare(%a: tensor<?xf32>, %m: memref<?xi1>) {
  %c = arith.cmpf olt, %a, %a : tensor<?xf32>
  bufferization.materialize_in_destination %c in restrict writable %m : (tensor<?xi1>, memref<?xi1>) -> ()
  return
}
