// ARGS: --explain-copies --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map"

// expected-note @below {{the definition that they share: argument #0 of 'func.func'}}
func.func @conflict(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, f32) {
  // expected-remark @below {{copy of 16 bytes (memref<4xf32>): 'tensor.insert' would overwrite what 'tensor.extract' still reads}}
  // expected-note @below {{the write}}
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  // expected-note @below {{the later read}}
  %old = tensor.extract %t[%i] : tensor<4xf32>
  return %new, %old : tensor<4xf32>, f32
}

// -----

func.func @constant(%x: f32, %i: index) -> tensor<512xf32> {
  // expected-note @below {{the read-only definition}}
  %t = arith.constant dense<1.0> : tensor<512xf32>
  // expected-remark @below {{copy of 2 KiB (memref<512xf32>): the result of 'arith.constant' would be written, but is read-only}}
  %new = tensor.insert %x into %t[%i] : tensor<512xf32>
  return %new : tensor<512xf32>
}

// -----

func.func @layout(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %odd = tensor.extract_slice %t[1] [%n] [2] : tensor<?xf32> to tensor<?xf32>
  // expected-remark @below {{copy of 4 × %arg1 bytes (memref<?xf32>): 'func.return' needs a layout}}
  return %odd : tensor<?xf32>
}

// -----

func.func @parts(%t: tensor<2xf32>, %x: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  // expected-remark @below {{'tensor.pad' has a part that was not computed in its place}}
  %padded = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  // expected-remark @below {{'bufferization.alloc_tensor' asks for it}}
  %own = bufferization.alloc_tensor() copy(%padded) : tensor<4xf32>
  %part = tensor.extract_slice %own[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%part : tensor<2xf32>) -> tensor<2xf32>
  // expected-remark @below {{copies it onto itself}}
  %whole = tensor.insert_slice %filled into %own[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %padded, %whole : tensor<4xf32>, tensor<4xf32>
}

// -----

func.func @yielded(%t: tensor<2xf32>, %other: tensor<2xf32>, %n: index) -> tensor<2xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<2xf32> {
    // expected-remark @below {{in each iteration: 'scf.yield' passes on a buffer}}
    scf.yield %other : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
