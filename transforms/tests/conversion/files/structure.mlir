// ARGS: --lower-money

!m = !money.amount
func.func private @declared(!m, i1) -> tensor<2x!m>

func.func @calls(%a: !m, %c: i1) -> (!m, tensor<2x!m>) {
  %0 = money.double %a
  %1 = call @declared(%0, %c) : (!m, i1) -> tensor<2x!m>
  %f = constant @branches : (!m, i1) -> !m
  %2 = call_indirect %f(%0, %c) : (!m, i1) -> !m
  return %2, %1 : !m, tensor<2x!m>
}

func.func @branches(%a: !m, %c: i1) -> !m {
  cf.br ^defines(%a : !m)
^uses(%result: !m):
  %sum = money.add %result, %next
  return %sum : !m
^defines(%carried: !m):
  %next = money.double %carried
  cf.cond_br %c, ^defines(%next : !m), ^uses(%carried : !m)
}

func.func @loops(%a: !m, %n: index, %c: i1) -> !m {
  %0 = scf.for %i = %n to %n step %n iter_args(%carried = %a) -> !m {
    %chosen = scf.if %c -> !m {
      %sum = money.add %carried, %a
      scf.yield %sum : !m
    } else {
      scf.yield %carried : !m
    }
    scf.yield %chosen : !m
  }
  %1 = scf.while (%before = %0) : (!m) -> !m {
    scf.condition(%c) %before : !m
  } do {
  ^body(%after: !m):
    %doubled = money.double %after
    scf.yield %doubled : !m
  }
  return %1 : !m
}

func.func @reductions(%a: !m, %n: index) -> !m {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> !m {
    scf.reduce(%a : !m) {
    ^bb0(%total: !m, %next: !m):
      %sum = money.add %total, %next
      scf.reduce.return %sum : !m
    }
  }
  return %0 : !m
}
