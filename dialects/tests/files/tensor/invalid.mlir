func.func @f() {
  // expected-error @below {{needs 1 `dynamic_sizes`, the number of dynamic dims of `result` (tensor<?xf32>)}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{needs 2 `elements`, the number of elements of `result` (tensor<2xf32>), but has}}
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %i: index) {
  // expected-error @below {{needs 2 `indices`, the rank of `tensor` (tensor<4x6xf32>), but has 1}}
  %0 = tensor.extract %t[%i] : tensor<4x6xf32>
  return
}

// -----

func.func @f(%t: tensor<f32>, %i: index) {
  // expected-error @below {{needs the rank of `source` (tensor<f32>) to be at least 1, but has 0}}
  %0 = tensor.dim %t, %i : tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{needs `dest` (tensor<?x5xf32>) to have a shape compatible with that of `source`}}
  %0 = tensor.cast %t : tensor<4x6xf32> to tensor<?x5xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{to be compatible with [8, 6], the inferred shape}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<9x6xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{needs 2 offsets}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4x6xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{negative offset -1}}
  %0 = tensor.extract_slice %t[-1, 0] [1, 1] [1, 1] : tensor<4x6xf32> to tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{reaches index 6 of dimension 1}}
  %0 = tensor.extract_slice %t[0, 2] [1, 3] [1, 2] : tensor<4x6xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{reaches index 18446744073709551614}}
  %0 = tensor.extract_slice %t[0, 0] [1, 3] [1, 9223372036854775807] : tensor<4x6xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{has a slice of shape [2, 3]}}
  %0 = tensor.extract_slice %t[0, 0] [2, 3] [1, 1] : tensor<4x6xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{combines parallel results}}
  tensor.parallel_insert_slice %t into %t[0, 0] [4, 6] [1, 1] : tensor<4x6xf32> into tensor<4x6xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{once and in order}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<4x6xf32> into tensor<24xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{once and in order}}
  %0 = tensor.collapse_shape %t [] : tensor<4x6xf32> into tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{needs the shape of `result` (tensor<?xf32>) to be [24], the collapsed shape of `src` (tensor<4x6xf32>) and `reassociation` ([[0, 1]]), but has [?]}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{needs `output_shape` to be compatible with [4, 2, 3], the shape of `result`}}
  %0 = tensor.expand_shape %t [[0], [1, 2]] output_shape [4, 3, 2] : tensor<4x6xf32> into tensor<4x2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @below {{expected `output_shape`}}
  %0 = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %s: tensor<1xi32>) {
  // expected-error @below {{needs `result` (tensor<25xf32>) to have the same number of elements as `source`}}
  %0 = tensor.reshape %t(%s) : (tensor<4x6xf32>, tensor<1xi32>) -> tensor<25xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %at: tensor<3x2xi32>) {
  // expected-error @below {{in increasing order}}
  %0 = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<4x6xf32>, tensor<3x2xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %at: tensor<3x1xi32>) {
  // expected-error @below {{needs slices of shape [3, 1, 6] or [3, 6]}}
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32) {
  // expected-error @below {{needs the padded shape of `source` (tensor<4xf32>) and `static_low` ([1]) and `static_high` ([2]) to be implied by [8], the shape of `result` (tensor<8xf32>), but has [7]}}
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<8xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs region `body` to yield f32, the element type of `result` (tensor<4xf32>)}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xf32>
  return
}
