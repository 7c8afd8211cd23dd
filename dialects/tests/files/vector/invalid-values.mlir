func.func @f(%v: vector<[1]xf32>) {
  // expected-error @below {{cannot stretch a dimension of size [1] to [4]}}
  vector.broadcast %v : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{needs at most 1 source dimensions, the rank of `vector` (vector<4xf32>), but has 2}}
  vector.broadcast %m : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{needs `result` (vector<2x3xf32>) to have the same number of elements as `source`}}
  vector.shape_cast %v : vector<4xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{needs `result` (vector<[4]xf32>) to have the same number of scalable dims as}}
  vector.shape_cast %v : vector<4xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{needs `result` (vector<4xi16>) to have the same number of last dimension bits as}}
  vector.bitcast %v : vector<4xf32> to vector<4xi16>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{needs `result` (vector<1x4xf32>) to have the same leading shape as `source`}}
  vector.bitcast %m : vector<2x4xf32> to vector<1x4xf32>
  return
}

// -----

func.func @f(%b: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{requires that `memref` (memref<4xf32, strided<[2]>>) has identity layout}}
  vector.type_cast %b : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----

func.func @f(%b: memref<4xf32>) {
  // expected-error @below {{to have the same combined shape as `memref`}}
  vector.type_cast %b : memref<4xf32> to memref<vector<2x2xf32>>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{the index 4, which is outside}}
  vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{needs at most 1 indices, the rank of `source` (vector<4xf32>), but has 2}}
  vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{must have a result of type f32}}
  vector.extract %v[0] : vector<f32> from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{a value to store of type vector<4xf32>}}
  vector.insert %v, %m[0] : vector<3xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<1000000000000xf32>) {
  // expected-error @below {{can give at most}}
  vector.to_elements %v : vector<1000000000000xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{needs 3 `elements`, the number of elements of `dest` (vector<3xf32>), but has 2}}
  vector.from_elements %x, %x : vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{cannot fit 2 elements at offset 3}}
  vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{needs each of `strides` to be 1, but has 2}}
  vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %s: vector<[4]xf32>) {
  // expected-error @below {{must take a scalable dimension whole}}
  vector.insert_strided_slice %v, %s {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%s: vector<[8]xf32>) {
  // expected-error @below {{needs `pos` to be a multiple of 4, the number of elements of `result` (vector<4xf32>), but has 2}}
  vector.scalable.extract %s[2] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{only 8 rows to pick from}}
  vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{must be vector<8xf32>}}
  vector.interleave %v, %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{needs `permutation` to be a permutation of the dimensions below 2, the rank of}}
  vector.transpose %m, [1, 1] : vector<2x4xf32> to vector<4x4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{needs `permutation` to be a permutation of the dimensions below 2, the rank of}}
  vector.transpose %m, [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{requires that `kind` (#vector.kind<xor>) applies to `dest` (f32)}}
  vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{needs the rank of `vector` (vector<2x4xf32>) to be at most 1}}
  vector.reduction <add>, %m : vector<2x4xf32> into f32
  return
}

// -----

func.func @f(%m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{needs `reduction_dims` to be distinct dimensions below 2, the rank of `source`}}
  vector.multi_reduction <add>, %m, %v [0, 2] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{needs the type of `initial_value` to be vector<2xf32>, `source`}}
  vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%s: vector<[2]xf32>, %v: vector<4xf32>) {
  // expected-error @below {{needs the number of scalable dims of `result` (vector<[2]x4xf32>) to be 2, the rank of `result` (vector<[2]x4xf32>), if `lhs` (vector<[2]xf32>) is scalable, but has 1}}
  vector.outerproduct %s, %v : vector<[2]xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{needs a reduction dimension}}
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]}
    %v, %v, %v : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{gives d0 the size 2 in `lhs`, but 4}}
  vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>],
    iterator_types = ["reduction", "parallel"]}
    %m, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{a result of shape [2]}}
  vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]}
    %m, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected `iterator_types`}}
  vector.contract {iterator_types = ["window"]} %v, %v, %v : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{has `stringLiteral`, so it cannot have `source`}}
  vector.print %x : f32 str "x"
  return
}
