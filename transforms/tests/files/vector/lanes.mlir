// ARGS: --canonicalize --check-passes

func.func @through_transposes_and_insertions(%v: vector<2x3x4xi32>, %row: vector<4xi32>) -> (i32, vector<4xi32>, vector<3xi32>) {
  %0 = vector.insert %row, %v[1, 2] : vector<4xi32> into vector<2x3x4xi32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<2x3x4xi32> to vector<3x2x4xi32>
  %hit = vector.extract %1[2, 1, 3] : i32 from vector<3x2x4xi32>
  %missed = vector.extract %1[2, 0] : vector<4xi32> from vector<3x2x4xi32>
  %2 = vector.transpose %0, [0, 2, 1] : vector<2x3x4xi32> to vector<2x4x3xi32>
  %across = vector.extract %2[1, 0] : vector<3xi32> from vector<2x4x3xi32>
  return %hit, %missed, %across : i32, vector<4xi32>, vector<3xi32>
}

func.func @through_reshapes(%v: vector<3x1xi32>, %w: vector<2x6xi32>) -> (i32, i32, vector<3x2xi32>) {
  %0 = vector.broadcast %v : vector<3x1xi32> to vector<2x3x5xi32>
  %stretched = vector.extract %0[1, 2, 4] : i32 from vector<2x3x5xi32>
  %1 = vector.shape_cast %w : vector<2x6xi32> to vector<4x3xi32>
  %reshaped = vector.extract %1[3, 1] : i32 from vector<4x3xi32>
  %2 = vector.extract_strided_slice %0 {offsets = [1, 0, 2], sizes = [1, 3, 2], strides = [1, 1, 1]} : vector<2x3x5xi32> to vector<1x3x2xi32>
  %sliced = vector.extract %2[0] : vector<3x2xi32> from vector<1x3x2xi32>
  return %stretched, %reshaped, %sliced : i32, i32, vector<3x2xi32>
}

// The source could be broadcast to the new shape, but into other lanes.
func.func @a_reshaped_broadcast_stays(%v: vector<2x1xi32>) -> vector<2x2x2xi32> {
  %0 = vector.broadcast %v : vector<2x1xi32> to vector<2x4xi32>
  %1 = vector.shape_cast %0 : vector<2x4xi32> to vector<2x2x2xi32>
  return %1 : vector<2x2x2xi32>
}

// The second slice starts before the inserted one, and reaches into it.
func.func @slices_of_insertions(%part: vector<3xi32>, %v: vector<9xi32>, %w: vector<3xi32>) -> (vector<2xi32>, vector<2xi32>) {
  %0 = vector.insert_strided_slice %w, %v {offsets = [3], strides = [1]} : vector<3xi32> into vector<9xi32>
  %1 = vector.insert_strided_slice %part, %0 {offsets = [5], strides = [1]} : vector<3xi32> into vector<9xi32>
  %inside = vector.extract_strided_slice %1 {offsets = [6], sizes = [2], strides = [1]} : vector<9xi32> to vector<2xi32>
  %across = vector.extract_strided_slice %1 {offsets = [4], sizes = [2], strides = [1]} : vector<9xi32> to vector<2xi32>
  return %inside, %across : vector<2xi32>, vector<2xi32>
}

func.func @lists(%v: vector<2x3xi32>, %row: vector<3xi32>, %x: i32) -> (vector<3x2xi32>, vector<3x1xi32>) {
  %0 = vector.insert %row, %v[0] : vector<3xi32> into vector<2x3xi32>
  %1 = vector.insert %x, %0[0, 1] : i32 into vector<2x3xi32>
  %2 = vector.insert %row, %1[1] : vector<3xi32> into vector<2x3xi32>
  %turned = vector.transpose %2, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %a = vector.extract %v[1, 0] : i32 from vector<2x3xi32>
  %b = vector.extract %v[1, 1] : i32 from vector<2x3xi32>
  %c = vector.extract %v[1, 2] : i32 from vector<2x3xi32>
  %column = vector.from_elements %a, %b, %c : vector<3x1xi32>
  return %turned, %column : vector<3x2xi32>, vector<3x1xi32>
}

func.func @constants() -> (vector<2x3xi8>, vector<3xi8>, vector<1xi16>) {
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %pair = arith.constant dense<[7, 8]> : vector<2xi8>
  %same = arith.constant dense<3> : vector<2xi8>
  %patched = vector.insert_strided_slice %pair, %table {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  %picked = vector.shuffle %pair, %same [2, 1, 0] : vector<2xi8>, vector<2xi8>
  %joined = vector.bitcast %same : vector<2xi8> to vector<1xi16>
  return %patched, %picked, %joined : vector<2x3xi8>, vector<3xi8>, vector<1xi16>
}

func.func @masks(%n: index) -> (vector<5xi1>, vector<5xi1>, vector<2x2xi1>) {
  %c2 = arith.constant 2 : index
  %0 = vector.create_mask %n, %c2 : vector<5x3xi1>
  %1 = vector.transpose %0, [1, 0] : vector<5x3xi1> to vector<3x5xi1>
  %inside = vector.extract %1[1] : vector<5xi1> from vector<3x5xi1>
  %outside = vector.extract %1[2] : vector<5xi1> from vector<3x5xi1>
  %block = vector.extract_strided_slice %0 {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<5x3xi1> to vector<2x2xi1>
  return %inside, %outside, %block : vector<5xi1>, vector<5xi1>, vector<2x2xi1>
}

func.func @a_masked_off_lane_keeps_its_accumulator(%v: vector<3x1xi32>, %acc: vector<3xi32>) -> vector<3xi32> {
  %mask = vector.constant_mask [2, 1] : vector<3x1xi1>
  %0 = vector.mask %mask { vector.multi_reduction <add>, %v, %acc [1] : vector<3x1xi32> to vector<3xi32> } : vector<3x1xi1> -> vector<3xi32>
  return %0 : vector<3xi32>
}

func.func @transfers(%t: tensor<8xi32>, %v: vector<3xi32>, %w: vector<3xi32>, %pad: i32) -> (vector<3xi32>, vector<3x2xi32>, tensor<8xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %v, %t[%c0] : vector<3xi32>, tensor<8xi32>
  %1 = vector.transfer_write %w, %0[%c4] : vector<3xi32>, tensor<8xi32>
  %forwarded = vector.transfer_read %1[%c0], %pad : tensor<8xi32>, vector<3xi32>
  %2 = vector.transfer_write %w, %1[%c0] : vector<3xi32>, tensor<8xi32>
  %repeated = vector.transfer_read %2[%c0], %pad {permutation_map = affine_map<(i) -> (i, 0)>} : tensor<8xi32>, vector<3x2xi32>
  return %forwarded, %repeated, %2 : vector<3xi32>, vector<3x2xi32>, tensor<8xi32>
}

func.func @uniform_masks(%m: memref<8xi32>, %v: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  %steps = vector.step : vector<4xindex>
  vector.maskedstore %m[%c1], %none, %v : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %0 = vector.gather %m[%c1] [%steps], %all, %v : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %0 : vector<4xi32>
}
