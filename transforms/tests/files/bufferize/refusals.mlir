// ARGS: --one-shot-bufferize=bufferize-function-boundaries

func.func @arithmetic(%t: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @below {{has no bufferization model}}
  %r = arith.negf %t : tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

func.func @not_restrict(%m: memref<2xf32>) -> tensor<2xf32> {
  // expected-error @below {{is not `restrict`}}
  %t = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  return %t : tensor<2xf32>
}

// -----

func.func @new_buffer(%t: tensor<2xf32>, %n: index) -> tensor<2xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<2xf32> {
    %e = tensor.empty() : tensor<2xf32>
    // expected-error @below {{is not the buffer that this iteration was given}}
    scf.yield %e : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}

// -----

func.func @still_needed(%t: tensor<2xf32>, %u: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  // expected-error @below {{its old contents are still needed}}
  %r = bufferization.materialize_in_destination %t in %u : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r, %u : tensor<2xf32>, tensor<2xf32>
}

// -----

func.func @read_only(%t: tensor<2xf32>, %u: tensor<2xf32> {bufferization.writable = false}) -> tensor<2xf32> {
  // expected-error @below {{its buffer is read-only}}
  %r = bufferization.materialize_in_destination %t in %u : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// expected-error @below {{is no layout for tensor<2xf32>}}
func.func private @layout(tensor<2xf32> {bufferization.buffer_layout = affine_map<(i, j) -> (i, j)>})

// -----

// expected-error @below {{has a `bufferization.access` that is not}}
func.func private @access(tensor<2xf32> {bufferization.access = "reed"})

// -----

func.func private @take(tensor<2xf32>)
func.func @address() {
  // expected-error @below {{makes a value of a function on tensors}}
  %f = func.constant @take : (tensor<2xf32>) -> ()
  return
}
