// ARGS: --one-shot-bufferize='bufferize-function-boundaries test-analysis-only print-conflicts dump-alias-sets'

func.func @f(%t: tensor<4xi32>, %i: index, %x: i32) -> i32 {
  %k = arith.constant dense<1> : tensor<4xi32>
  %a = tensor.insert %x into %k[%i] : tensor<4xi32>
  %b = tensor.insert %x into %t[%i] : tensor<4xi32>
  %c = tensor.insert %x into %b[%i] : tensor<4xi32>
  %old = tensor.extract %t[%i] : tensor<4xi32>
  return %old : i32
}
