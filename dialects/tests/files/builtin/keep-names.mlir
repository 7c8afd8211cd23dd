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
