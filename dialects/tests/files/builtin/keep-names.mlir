// ARGS: --keep-names

func.func @f(%input: i32) -> i32 {
  %pair:2 = "other.two"(%input) : (i32) -> (i32, i32)
  "other.regions"() ({
    %local = "other.one"() : () -> i32
  }, {
    %local = "other.one"() : () -> i32
  }) : () -> ()
  "other.branch"(%pair#1)[^exit] : (i32) -> ()
^exit(%result: i32):
  return %result : i32
}

// -----

// An argument without a name and a value that is called like one give way to whichever came first.
func.func @like_arguments(%0: i32, %1: index) {
  %arg0 = arith.addi %0, %0 : i32
  %arg2 = arith.addi %0, %0 : i32
  scf.for %2 = %1 to %1 step %1 {
    %argument = arith.addi %2, %2 : index
  }
  return
}
