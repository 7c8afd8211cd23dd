func.func @counted(%n: index, %byte: i8, %x: f32) {
  scf.for %i = %n to %n step %n {
  }
  %sum = scf.for unsigned %i = %byte to %byte step %byte iter_args(%partial = %x) -> f32 : i8 {
    scf.yield %partial : f32
  } {unroll}
  // A terminator with an attribute cannot be left out.
  scf.for %i = %n to %n step %n {
    scf.yield {marked}
  }
  return
}

func.func @while(%go: i1, %x: f32) {
  %last:2 = scf.while (%now = %x) : (f32) -> (f32, i1) {
    scf.condition(%go) %now, %go : f32, i1
  } do {
  ^bb0(%next: f32, %flag: i1):
    scf.yield %next : f32
  } attributes {marked}
  scf.while : () -> () {
    scf.condition(%go)
  } do {
    scf.yield
  }
  return
}

func.func @branches(%c: i1, %n: index, %x: f32) {
  scf.if %c {
  } {marked}
  %either = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  }
  %picked = scf.index_switch %n {marked} -> f32
  case -5 {
    scf.yield %x : f32
  }
  case -9223372036854775808 {
    scf.yield %x : f32
  }
  default {
    scf.yield %x : f32
  }
  scf.index_switch %n default {
  }
  %once = scf.execute_region -> f32 no_inline {
    cf.br ^exit
  ^exit:
    scf.yield %x : f32
  }
  return
}

func.func @parallel(%n: index, %x: f32, %t: tensor<4xf32>) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.reduce {marked}
  }
  %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      scf.reduce.return %both : f32
    }
  }
  scf.forall (%i) in (%n) {
  } {mapping = [#device.thread<x>]}
  %filled = scf.forall (%i, %j) = (0, %n) to (4, %n) step (1, 2) shared_outs(%shared = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %shared[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
