// ARGS: --lower-money=materialize

func.func @only_the_casts_that_are_left(%a: !money.amount) {
  %0 = money.double %a
  %1 = money.double %0
  money.print %1 {keep}
  return
}
