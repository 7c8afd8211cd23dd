// One step of a small decoder: attention over a cache of keys and values, and a gated feed-forward layer.
!tokens = tensor<64x256xf32>
!cache = tensor<512x256xf32>
!scores = tensor<64x512xf32>
!hidden = tensor<64x768xf32>
!square = tensor<256x256xf32>
!up = tensor<256x768xf32>
!down = tensor<768x256xf32>

func.func @decode(%x: !tokens, %keys: !cache, %values: !cache {bufferization.writable = true}, %at: index,
                  %wq: !square, %wv: !square, %gate: !up, %up: !up, %down: !down) -> !tokens {
  %zero = arith.constant 0.0 : f32
  %e0 = tensor.empty() : !tokens
  %zeros = linalg.fill ins(%zero : f32) outs(%e0 : !tokens) -> !tokens
  %q = linalg.matmul ins(%x, %wq : !tokens, !square) outs(%zeros : !tokens) -> !tokens
  %v = linalg.matmul ins(%x, %wv : !tokens, !square) outs(%zeros : !tokens) -> !tokens
  // Only the cache of values is marked writable, so the keys are copied.
  %all_keys = tensor.insert_slice %x into %keys[%at, 0] [64, 256] [1, 1] : !tokens into !cache
  %all_values = tensor.insert_slice %v into %values[%at, 0] [64, 256] [1, 1] : !tokens into !cache

  %e1 = tensor.empty() : tensor<256x512xf32>
  %columns = linalg.transpose ins(%all_keys : !cache) outs(%e1 : tensor<256x512xf32>) permutation = [1, 0]
  %e2 = tensor.empty() : !scores
  %no_scores = linalg.fill ins(%zero : f32) outs(%e2 : !scores) -> !scores
  %scores = linalg.matmul ins(%q, %columns : !tokens, tensor<256x512xf32>) outs(%no_scores : !scores) -> !scores
  %weights = linalg.softmax dimension(1) ins(%scores : !scores) outs(%e2 : !scores) -> !scores
  %attended = linalg.matmul ins(%weights, %all_values : !scores, !cache) outs(%zeros : !tokens) -> !tokens
  %y = arith.addf %attended, %x : !tokens

  %e3 = tensor.empty() : !hidden
  %no_hidden = linalg.fill ins(%zero : f32) outs(%e3 : !hidden) -> !hidden
  %g = linalg.matmul ins(%y, %gate : !tokens, !up) outs(%no_hidden : !hidden) -> !hidden
  %u = linalg.matmul ins(%y, %up : !tokens, !up) outs(%no_hidden : !hidden) -> !hidden
  %opened = math.tanh %g : !hidden
  %gated = arith.mulf %opened, %u : !hidden
  %z = linalg.matmul ins(%gated, %down : !hidden, !down) outs(%y : !tokens) -> !tokens
  return %z : !tokens
}
