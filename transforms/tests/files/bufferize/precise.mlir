// ARGS: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map precise" --cse --canonicalize

func.func @odd_from_even(%t: tensor<8xf32>) -> tensor<8xf32> {
  %even = tensor.extract_slice %t[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %odd = tensor.extract_slice %t[1] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %e = linalg.exp ins(%even : tensor<4xf32>) outs(%odd : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %e into %t[1] [4] [2] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

func.func @overlap_is_copied(%t: tensor<8xf32>) -> tensor<8xf32> {
  %low = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %high = tensor.extract_slice %t[3] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %e = linalg.exp ins(%low : tensor<4xf32>) outs(%high : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %e into %t[3] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

func.func @parts_in_a_filled_frame(%x: tensor<?x2xf32>, %n: index, %zero: f32) -> tensor<?x8xf32> {
  %empty = tensor.empty(%n) : tensor<?x8xf32>
  %frame = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x8xf32>) -> tensor<?x8xf32>
  %left = tensor.extract_slice %frame[0, 1] [%n, 2] [1, 1] : tensor<?x8xf32> to tensor<?x2xf32>
  %right = tensor.extract_slice %frame[0, 5] [%n, 2] [1, 1] : tensor<?x8xf32> to tensor<?x2xf32>
  %a = linalg.exp ins(%x : tensor<?x2xf32>) outs(%left : tensor<?x2xf32>) -> tensor<?x2xf32>
  %b = linalg.exp ins(%a : tensor<?x2xf32>) outs(%right : tensor<?x2xf32>) -> tensor<?x2xf32>
  %0 = tensor.insert_slice %a into %frame[0, 1] [%n, 2] [1, 1] : tensor<?x2xf32> into tensor<?x8xf32>
  %1 = tensor.insert_slice %b into %0[0, 5] [%n, 2] [1, 1] : tensor<?x2xf32> into tensor<?x8xf32>
  return %1 : tensor<?x8xf32>
}

// -----

// Only the second argument is ever written, and only once the two have changed places.
func.func @ping(%a: tensor<2xf32>, %b: tensor<2xf32>, %kept: tensor<2xf32>, %i: index, %c: i1) -> f32 {
  %r = scf.if %c -> f32 {
    %0 = func.call @ping(%b, %a, %kept, %i, %c) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, index, i1) -> f32
    scf.yield %0 : f32
  } else {
    %x = tensor.extract %kept[%i] : tensor<2xf32>
    %0 = tensor.insert %x into %b[%i] : tensor<2xf32>
    %y = tensor.extract %0[%i] : tensor<2xf32>
    scf.yield %y : f32
  }
  %z = tensor.extract %kept[%i] : tensor<2xf32>
  %s = arith.addf %r, %z : f32
  return %s : f32
}

func.func @copies_two_of_three(%i: index, %c: i1) -> f32 {
  %t = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %r = call @ping(%t, %t, %t, %i, %c) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, index, i1) -> f32
  return %r : f32
}
