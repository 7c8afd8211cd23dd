func.func @casts(%scalar: f32, %column: vector<3x1xf32>, %bytes: vector<2x[8]xi8>, %buffer: memref<5x4xf32>) {
  %0 = vector.broadcast %scalar : f32 to vector<f32>
  %1 = vector.broadcast %column : vector<3x1xf32> to vector<2x3x[4]xf32>
  %2 = vector.shape_cast %1 : vector<2x3x[4]xf32> to vector<6x[4]xf32>
  %3 = vector.bitcast %bytes : vector<2x[8]xi8> to vector<2x[1]xindex>
  %4 = vector.type_cast %buffer : memref<5x4xf32> to memref<5xvector<4xf32>>
  return
}

func.func @elements(%matrix: vector<3x2xi8>, %point: vector<i8>, %i: index) {
  %row = vector.extract %matrix[%i] : vector<2xi8> from vector<3x2xi8>
  %poison = vector.extract %matrix[2, -1] : i8 from vector<3x2xi8>
  %only = vector.extract %point[] : i8 from vector<i8>
  %0 = vector.insert %row, %matrix[1] : vector<2xi8> into vector<3x2xi8>
  %1 = vector.insert %only, %matrix[0, %i] : i8 into vector<3x2xi8>
  %2:2 = vector.to_elements %row : vector<2xi8>
  %3 = vector.from_elements %2#1, %2#0 : vector<1x2xi8>
  return
}

func.func @slices(%matrix: vector<6x[4]xi32>, %row: vector<[4]xi32>, %pair: vector<2xi32>) {
  %0 = vector.extract_strided_slice %matrix {offsets = [4], sizes = [2], strides = [1]}
    : vector<6x[4]xi32> to vector<2x[4]xi32>
  %1 = vector.insert_strided_slice %row, %matrix {offsets = [5, 0], strides = [1]}
    : vector<[4]xi32> into vector<6x[4]xi32>
  %2 = vector.scalable.extract %row[6] : vector<2xi32> from vector<[4]xi32>
  %3 = vector.scalable.insert %pair, %row[2] : vector<2xi32> into vector<[4]xi32>
  return
}

func.func @permutations(%point: vector<f16>, %tall: vector<3x2xf16>, %flat: vector<1x2xf16>) {
  %0 = vector.shuffle %point, %point [1, 0, -1] : vector<f16>, vector<f16>
  %1 = vector.shuffle %tall, %flat [3, 0] : vector<3x2xf16>, vector<1x2xf16>
  %2 = vector.interleave %point, %point : vector<f16> -> vector<2xf16>
  %3:2 = vector.deinterleave %tall : vector<3x2xf16> -> vector<3x1xf16>
  %4 = vector.transpose %tall, [1, 0] : vector<3x2xf16> to vector<2x3xf16>
  return
}

func.func @reductions(%row: vector<5xf32>, %matrix: vector<3x5xf32>, %start: f32) {
  %0 = vector.reduction <maximumf>, %row : vector<5xf32> into f32
  %1 = vector.reduction <add>, %row, %start fastmath<reassoc> : vector<5xf32> into f32
  %2 = vector.multi_reduction <mul>, %matrix, %row [0] : vector<3x5xf32> to vector<5xf32>
  %3 = vector.multi_reduction <minnumf>, %matrix, %start [1, 0] : vector<3x5xf32> to f32
  %4:2 = vector.scan <add>, %matrix, %row {inclusive = false, reduction_dim = 0} : vector<3x5xf32>, vector<5xf32>
  return
}

#matrix_times_vector = {
  indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
  iterator_types = ["parallel", "reduction"]
}

func.func @products(%matrix: vector<3x5xf32>, %column: vector<3xf32>, %row: vector<5xf32>, %scale: f32) {
  %0 = vector.fma %row, %row, %row : vector<5xf32>
  %1 = vector.outerproduct %column, %row : vector<3xf32>, vector<5xf32>
  %2 = vector.outerproduct %column, %row, %matrix : vector<3xf32>, vector<5xf32>
  // With no accumulator, mlir-opt's text loses these attributes.
  %3 = vector.outerproduct %row, %scale {kind = #vector.kind<mul>, note} : vector<5xf32>, f32
  %4 = vector.contract #matrix_times_vector %matrix, %row, %column {note}
    : vector<3x5xf32>, vector<5xf32> into vector<3xf32>
  return
}

func.func @printing() {
  %scale = vector.vscale
  %lanes = vector.step : vector<[2]xindex>
  vector.print punctuation <open>
  vector.print %scale : index punctuation <no_punctuation>
  vector.print %lanes : vector<[2]xindex> punctuation <newline>
  vector.print str "done\n"
  return
}
