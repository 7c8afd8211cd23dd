"other.use"(%later#1) : (i8) -> ()
%later:2 = "other.define"() : () -> (i1, i8)
func.func @blocks() -> i32 {
  "other.branch"()[^defines] : () -> ()
^uses:
  return %value : i32
^defines:
  %value = "other.define"() : () -> i32
  "other.branch"()[^uses] : () -> ()
}

// -----

func.func @not_dominated() {
  // expected-error @below {{not defined on every path}}
  "other.use"(%later) : (i1) -> ()
  %later = "other.define"() : () -> i1
  return
}

// -----

// Only the first block comes before all others.
func.func @defined_in_one_branch() {
  "other.branch"()[^defines, ^uses] : () -> ()
^defines:
  %value = "other.define"() : () -> i1
  "other.branch"()[^uses] : () -> ()
^uses:
  // expected-error @below {{not defined on every path}}
  "other.use"(%value) : (i1) -> ()
  return
}

// -----

func.func @defined_after_the_region() {
  "other.holder"() ({
    "other.branch"()[^uses] : () -> ()
  ^uses:
    // expected-error @below {{not defined on every path}}
    "other.use"(%later) : (i1) -> ()
  }) : () -> ()
  %later = "other.define"() : () -> i1
  return
}

// -----

"other.use"(%later) : (i8) -> ()
// expected-error @below {{i8}}
%later = "other.define"() : () -> i1

// -----

func.func @no_such_block() {
  // expected-error @below {{^missing}}
  "other.branch"()[^missing] : () -> ()
}
