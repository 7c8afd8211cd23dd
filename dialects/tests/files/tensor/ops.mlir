func.func @creation(%x: f32, %n: index) {
  %empty = tensor.empty(%n) : tensor<?x3xf32>
  %list = tensor.from_elements %x, %x : tensor<1x2xf32>
  %none = tensor.from_elements : tensor<0xf32>
  %same = tensor.splat %x : tensor<4xf32>
  %some = tensor.splat %x[%n] : tensor<?x2xf32>
  %count = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } {note} : tensor<?xindex>
  %both = tensor.concat dim(0) %list, %some : (tensor<1x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  %framed = tensor.pad %list nofold low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<1x2xf32> to tensor<4x?xf32>
  return
}

func.func @elements(%t: tensor<6x8xf32>, %at: tensor<3x1xi32>, %i: index) {
  %x = tensor.extract %t[%i, %i] : tensor<6x8xf32>
  %u = tensor.insert %x into %t[%i, %i] : tensor<6x8xf32>
  %rows = tensor.gather %t[%at] gather_dims([0]) : (tensor<6x8xf32>, tensor<3x1xi32>) -> tensor<3x1x8xf32>
  %columns = tensor.gather %t[%at] gather_dims([1]) unique : (tensor<6x8xf32>, tensor<3x1xi32>) -> tensor<3x6xf32>
  %v = tensor.scatter %columns into %t[%at] scatter_dims([1]) unique
      : (tensor<3x6xf32>, tensor<6x8xf32>, tensor<3x1xi32>) -> tensor<6x8xf32>
  %row = tensor.extract_slice %t[%i, 0] [1, %i] [1, 2] : tensor<6x8xf32> to tensor<?xf32>
  %w = tensor.insert_slice %row into %t[0, 5] [%i, 1] [%i, 1] : tensor<?xf32> into tensor<6x8xf32>
  %all = scf.forall (%k) in (6) shared_outs(%out = %t) -> tensor<6x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%k, 0] [1, %i] [1, 1] : tensor<?xf32> into tensor<6x8xf32>
    }
  }
  return
}

func.func @shapes(%t: tensor<?x6xf32>, %sizes: tensor<?xi32>, %one: tensor<f32>, %n: index) {
  %size = tensor.dim %t, %n : tensor<?x6xf32>
  %any = tensor.cast %t : tensor<?x6xf32> to tensor<*xf32>
  %rank = tensor.rank %any : tensor<*xf32>
  %bits = tensor.bitcast %t : tensor<?x6xf32> to tensor<?x6xui32>
  %other = tensor.reshape %t(%sizes) : (tensor<?x6xf32>, tensor<?xi32>) -> tensor<*xf32>
  %more = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %fewer = tensor.collapse_shape %more [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  // Older releases had no `output_shape`.
  %boxed = tensor.expand_shape %one [] : tensor<f32> into tensor<1x1xf32>
  return
}
