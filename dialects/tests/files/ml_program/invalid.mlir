// expected-error @below {{has no `is_mutable`, so it needs `value`}}
ml_program.global private @empty : i32

// -----

func.func @bad() {
  // expected-error @below {{no such global}}
  %0 = ml_program.global_load @missing : i32
  return
}

// -----

ml_program.global private @fixed(1 : i32) : i32
func.func @bad(%a: i32) {
  // expected-error @below {{not `mutable`}}
  ml_program.global_store @fixed = %a : i32
  return
}

// -----

// expected-note @below {{the global}}
ml_program.global private @fixed(1 : i32) : i32
func.func @bad() {
  // expected-error @below {{but it is i32}}
  %0 = ml_program.global_load @fixed : i64
  return
}

// -----

ml_program.global private mutable @state : i32
func.func @bad() {
  // expected-error @below {{as a constant}}
  %0 = ml_program.global_load_const @state : i32
  return
}
