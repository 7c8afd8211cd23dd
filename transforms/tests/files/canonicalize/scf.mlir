// ARGS: --canonicalize

func.func @trip_counts(%x: f32, %n: index, %byte: i8) -> (f32, f32, f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %never = scf.for %i = %n to %n step %c3 iter_args(%a = %x) -> f32 {
    %b = "test.step"(%a) : (f32) -> f32
    scf.yield %b : f32
  }
  %once = scf.for %i = %c0 to %c3 step %c4 iter_args(%a = %x) -> f32 {
    %b = "test.step"(%a, %i) : (f32, index) -> f32
    scf.yield %b : f32
  }
  %idle = scf.for %i = %c0 to %c4 step %c3 iter_args(%a = %x) -> f32 {
    scf.yield %once : f32
  }
  // As unsigned numbers these bounds are 1 and 255.
  %one = arith.constant 1 : i8
  %all = arith.constant -1 : i8
  %often = scf.for unsigned %i = %one to %all step %one iter_args(%a = %x) -> f32 : i8 {
    %b = "test.step"(%a) : (f32) -> f32
    scf.yield %b : f32
  }
  %next = arith.addi %byte, %one overflow<nsw> : i8
  %relative = scf.for %i = %byte to %next step %one iter_args(%a = %x) -> f32 : i8 {
    %b = "test.step"(%a, %i) : (f32, i8) -> f32
    scf.yield %b : f32
  }
  return %never, %once, %idle, %often, %relative : f32, f32, f32, f32, f32
}

func.func @carried_values(%x: f32, %y: f32, %n: index, %step: index, %end: index) -> (f32, f32, f32, f32, f32) {
  %r:6 = scf.for %i = %n to %end step %step
      iter_args(%same = %x, %left = %x, %right = %y, %first = %y, %copy = %y, %unused = %x) -> (f32, f32, f32, f32, f32, f32) {
    %b = "test.step"(%same, %first, %copy) : (f32, f32, f32) -> f32
    scf.yield %same, %right, %left, %b, %b, %b : f32, f32, f32, f32, f32, f32
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4 : f32, f32, f32, f32, f32
}

func.func @conditionals(%c: i1, %x: f32, %y: f32) -> (f32, f32, i1, i1, f32) {
  %true = arith.constant true
  %false = arith.constant false
  %known = scf.if %false -> f32 {
    scf.yield %x : f32
  } else {
    %b = "test.step"() : () -> f32
    scf.yield %b : f32
  }
  %r:5 = scf.if %c -> (f32, i1, i1, f32, f32) {
    %b = "test.step"(%c) : (i1) -> f32
    scf.yield %x, %true, %false, %b, %b : f32, i1, i1, f32, f32
  } else {
    "test.step"(%c) : (i1) -> ()
    scf.yield %y, %false, %true, %x, %y : f32, i1, i1, f32, f32
  }
  return %known, %r#0, %r#1, %r#2, %r#3 : f32, f32, i1, i1, f32
}

func.func @neighbours(%c: i1, %x: f32) -> f32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> f32 {
    %b = "test.first"() : () -> f32
    scf.yield %b : f32
  } else {
    scf.yield %x : f32
  }
  scf.if %not {
    "test.second"(%r) : (f32) -> ()
  }
  return %r : f32
}

func.func @nested(%a: i1, %b: i1, %x: f32, %y: f32) -> (f32, f32) {
  %r:2 = scf.if %a -> (f32, f32) {
    %inner = scf.if %b -> f32 {
      %v = "test.step"() : () -> f32
      scf.yield %v : f32
    } else {
      scf.yield %x : f32
    }
    scf.yield %inner, %x : f32, f32
  } else {
    scf.yield %x, %y : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}

func.func @nested_with_other_fallback(%a: i1, %b: i1, %x: f32, %y: f32) -> f32 {
  %r = scf.if %a -> f32 {
    %inner = scf.if %b -> f32 {
      %v = "test.step"() : () -> f32
      scf.yield %v : f32
    } else {
      scf.yield %x : f32
    }
    scf.yield %inner : f32
  } else {
    scf.yield %y : f32
  }
  return %r : f32
}

func.func @while_knows_its_condition(%start: i32, %end: i32) -> (i32, i32) {
  %r:3 = scf.while (%i = %start, %limit = %end) : (i32, i32) -> (i32, i1, i32) {
    %go = arith.cmpi slt, %i, %limit : i32
    scf.condition(%go) %i, %go, %limit : i32, i1, i32
  } do {
  ^bb0(%i: i32, %went: i1, %limit: i32):
    %done = arith.cmpi sge, %i, %limit : i32
    %next = "test.step"(%went, %done) : (i1, i1) -> i32
    scf.yield %next, %limit : i32, i32
  }
  return %r#0, %r#2 : i32, i32
}

func.func @while_permutes(%i: i32, %x: f32) -> (f32, i32) {
  %r:2 = scf.while (%a = %i, %b = %x) : (i32, f32) -> (f32, i32) {
    %go = "test.go"() : () -> i1
    scf.condition(%go) %b, %a : f32, i32
  } do {
  ^bb0(%b: f32, %a: i32):
    %next:2 = "test.step"(%a, %b) : (i32, f32) -> (i32, f32)
    scf.yield %next#0, %next#1 : i32, f32
  }
  return %r#0, %r#1 : f32, i32
}

func.func @while_guards() -> i32 {
  %r = scf.while : () -> i32 {
    %go, %seen, %last = "test.go"() : () -> (i1, f32, i32)
    %v = scf.if %go -> i32 {
      %w = "test.step"(%seen) : (f32) -> i32
      scf.yield %w : i32
    } else {
      scf.yield %last : i32
    }
    scf.condition(%go) %v : i32
  } do {
  ^bb0(%v: i32):
    "test.use"(%v) : (i32) -> ()
    scf.yield
  }
  return %r : i32
}

func.func @regions_that_run_once(%c: i1, %x: f32) -> (f32, f32, f32) {
  %key = arith.constant -2 : index
  %picked = scf.index_switch %key -> f32
  case -2 {
    %b = "test.picked"() : () -> f32
    scf.yield %b : f32
  }
  default {
    scf.yield %x : f32
  }
  %kept = scf.execute_region -> f32 no_inline {
    %b = "test.kept"() : () -> f32
    scf.yield %b : f32
  }
  %joined = scf.execute_region -> f32 {
    cf.cond_br %c, ^left, ^right
  ^left:
    %l = "test.left"() : () -> f32
    scf.yield %l : f32
  ^right:
    %r = "test.right"() : () -> f32
    scf.yield %r : f32
  }
  return %picked, %kept, %joined : f32, f32, f32
}

func.func @parallel(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    scf.parallel (%k) = (%c1) to (%n) step (%c1) {
      "test.use"(%i, %j, %k) : (index, index, index) -> ()
    }
  }
  %sum = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%x) -> f32 {
    %part = "test.part"(%i) : (index) -> f32
    scf.reduce(%part : f32) {
    ^bb0(%a: f32, %b: f32):
      %both = arith.addf %a, %b : f32
      scf.reduce.return %both : f32
    }
  }
  return %sum : f32
}

func.func @forall(%t: tensor<8xf32>, %part: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
  %c8 = arith.constant 8 : index
  %r:3 = scf.forall (%i, %j) in (1, %c8) shared_outs(%idle = %t, %filled = %t, %unused = %t)
      -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
    "test.use"(%i) : (index) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %filled[%j] [1] [1] : tensor<1xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %part into %unused[%j] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  %once = scf.forall (%i) = (3) to (4) step (1) shared_outs(%filled = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %filled[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r#0, %r#1, %once : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
}

// Each of two updates of one tensor survives when the loop goes.
func.func @forall_updates_twice(%t: tensor<8xf32>, %part: tensor<1xf32>) -> tensor<8xf32> {
  %r = scf.forall (%i) in (1) shared_outs(%filled = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %filled[0] [1] [1] : tensor<1xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %part into %filled[5] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

func.func @row_of_conditionals(%c: i1, %x: f32) -> f32 {
  scf.if %c {
    "test.first"() : () -> ()
  }
  %second = scf.if %c -> f32 {
    %b = "test.second"() : () -> f32
    scf.yield %b : f32
  } else {
    scf.yield %x : f32
  }
  %third = scf.if %c -> f32 {
    scf.yield %second : f32
  } else {
    %b = "test.third"(%second) : (f32) -> f32
    scf.yield %b : f32
  }
  return %third : f32
}
