func.func @main() {
  %ten = arith.constant 10 : index
  affine.for %i = 0 to 8 {
    %fits = arith.cmpi ult, %i, %ten : index
    %digit = arith.remui %i, %ten : index
    vector.print %fits : i1
    vector.print %digit : index
  }
  return
}
