func.func @bad(%a: i1) {
  // expected-error @below {{passes}}
  cf.br ^next(%a : i1)
^next:
  return
}

// -----

func.func @bad(%a: i1) {
  // expected-error @below {{needs the number of branch weights to be 0 or 2, but has 1}}
  cf.cond_br %a weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @bad(%a: i1) {
  // expected-error @below {{needs `branch_weights` to be other than [0, 0], but has [0, 0]}}
  cf.cond_br %a weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @bad(%a: f32) {
  // expected-error @below {{on an integer}}
  cf.switch %a : f32, [default: ^next]
^next:
  return
}

// -----

func.func @bad(%a: i8) {
  // expected-error @below {{i8}}
  cf.switch %a : i8, [default: ^next, 300: ^next]
^next:
  return
}

// -----

func.func @bad(%a: i8) {
  // expected-error @below {{has `case_destinations`, so it needs `case_values`}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^next:
  return
}

// -----

func.func @bad(%a: i8) {
  // expected-error @below {{needs 1 lists of operands, the number of `case_destinations`, but has 0}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^next:
  return
}
