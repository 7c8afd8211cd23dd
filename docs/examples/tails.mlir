func.func @square_one(%which: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %which, ^first, ^second
^first:
  %0 = arith.muli %x, %x : i32
  return %0 : i32
^second:
  %1 = arith.muli %y, %y : i32
  return %1 : i32
}
