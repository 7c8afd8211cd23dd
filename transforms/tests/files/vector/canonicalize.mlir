// ARGS: --canonicalize

func.func @memref_casts(%buffer: memref<8xf32>, %i: index, %zero: f32, %mask: vector<4xi1>) {
  %cast = memref.cast %buffer : memref<8xf32> to memref<?xf32>
  %0 = vector.transfer_read %cast[%i], %zero : memref<?xf32>, vector<4xf32>
  vector.transfer_write %0, %cast[%i] : vector<4xf32>, memref<?xf32>
  %1 = vector.load %cast[%i] : memref<?xf32>, vector<4xf32>
  vector.store %1, %cast[%i] : memref<?xf32>, vector<4xf32>
  %2 = vector.maskedload %cast[%i], %mask, %1 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %cast[%i], %mask, %2 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}

// Only the cast says that the stride is 1, so it stays.
func.func @needed_cast(%buffer: memref<8xf32, strided<[?]>>, %i: index) -> vector<4xf32> {
  %cast = memref.cast %buffer : memref<8xf32, strided<[?]>> to memref<8xf32, strided<[1]>>
  %0 = vector.load %cast[%i] : memref<8xf32, strided<[1]>>, vector<4xf32>
  return %0 : vector<4xf32>
}

func.func @tensor_casts(%tensor: tensor<8xf32>, %i: index, %j: index, %zero: f32, %mask: vector<4xi1>)
    -> (tensor<?xf32>, tensor<?xf32>) {
  %cast = tensor.cast %tensor : tensor<8xf32> to tensor<?xf32>
  %0 = vector.transfer_read %cast[%i], %zero : tensor<?xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %cast[%j] : vector<4xf32>, tensor<?xf32>
  %2 = vector.mask %mask { vector.transfer_write %0, %cast[%j] : vector<4xf32>, tensor<?xf32> }
    : vector<4xi1> -> tensor<?xf32>
  return %1, %2 : tensor<?xf32>, tensor<?xf32>
}

func.func @in_bounds(%buffer: memref<6x8xf32>, %zero: f32)
    -> (vector<3x4xf32>, vector<5x4xf32>, vector<[4]xf32>, vector<4xf32>) {
  %before = arith.constant -1 : index
  %four = arith.constant 4 : index
  %overhangs = vector.transfer_read %buffer[%four, %four], %zero : memref<6x8xf32>, vector<3x4xf32>
  %repeats = vector.transfer_read %buffer[%four, %four], %zero {permutation_map = affine_map<(i, j) -> (0, j)>}
    : memref<6x8xf32>, vector<5x4xf32>
  %scales = vector.transfer_read %buffer[%four, %four], %zero : memref<6x8xf32>, vector<[4]xf32>
  %starts_outside = vector.transfer_read %buffer[%four, %before], %zero : memref<6x8xf32>, vector<4xf32>
  return %overhangs, %repeats, %scales, %starts_outside
    : vector<3x4xf32>, vector<5x4xf32>, vector<[4]xf32>, vector<4xf32>
}

func.func @extract_constants(%i: index) -> (i32, vector<3xi32>, i32, i32) {
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %seven = arith.constant 7 : i32
  %sevens = vector.broadcast %seven : i32 to vector<[4]xi32>
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %0 = vector.extract %table[%one, 2] : i32 from vector<2x3xi32>
  %1 = vector.extract %table[1] : vector<3xi32> from vector<2x3xi32>
  %2 = vector.extract %sevens[%i] : i32 from vector<[4]xi32>
  %outside = vector.extract %table[0, %nine] : i32 from vector<2x3xi32>
  return %0, %1, %2, %outside : i32, vector<3xi32>, i32, i32
}

func.func @extract_values(%a: f32, %b: f32, %row: vector<2xf32>, %i: index) -> (f32, vector<2xf32>, f32, f32, f32) {
  %scalars = vector.broadcast %a : f32 to vector<3x2xf32>
  %rows = vector.broadcast %row : vector<2xf32> to vector<3x2xf32>
  %packed = vector.from_elements %a, %a, %b, %a : vector<2x2xf32>
  %updated = vector.insert %b, %row[%i] : f32 into vector<2xf32>
  %0 = vector.extract %scalars[%i, 1] : f32 from vector<3x2xf32>
  %1 = vector.extract %rows[2] : vector<2xf32> from vector<3x2xf32>
  %2 = vector.extract %packed[1, 0] : f32 from vector<2x2xf32>
  %3 = vector.extract %updated[%i] : f32 from vector<2xf32>
  %elsewhere = vector.extract %updated[0] : f32 from vector<2xf32>
  return %0, %1, %2, %3, %elsewhere : f32, vector<2xf32>, f32, f32, f32
}
