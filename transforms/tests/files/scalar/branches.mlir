// ARGS: --canonicalize

func.func @known_condition(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.cond_br %true, ^first, ^done(%y : i32)
^first:
  cf.br ^done(%x : i32)
^done(%r: i32):
  return %r : i32
}

func.func @same_block(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^through(%x : i32), ^done(%y : i32)
^through(%passed: i32):
  cf.br ^done(%passed : i32)
^done(%r: i32):
  return %r : i32
}

func.func @same_condition(%c: i1) {
  cf.cond_br %c, ^again, ^done
^again:
  "some.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^done, ^never
^never:
  "some.effect"() : () -> ()
  cf.br ^done
^done:
  return
}

func.func @endless_cycle(%c: i1) {
  cf.cond_br %c, ^ping, ^pong
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

func.func @known_case(%x: i32, %y: i32) -> i32 {
  %flag = arith.constant -1 : i8
  cf.switch %flag : i8, [default: ^done(%x : i32), 255: ^done(%y : i32)]
^done(%r: i32):
  return %r : i32
}

// The second case 1 is never taken, so it must not take over when the first is dropped.
func.func @needless_cases(%flag: i8, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i8, [default: ^done(%x : i32), 1: ^done(%x : i32), 1: ^done(%y : i32), 2: ^through]
^through:
  cf.br ^done(%y : i32)
^done(%r: i32):
  return %r : i32
}

func.func @same_flag(%flag: i8, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i8, [default: ^done(%x : i32), 4: ^again]
^again:
  cf.switch %flag : i8, [default: ^done(%x : i32), 4: ^done(%y : i32)]
^done(%r: i32):
  return %r : i32
}

func.func @unreachable_way(%c: i1) {
  cf.cond_br %c, ^never, ^done
^never:
  ub.unreachable
^done:
  return
}
