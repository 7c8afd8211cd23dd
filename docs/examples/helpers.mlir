func.func private @scale(%x: i32, %factor: i32) -> i32 {
  %scaled = arith.muli %x, %factor : i32
  return %scaled : i32
}
func.func @main(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %same = call @scale(%x, %one) : (i32, i32) -> i32
  %square = call @scale(%same, %x) : (i32, i32) -> i32
  return %square : i32
}
