func.func private @scale(%x: i32, %doubles: i1) -> i32 {
  %twice = arith.addi %x, %x : i32
  %y = arith.select %doubles, %twice, %x : i32
  return %y : i32
}
func.func @main() -> i32 {
  %x = arith.constant 21 : i32
  %true = arith.constant true
  %y = call @scale(%x, %true) : (i32, i1) -> i32
  return %y : i32
}
