func.func private @square_and_sum(%x: i32, %y: i32) -> (i32, i32) {
  %square = arith.muli %x, %x : i32
  %sum = arith.addi %x, %y : i32
  return %square, %sum : i32, i32
}
func.func @main(%x: i32, %y: i32) -> i32 {
  %both:2 = call @square_and_sum(%x, %y) : (i32, i32) -> (i32, i32)
  return %both#0 : i32
}
