// ARGS: --canonicalize=region-simplify=aggressive --check-passes

func.func @equal_tails(%flag: i32, %x: i32, %y: i32, %cell: memref<i32>) -> i32 {
  cf.switch %flag : i32, [default: ^other, 0: ^first, 1: ^second]
^first:
  %square = arith.muli %x, %x : i32
  memref.store %square, %cell[] : memref<i32>
  cf.br ^exit
^second:
  %also = arith.muli %y, %y : i32
  memref.store %also, %cell[] : memref<i32>
  cf.br ^exit
^other:
  %sum = arith.addi %x, %y : i32
  memref.store %sum, %cell[] : memref<i32>
  cf.br ^exit
^exit:
  return %x : i32
}

func.func @merged_successors_make_their_branches_equal(%a: i1, %b: i1, %x: i32, %y: i32, %z: i32) -> i32 {
  cf.cond_br %a, ^left, ^right
^left:
  cf.cond_br %b, ^one, ^two
^right:
  cf.cond_br %b, ^three, ^two
^one:
  return %x : i32
^two:
  return %y : i32
^three:
  return %z : i32
}
