func.func @f(%v: vector<[1]xf32>) {
  // expected-error @below {{cannot stretch a dimension of size [1] to [4]}}
  vector.broadcast %v : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{cannot lower the rank}}
  vector.broadcast %m : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{number of elements, as from 4 to 6}}
  vector.shape_cast %v : vector<4xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{number of scalable dimensions}}
  vector.shape_cast %v : vector<4xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{as from 128 to 64}}
  vector.bitcast %v : vector<4xf32> to vector<4xi16>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{can only change the last dimension}}
  vector.bitcast %m : vector<2x4xf32> to vector<1x4xf32>
  return
}

// -----

func.func @f(%b: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{needs the identity layout}}
  vector.type_cast %b : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----

func.func @f(%b: memref<4xf32>) {
  // expected-error @below {{must keep the sizes}}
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
  // expected-error @below {{more than the rank}}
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
  // expected-error @below {{an operand for each element}}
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
  // expected-error @below {{only strides of 1}}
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
  // expected-error @below {{not a multiple of the length}}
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
  // expected-error @below {{names dimension 1 twice}}
  vector.transpose %m, [1, 1] : vector<2x4xf32> to vector<4x4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{must name every dimension}}
  vector.transpose %m, [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{cannot combine elements of f32 by `xor`}}
  vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{of rank 0 or 1}}
  vector.reduction <add>, %m : vector<2x4xf32> into f32
  return
}

// -----

func.func @f(%m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{names dimension 2, which}}
  vector.multi_reduction <add>, %m, %v [0, 2] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{an initial value of type vector<2xf32>}}
  vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%s: vector<[2]xf32>, %v: vector<4xf32>) {
  // expected-error @below {{needs a scalable `rhs`}}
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
  // expected-error @below {{takes no value and no punctuation}}
  vector.print %x : f32 str "x"
  return
}
