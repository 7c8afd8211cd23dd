func.func @plain(%buffer: memref<?x8xf32>, %rows: memref<3xvector<4xf32>>, %i: index) {
  %0 = vector.load %buffer[%i, %i] {alignment = 16, nontemporal = true} : memref<?x8xf32>, vector<4xf32>
  vector.store %0, %rows[%i] {alignment = 4} : memref<3xvector<4xf32>>, vector<4xf32>
  return
}

func.func @partial(%buffer: memref<?xi16>, %i: index, %mask: vector<4xi1>, %other: vector<4xi16>) {
  %0 = vector.maskedload %buffer[%i], %mask, %other : memref<?xi16>, vector<4xi1>, vector<4xi16> into vector<4xi16>
  %1 = vector.expandload %buffer[%i], %mask, %0 : memref<?xi16>, vector<4xi1>, vector<4xi16> into vector<4xi16>
  vector.maskedstore %buffer[%i], %mask, %1 : memref<?xi16>, vector<4xi1>, vector<4xi16>
  vector.compressstore %buffer[%i], %mask, %1 {alignment = 2} : memref<?xi16>, vector<4xi1>, vector<4xi16>
  return
}

func.func @indexed(%buffer: memref<?xf32>, %tensor: tensor<9xf32>, %i: index, %at: vector<4xi32>,
                   %mask: vector<4xi1>, %other: vector<4xf32>) {
  %0 = vector.gather %tensor[%i][%at], %mask, %other
    : tensor<9xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %buffer[%i][%at], %mask, %0 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %1 = vector.scatter %tensor[%i][%at], %mask, %0
    : tensor<9xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<9xf32>
  return
}

func.func @transfers(%buffer: memref<?x?xf32>, %tensor: tensor<?x?xf32>, %rows: memref<?xvector<4xf32>>,
                     %i: index, %zero: f32, %mask: vector<[2]x3xi1>) {
  %row = vector.transfer_read %buffer[%i, %i], %zero {in_bounds = [false]} : memref<?x?xf32>, vector<4xf32>
  %point = vector.transfer_read %tensor[%i, %i], %zero : tensor<?x?xf32>, vector<f32>
  %block = vector.transfer_read %rows[%i], %row : memref<?xvector<4xf32>>, vector<2x4xf32>
  %turned = vector.transfer_read %tensor[%i, %i], %zero, %mask
    {in_bounds = [false, true, false], permutation_map = affine_map<(i, j) -> (j, 0, i)>}
    : tensor<?x?xf32>, vector<3x7x[2]xf32>
  vector.transfer_write %row, %buffer[%i, %i] {permutation_map = affine_map<(i, j) -> (i)>}
    : vector<4xf32>, memref<?x?xf32>
  %updated = vector.transfer_write %block, %tensor[%i, %i] {in_bounds = [true, true]}
    : vector<2x4xf32>, tensor<?x?xf32>
  return
}

func.func @masks(%buffer: memref<?xf32>, %tensor: tensor<?xf32>, %i: index, %zero: f32, %other: vector<8xf32>) {
  %constant = vector.constant_mask [2, 4] : vector<3x[4]xi1>
  %point = vector.create_mask %i : vector<i1>
  %mask = vector.create_mask %i : vector<8xi1>
  %0 = vector.mask %mask, %other { vector.transfer_read %buffer[%i], %zero : memref<?xf32>, vector<8xf32> }
    : vector<8xi1> -> vector<8xf32>
  vector.mask %mask { vector.transfer_write %0, %buffer[%i] : vector<8xf32>, memref<?xf32> } {note} : vector<8xi1>
  %1 = vector.mask %mask { vector.transfer_write %0, %tensor[%i] : vector<8xf32>, tensor<?xf32> }
    : vector<8xi1> -> tensor<?xf32>
  %2 = vector.mask %mask {
    %sum = vector.reduction <add>, %0 : vector<8xf32> into f32
    vector.yield {note} %sum : f32
  } : vector<8xi1> -> f32
  vector.mask %mask {} : vector<8xi1>
  // mlir-opt prints several result types without the parentheses that it needs to read them.
  %3:2 = vector.mask %mask { vector.yield %0, %2 : vector<8xf32>, f32 } : vector<8xi1> -> (vector<8xf32>, f32)
  return
}
