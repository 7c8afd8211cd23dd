// ARGS: --run

// Moving lanes.
func.func @main() {
  %c1 = arith.constant 1 : index
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %v = arith.constant dense<[7, -8, 9, 10]> : vector<4xi32>
  %s = arith.constant 42 : i32
  %step = vector.step : vector<3xindex>
  vector.print %step : vector<3xindex>
  %splat = vector.broadcast %s : i32 to vector<2xi32>
  vector.print %splat : vector<2xi32>
  %column = arith.constant dense<[[1], [2]]> : vector<2x1xi32>
  %stretched = vector.broadcast %column : vector<2x1xi32> to vector<2x2x3xi32>
  vector.print %stretched : vector<2x2x3xi32>
  %cast = vector.shape_cast %m : vector<2x3xi32> to vector<3x2xi32>
  vector.print %cast : vector<3x2xi32>
  %turned = vector.transpose %stretched, [2, 0, 1] : vector<2x2x3xi32> to vector<3x2x2xi32>
  vector.print %turned : vector<3x2x2xi32>
  %row = vector.extract %m[1] : vector<3xi32> from vector<2x3xi32>
  vector.print %row : vector<3xi32>
  %one = vector.extract %m[0, %c1] : i32 from vector<2x3xi32>
  vector.print %one : i32
  %same = vector.insert %row, %m[0] : vector<3xi32> into vector<2x3xi32>
  vector.print %same : vector<2x3xi32>
  %changed = vector.insert %s, %m[1, %c1] : i32 into vector<2x3xi32>
  vector.print %changed : vector<2x3xi32>
  %part = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi32> to vector<2x2xi32>
  vector.print %part : vector<2x2xi32>
  %put = vector.insert_strided_slice %splat, %m {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  vector.print %put : vector<2x3xi32>
  %picked = vector.shuffle %m, %same [3, 0, 2] : vector<2x3xi32>, vector<2x3xi32>
  vector.print %picked : vector<3x3xi32>
  %mixed = vector.interleave %m, %changed : vector<2x3xi32> -> vector<2x6xi32>
  vector.print %mixed : vector<2x6xi32>
  %even, %odd = vector.deinterleave %v : vector<4xi32> -> vector<2xi32>
  vector.print %even : vector<2xi32>
  vector.print %odd : vector<2xi32>
  %e:2 = vector.to_elements %odd : vector<2xi32>
  %joined = vector.from_elements %e#1, %s, %e#0 : vector<3xi32>
  vector.print %joined : vector<3xi32>
  return
}

// -----

// Bits.
func.func @main() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %v = arith.constant dense<[7, -8, 9, 10]> : vector<4xi32>
  %s = arith.constant 42 : i32
  %halves = vector.bitcast %v : vector<4xi32> to vector<8xi16>
  vector.print %halves : vector<8xi16>
  %doubles = vector.bitcast %v : vector<4xi32> to vector<2xi64>
  vector.print %doubles : vector<2xi64>
  %bits = arith.constant dense<[true, false, true, true, false, false, false, false]> : vector<8xi1>
  %byte = vector.bitcast %bits : vector<8xi1> to vector<1xi8>
  vector.print %byte : vector<1xi8>
  %nibbles = vector.bitcast %byte : vector<1xi8> to vector<2xi4>
  vector.print %nibbles : vector<2xi4>
  return
}

// -----

// Reductions and scans.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %v = arith.constant dense<[7, -8, 9, 10]> : vector<4xi32>
  %s = arith.constant 42 : i32
  %sum = vector.reduction <add>, %v, %s : vector<4xi32> into i32
  vector.print %sum : i32
  %least = vector.reduction <minsi>, %v : vector<4xi32> into i32
  vector.print %least : i32
  %most = vector.reduction <maxui>, %v : vector<4xi32> into i32
  vector.print %most : i32
  %two = vector.create_mask %c2 : vector<4xi1>
  vector.print %two : vector<4xi1>
  %product = vector.mask %two { vector.reduction <mul>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %product : i32
  %none = vector.create_mask %c0 : vector<4xi1>
  %identity = vector.mask %none { vector.reduction <minsi>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %identity : i32
  %start = arith.constant dense<[100, 200]> : vector<2xi32>
  %rows = vector.multi_reduction <add>, %m, %start [1] : vector<2x3xi32> to vector<2xi32>
  vector.print %rows : vector<2xi32>
  %all = vector.multi_reduction <xor>, %m, %s [0, 1] : vector<2x3xi32> to i32
  vector.print %all : i32
  %corner = vector.constant_mask [2, 2] : vector<2x3xi1>
  vector.print %corner : vector<2x3xi1>
  %some = vector.mask %corner { vector.multi_reduction <add>, %m, %start [1] : vector<2x3xi32> to vector<2xi32> } : vector<2x3xi1> -> vector<2xi32>
  vector.print %some : vector<2xi32>
  %running, %total = vector.scan <add>, %m, %start {inclusive = true, reduction_dim = 1 : i64} : vector<2x3xi32>, vector<2xi32>
  vector.print %running : vector<2x3xi32>
  vector.print %total : vector<2xi32>
  %before, %last = vector.scan <add>, %m, %start {inclusive = false, reduction_dim = 1 : i64} : vector<2x3xi32>, vector<2xi32>
  vector.print %before : vector<2x3xi32>
  vector.print %last : vector<2xi32>
  return
}

// -----

// Products.
#product = {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @main() {
  %x = arith.constant dense<[1.5, -2.0]> : vector<2xf32>
  %y = arith.constant dense<[2.0, 3.0, 4.0]> : vector<3xf32>
  %half = arith.constant 0.5 : f32
  %fused = vector.fma %x, %x, %x : vector<2xf32>
  vector.print %fused : vector<2xf32>
  %outer = vector.outerproduct %x, %y : vector<2xf32>, vector<3xf32>
  vector.print %outer : vector<2x3xf32>
  %scaled = vector.outerproduct %x, %half, %x : vector<2xf32>, f32
  vector.print %scaled : vector<2xf32>
  %corner = vector.constant_mask [1, 2] : vector<2x3xi1>
  %partly = vector.mask %corner { vector.outerproduct %x, %y, %outer : vector<2xf32>, vector<3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  vector.print %partly : vector<2x3xf32>
  %ones = arith.constant dense<1.0> : vector<2x2xf32>
  %matrix = vector.contract #product %outer, %partly, %ones : vector<2x3xf32>, vector<2x3xf32> into vector<2x2xf32>
  vector.print %matrix : vector<2x2xf32>
  %space = vector.constant_mask [2, 2, 1] : vector<2x2x3xi1>
  %masked = vector.mask %space { vector.contract #product %outer, %partly, %ones : vector<2x3xf32>, vector<2x3xf32> into vector<2x2xf32> } : vector<2x2x3xi1> -> vector<2x2xf32>
  vector.print %masked : vector<2x2xf32>
  %bytes = arith.constant dense<[[100, -100, 3], [1, 2, 3]]> : vector<2x3xi8>
  %zeros = arith.constant dense<0> : vector<2x2xi32>
  %wide = vector.contract #product %bytes, %bytes, %zeros : vector<2x3xi8>, vector<2x3xi8> into vector<2x2xi32>
  vector.print %wide : vector<2x2xi32>
  return
}

// -----

// Loads and stores. Lanes that are masked off may be out of bounds.
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %pad = arith.constant -1 : i32
  %block = vector.load %grid[%c1, %c1] : memref<3x4xi32>, vector<2x2xi32>
  vector.print %block : vector<2x2xi32>
  %mask = arith.constant dense<[false, true, false, true]> : vector<4xi1>
  %two = vector.create_mask %c2 : vector<4xi1>
  %others = arith.constant dense<[-1, -2, -3, -4]> : vector<4xi32>
  %end = vector.maskedload %grid[%c2, %c2], %two, %others : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %end : vector<4xi32>
  %spread = vector.expandload %grid[%c2, %c2], %mask, %others : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %spread : vector<4xi32>
  %offsets = arith.constant dense<[99, 2, 99, 5]> : vector<4xi32>
  %gathered = vector.gather %grid[%c0, %c1] [%offsets], %mask, %others : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %gathered : vector<4xi32>
  vector.store %block, %grid[%c0, %c0] : memref<3x4xi32>, vector<2x2xi32>
  vector.maskedstore %grid[%c1, %c0], %mask, %others : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.compressstore %grid[%c2, %c2], %mask, %others : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %grid[%c0, %c1] [%offsets], %mask, %spread : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  %all = vector.transfer_read %grid[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  vector.print %all : vector<3x4xi32>
  %row = memref.alloca() : memref<4xi32>
  vector.store %spread, %row[%c0] : memref<4xi32>, vector<4xi32>
  %cell = vector.type_cast %row : memref<4xi32> to memref<vector<4xi32>>
  %whole = memref.load %cell[] : memref<vector<4xi32>>
  vector.print %whole : vector<4xi32>
  return
}

// -----

// Transfers.
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %pad = arith.constant -1 : i32
  %padded = vector.transfer_read %grid[%c2, %c2], %pad : memref<3x4xi32>, vector<2x3xi32>
  vector.print %padded : vector<2x3xi32>
  %turned = vector.transfer_read %grid[%c1, %c2], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %turned : vector<3x2xi32>
  %repeated = vector.transfer_read %grid[%c1, %c3], %pad {permutation_map = affine_map<(i, j) -> (i, 0)>, in_bounds = [false, true]} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %repeated : vector<3x2xi32>
  %mask = vector.create_mask %c1, %c2 : vector<2x3xi1>
  %masked = vector.transfer_read %grid[%c1, %c0], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %masked : vector<3x2xi32>
  %around = vector.mask %mask { vector.transfer_read %grid[%c2, %c2], %pad {in_bounds = [true, true]} : memref<3x4xi32>, vector<2x3xi32> } : vector<2x3xi1> -> vector<2x3xi32>
  vector.print %around : vector<2x3xi32>
  vector.transfer_write %padded, %grid[%c0, %c3] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x3xi32>, memref<3x4xi32>
  vector.mask %mask { vector.transfer_write %padded, %grid[%c1, %c0] : vector<2x3xi32>, memref<3x4xi32> } : vector<2x3xi1>
  %all = vector.transfer_read %grid[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  vector.print %all : vector<3x4xi32>
  %old = arith.constant dense<7> : tensor<2x3xi32>
  %new = vector.mask %mask { vector.transfer_write %padded, %old[%c0, %c0] : vector<2x3xi32>, tensor<2x3xi32> } : vector<2x3xi1> -> tensor<2x3xi32>
  %of_new = vector.transfer_read %new[%c0, %c0], %pad : tensor<2x3xi32>, vector<2x3xi32>
  vector.print %of_new : vector<2x3xi32>
  %of_old = vector.transfer_read %old[%c0, %c0], %pad : tensor<2x3xi32>, vector<2x3xi32>
  vector.print %of_old : vector<2x3xi32>
  return
}

// -----

// `vscale` is 1. A passthru fills the lanes that are masked off, and a memref may hold vectors.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %v = arith.constant dense<[7, -8, 9, 10]> : vector<4xi32>
  %s = arith.constant 42 : i32
  %scale = vector.vscale
  vector.print %scale : index
  %lanes = vector.broadcast %s : i32 to vector<[8]xi32>
  %with = vector.scalable.insert %v, %lanes[4] : vector<4xi32> into vector<[8]xi32>
  %run = vector.scalable.extract %with[3] : vector<3xi32> from vector<[8]xi32>
  vector.print %run : vector<3xi32>
  %first = vector.constant_mask [1] : vector<4xi1>
  %ones = arith.constant dense<1> : tensor<4xi32>
  %read = vector.mask %first, %v { vector.transfer_read %ones[%c0], %s : tensor<4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  vector.print %read : vector<4xi32>
  %zeros = arith.constant dense<0> : vector<4xi32>
  %chosen = vector.mask %first, %zeros { vector.yield %v : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  vector.print %chosen : vector<4xi32>
  %rows = memref.alloca() : memref<2xvector<4xi32>>
  vector.store %v, %rows[%c1] : memref<2xvector<4xi32>>, vector<4xi32>
  %both = vector.transfer_read %rows[%c1], %zeros : memref<2xvector<4xi32>>, vector<2x4xi32>
  vector.print %both : vector<2x4xi32>
  return
}

// -----

// A promise to stay in bounds is checked.
func.func @main() {
  %c1 = arith.constant 1 : index
  %row = arith.constant dense<1> : tensor<4xindex>
  // expected-error @below {{the index [4] is outside the shape [4]}}
  %read = vector.transfer_read %row[%c1], %c1 {in_bounds = [true]} : tensor<4xindex>, vector<4xindex>
  return
}

// -----

// A position out of bounds gives poison.
func.func @main() {
  %c4 = arith.constant 4 : index
  %v = vector.step : vector<4xindex>
  // expected-note @below {{undefined}}
  %beyond = vector.extract %v[%c4] : index from vector<4xindex>
  // expected-error @below {{prints poison}}
  vector.print %beyond : index
  return
}
