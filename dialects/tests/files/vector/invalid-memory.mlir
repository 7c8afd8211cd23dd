func.func @f(%b: memref<?x?xf32>, %i: index) {
  // expected-error @below {{`indices`}}
  vector.load %b[%i] : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?x?xf32>, %i: index) {
  // expected-error @below {{a power of two}}
  vector.load %b[%i, %i] {alignment = 12} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?x?xf32>, %i: index) {
  // expected-error @below {{vector elements of type f32}}
  vector.load %b[%i, %i] : memref<?x?xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%b: memref<8xf32, strided<[2]>>, %i: index, %v: vector<4xf32>) {
  // expected-error @below {{needs a stride of 1}}
  vector.store %v, %b[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?x?xf32>, %i: index, %k: vector<3xi1>, %v: vector<4xf32>) {
  // expected-error @below {{`mask` must be}}
  vector.maskedstore %b[%i, %i], %k, %v : memref<?x?xf32>, vector<3xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?x?xf32>, %i: index, %k: vector<[4]xi1>, %v: vector<[4]xf32>) {
  // expected-error @below {{no scalable dimension}}
  vector.compressstore %b[%i, %i], %k, %v : memref<?x?xf32>, vector<[4]xi1>, vector<[4]xf32>
  return
}

// -----

func.func @f(%b: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @below {{needs a `permutation_map`}}
  vector.transfer_read %b[%i, %i], %x : memref<?x?xf32>, vector<2x2x2xf32>
  return
}

// -----

func.func @f(%b: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @below {{distinct dimensions or zeros}}
  vector.transfer_read %b[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i + j)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @below {{needs 1 `in_bounds`, the number of results of `permutation_map`}}
  vector.transfer_read %b[%i, %i], %x {in_bounds = [true, true]} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @below {{`in_bounds` must be}}
  vector.transfer_read %b[%i, %i], %x {in_bounds = true} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @below {{not a multiple of the 32}}
  vector.transfer_read %b[%i, %i], %x : memref<?x?xf32>, vector<3xi8>
  return
}

// -----

func.func @f(%t: tensor<*xf32>, %x: f32) {
  // expected-error @below {{needs a ranked memref or tensor}}
  vector.transfer_read %t[], %x : tensor<*xf32>, vector<f32>
  return
}

// -----

func.func @f(%b: memref<?x?xf32>, %i: index, %v: vector<4xf32>) {
  // expected-error @below {{cannot broadcast}}
  vector.transfer_write %v, %b[%i, %i] {permutation_map = affine_map<(i, j) -> (0)>} : vector<4xf32>, memref<?x?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{cannot set 5 lanes}}
  vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{all lanes of a scalable dimension or none}}
  vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{all its sizes must be 0}}
  vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{needs 2 sizes}}
  vector.create_mask %i : vector<2x2xi1>
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @below {{cannot mask 'vector.fma'}}
  vector.mask %k { vector.fma %v, %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%k: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @below {{a mask of type vector<4xi1>}}
  vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %x: f32, %v: vector<4xf32>) {
  // expected-error @below {{takes no passthru for 'vector.reduction'}}
  vector.mask %k, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %x: f32, %v: vector<4xf32>) {
  // expected-error @below {{must yield the results of the op}}
  vector.mask %k {
    %sum = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %x : f32
  } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>) {
  // expected-error @below {{ends with 'vector.yield'}}
  "vector.mask"(%k) ({
    "vector.vscale"() : () -> index
  }) : (vector<4xi1>) -> ()
  return
}
