// ARGS: --canonicalize="region-simplify=aggressive top-down=false test-convergence"

func.func @an_argument_with_one_value(%a: i32) -> i32 {
  cf.br ^loop(%a : i32)
^loop(%same: i32):
  %again = "test.check"(%same) : (i32) -> i1
  cf.cond_br %again, ^loop(%same : i32), ^exit
^exit:
  return %same : i32
}
