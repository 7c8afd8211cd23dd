func.func @branches(%c: i1, %x: i32) {
  cf.assert %c, "must hold"
  cf.cond_br %c weights([3, 1]), ^one(%x : i32), ^none
^one(%y: i32):
  cf.br ^none
^none:
  return
}

// Negative and wide cases keep their value.
func.func @switches(%c: i1, %x: i32, %wide: i100) {
  cf.switch %x : i32, [default: ^one(%x : i32), -7: ^two(%x, %c : i32, i1), 4: ^last]
^one(%y: i32):
  cf.switch %wide : i100, [default: ^last, -36893488147419103232: ^one(%y : i32)]
^two(%z: i32, %d: i1):
  cf.switch %d : i1, [default: ^last, 1: ^only_default]
^only_default:
  cf.switch %x : i32, [default: ^last]
^last:
  return
}
