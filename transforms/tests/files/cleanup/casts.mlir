// ARGS: --reconcile-unrealized-casts

func.func @chains(%a: i64, %b: i1) -> (i64, i32, i1, i8) {
  %0 = builtin.unrealized_conversion_cast %a : i64 to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i16
  %2 = builtin.unrealized_conversion_cast %1 : i16 to i64
  %3 = builtin.unrealized_conversion_cast %1 : i16 to i32
  %4:2 = builtin.unrealized_conversion_cast %b : i1 to i8, i8
  %5 = builtin.unrealized_conversion_cast %4#0, %4#1 : i8, i8 to i1
  %unused = builtin.unrealized_conversion_cast %a : i64 to f32
  return %2, %3, %5, %4#0 : i64, i32, i1, i8
}

func.func @swapped_results_do_not_cancel(%b: i1) -> i1 {
  %0:2 = builtin.unrealized_conversion_cast %b : i1 to i8, i8
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i8, i8 to i1
  return %1 : i1
}
