// ARGS: --lower-money

!m = !money.amount
func.func @casts_stand_at_the_seams(%a: !m) -> !m {
  %unknown = "other.source"() : () -> !m
  %sum = money.add %a, %unknown
  money.print %sum {keep}
  "other.branch"(%sum)[^next] : (!m) -> ()
^next(%kept: !m):
  return %kept : !m
}

// -----

func.func @an_illegal_op_is_named(%a: !money.amount) {
  // expected-error @below {{'money.print' op is illegal after the conversion}}
  money.print %a
  return
}
