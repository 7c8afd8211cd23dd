func.func @main() -> i32 {
  %row = arith.constant dense<[1.0, 2.0, 3.5]> : vector<3xf32>
  %squares = arith.mulf %row, %row : vector<3xf32>
  vector.print %squares : vector<3xf32>
  %status = arith.constant 0 : i32
  return %status : i32
}
