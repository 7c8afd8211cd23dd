// ARGS: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"

func.func @carried(%t: tensor<8xf32>, %x: f32) -> (tensor<8xf32>, tensor<8xf32>) {
  %r = affine.for %i = 0 to 8 iter_args(%a = %t) -> tensor<8xf32> {
    %next = affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%i) -> tensor<8xf32> {
      %0 = tensor.insert %x into %a[%i] : tensor<8xf32>
      affine.yield %0 : tensor<8xf32>
    } else {
      affine.yield %a : tensor<8xf32>
    }
    affine.yield %next : tensor<8xf32>
  }
  return %r, %t : tensor<8xf32>, tensor<8xf32>
}

// -----

func.func @scoped(%t: tensor<8xf32>, %x: f32, %i: index) -> tensor<8xf32> {
  %r = memref.alloca_scope -> tensor<8xf32> {
    %0 = tensor.insert %x into %t[%i] : tensor<8xf32>
    memref.alloca_scope.return %0 : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
