// ARGS: --lower-money="full run-away"

func.func @every_kind_is_named() {
  // expected-error @below {{'other.first' op is illegal}}
  "other.first"() : () -> ()
  // expected-note @below {{'other.second' is left too}}
  "other.second"() : () -> ()
  return
}

// -----

func.func @patterns_that_never_settle(%a: !money.amount) {
  // expected-error @below {{is still being rewritten}}
  money.print %a
  return
}
