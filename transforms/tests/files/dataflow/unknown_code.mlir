// ARGS: --sccp --remove-dead-values=canonicalize=false --allow-unregistered-dialect

// An unknown op names the function, jumps to the block, and runs the region.
func.func private @named(%x: i32, %unused: i32) -> i32 {
  return %x : i32
}
func.func private @external(i32) -> i32
func.func @main() -> (i32, i32) {
  %one = arith.constant 1 : i32
  "other.register"() {handler = #other.callback<@named>} : () -> ()
  %a = call @named(%one, %one) : (i32, i32) -> i32
  %b = call @external(%one) : (i32) -> i32
  "other.run"(%one) ({
  ^bb0(%x: i32):
    %known = arith.addi %one, %one : i32
    %unknown = arith.addi %x, %known : i32
    "other.end"(%unknown) : (i32) -> ()
  }) : (i32) -> ()
  "other.jump"(%one)[^end] : (i32) -> ()
^end(%c: i32):
  return %a, %c : i32, i32
}

// The loop never ends, and keeps the value that it carries.
func.func @endless(%x: i32) {
  %true = arith.constant true
  %r = scf.while (%a = %x) : (i32) -> i32 {
    scf.condition(%true) %a : i32
  } do {
  ^bb0(%a: i32):
    scf.yield %a : i32
  }
  return
}

// -----

// At the top of a module, values may be used before they are defined.
%one = arith.constant 1 : i32
%a = arith.addi %b, %one : i32
%b = arith.addi %a, %one : i32
%two = arith.addi %one, %one : i32
"other.use"(%a, %two) : (i32, i32) -> ()
