// ARGS: --run --run-max-depth=200 --run-max-steps=5000

func.func @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %is_small = arith.cmpi sle, %n, %one : i64
  cf.cond_br %is_small, ^done(%one : i64), ^recurse
^recurse:
  %less = arith.subi %n, %one : i64
  %rest = call @factorial(%less) : (i64) -> i64
  %product = arith.muli %n, %rest : i64
  cf.br ^done(%product : i64)
^done(%result: i64):
  return %result : i64
}

func.func @main() -> (i64, i8, index, index) {
  %ten = arith.constant 10 : i64
  %function = func.constant @factorial : (i64) -> i64
  %factorial = func.call_indirect %function(%ten) : (i64) -> i64
  %from = arith.constant 100 : i8
  %to = arith.constant -1 : i8
  %step = arith.constant 70 : i8
  %last = scf.for unsigned %i = %from to %to step %step iter_args(%seen = %from) -> i8 : i8 {
    scf.yield %i : i8
  }
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %sum = scf.parallel (%i, %j) = (%c0, %c2) to (%c5, %c5) step (%c2, %c2) init (%c5) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%lhs: index, %rhs: index):
      %total = arith.addi %lhs, %rhs : index
      scf.reduce.return %total : index
    }
  }
  %power = scf.while (%x = %c2) : (index) -> index {
    %goes_on = arith.cmpi ult, %x, %sum : index
    scf.condition(%goes_on) %x : index
  } do {
  ^bb0(%x: index):
    %twice = arith.muli %x, %c2 : index
    scf.yield %twice : index
  }
  cf.switch %last : i8, [default: ^other, -16: ^matched]
^matched:
  return %factorial, %last, %sum, %power : i64, i8, index, index
^other:
  ub.unreachable
}

// -----

func.func @main() {
  // expected-error @below {{nests calls more than 200 deep}}
  // expected-note @below {{in this call}}
  call @main() : () -> ()
  return
}

// -----

func.func @main() {
  cf.br ^loop
^loop:
  // expected-error @below {{more than 5000 steps}}
  cf.br ^loop
}

// -----

// expected-note @below {{declared here}}
func.func private @elsewhere()

func.func @main() {
  // expected-error @below {{needs @elsewhere, which has no body}}
  call @elsewhere() : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error @below {{cannot be run}}
  "unknown.op"() : () -> ()
  return
}

// -----

func.func @main() {
  %no = arith.constant false
  // expected-error @below {{failed: it must hold}}
  cf.assert %no, "it must hold"
  return
}
