// ARGS: --canonicalize

func.func @sizes_come_from_the_producers(%x: f32, %n: index) -> (tensor<?x?xf32>, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%c1, %n) : tensor<?x?xf32>
  %set = tensor.insert %x into %empty[%c0, %c0] : tensor<?x?xf32>
  %rows = tensor.dim %set, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %set, %c1 : tensor<?x?xf32>
  return %set, %rows, %columns : tensor<?x?xf32>, index, index
}

func.func @elements(%x: i8, %y: i8) -> (i8, i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %three = tensor.extract %table[%c1, %c0] : tensor<2x2xi8>
  %outside = tensor.extract %table[%c0, %c2] : tensor<2x2xi8>
  %list = tensor.from_elements %x, %y : tensor<2xi8>
  %second = tensor.extract %list[%c1] : tensor<2xi8>
  return %three, %outside, %second : i8, i8, i8
}

func.func @slices(%t: tensor<8x8xf32>, %row: tensor<3xf32>, %i: index) -> (tensor<8x8xf32>, tensor<?xf32>, tensor<8x8xf32>) {
  %c3 = arith.constant 3 : index
  %vague = tensor.cast %row : tensor<3xf32> to tensor<?xf32>
  %set = tensor.insert_slice %vague into %t[%i, 0] [1, %c3] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  %back = tensor.extract_slice %set[%i, 0] [1, %c3] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %part = tensor.extract_slice %t[%i, 0] [2, 2] [1, 1] : tensor<8x8xf32> to tensor<2x2xf32>
  %same = tensor.insert_slice %part into %t[%i, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<8x8xf32>
  return %set, %back, %same : tensor<8x8xf32>, tensor<?xf32>, tensor<8x8xf32>
}

func.func @two_dynamic_sizes_may_be_split_anew(%t: tensor<?x?xf32>, %u: tensor<?x4xf32>, %m: index, %n: index)
    -> (tensor<?x?xf32>, tensor<?x4xf32>) {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %other = tensor.expand_shape %flat [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  %line = tensor.collapse_shape %u [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %same = tensor.expand_shape %line [[0, 1]] output_shape [%m, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %other, %same : tensor<?x?xf32>, tensor<?x4xf32>
}

func.func @padding(%t: tensor<4xf32>, %x: f32) -> (tensor<?xf32>, tensor<4xf32>) {
  %c2 = arith.constant 2 : index
  %wider = tensor.pad %t low[%c2] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  %same = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %wider, %same : tensor<?xf32>, tensor<4xf32>
}
