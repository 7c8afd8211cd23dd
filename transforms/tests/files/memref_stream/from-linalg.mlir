// ARGS: -p convert-linalg-to-memref-stream

func.func @reduction_goes_last(%in: memref<2x?xindex>, %out: memref<3xindex>) {
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
    iterator_types = ["reduction", "parallel"], doc = "columns"
  } ins(%in : memref<2x?xindex>) outs(%out : memref<3xindex>) attrs = {tag} {
  ^bb0(%x: index, %sum: index):
    %next = arith.addi %sum, %x : index
    linalg.yield %next : index
  }
  return
}

// -----

func.func @f(%in: memref<?x3xindex>, %out: memref<3xindex>) {
  // expected-error @below {{has a loop of dynamic size}}
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
    iterator_types = ["reduction", "parallel"], doc = "columns"
  } ins(%in : memref<?x3xindex>) outs(%out : memref<3xindex>) attrs = {tag} {
  ^bb0(%x: index, %sum: index):
    %next = arith.addi %sum, %x : index
    linalg.yield %next : index
  }
  return
}

// -----

func.func @f(%in: tensor<2x3xindex>, %out: tensor<3xindex>) {
  // expected-error @below {{works on tensors}}
  %sums = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
    iterator_types = ["reduction", "parallel"], doc = "columns"
  } ins(%in : tensor<2x3xindex>) outs(%out : tensor<3xindex>) attrs = {tag} {
  ^bb0(%x: index, %sum: index):
    %next = arith.addi %sum, %x : index
    linalg.yield %next : index
  } -> tensor<3xindex>
  "some.use"(%sums) : (tensor<3xindex>) -> ()
  return
}

// -----

func.func @f(%in: memref<2x3xindex>, %out: memref<3xindex>) {
  // expected-error @below {{needs the index of a loop}}
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
    iterator_types = ["reduction", "parallel"], doc = "columns"
  } ins(%in : memref<2x3xindex>) outs(%out : memref<3xindex>) attrs = {tag} {
  ^bb0(%x: index, %sum: index):
    // expected-note @below {{asked for here}}
    %next = linalg.index 0 : index
    linalg.yield %next : index
  }
  return
}
